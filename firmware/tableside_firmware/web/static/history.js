// Unfinished games, past ones, and wins by load-out.

import { look } from "./box.js";
import { $, html, whenChanged } from "./dom.js";
import { bar } from "./forecast.js";
import { reviewButton, unfinished } from "./saved.js";

const loadout = ({ title, loadout: name, played, won, best }) =>
  html(
    "li",
    {},
    html("div", {}, name, html("small", {}, best === null ? title : `${title} · best score ${best}`)),
    html("div", { class: "wins" }, `${won} of ${played} won`, bar(0, won / played)),
  );

const game = ({ number, date, title, loadout: name, result, how, report, save }) =>
  html(
    "li",
    {},
    html("b", { class: `result ${result}` }, result),
    html("div", {}, `${title}: ${how}`, html("small", {}, `${date} · ${name}`)),
    report &&
      html(
        "span",
        { class: "stacked" },
        reviewButton(save),
        html("a", { class: "quiet", href: `/api/history/${number}.txt`, download: "" }, "Report"),
      ),
  );

const show = whenChanged((past, saved) => {
  $("#unfinished").replaceChildren(...saved.games.filter((it) => !it.over).map(unfinished));
  $("#loadouts").replaceChildren(...past.loadouts.map(loadout));
  $("#games").replaceChildren(...past.games.map(game).reverse());
});

let latest;

export async function openHistory() {
  const mine = (latest = {});
  const [past, saved] = await Promise.all([look("history"), look("games")]);
  if (past && saved && mine === latest) show(past, saved);
}
