// Past games, and wins by load-out.

import { ask } from "./box.js";
import { $, html } from "./dom.js";
import { bar } from "./forecast.js";

const loadout = ({ title, loadout: name, played, won, best }) =>
  html(
    "li",
    {},
    html("div", {}, name, html("small", {}, best === null ? title : `${title} · best score ${best}`)),
    html("div", { class: "wins" }, `${won} of ${played} won`, bar(0, won / played)),
  );

const game = ({ number, date, title, loadout: name, result, how, report }) =>
  html(
    "li",
    {},
    html("b", { class: `result ${result}` }, result),
    html("div", {}, `${title}: ${how}`, html("small", {}, `${date} · ${name}`)),
    report && html("a", { class: "quiet", href: `/api/history/${number}.txt`, download: "" }, "Report"),
  );

export async function openHistory() {
  const past = await ask("history");
  if (!past) return;
  $("#loadouts").replaceChildren(...past.loadouts.map(loadout));
  $("#games").replaceChildren(...past.games.reverse().map(game));
}
