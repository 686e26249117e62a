// Builds elements. Strings only ever become text nodes, so no card or player text can be markup.

export const byId = (id) => document.getElementById(id);

/** h("button.primary", {onclick, "aria-label": "..."}, "text", child, [more]) */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.filter(Boolean));
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  append(element, children);
  return element;
}

function append(parent, children) {
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
}

/** Replaces the children. The focus stays on the element with the same `data-key`. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const fragment = document.createDocumentFragment();
  append(fragment, children);
  parent.replaceChildren(fragment);
  if (key) focusOn(key);
}

export function focusOn(key) {
  const element = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  element?.focus({ preventScroll: true });
  return element;
}

export function button(key, label, onclick, attributes = {}) {
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/** Gives a select these [value, label] pairs, and keeps its choice if that is among them. */
export function offer(select, options, chosen = select.value) {
  fill(select, options.map(([value, label]) => h("option", { value }, label)));
  if (options.some(([value]) => String(value) === String(chosen))) select.value = chosen;
  return select;
}
