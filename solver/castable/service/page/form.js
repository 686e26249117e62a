// The dialog in which a record is added or changed. The position changes only once it is saved.

import { button, byId, fill, h } from "./dom.js";
import { edit, settled } from "./edits.js";
import { field, fields } from "./fields.js";
import { choice } from "./inputs.js";
import { players } from "./position.js";
import { RECORDS, recordsOf, replaceRecord } from "./records.js";
import { state } from "./state.js";

/** `{key, seat, at}` says which record it is, and `draft` is what has been filled in. */
let form = null;

/** Opens the form for record number `at`; with no `at`, for a new one. */
export function openForm(key, seat = 0, at) {
  const { blank = {}, toDraft = (record) => record } = RECORDS[key];
  const old = recordsOf(state.board.position, key, seat)[at];
  form = { key, seat, at, old, draft: toDraft(structuredClone(old ?? blank)) };
  fill(byId("form-fields"));
  drawForm();
  byId("form-box").showModal();
}

function drawForm(error = "") {
  const { title, about, ofPlayer, mapping, only, draw } = RECORDS[form.key];
  const seats = () => players(state.board.position).map(({ id, seat }) => [seat, String(id)]);
  const whose = field("form-seat", { key: "player", input: choice(seats) }, form.seat, (read) =>
    writing(form)("seat", read),
  );
  byId("form-title").textContent = title;
  byId("form-error").textContent = error;
  fill(
    byId("form-fields"),
    about && h("p.empty", null, about),
    draw?.(form.draft, writing) ??
      h(
        "div.fields",
        null,
        fields(mapping, "form", form.draft, writing(form.draft), { only }),
        ofPlayer && !form.old && whose,
      ),
  );
}

const writing = (record) => (key, read) => {
  record[key] = read(record[key]);
  if (record[key] === null) delete record[key];
  drawForm(byId("form-error").textContent);
};

async function save() {
  const { fromDraft = (draft) => draft } = RECORDS[form.key];
  await settled();
  await edit((position) => replaceRecord(position, form, fromDraft(form.draft, position, form.old)));
  byId("form-box").close();
}

export function wireForm() {
  fill(
    byId("records"),
    Object.entries(RECORDS).map(([key, { title }]) =>
      button(`new-${key}`, title, () => openForm(key), { "data-field": key }),
    ),
  );
  byId("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.saving) return;
    form.saving = true;
    await save().catch((error) => drawForm(error.message));
    form.saving = false;
  });
}
