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
  "?": "help",
  m: "hold-ok",
  l: "hold-back",
};

const showScreen = whenChanged(({ bits, words }) => {
  paint($("#oled"), bits).ariaLabel = $("#spoken").textContent = words;
});

export const showConsole = ({ oled }) => showScreen(oled);

$("#menu").onclick = () => press("hold-ok");
$("#help").onclick = () => press("help");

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
