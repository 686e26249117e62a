// Builds elements. Strings only ever become text nodes, so no card or player text can be markup.

const HANDLERS = ["onclick", "onchange", "onkeydown"];

export const byId = (id) => document.getElementById(id);

/** h("button.primary", {onclick, "aria-label": "..."}, "text", child, [more]) */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "class") element.classList.add(...value.filter(Boolean));
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  append(element, children);
  return element;
}

function append(parent, children) {
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
}

/** Gives the parent these children. Elements that stay are kept, with their focus and what is typed in them. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const fragment = document.createDocumentFragment();
  append(fragment, children);
  updateChildren(parent, fragment);
  if (key && !parent.contains(document.activeElement)) focusOn(key);
}

const identity = (node) => JSON.stringify([node.nodeName, node.classList?.[0], node.dataset?.key ?? node.dataset?.id]);

function updateChildren(parent, model) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identity(node);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const wanted = [...model.childNodes].map((node) => update(spare.get(identity(node))?.shift(), node));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** The old node, made like the model; or the model, if there is no old one. */
function update(node, model) {
  if (!node) return model;
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  const { value, checked } = model;
  const typing = node === document.activeElement && node.matches("input, textarea") && node.value !== node.defaultValue;
  for (const name of node.getAttributeNames())
    if (name !== "open" && !model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  for (const name of HANDLERS) node[name] = model[name];
  updateChildren(node, model);
  if (node.matches("input, select, textarea") && !typing && node.value !== value) node.value = value;
  if (node.type === "checkbox") node.checked = checked;
  return node;
}

export function focusOn(key) {
  const element = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  element?.focus({ preventScroll: true });
  return element;
}

/** On a phone, the details cover the lower part of the board. This scrolls an element clear of them. */
export function uncover(element) {
  if (matchMedia("(max-width: 860px)").matches) element?.scrollIntoView({ block: "nearest" });
}

export function button(key, label, onclick, attributes = {}) {
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/** Gives a select these [value, label] pairs, and keeps its choice if that is among them. */
export function offer(select, options, chosen = select.value) {
  fill(
    select,
    options.map(([value, label]) => h("option", { value }, label)),
  );
  if (options.some(([value]) => String(value) === String(chosen))) select.value = chosen;
  return select;
}
