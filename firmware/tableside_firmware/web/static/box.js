// All talk with the box.

import { $, pause, toast } from "./dom.js";

export const LONGEST_WAIT = 20000;

/** The state on show. Its `line` is the `log`, and then the steps that can be redone. */
export let state;

/** Resolves to the box's reply, or to nothing once the player has been told why not. Throws if none comes. */
async function send(path, body) {
  const posting = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, { ...posting, signal: AbortSignal.timeout(LONGEST_WAIT) });
  const reply = await response.json();
  return response.ok ? reply : toast(reply.error);
}

/** For what changes something, and so is never sent twice. */
export const ask = (path, body) => send(path, body).catch(() => toast("The box is not answering."));

/** For what changes nothing. It waits out a restart or a lost network. */
export async function look(path, body) {
  for (;;) {
    try {
      return await send(path, body);
    } catch {
      await pause(1000);
    }
  }
}

/** The box plays it only if `prompt` is still what it is asking. If it asks back, so does the page. */
export async function order(details, prompt = state.prompt) {
  const reply = await ask("answer", { prompt, order: details });
  if (!reply?.question) return reply;
  return ask("answer", { prompt: reply.prompt, press: confirm(reply.question) ? "ok" : "back" });
}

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
      const response = await fetch(`/api/state?changes&after=${state?.version ?? ""}`, { signal });
      if (response.status === 401) return location.reload();
      news = response.status === 200 ? await response.json() : null;
      $("#offline").hidden = response.ok;
    } catch {
      $("#offline").hidden = false;
    }
    if (news) {
      const line = [...(state?.line ?? []).slice(0, news.logFrom), ...news.log];
      state = { ...news, line, log: line.slice(0, news.steps) };
      show();
    } else await pause($("#offline").hidden ? 100 : 1000);
  }
}
