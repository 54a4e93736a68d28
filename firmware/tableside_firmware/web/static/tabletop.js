// The virtual table. A cube is dragged, or tapped and then put down with a second tap.

import { ask, look, order } from "./box.js";
import { $, html, whenChanged } from "./dom.js";
import { printed } from "./sheet.js";
import { tapAt } from "./taps.js";

const CUBE = 8; // mm
const DRAG = 5; // pixels, under which it is a tap
const [tabletop, paper, sheet] = [$("#tabletop"), $("#paper"), $("#sheet")];

let table, size, circles, inHand, dragging;

const hand = (doing) => ask("virtual/hand", doing);
const at = ({ x, y }) => ({ left: `${(100 * x) / size[0]}%`, top: `${(100 * y) / size[1]}%` });

const showSheet = whenChanged(async (key) => {
  const drawing = key && (await look("virtual/sheet"));
  if (!drawing || key !== table.sheet) return;
  ({ size, circles } = drawing);
  sheet.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  sheet.ariaLabel = drawing.title;
  sheet.replaceChildren(...printed(drawing));
  tabletop.style.setProperty("--shape", size[0] / size[1]);
  tabletop.style.setProperty("--cube", CUBE / size[0]);
  showTabletop(table);
});

// A circle that is due gets a button over the cubes, since on a phone it is far smaller than a finger.
const showPieces = whenChanged(({ cubes, vacancies, due, choosing }) => {
  const tag = (kind, it, words) => html("span", { class: kind, style: at(it) }, html("b", {}, words));
  const chooser = cubes.find((it) => it.space === choosing?.space);
  const pencil = (name, [x, y] = circles[name]) =>
    html("button", { class: "pencil", "data-marks": name, "aria-label": "Mark this circle", style: at({ x, y }), onclick: () => mark(name) });
  $("#pieces").replaceChildren(
    ...vacancies.map((it) => tag("vacancy", it, it.colour ? it.name : `${it.name}: a spare cube`)),
    ...cubes.map((it) => cube(it.id, it.colour, it)),
    ...(chooser ? [tag("chooser", chooser, `${choosing.name} cube`)] : []),
    ...due.filter((name) => name in circles).map((name) => pencil(name)),
  );
});

function mark(circle) {
  if (tapAt(circle) !== undefined) order({ tap: tapAt(circle) });
  hand({ circle, filled: !table.filled.includes(circle) });
}

const showSpares = whenChanged((colours) => $("#spares").replaceChildren(...colours.map((it) => cube(it, it))));

export function showTabletop(virtual) {
  table = virtual;
  tabletop.hidden = !table?.sheet;
  showSheet(table?.sheet);
  if (!table?.sheet || !size || dragging) return;
  showSpares(table.spares);
  const { cubes, vacancies, due, choosing } = table;
  showPieces({ cubes, vacancies, due, choosing }, size);
  for (const it of sheet.querySelectorAll(".space")) it.classList.toggle("open", Boolean(choosing?.to.includes(it.dataset.space)));
  for (const circle of sheet.querySelectorAll(".circle")) {
    circle.classList.toggle("filled", table.filled.includes(circle.dataset.circle));
    circle.classList.toggle("due", table.due.includes(circle.dataset.circle));
  }
  for (const it of tabletop.querySelectorAll(".cube")) it.classList.toggle("lifted", it.dataset.id === `${inHand}`);
  tabletop.classList.toggle("holding", inHand !== undefined);
}

function cube(id, colour, place) {
  return html("button", {
    class: "cube",
    "data-id": id,
    "data-colour": colour,
    "data-space": place?.space,
    "aria-label": place ? `${colour} cube on ${place.space}` : `spare ${colour} cube`,
    tabindex: -1, // the box's buttons can do all that cubes can
    style: place ? { ...at(place), rotate: `${place.turn}deg` } : {},
    onpointerdown: (event) => grasp(id, event),
    ontouchmove: (event) => event.preventDefault(), // or Chrome flings unseen, and spends the next tap on stopping
  });
}

function grasp(id, down) {
  const element = down.currentTarget;
  const way = (event) => [event.pageX - down.pageX, event.pageY - down.pageY];
  dragging = true;
  element.setPointerCapture(down.pointerId);
  element.onpointermove = (event) => {
    element.style.translate = way(event).map((it) => `${it}px`).join(" ");
    element.classList.add("lifted");
    tabletop.classList.add("holding");
  };
  element.onpointerup = element.onpointercancel = async (event) => {
    element.onpointermove = element.onpointerup = element.onpointercancel = null;
    const dragged = Math.hypot(...way(event)) > DRAG;
    const ontoAnother = inHand !== undefined && inHand !== id && (typeof id === "number" || typeof inHand === "number");
    if (event.type === "pointercancel") inHand = undefined;
    else if (dragged || ontoAnother) await putDown(dragged ? id : inHand, event);
    else inHand = inHand === id ? undefined : id;
    element.style.translate = "";
    dragging = false;
    showTabletop(table);
  };
}

/** Off the paper, it goes back among the spares. */
async function putDown(id, { clientX, clientY }) {
  const { left, top, width, height } = paper.getBoundingClientRect();
  const shares = [(clientX - left) / width, (clientY - top) / height];
  const to = shares.every((it) => it >= 0 && it <= 1) ? shares.map((it, side) => it * size[side]) : null;
  inHand = undefined;
  await hand({ cube: id, to });
}

tabletop.onclick = async (event) => {
  const { circle } = event.target.dataset;
  if (event.target.closest("button")) return;
  if (inHand !== undefined) await putDown(inHand, event);
  else if (circle) mark(circle);
  showTabletop(table);
};
$("#tidy").onclick = () => hand({ tidy: true });
