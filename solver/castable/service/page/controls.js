// The controls that add cards, and the choice of language.

import { ask } from "./api.js";
import { complete } from "./completion.js";
import { byId, offer } from "./dom.js";
import { edit, speak } from "./edits.js";
import { add, destinations, lists } from "./position.js";
import { complain, set, shownBoard, state } from "./state.js";

export function drawControls() {
  const { position, languages } = shownBoard();
  for (const fieldset of document.querySelectorAll("fieldset.editing")) fieldset.disabled = Boolean(state.plan?.board);
  byId("undo").disabled = !state.past.length;
  document.title = position.name ? `${position.name} · Castable` : "Castable";
  for (const id of ["zone", "paste-zone"]) offer(byId(id), [...destinations(position), ...lists]);
  offer(byId("lang"), languages, position.lang ?? "en");
}

export function wireControls() {
  byId("lang").addEventListener("change", ({ target }) => speak(target.value).catch(complain));
  complete(byId("card"), byId("names"), () => context(state.board.position, byId("zone").value));
  byId("add").addEventListener("submit", addCard);
  byId("paste").addEventListener("click", () => offerList(""));
  byId("paste-form").addEventListener("submit", addList);
}

/** What the service needs to read names for this zone. */
const context = ({ lang, cards }, zone) => ({ lang, cards, battlefield: zone.endsWith("battlefield") });

/** Adds the cards that the text names, and gives the service's reading of it. */
async function addText(text, zone, pasted) {
  let read;
  await edit(async (position) => {
    read = await ask("cards", { text, pasted, ...context(position, zone) });
    const { cards, commanders = [], companion = [], bad = [] } = read;
    if (!cards.length && !commanders.length && !companion.length)
      throw new Error(bad.join("\n") || "No card is listed.");
    const seat = parseInt(zone) || 0;
    add(position, zone, cards);
    if (commanders.length) add(position, `${seat}-command`, commanders);
    if (companion.length) add(position, `${seat}-companion`, companion);
  });
  const told = [...read.readings, ...(read.sideboard ? [`The sideboard (${read.sideboard}) was left out.`] : [])];
  if (told.length) set({ notice: { text: told.join(" ") } });
  return read;
}

function addCard(event) {
  event.preventDefault();
  const input = byId("card");
  const [line, zone] = [input.value.trim(), byId("zone").value];
  if (!line) return;
  input.value = "";
  addText(line, zone, false).catch((error) => {
    input.value ||= line;
    complain(error);
  });
}

/** Opens the box for a list, with this text in it. */
export function offerList(text) {
  byId("list").value = text;
  byId("paste-error").textContent = "";
  byId("paste-zone").value = byId("zone").value;
  byId("paste-box").showModal();
}

function addList(event) {
  event.preventDefault();
  const [list, zone] = [byId("list").value, byId("paste-zone").value];
  const report = (text) => (byId("paste-error").textContent = text);
  addText(list, zone, true).then(
    ({ bad }) => {
      if (!bad.length) return byId("paste-box").close();
      // Only the bad lines stay, in their places, so that adding them again doubles nothing.
      const numbers = new Set(bad.map((line) => Number(line.match(/^Line (\d+)/)?.[1])));
      byId("list").value = list
        .split("\n")
        .map((line, at) => (numbers.has(at + 1) ? line : ""))
        .join("\n")
        .trimEnd();
      report(["The other cards were added.", ...bad].join("\n"));
    },
    (error) => report(error.message),
  );
}
