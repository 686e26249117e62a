// Completes card names in a text box, after any count: "4 sw" offers "4 Swamp".

import { Newest, ask } from "./api.js";
import { fill, h } from "./dom.js";

const COUNTED = /^(\s*\d+x?\s+)?(.*)$/is;
const LEAST_LETTERS = 2;

/** `context()` gives further keys for the request. Choosing a name submits the input's form. */
export function complete(input, list, context) {
  const newest = new Newest();
  let names = [];
  let active = -1;

  function show(found, index) {
    [names, active] = [found, index];
    const option = (name, at) =>
      h("li", { id: `name-${at}`, role: "option", "aria-selected": at === active, onclick: () => take(name) }, name);
    fill(list, names.map(option));
    list.hidden = !names.length;
    input.setAttribute("aria-expanded", names.length > 0);
    if (active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `name-${active}`);
  }

  function close() {
    newest.cancel();
    show([], -1);
  }

  function take(name) {
    input.value = (input.value.match(COUNTED)[1] ?? "") + name;
    input.form.requestSubmit();
  }

  input.addEventListener("input", () => {
    const text = input.value.match(COUNTED)[2].trim();
    if (text.length < LEAST_LETTERS) return close();
    // Until the new names come, Enter must not take one that was for the old text.
    show(names, -1);
    newest.run(
      (signal) => ask("names", { text, ...context() }, signal),
      (reply) => show(reply.names ?? [], reply.names?.length ? 0 : -1),
    );
  });
  input.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!names.length || event.isComposing) return;
    if (by) show(names, active < 0 ? 0 : (active + by + names.length) % names.length);
    else if (event.key === "Enter" && active >= 0) take(names[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
  list.addEventListener("mousedown", (event) => event.preventDefault());
}
