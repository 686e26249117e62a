// Draws a labelled field for each key of a mapping of the position format.

import { h } from "./dom.js";
import { edit } from "./edits.js";
import { flag } from "./inputs.js";
import { LABELS } from "./labels.js";
import { rename } from "./position.js";
import { keysOf } from "./schema.js";
import { complain } from "./state.js";
import { spoken } from "./wording.js";

/**
 * `name` tells these fields from all others, and `write(key, read)` takes each change. They are for
 * the keys in `only`, or else for those not in `except`. A key with a value is shown in any `zone`.
 */
export function fields(mapping, name, record, write, { only, except = [], zone } = {}) {
  const [keys, labels] = [keysOf(mapping), LABELS[mapping]];
  const rowOf = (key) => ({
    key,
    ...keys[key],
    ...(typeof labels[key] === "function" ? labels[key](record) : labels[key]),
  });
  const matters = ({ key, input, zones }) =>
    input && !except.includes(key) && (!zone || !zones || zones.includes(zone) || key in record);
  const rows = (only ?? Object.keys({ ...labels, ...keys })).map(rowOf).filter(matters);
  const flagsLast = [...rows.filter(({ input }) => input !== flag), ...rows.filter(({ input }) => input === flag)];
  return flagsLast.map((row) => field(`${name}-${row.key}`, row, record[row.key], (read) => write(row.key, read)));
}

export function field(name, { key, label = spoken(key), input, hint, required }, value, write) {
  const attributes = { "data-key": name, placeholder: hint, required };
  return h(
    "label",
    { "data-key": `label-${name}`, "data-field": key },
    h("span", null, label),
    input(attributes, value, write),
  );
}

/** A `write` that edits the mapping that `holder(position)` gives. */
export const editing = (holder) => (key, read) =>
  edit((position) => {
    const record = holder(position) ?? {};
    const value = read(record[key]);
    if (key === "id") rename(position, record.id ?? "opponent", value);
    record[key] = value;
  }).catch(complain);
