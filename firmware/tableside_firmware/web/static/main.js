// Follows the box, and hands each state to the parts of the page.

import { follow, state } from "./box.js";
import { showCamera } from "./camera.js";
import { showConsole } from "./console.js";
import { $, ignoreSecondTaps, whenChanged } from "./dom.js";
import { showEdit } from "./edit.js";
import { openHangar } from "./hangar.js";
import { openHistory } from "./history.js";
import { showLog, showStory } from "./log.js";
import { panel } from "./panels.js";
import { showPhotograph } from "./photograph.js";
import { showTabletop } from "./tabletop.js";
import { showTaps } from "./taps.js";
import { showTray } from "./tray.js";

const VIEWS = { play: showPlay, log: showSteps, hangar: openHangar, history: openHistory };
const showPanels = whenChanged((panels) => $("#panels").replaceChildren(...panels.map(panel)));

function showPlay() {
  showTabletop(state.virtual);
  showCamera(state);
  showPanels(state.panels);
  showStory(state);
  showTaps(state);
  showPhotograph(state);
}

function showSteps() {
  showLog(state);
  showEdit(state.editable);
}

function openView() {
  const asked = location.hash.slice(1);
  const view = Object.hasOwn(VIEWS, asked) ? asked : "play";
  document.body.dataset.view = view;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  }
  scrollTo(0, 0);
  VIEWS[view]();
}

/** Only the view that is open is drawn. */
function show() {
  $("#game").textContent = [state.game.title, state.game.progress].filter(Boolean).join(" · ");
  showConsole(state);
  showTray(state);
  $("#unsaved").textContent = state.unsaved && `${state.unsaved}. The box goes on trying.`;
  const { prompt, view, started } = document.body.dataset;
  const stale = { hangar: started !== state.started, history: prompt !== state.prompt };
  if (!prompt) openView();
  else if (stale[view] ?? true) VIEWS[view]();
  Object.assign(document.body.dataset, { prompt: state.prompt, started: state.started });
}

addEventListener("hashchange", () => state && openView());
ignoreSecondTaps("#buttons, #review, label, input, select");
follow(show);
