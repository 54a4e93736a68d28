// Builds a load-out, keeps it by name, and starts a game with it.

import { ask, look, order, state } from "./box.js";
import { $, choice, html, refill, toast } from "./dom.js";
import { forecast } from "./forecast.js";
import { openForms } from "./forms.js";
import { panel } from "./panels.js";

let game, build, hangar;
let tries = 0;
/** Builds that were left for another game or edition, to come back to. */
const left = {};

export async function openHangar() {
  showSaved(await look("hangar"));
  if (hangar?.trouble) toast(hangar.trouble);
  if (hangar) await tryOut(game ?? state.game.name, build ?? {});
}

/** The box answers with as much of it as fits together. */
async function tryOut(name, wanted) {
  const turn = ++tries;
  [game, build] = [name, wanted];
  $("#start").disabled = true;
  const tried = await look("hangar/try", { game: name, build: wanted });
  if (!tried || turn !== tries) return;
  $("#start").disabled = false;
  build = tried.build;
  const games = { label: "Game", value: game, values: hangar.games.map((it) => [it.name, it.title]) };
  refill($("#which"), games.values.length > 1 ? [choice(games, changeGame)] : []);
  refill($("#fields"), tried.fields.map((it) => choice(it, (value) => change(it.key, value))));
  $("#own-figures").hidden = !tried.hasForms;
  $("#tables").textContent = tried.tables;
  $("#build-note").textContent = tried.panels.length ? "" : tried.note;
  $("#build-panels").replaceChildren(...tried.panels.map(panel));
  $("#saving").hidden = !tried.fields.length;
  showSaved(hangar);
  forecast(game, build);
}

function changeGame(other) {
  left[game] = build;
  tryOut(other, left[other] ?? {});
}

async function change(key, value) {
  const [before, under] = [build, (it) => `${game} ${key} ${it}`];
  await tryOut(game, left[under(value)] ?? { ...build, [key]: value });
  if (`${Object.keys(before)}` !== `${Object.keys(build)}`) left[under(before[key])] = before;
}

const isBuilt = (saved) => Object.entries(saved.build).every(([key, value]) => build[key] === value);

async function load(saved) {
  $("#save input").value = saved.name;
  await tryOut(game, saved.build);
  if (!isBuilt(saved)) toast("Some of that load-out is no longer in the game.");
}

function showSaved(reply) {
  hangar = reply ?? hangar;
  const row = (it) => {
    const remove = async () => confirm(`Delete ${it.name}?`) && showSaved(await ask("hangar/delete", { game, name: it.name }));
    return html(
      "li",
      {},
      html("button", { "aria-pressed": `${isBuilt(it)}`, onclick: () => load(it) }, it.name),
      html("button", { class: "quiet", "aria-label": `Delete ${it.name}`, onclick: remove }, "×"),
    );
  };
  $("#saved").replaceChildren(...(hangar?.saved ?? []).filter((it) => it.game === game).map(row));
}

$("#save").onsubmit = async (event) => {
  event.preventDefault();
  const wanted = { game, build, name: $("#save input").value };
  const reply = await ask("hangar/save", { ...wanted, ask: true });
  showSaved(reply?.question && confirm(reply.question) ? await ask("hangar/save", wanted) : reply);
};

$("#own-figures").onclick = () => openForms(game, () => tryOut(game, {}));

$("#start").onclick = async () => {
  const { title, progress, over } = state.game;
  const question = `${title} is under way (${progress}). Start another game? This one will wait under History.`;
  if (state.steps && !over && !confirm(question)) return;
  if (await order({ start: game, build })) location.hash = "play";
};
