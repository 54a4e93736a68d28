// How often the load-out wins, and where it loses, as the simulated games come in.

import { look } from "./box.js";
import { $, html, pause } from "./dom.js";

const percent = (share) => `${Math.round(100 * share)}%`;
let latest;

export const bar = (from, to, kind = "") =>
  html("div", { class: `bar ${kind}` }, html("i", { style: { left: `${100 * from}%`, width: `${100 * (to - from)}%` } }));

function show({ games, done, win_rate: rate, interval, lost_in: losses }) {
  $("#forecast").className = done ? "" : "unfinished";
  if (!games) return $("#forecast").replaceChildren(html("p", {}, done ? "It could not be simulated." : "Playing…"));
  const loss = ([where, count]) =>
    html("li", {}, html("span", {}, where ? `Lost: ${where}` : "Lost"), bar(0, count / games, "loss"), percent(count / games));
  $("#forecast").replaceChildren(
    html("p", {}, html("strong", {}, percent(rate)), ` won of ${games} games`),
    bar(...interval),
    html("p", {}, html("small", {}, `95% interval: ${interval.map(percent).join(" to ")}`)),
    html("ul", {}, losses.map(loss)),
  );
}

export async function forecast(game, build) {
  const mine = (latest = {});
  show({ games: 0, done: false });
  while (mine === latest && $("#forecast").offsetParent) {
    const tally = await look("hangar/forecast", { game, build });
    if (!tally || mine !== latest) return;
    show(tally);
    if (tally.done) return;
    await pause(400);
  }
}
