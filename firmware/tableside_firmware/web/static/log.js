// Every step with its dice and its working, and the way back to it.

import { order } from "./box.js";
import { correctDice, die } from "./dice.js";
import { $, html, whenChanged } from "./dom.js";

const drawn = [];

export function told({ byBox, dice, passages }, face = die) {
  const passage = ({ title, working, own }) => [
    html("h3", {}, title, byBox && own && html("small", {}, "by the box")),
    dice.length > 0 && own && html("div", { class: "dice" }, dice.map(face)),
    ...working.map((line) => html("p", {}, line)),
  ];
  return html("div", { class: "told" }, passages.flatMap(passage));
}

const showLatest = whenChanged((steps) => $("#story div").replaceChildren(...steps.map((step) => told(step))));

/** All that has happened since the player's last step. */
export function showStory({ log, toldFrom }) {
  const steps = log.slice(toldFrom).filter((step) => step.working.length);
  $("#story").hidden = !steps.length;
  showLatest(steps);
}

function row(step, number) {
  const face = (it, place) =>
    html("button", { disabled: !step.thrown, title: it.label, onclick: () => correctDice(number, place) }, die(it));
  return html(
    "li",
    { "data-step": number },
    html("span", { class: "number" }, `${number}`),
    told(step, face),
    html("button", { class: "quiet undo", onclick: () => order({ undo: number }) }, "Undo to here"),
    html("button", { class: "quiet redo", onclick: () => order({ redo: number }) }, "Redo to here"),
  );
}

/** Only steps that differ are drawn again. Undone ones stay, so that no other row slides under the pointer. */
export function showLog({ line, steps }) {
  const differs = drawn.findIndex(({ step }, number) => step !== line[number]);
  if (differs >= 0) drawn.splice(differs).forEach(({ element }) => element.remove());
  for (const step of line.slice(drawn.length)) {
    drawn.push({ step, element: row(step, drawn.length) });
    $("#steps").prepend(drawn.at(-1).element);
  }
  drawn.forEach((it, number) => {
    const kind = number < steps - 1 ? "" : number < steps ? "last" : "undone";
    if (kind !== it.kind) it.element.className = it.kind = kind;
  });
}
