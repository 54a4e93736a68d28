// The printed sheet, in millimetres, with its boxes and its circles to pencil in.

import { svg } from "./dom.js";

const grey = (level) => (level === null ? "none" : `hsl(0 0% ${100 * level}%)`);

const shape = ({ points, closed, ink, fill, weight }) =>
  svg(closed ? "polygon" : "polyline", { points, stroke: grey(ink), fill: grey(fill), "stroke-width": weight });

function label({ text, start: [x, y], size, bold, ink, upwards }) {
  const turn = upwards && `rotate(-90 ${x} ${y})`;
  return svg("text", { x, y, "font-size": size, "font-weight": bold ? 700 : 500, fill: grey(ink), transform: turn }, text);
}

export function printed({ shapes, labels, boxes, circles }) {
  const box = ([name, [x, y, width, height]]) => svg("rect", { class: "space", "data-space": name, x, y, width, height });
  const circle = ([name, [cx, cy, r]]) => svg("circle", { class: "circle", "data-circle": name, cx, cy, r });
  return [
    ...shapes.map(shape),
    ...labels.map(label),
    ...Object.entries(boxes).map(box),
    ...Object.entries(circles).map(circle),
  ];
}
