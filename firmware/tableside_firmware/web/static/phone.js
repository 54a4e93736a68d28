// A phone as the camera: it posts one frame at a time, each with the moment at which it was taken.

import { $, pause } from "./dom.js";
import { watchFocus } from "./focus.js";

// Left to itself, a browser crops the picture to the shape that is asked for.
const CAMERA = { video: { facingMode: "environment", resizeMode: "none", width: { ideal: 1440 }, height: { ideal: 1080 } } };
const LONGEST_SIDE = 1600;
const [BETWEEN_FRAMES, PATIENCE, SETTLING] = [60, 3000, 1000]; // milliseconds
const TURNING = 20; // degrees a second
const PAUSES = {
  hidden: "The phone was asleep.",
  busy: "A call or another app has the camera. It will come back by itself.",
  moved: "The phone is moving. Prop it up, and keep it still.",
};

const video = $("video");
const canvas = document.createElement("canvas");
const token = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16);
const page = (sessionStorage.page ??= token());
let run, track, awake;
let [movedAt, quality] = [-Infinity, 0.85];

function say(words, sending = false) {
  if ($("#status").textContent !== words) $("#status").textContent = words;
  $("#status").className = sending ? "sending" : "";
}

const post = (path, query, body) =>
  fetch(`/api/phone/${path}?${new URLSearchParams({ page, ...query })}`, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });

/** The next frame begins a new run, so that the box takes nothing that changed meanwhile for a throw. */
async function tellPause(why) {
  run = undefined;
  say(PAUSES[why]);
  await post(`pause/${why}`);
}

async function openCamera() {
  try {
    video.srcObject = await navigator.mediaDevices.getUserMedia(CAMERA);
    [track] = video.srcObject.getVideoTracks();
    run = undefined;
    await video.play();
  } catch ({ name }) {
    if (name === "NotAllowedError") say("Allow this page to use the camera, in the browser's settings for this site.");
    else if (name === "NotFoundError") say("This device has no camera.");
    else await tellPause("busy");
  }
}

async function stayAwake() {
  if (!awake || awake.released) awake = await navigator.wakeLock?.request("screen").catch(() => {});
}

async function sendFrame() {
  const [began, scale] = [performance.now(), Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight))];
  [canvas.width, canvas.height] = [video.videoWidth * scale, video.videoHeight * scale];
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  const blurred = watchFocus(canvas);
  // Not toBlob, which waits for the browser to be idle.
  const text = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  const jpeg = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) jpeg[place] = text.charCodeAt(place);
  const response = await post("frame", { run: (run ??= token()), seconds: began / 1000 }, jpeg);
  const { late, error } = await response.json();
  const took = performance.now() - began;
  quality = Math.max(0.5, Math.min(0.85, quality + (took > 250 || response.status === 413 ? -0.05 : 0.01)));
  if (response.status === 401) location.replace("/camera?joining");
  else if (error) say(`${error[0].toUpperCase()}${error.slice(1)}.`);
  else if (late || took > 600) say("The Wi-Fi is slow. Bring the phone nearer to the router.");
  else if (blurred) say("The picture is blurred. The phone may be refocusing.");
  else say(awake ? "Sending. The box can see the table." : "Sending. Set the phone's screen to stay on.", true);
  await pause(error ? 500 : BETWEEN_FRAMES - took);
}

async function step() {
  if (document.hidden) return pause(300);
  await stayAwake();
  if (track?.readyState !== "live") await openCamera();
  if (track?.readyState !== "live") return pause(1000);
  const why = track.muted || !video.videoWidth ? "busy" : performance.now() - movedAt < SETTLING && "moved";
  if (video.paused) await video.play();
  await (why ? tellPause(why).then(() => pause(300)) : sendFrame());
}

async function film() {
  video.hidden = $("#advice").hidden = false;
  say("Allow the camera.");
  const moved = () => (movedAt = performance.now());
  screen.orientation?.addEventListener("change", moved);
  addEventListener("devicemotion", ({ rotationRate: it }) => Math.hypot(it?.alpha, it?.beta, it?.gamma) > TURNING && moved());
  document.addEventListener("visibilitychange", () => document.hidden && tellPause("hidden").catch(() => {}));
  for (;;) {
    await step().catch(() => {
      say("The box is not answering. Check the Wi-Fi. Still trying…");
      return pause(500);
    });
  }
}

const { port, joined, error } = await (await fetch("/api/phone")).json();
if (error) say(`${error[0].toUpperCase()}${error.slice(1)}.`);
else if (!joined) say("Join this phone first, by the code on the box's screen.");
else if (location.protocol === "https:") film();
else {
  $("#secure").href = `https://${location.hostname}:${port}/camera`;
  $("#warning").hidden = false;
}
