// Draws {G}, {2/W}, {T} and the like.

import { h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const SYMBOL = /\{((?:[WUBRGC2]\/)?[WUBRGC](?:\/P)?|\d{1,7}|[XYZSTQEP])\}/;
const GLYPHS = {
  W: "white",
  U: "blue",
  B: "black",
  R: "red",
  G: "green",
  C: "colorless",
  S: "snow",
  P: "Phyrexian",
  T: "tap",
  Q: "untap",
  E: "energy",
};

function glyph(letter) {
  if (!GLYPHS[letter]) return h("b", null, letter);
  const svg = document.createElementNS(SVG, "svg");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#glyph-${letter}`);
  return svg;
}

function spoken(halves, phyrexian) {
  const words = halves.map((half) => GLYPHS[half] ?? half).join(" or ");
  if ("TQEP".includes(halves[0])) return words;
  return `${phyrexian ? "Phyrexian " : ""}${words} mana`;
}

function symbol(text) {
  const phyrexian = text.endsWith("/P");
  const halves = (phyrexian ? text.slice(0, -2) : text).split("/");
  const label = spoken(halves, phyrexian);
  return h(
    "span.mana",
    { role: "img", "aria-label": label, title: label, "data-a": halves[0], "data-b": halves[1] },
    halves.map((half) => glyph(phyrexian ? "P" : half)),
  );
}

/** The text, with its symbols drawn. */
export function drawn(text) {
  const parts = String(text ?? "").split(SYMBOL);
  return parts.map((part, index) => (index % 2 ? symbol(part) : part));
}
