// All talk with the box.

import { $, pause, toast } from "./dom.js";

const LONGEST_WAIT = 20000;

/** The state on show. */
export let state;

/** Resolves to the box's reply, or to nothing once the player has been told why not. */
export async function ask(path, body) {
  const posting = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(`/api/${path}`, posting);
    const reply = await response.json();
    if (response.ok) return reply;
    toast(reply.error);
  } catch {
    toast("The box is not answering.");
  }
}

/** The box plays it only if `prompt` is still what it is asking. */
export const order = (details, prompt = state.prompt) => ask("answer", { prompt, order: details });

let lastPress = Promise.resolve();

/** Presses go in turn. One may run ahead of the screen only after an arrow, which answers nothing. */
export function press(key) {
  const seen = state.prompt;
  lastPress = lastPress.then(async (arrows) => {
    const ahead = arrows?.from.includes(seen) ? arrows : { from: [], prompt: seen };
    const reply = await ask("answer", { prompt: ahead.prompt, press: key });
    if (reply && ["up", "down"].includes(key)) return { from: [...ahead.from, ahead.prompt], prompt: reply.prompt };
  });
  return lastPress;
}

/** A browser has only six connections to the box, so a hidden tab must not hold one. */
const inView = () => new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

export async function follow(show) {
  for (;;) {
    if (document.hidden) await inView();
    let news;
    try {
      const signal = AbortSignal.timeout(LONGEST_WAIT);
      const response = await fetch(`/api/state?after=${state?.version ?? ""}`, { signal });
      if (response.status === 401) return location.reload();
      news = response.status === 200 ? await response.json() : null;
      $("#offline").hidden = response.ok;
    } catch {
      $("#offline").hidden = false;
    }
    state = news ?? state;
    if (news) show();
    else await pause($("#offline").hidden ? 100 : 1000);
  }
}
