// A game's own pictures of its state, from the plain values of screens/panels.py.

import { html, svg } from "./dom.js";
import { paint } from "./oled.js";

const circles = (group) => html("span", {}, group.map((filled) => html("i", { class: filled && "filled" })));

function track({ label, groups, note, spot }) {
  const count = `${groups.flat().filter(Boolean).length} of ${groups.flat().length} filled`;
  const marks = html("div", { class: "circles", role: "img", "aria-label": count }, groups.map(circles));
  return html("li", { "data-spot": spot || null }, html("div", {}, label, html("small", {}, note)), marks);
}

const KINDS = {
  facts: ({ rows }) => html("dl", {}, rows.flatMap(([label, value]) => [html("dt", {}, label), html("dd", {}, value)])),
  tracks: ({ rows }) => html("ul", { class: "rows tracks" }, rows.map(track)),
  screen: ({ bits }) => paint(html("canvas", { class: "oled", width: 128, height: 64 }), bits),
  figure: ({ size, shapes }) =>
    svg(
      "svg",
      { class: "figure", viewBox: `0 0 ${size.join(" ")}` },
      shapes.map(({ tag, ink, attributes, words, spot }) =>
        svg(tag, { ...attributes, class: spot ? "spot" : ink, "data-spot": spot || null }, words),
      ),
    ),
};

export const panel = (it) => html("section", { class: "card" }, html("h2", {}, it.title), KINDS[it.kind](it), it.caption ? html("small", {}, it.caption) : null);
