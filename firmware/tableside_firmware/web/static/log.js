// Every step with its dice and its working, and the way back to it.

import { order } from "./box.js";
import { correctDice, die } from "./dice.js";
import { $, html } from "./dom.js";

const drawn = [];

function step({ name, byBox, thrown, dice, working }, number) {
  const face = (it, place) =>
    html("button", { disabled: !thrown, title: it.label, onclick: () => correctDice(number, place) }, die(it));
  const undo = html("button", { class: "quiet undo", onclick: () => order({ undo: number }) }, "Undo to here");
  return html(
    "li",
    { "data-step": number },
    html("span", { class: "number" }, `${number}`),
    html(
      "div",
      {},
      html("h3", {}, name, byBox && html("small", {}, "by the box")),
      dice.length > 0 && html("div", { class: "dice" }, dice.map(face)),
      working.map((line) => html("p", {}, line)),
    ),
    undo,
  );
}

/** Only the steps from the first that differs are drawn again. */
export function showLog(log) {
  const texts = log.map((it) => JSON.stringify(it));
  while (drawn.some((text, number) => text !== texts[number])) {
    drawn.pop();
    $("#steps").firstChild.remove();
  }
  while (drawn.length < log.length) {
    $("#steps").prepend(step(log[drawn.length], drawn.length));
    drawn.push(texts[drawn.length]);
  }
}
