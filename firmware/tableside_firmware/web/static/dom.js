// Builds elements. Words only ever become text nodes, so nothing that a player types can be markup.

export const $ = (selector) => document.querySelector(selector);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach(([key, it]) => element.style.setProperty(key, it));
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Redrawing what has not changed would shut an open menu, or swallow a tap. */
export function whenChanged(draw) {
  let drawn;
  return (...values) => {
    const text = JSON.stringify(values);
    if (text !== drawn) draw(...values);
    drawn = text;
  };
}

export function choice({ label, value, values }, onchange) {
  const options = values.map(([it, shown]) => html("option", { value: it, selected: it === value }, shown));
  const select = html("select", { "aria-label": label, onchange: () => onchange(select.value) }, options);
  return html("label", { class: "choice" }, html("span", {}, label), select);
}

/** Replace a part of the page, and keep the keyboard's place in it. */
export function refill(parent, children) {
  const controls = () => [...parent.querySelectorAll("select, button, summary")];
  const place = controls().indexOf(document.activeElement);
  parent.replaceChildren(...children);
  controls()[place]?.focus({ preventScroll: true });
}

const DOUBLE_TAP = { milliseconds: 500, pixels: 20 };

/** The second of two quick taps on one spot would land on whatever the first has brought there. */
export function ignoreSecondTaps(except) {
  let last;
  const listen = (tap) => {
    const near = last && Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < DOUBLE_TAP.pixels;
    const soon = last && tap.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds;
    const nextCircle = tap.target.matches(".circle, .pencil, .spot") && tap.target !== last?.target;
    if (tap.detail && near && soon && !nextCircle && !last.target.closest(except)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else last = tap;
  };
  addEventListener("click", listen, { capture: true });
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let fading;
export function toast(words) {
  $("#toast").textContent = words[0].toUpperCase() + words.slice(1);
  $("#toast").className = "shown";
  clearTimeout(fading);
  fading = setTimeout(() => ($("#toast").className = ""), 4000);
}
