// What the box is asking, as things to tap: a list of answers, and their spots in the game's panels.

import { ask, order, state } from "./box.js";
import { $, html, refill, whenChanged } from "./dom.js";

function button({ label, notes, corner, selected }, number) {
  const onclick = () => order({ tap: number });
  return html("button", { "aria-pressed": `${selected}`, onclick }, html("em", {}, corner), label, notes.map((it) => html("small", {}, it)));
}

const showList = whenChanged((taps) => {
  const groups = new Set(taps.map((it) => it.group).filter(Boolean));
  const heading = (it, number) => groups.size > 1 && it.group && it.group !== taps[number - 1]?.group && html("h3", {}, it.group);
  refill($("#taps"), taps.flatMap((it, number) => [heading(it, number), button(it, number)]).filter(Boolean));
});

const showHint = whenChanged((hint, pencil, cubes) => {
  const tidy = html("button", { class: "quiet", onclick: () => ask("virtual/hand", { tidy: true }) }, "Tidy");
  const words = pencil && !cubes ? `Tap the orange circles on the sheet. ${hint}` : hint;
  $("#hint").replaceChildren(html("span", {}, words), ...(pencil || cubes ? [tidy] : []));
});

/** Of several answers with one spot, such as a target with each haste, that nearest the selected one. */
export function tapAt(spot) {
  const selected = state.taps.findIndex((it) => it.selected);
  const numbers = [...state.taps.keys()].filter((number) => state.taps[number].spot === spot);
  return numbers.sort((a, b) => Math.abs(a - selected) - Math.abs(b - selected))[0];
}

export function showTaps({ hint, taps, virtual }) {
  showHint(hint, Boolean(virtual?.due.length), Boolean(virtual?.vacancies.length));
  showList(taps);
  for (const it of document.querySelectorAll("#panels [data-spot]")) {
    it.classList.toggle("tappable", tapAt(it.dataset.spot) !== undefined);
  }
}

$("#panels").onclick = ({ target }) => {
  const spot = target.closest(".tappable")?.dataset.spot;
  if (spot) order({ tap: tapAt(spot) });
};
