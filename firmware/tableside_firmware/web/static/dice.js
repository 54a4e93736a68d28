// A die's face, and the dialog in which faces are set.

import { order, state } from "./box.js";
import { $, html, svg } from "./dom.js";

const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" }; // on a 3x3 grid, row by row

export function die({ value, colour, sides = 6, numbered = sides !== 6, doubt = false }) {
  const pip = (place) => svg("circle", { cx: 5 + (place % 3) * 5, cy: 5 + Math.floor(place / 3) * 5, r: 1.8 });
  const marks = value && !numbered ? [...PIPS[value]].map(pip) : svg("text", { x: 10, y: 14.5 }, `${value ?? "?"}`);
  const label = `${colour} ${value ?? "blank"}`;
  return svg("svg", { class: `die ${doubt ? "doubt" : ""}`, "data-colour": colour, viewBox: "0 0 20 20", role: "img", "aria-label": label }, marks);
}

/** The order carries the prompt that was on show as the dialog opened. */
function setFaces(title, dice, tapped, orderFor) {
  const [dialog, prompt, values] = [$("#faces"), state.prompt, dice.map((it) => it.value)];
  const done = dialog.querySelector("[value=done]");
  const row = (it, place) => {
    const faces = Array.from({ length: it.sides }, (_, index) => index + 1).map((value) => {
      const onchange = () => {
        values[place] = value;
        done.disabled = values.includes(null);
      };
      const radio = html("input", { type: "radio", name: place, value, checked: value === it.value, onchange });
      return html("label", {}, radio, die({ ...it, value, doubt: false }));
    });
    const marked = place === tapped || it.doubt;
    return html("fieldset", { class: marked && "marked" }, html("legend", {}, it.label), faces);
  };
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector("div").replaceChildren(...dice.map(row));
  done.disabled = values.includes(null);
  dialog.returnValue = "";
  dialog.querySelector("[type=button]").onclick = () => dialog.close();
  dialog.onclose = () => dialog.returnValue && order(orderFor(values), prompt);
  dialog.showModal();
  dialog.querySelector(".marked :checked")?.focus();
}

export const correctDice = (step, tapped) =>
  setFaces("Correct the dice", state.log[step].dice, tapped, (dice) => ({ correct: step, dice }));

/** Those that the box is unsure of, or else those that it is waiting for. */
export function enterDice(tapped) {
  const checking = state.entry.some((it) => it.value);
  const dice = state.entry.length ? state.entry : state.asked;
  setFaces(checking ? "Check the dice" : "Type the dice", dice, tapped, (enter) => ({ enter }));
}
