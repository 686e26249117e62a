// Starts the page.

import { choose, planTurn } from "./answers.js";
import { drawBoard } from "./board.js";
import { drawControls, wireControls } from "./controls.js";
import { drawDetail } from "./detail.js";
import { button, byId, fill, focusOn, h, offer } from "./dom.js";
import { link, load, settled, undo } from "./edits.js";
import { EXAMPLE, EXAMPLE_CHOICE } from "./example.js";
import { downloadCase, openFile, openFromShelf } from "./files.js";
import { wireForm } from "./form.js";
import { unpack } from "./link.js";
import { drawPlayers } from "./players.js";
import { advance, decline, resolveTop } from "./playing.js";
import { drawPlays } from "./plays.js";
import { complain, onChange, set, state } from "./state.js";

/** While a button is held down nothing is drawn, since a click is lost if its button moves. */
let pressing = false;

function release() {
  if (!pressing) return;
  pressing = false;
  setTimeout(draw);
}

function draw() {
  if (pressing) return;
  drawNotices();
  if (!state.board) return;
  const focused = document.activeElement;
  drawControls();
  drawPlayers();
  drawBoard();
  drawPlays();
  drawDetail();
  // A button that has just gone must not take the keyboard's place on the page with it.
  const lost = document.activeElement === document.body || !document.activeElement.offsetParent;
  if (focused !== document.body && lost) focusAnswers();
}

/** On a phone, the details hide the plays. */
function focusAnswers() {
  byId("plays-title").focus({ preventScroll: true });
  if (document.activeElement !== byId("plays-title")) focusOn("close");
}

function drawNotices() {
  const { notice, shelf } = state;
  const dismiss = (changes) => button(null, "×", () => set(changes), { class: ["close"], "aria-label": "Dismiss" });
  fill(
    byId("notice"),
    shelf && h("p.notice", null, shelfPicker(shelf), dismiss({ shelf: null })),
    notice &&
      h("p.notice", { class: [notice.error && "error"] }, h("span", null, notice.text), dismiss({ notice: null })),
  );
}

function shelfPicker({ file, positions, more, shown }) {
  const onchange = ({ target }) => openFromShelf(Number(target.value)).catch(complain);
  const options = positions.map(({ name }, index) => [index, `${index + 1}. ${name ?? "Unnamed"}`]);
  const select = offer(h("select", { "data-key": "shelf", onchange }), options, shown);
  return h("label", null, `${more ? "The first " : ""}${positions.length} positions in ${file} `, select);
}

async function copyLink() {
  history.replaceState(null, "", `#${await link()}`);
  try {
    await navigator.clipboard.writeText(location.href);
    set({ notice: { text: "The link is copied. It holds the whole position." } });
  } catch {
    set({ notice: { text: "Copy the link from the address bar. It holds the whole position." } });
  }
}

async function openLink() {
  const fragment = location.hash.slice(1);
  // A link that fails stays in the address bar: it may open once the cards are there.
  const start = (position, choice) => load(() => ({ position, choice }), Boolean(fragment));
  const example = () => start(EXAMPLE, EXAMPLE_CHOICE);
  try {
    await (fragment ? load(() => unpack(fragment)) : example());
  } catch (error) {
    if (!state.board) await example().catch(() => start({}));
    complain(error);
  }
}

const ACTIONS = {
  undo,
  clear: () => load(() => ({ position: { lang: state.board.position.lang } })),
  open: () => byId("file").click(),
  share: () => settled().then(copyLink),
  download: () => settled().then(downloadCase),
  plan: () => settled().then(planTurn),
  resolve: resolveTop,
  decline,
  advance,
  skip: focusAnswers,
};

for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).addEventListener("click", () => Promise.resolve().then(action).catch(complain));
}
byId("file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) openFile(file).catch(complain);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog[open]")) choose(null);
});
for (const cancel of document.querySelectorAll("dialog .cancel"))
  cancel.addEventListener("click", () => cancel.closest("dialog").close());
addEventListener(
  "pointerdown",
  ({ target, button }) =>
    (pressing = button === 0 && Boolean(target.closest("button:enabled, summary, label:has([type=checkbox])"))),
);
for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) addEventListener(type, release);
addEventListener("hashchange", () => openLink().catch(complain));
wireControls();
wireForm();
onChange(draw);
openLink().catch(complain);
