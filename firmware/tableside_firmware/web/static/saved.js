// Unfinished games to pick up, and any saved game step by step.

import { look, order } from "./box.js";
import { $, html } from "./dom.js";
import { told } from "./log.js";
import { panel } from "./panels.js";

const [dialog, slider] = [$("#review"), $("#review input")];
let reviewed;

async function showStep(number) {
  const mine = (reviewed = { ...reviewed, number });
  const step = await look(`games/${encodeURIComponent(mine.save)}/${number}`);
  if (!step || mine !== reviewed) return;
  [slider.max, slider.value] = [step.last, number];
  $("#review h2").replaceChildren(step.title, html("small", {}, `Step ${number} of ${step.last}`));
  $("#review-step").replaceChildren(told(step));
  $("#review-panels").replaceChildren(...step.panels.map(panel));
  if (!dialog.open) dialog.showModal();
}

const turn = (way) => showStep(Math.max(0, Math.min(reviewed.number + way, slider.max)));
slider.oninput = () => showStep(slider.valueAsNumber);
$("#earlier").onclick = () => turn(-1);
$("#later").onclick = () => turn(1);

export function reviewButton(save) {
  const onclick = () => {
    reviewed = { save };
    showStep(0);
  };
  return html("button", { class: "quiet", onclick }, "Steps");
}

export function unfinished({ save, title, progress, date, inHand, copy }) {
  const resume = async () => (await order({ resume: save })) && (location.hash = "play");
  const resign = () => confirm(`Resign ${title}? It counts as a loss.`) && order({ resign: true });
  const about = [date, inHand && "in hand", copy && `a copy, ${save}`].filter(Boolean).join(" · ");
  return html(
    "li",
    {},
    html("div", {}, `${title}: ${progress}`, html("small", {}, about)),
    inHand ? html("button", { class: "quiet", onclick: resign }, "Resign") : reviewButton(save),
    html("button", { class: "main", onclick: resume }, "Resume"),
  );
}
