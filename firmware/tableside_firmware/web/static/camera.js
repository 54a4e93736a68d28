// What the camera sees, with the readings over it. Pictures are asked for only while they are in sight.

import { LONGEST_WAIT, press } from "./box.js";
import { correctDice, enterDice } from "./dice.js";
import { $, pause, svg, whenChanged } from "./dom.js";

const BETWEEN_PICTURES = 250;
const [picture, readings] = [$("#picture img"), $("#readings")];
let inSight = false;

function tag(x, y, words, letter) {
  return svg("text", { x, y, "font-size": letter, "stroke-width": letter / 4 }, words);
}

const showReadings = whenChanged(({ size, area, corners, cubes, dice, step, refused }, checking) => {
  if (!size) return readings.replaceChildren();
  const letter = size[0] / 30;
  const cube = ({ x, y, space, doubt }) =>
    svg(
      "g",
      { class: doubt && "doubt" },
      svg("circle", { cx: x, cy: y, r: letter / 1.7 }),
      tag(x, y - 0.8 * letter, (space ?? "no space").replace(/^\w+\.(?=\D|\d\D)/, "") + (doubt ? "?" : ""), 0.8 * letter),
    );
  const die = ({ x, y, size: side, value, colour, doubt, slot }) => {
    const onclick = () => (checking ? enterDice(slot) : refused ? press("ok") : correctDice(step, slot));
    const open = checking || refused || step !== null;
    const reach = Math.max(0.8 * side, letter);
    return svg(
      "g",
      { class: doubt || refused ? "doubt" : "", ...(open && { role: "button", "aria-label": `${colour} ${value}`, onclick }) },
      svg("rect", { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach, rx: reach / 4 }),
      tag(x + reach, y - reach + letter / 2, `${value}${doubt ? "?" : ""}`, 1.5 * letter),
    );
  };
  readings.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  const [left, top, right, bottom] = area.map((share, side) => share * size[side % 2]);
  readings.replaceChildren(
    svg("rect", { class: "area", x: left, y: top, width: right - left, height: bottom - top }),
    svg("polygon", { points: corners.join(" ") }),
    ...cubes.map(cube),
    ...dice.map(die),
  );
});

export function showCamera({ camera, entry }) {
  $("#camera").hidden = !camera;
  if (!camera) return;
  $("#picture").hidden = Boolean(camera.trouble);
  $("#camera-note").textContent = camera.trouble || (camera.dice.length ? "Tap a die to correct it" : "");
  showReadings(camera, entry.length > 0);
}

async function nextPicture() {
  const response = await fetch("/api/camera.jpg", { signal: AbortSignal.timeout(LONGEST_WAIT) });
  if (response.status !== 200) return;
  const before = picture.src;
  picture.src = URL.createObjectURL(await response.blob());
  await picture.decode().finally(() => URL.revokeObjectURL(before));
}

async function watch() {
  for (;;) {
    if (inSight && !document.hidden) await nextPicture().catch(() => pause(1000));
    await pause(BETWEEN_PICTURES);
  }
}

new IntersectionObserver((changes) => (inSight = changes.at(-1).isIntersecting)).observe($("#picture"));
watch();
