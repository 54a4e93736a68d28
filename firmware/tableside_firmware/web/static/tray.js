// The last dice, and the ways to give the next: thrown on the virtual table, or typed.

import { ask, state } from "./box.js";
import { correctDice, die, enterDice } from "./dice.js";
import { $, html, whenChanged } from "./dom.js";

const showDice = whenChanged((dice, rolling, step, checking) => {
  const face = (it, place) => {
    const onclick = checking ? () => enterDice(place) : () => correctDice(step, place);
    const fixed = rolling || (!checking && step === null);
    return html("button", { onclick, disabled: fixed, title: !fixed && "Correct it", style: { "--place": place } }, die(it));
  };
  $("#dice").replaceChildren(...dice.map(face));
  $("#dice").className = rolling ? "rolling" : "";
});

// Redrawn under the pointer, it would lose the click.
const showHand = whenChanged((hand) => {
  $("#throw").replaceChildren("Throw", html("span", {}, hand.map((colour) => html("i", { "data-colour": colour }))));
});

export function showTray({ virtual, entry, asked, log, camera }) {
  const step = log.findLastIndex((it) => it.thrown);
  if (virtual?.rolling) showDice(virtual.dice, true, null, false);
  else if (entry.length) showDice(entry, false, null, true);
  else if (camera?.refused) showDice(camera.dice, false, null, false);
  else showDice(log[step]?.dice ?? [], false, step, false);

  const hand = virtual?.hand ?? [];
  $("#throw").hidden = !virtual;
  $("#throw").disabled = !hand.length || virtual.rolling;
  showHand(hand);
  $("#type").disabled = !asked.length && !entry.length;
}

function throwDice() {
  if (!$("#throw").disabled) ask("virtual/hand", { throw: true, prompt: state.prompt });
}

$("#throw").onclick = throwDice;
$("#type").onclick = () => enterDice();
addEventListener("keydown", (event) => {
  if (event.key !== " " || !$("#throw").offsetParent || event.target.closest("button, dialog, select, summary")) return;
  event.preventDefault();
  if (!event.repeat) throwDice();
});
