// The OLED and the four buttons, by pointer or by the terminal's keys.

import { press, state } from "./box.js";
import { $, whenChanged } from "./dom.js";
import { paint } from "./oled.js";

const HOLD = 500;
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  Enter: "ok",
  Backspace: "back",
  r: "hold-up",
  d: "hold-down",
  m: "hold-ok",
  l: "hold-back",
};

const showScreen = whenChanged(({ bits, words }) => {
  paint($("#oled"), bits).ariaLabel = $("#spoken").textContent = words;
});

export function showConsole({ oled, virtual, log }) {
  showScreen(oled);
  $("#hint").textContent = hint(virtual, log.length > 0);
}

function hint(virtual, playing) {
  if (!playing) return "Press OK to begin, or choose a game and a load-out in the Hangar.";
  if (virtual?.vacancies.length) return "Drag a cube to each dashed ring. A newcomer takes a spare one, of a new colour.";
  if (virtual?.due.length) return "Tap each orange circle, to pencil it in or rub it out. Tidy does it all for you.";
  if (virtual?.hand.length) return "Throw the dice. The camera reads them, as it would on a real table.";
  if (virtual?.sheet) return "Choose by moving a cube, or by ▲ ▼ and OK. Back undoes.";
  return "Back undoes. Hold OK for the menu.";
}

for (const button of document.querySelectorAll("#buttons button")) {
  const { key } = button.dataset;
  let timer, held;
  button.onpointerdown = () => {
    held = false;
    timer = setTimeout(() => (held = press(`hold-${key}`)), HOLD);
  };
  button.onpointerup = button.onpointerleave = button.onpointercancel = () => clearTimeout(timer);
  button.oncontextmenu = (event) => event.preventDefault();
  button.onclick = () => (held ? (held = false) : press(key));
}

// A clicked button must not keep the focus, or Enter would click it again in place of OK.
$("main").addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());

addEventListener("keydown", (event) => {
  const key = KEYS[event.key] ?? event.key.match(/^[1-9]$/)?.[0];
  const own = event.key === "Enter" ? "input, select, dialog, button, summary, main a" : "input, select, dialog";
  const meant = state && $("#console").offsetParent && !event.target.closest(own);
  if (!key || !meant || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.target.matches("nav a:not([aria-current])")) return;
  event.preventDefault();
  if (!event.repeat || key === "up" || key === "down") press(key);
});
