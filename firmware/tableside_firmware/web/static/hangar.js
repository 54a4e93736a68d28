// Builds a load-out, keeps it by name, and starts a game with it.

import { ask, order, state } from "./box.js";
import { $, choice, html, refill, toast } from "./dom.js";
import { forecast } from "./forecast.js";
import { panel } from "./panels.js";

let game, build, hangar;
let tries = 0;

export async function openHangar() {
  showSaved(await ask("hangar"));
  if (hangar?.trouble) toast(hangar.trouble);
  if (hangar) await tryOut(game ?? state.game.name, build ?? {});
}

/** The box answers with as much of it as fits together. */
async function tryOut(name, wanted) {
  const turn = ++tries;
  [game, build] = [name, wanted];
  $("#start").disabled = true;
  const tried = await ask("hangar/try", { game: name, build: wanted });
  if (!tried || turn !== tries) return;
  $("#start").disabled = false;
  build = tried.build;
  const games = { label: "Game", value: game, values: hangar.games.map((it) => [it.name, it.title]) };
  refill($("#which"), games.values.length > 1 ? [choice(games, (other) => tryOut(other, {}))] : []);
  refill($("#fields"), tried.fields.map((it) => choice(it, (value) => tryOut(game, { ...build, [it.key]: value }))));
  $("#build-note").textContent = tried.panels.length ? "" : tried.note;
  $("#build-panels").replaceChildren(...tried.panels.map(panel));
  $("#saving").hidden = !tried.fields.length;
  showSaved(hangar);
  forecast(game, build);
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
  showSaved(await ask("hangar/save", { game, build, name: $("#save input").value }));
};

$("#start").onclick = async () => {
  if (await order({ start: game, build })) location.hash = "play";
};
