// Kinds of input. Each is `(attributes, value, write)`: it shows the value, and calls `write(read)`
// on a change. `read(old)` gives the new value, or throws if what was typed has no meaning.

import { h, offer } from "./dom.js";
import { counterText, poolItems, readCounters } from "./position.js";

export const NONE = [null, "—"];

function typed(show, read, fixed) {
  return (attributes, value, write) => {
    const onchange = ({ target: { value: text } }) => write((old) => read(text.trim(), old));
    return h("input", { autocomplete: "off", ...fixed, ...attributes, value: show(value), onchange });
  };
}

const joined = (between) => (value) => [value ?? []].flat().join(between);
const split = (text, between) =>
  text
    .split(between)
    .map((part) => part.trim())
    .filter(Boolean);

export const text = typed(joined(""), (text) => text || null);
/** A card's name, where the value may also be a whole card object. */
export const cardName = typed(
  (card) => card?.name ?? card ?? "",
  (text) => text || null,
);
export const number = typed(joined(""), (text) => text || null, { type: "number" });
export const tally = typed((counts) => counterText(counts ?? {}), readCounters);

/** Between semicolons, since names have commas. */
export const list = typed(joined("; "), (text) => text === "true" || (text ? split(text, ";") : null));

export const colors = typed(joined(""), (text) => (/^[WUBRG]+$/i.test(text) ? [...text.toUpperCase()] : text || null));

/** The mana whose source does not matter. The rest of the pool is kept. */
export const pool = typed(
  (mana) =>
    poolItems(mana)
      .flatMap(({ mana, from }) => (from ? [] : mana.match(/\w/g)))
      .join(""),
  (mana, old) => [...poolItems(old).filter(({ from }) => from), ...(mana ? [{ mana }] : [])],
  { spellcheck: "false" },
);

function area(read) {
  return (attributes, value, write) => {
    const onchange = ({ target: { value: text } }) => write(() => (text.trim() ? read(text.trim()) : null));
    return h("textarea", { rows: 2, ...attributes, onchange }, joined("\n")(value));
  };
}

export const paragraph = area((text) => text);
export const lines = area((text) => split(text, "\n"));

export function flag(attributes, value, write) {
  const onchange = ({ target: { checked } }) => write(() => checked);
  return h("input", { type: "checkbox", ...attributes, checked: value ? "" : null, onchange });
}

/** `options()` gives [value, label] pairs. */
export const choice = (options) => (attributes, value, write) => {
  const pairs = options();
  const onchange = ({ target }) => {
    const [chosen] = pairs[target.selectedIndex];
    write(() => chosen);
  };
  const shown = Math.max(
    pairs.findIndex(([each]) => each === value),
    0,
  );
  return offer(
    h("select", { ...attributes, onchange }),
    pairs.map(([, label], at) => [at, label]),
    shown,
  );
};

/** An input for each item of a list, and one more to add another. */
export const several = (input) => (attributes, value, write) => {
  const items = value ?? [];
  const changed = (at, item) => [...items.slice(0, at), item, ...items.slice(at + 1)].filter((each) => each !== null);
  const one = (item, at) =>
    input({ ...attributes, "data-key": `${attributes["data-key"]}-${at}` }, item, (read) =>
      write(() => changed(at, read())),
    );
  return [...items, null].map(one);
};
