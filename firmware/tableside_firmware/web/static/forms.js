// Forms for a game's own figures, rosters and companies. Only what has been changed is sent.

import { ask, look } from "./box.js";
import { $, html, toast } from "./dom.js";

const spelt = (key) => key.replaceAll("-", " ");
const labelled = (words, input) => html("label", {}, html("span", {}, words), input);

/** One table of the file. It is new if it has no `names`. */
function entry(form, number, names, values = {}) {
  const parts = [...form.path.matchAll(/<(.+?)>/g)].map((it) => it[1]);
  const keys = parts.map((_, place) => html("input", { value: names?.[place], readonly: Boolean(names), maxlength: 24, autocapitalize: "none" }));
  const inputs = form.blanks.map(([key, example]) => html("input", { name: key, value: values[key], placeholder: example, autocapitalize: "none" }));
  const remove = () => (fieldset.hidden = true);
  const fieldset = html(
    "fieldset",
    {},
    keys.map((it, place) => labelled(`${parts[place]} key`, it)),
    inputs.map((it) => labelled(spelt(it.name) || "value", it)),
    parts.length > 0 && html("button", { type: "button", class: "quiet", onclick: remove }, "Remove"),
  );
  fieldset.change = () => {
    const changed = inputs.filter((it) => it.value !== it.defaultValue).map((it) => [it.name, it.value]);
    const where = { form: number, names: keys.map((it) => it.value) };
    if (fieldset.hidden) return names ? [{ ...where, values: null }] : [];
    return changed.length ? [{ ...where, values: Object.fromEntries(changed) }] : [];
  };
  return fieldset;
}

function section(form, number) {
  const list = html("div", {}, form.entries.map(([names, values]) => entry(form, number, names, values)));
  const add = html("button", { type: "button", onclick: () => list.append(entry(form, number)) }, "Add one");
  return html("details", {}, html("summary", {}, form.title), list, form.path.includes("<") && add);
}

export async function openForms(game, saved) {
  const reply = await look(`forms/${game}`);
  if (!reply) return;
  $("#forms small").textContent = `Kept in ${reply.file}. Grey words are examples; a blank keeps the starter's figure.`;
  $("#forms .sections").replaceChildren(...reply.forms.map(section));
  $("#forms .mistake").textContent = "";
  $("#forms form").onsubmit = async (event) => {
    event.preventDefault();
    const changes = [...document.querySelectorAll("#forms fieldset")].flatMap((it) => it.change());
    const removalsFirst = changes.sort((a, b) => Boolean(a.values) - Boolean(b.values));
    if (!(await ask("forms", { game, changes: removalsFirst }))) return ($("#forms .mistake").textContent = $("#toast").textContent);
    $("#forms").close();
    toast("Saved. New games use your figures.");
    saved();
  };
  $("#forms").showModal();
}

$("#forms .cancel").onclick = () => $("#forms").close();
