// What the box is asking, as things to tap: a list of answers, and their spots in the game's panels.

import { ask, order, state } from "./box.js";
import { $, choice, html, refill, whenChanged } from "./dom.js";

const [CROWD, OF_A_CROWD] = [12, 4];
/** The spots that have been tapped towards an answer that has several, and the prompt that they are for. */
let picked = { spots: [], prompt: "" };

const spotsOf = (tap) => tap.spot.split(" ").filter(Boolean);
const mySeat = () => (state.seats.some(([key]) => key === localStorage.seat) ? localStorage.seat : "");
const isMine = ({ seat }) => !seat || !mySeat() || seat === mySeat();
const myTaps = () => state.taps.map((it, number) => ({ ...it, number })).filter(isMine);
const having = (spots) => myTaps().filter((tap) => spots.every((it) => spotsOf(tap).includes(it)));

/** Of several answers with just these spots, such as a target with each haste, that nearest the selected one. */
export function tapAt(...spots) {
  const selected = state.taps.findLastIndex((it) => it.selected);
  const numbers = having(spots).flatMap((it) => (spotsOf(it).length === spots.length ? [it.number] : []));
  return numbers.sort((a, b) => Math.abs(a - selected) - Math.abs(b - selected))[0];
}

/** Of a crowd of answers that can be tapped in a picture, only the likeliest are listed. */
function listed() {
  if (picked.spots.length) return myTaps().filter((it) => it.number === tapAt(...picked.spots));
  const crowd = myTaps().filter((it) => it.spot.includes(" ") || (it.spot && having([it.spot]).some((other) => other.spot.includes(" "))));
  const spared = crowd.length > CROWD ? crowd.slice(OF_A_CROWD).map((it) => it.number) : [];
  return myTaps().filter((it) => it.selected || !spared.includes(it.number));
}

function button({ label, notes, corner, selected, number }) {
  const onclick = () => order({ tap: number });
  return html("button", { "aria-pressed": `${selected}`, onclick }, html("em", {}, corner), label, notes.map((it) => html("small", {}, it)));
}

const showList = whenChanged((taps) => {
  const groups = new Set(taps.map((it) => it.group).filter(Boolean));
  const heading = (it, place) => groups.size > 1 && it.group !== (taps[place - 1]?.group ?? "") && html("h3", {}, it.group || "Or");
  refill($("#taps"), taps.flatMap((it, place) => [heading(it, place), button(it)]).filter(Boolean));
});

const showHint = whenChanged((hint, pencil, cubes) => {
  const tidy = html("button", { class: "quiet", onclick: () => ask("virtual/hand", { tidy: true }) }, "Tidy");
  const words = pencil && !cubes ? `Tap the orange circles on the sheet. ${hint}` : hint;
  $("#hint").replaceChildren(html("span", {}, words), ...(pencil || cubes ? [tidy] : []));
});

const showSeats = whenChanged((seats, value) => {
  const sit = (seat) => {
    localStorage.seat = seat;
    showTaps(state);
  };
  refill($("#seat"), seats.length ? [choice({ label: "This phone plays", value, values: [["", "Everyone"], ...seats] }, sit)] : []);
});

export function showTaps({ hint, virtual, prompt, seats, seat }) {
  if (picked.prompt !== prompt) picked = { spots: [], prompt };
  const waiting = !isMine({ seat }) && `Waiting for ${new Map(seats).get(seat)}.`;
  showHint(waiting || hint, Boolean(virtual?.due.length), Boolean(virtual?.vacancies.length));
  showSeats(seats, mySeat());
  showList(listed());
  const open = new Set(having(picked.spots).flatMap(spotsOf));
  for (const it of document.querySelectorAll("#panels [data-spot]")) {
    it.classList.toggle("tappable", open.has(it.dataset.spot));
    it.classList.toggle("picked", picked.spots.includes(it.dataset.spot));
  }
}

$("#panels").onclick = ({ target }) => {
  const spot = target.closest(".tappable")?.dataset.spot;
  if (!spot) return;
  const spots = picked.spots.includes(spot) ? picked.spots.filter((it) => it !== spot) : [...picked.spots, spot];
  const whole = spots.length && having(spots).every((it) => spotsOf(it).length === spots.length);
  picked.spots = whole ? [] : spots;
  if (whole) order({ tap: tapAt(...spots) });
  showTaps(state);
};
