// Sets the game to match the table.

import { order, state } from "./box.js";
import { $, choice, html, refill, whenChanged } from "./dom.js";

async function edit(key, value) {
  if (!(await order({ edit: key, value }))) draw(state.editable);
}

function draw(groups) {
  const open = $("#groups [open] summary")?.textContent;
  const group = ({ name, fields }) =>
    html(
      "details",
      { name: "group", open: name === open },
      html("summary", {}, name),
      fields.map((field) => choice(field, (value) => edit(field.key, value))),
    );
  $("#edit").hidden = !groups.length;
  refill($("#groups"), groups.map(group));
}

export const showEdit = whenChanged(draw);
