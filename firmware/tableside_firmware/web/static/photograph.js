// One photograph of a throw, which the box reads. It answers the roll, if one is asked for.

import { state } from "./box.js";
import { die } from "./dice.js";
import { $, html, svg, toast } from "./dom.js";

const LONGEST_SIDE = 2048;
const input = $("#photograph input");

/** The browser turns it upright, and opens whatever format its camera saves. */
async function shrunk(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const canvas = html("canvas", { width: Math.round(picture.width * scale), height: Math.round(picture.height * scale) });
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function show(canvas, { size, dice, sure, why }) {
  const mark = ({ x, y, size: side, value, doubt }) =>
    svg(
      "g",
      { class: doubt && "doubt" },
      svg("circle", { cx: x, cy: y, r: 0.9 * side }),
      svg("text", { x: x + side, y: y - side / 2, "font-size": size[0] / 16, "stroke-width": size[0] / 100 }, `${value}${doubt ? "?" : ""}`),
    );
  const found = dice.length ? `${dice.length} ${dice.length === 1 ? "die" : "dice"}` : "No dice";
  $("#photographed h2").textContent = sure ? found : `${found}, but the box is not sure`;
  $("#photographed .marked").replaceChildren(canvas, svg("svg", { class: "readings", viewBox: `0 0 ${size.join(" ")}` }, dice.map(mark)));
  $("#photographed .dice").replaceChildren(...dice.map((it) => die({ ...it, numbered: Boolean(it.sides), sides: it.sides ?? 6 })));
  $("#photographed p").textContent = why ? `It was not played: ${why}.` : "";
  $("#photographed").showModal();
}

input.onchange = async () => {
  const [[file], query] = [input.files, state.takesPhotograph ? `?prompt=${state.prompt}` : ""];
  if (!file) return;
  const canvas = await shrunk(file).catch(() => toast("That is not a picture that this browser can open."));
  input.value = "";
  if (!canvas) return;
  toast("Reading the photograph…");
  try {
    const body = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
    const reading = await (await fetch(`/api/photograph${query}`, { method: "POST", body })).json();
    if (reading.error) toast(reading.error);
    else if (reading.played) toast("Tap a die to correct it.");
    else show(canvas, reading);
  } catch {
    toast("The box is not answering.");
  }
};

export function showPhotograph({ takesPhotograph, wantsPhone }) {
  $("#photograph span").textContent = takesPhotograph ? "Photograph this throw" : "Try a photograph of your dice";
  $("#be-camera").hidden = !wantsPhone;
}
