// The fields that describe the turn, and those that add cards.

import { ask } from "./api.js";
import { complete } from "./completion.js";
import { byId, offer } from "./dom.js";
import { add, destinations, lists, players, poolText } from "./position.js";
import { complain, edit, set, speak, state } from "./session.js";

const STEPS = Object.entries({
  upkeep: "Upkeep",
  draw: "Draw",
  main1: "First main",
  begin_combat: "Start of combat",
  declare_attackers: "Attackers",
  declare_blockers: "Blockers",
  first_strike_damage: "First-strike damage",
  combat_damage: "Combat damage",
  end_combat: "End of combat",
  main2: "Second main",
  end: "End step",
  cleanup: "Cleanup",
});

/** By the field's id: how it is read from a position, and how it is written to one. */
const FIELDS = {
  name: [(p) => p.name ?? "", (p, text) => (p.name = text || null)],
  active: [(p) => p.active, (p, text) => (p.active = players(p).find(({ id }) => String(id) === text).id)],
  step: [(p) => p.step, (p, text) => (p.step = text)],
  life: [(p) => p.you.life, (p, text) => (p.you.life = text)],
  lands: [(p) => p.you.lands_played ?? 0, (p, text) => (p.you.lands_played = text || 0)],
  pool: [(p) => poolText(p.you.mana_pool).replace(/[{}]/g, ""), (p, text) => (p.you.mana_pool = text)],
};

let drawnFor = null;

export function drawControls() {
  const step = state.plan?.board;
  const { position, languages } = step ?? state.board;
  byId("controls").disabled = Boolean(step);
  byId("players").parentElement.hidden = Boolean(step);
  byId("undo").disabled = !state.past.length;
  if (drawnFor === position) return;
  drawnFor = position;
  document.title = position.name ? `${position.name} · Castable` : "Castable";
  for (const id of ["zone", "paste-zone"]) offer(byId(id), [...destinations(position), ...lists]);
  offer(byId("step"), STEPS);
  offer(byId("active"), players(position).map(({ id, whose }) => [id, id === "you" ? "Yours" : whose]));
  offer(byId("lang"), languages, position.lang ?? "en");
  for (const [id, [read]] of Object.entries(FIELDS)) {
    if (!byId(id).dataset.typing) byId(id).value = read(position);
  }
}

export function wireControls() {
  for (const [id, [read, write]] of Object.entries(FIELDS)) {
    const field = byId(id);
    field.addEventListener("input", () => (field.dataset.typing = "yes"));
    field.addEventListener("blur", () => delete field.dataset.typing);
    field.addEventListener("change", () => {
      const { value } = field;
      delete field.dataset.typing;
      edit((position) => write(position, value)).catch((error) => {
        field.value = read(state.board.position);
        complain(error);
      });
    });
  }
  byId("lang").addEventListener("change", ({ target }) => speak(target.value).catch(complain));
  complete(byId("card"), byId("names"), () => context(state.board.position, byId("zone").value));
  byId("add").addEventListener("submit", addCard);
  byId("paste").addEventListener("click", () => offerList(""));
  byId("paste-cancel").addEventListener("click", () => byId("paste-box").close());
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
    if (!cards.length && !commanders.length && !companion.length) throw new Error(bad.join("\n") || "No card is listed.");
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
      byId("list").value = list.split("\n").map((line, at) => (numbers.has(at + 1) ? line : "")).join("\n").trimEnd();
      report(["The other cards were added.", ...bad].join("\n"));
    },
    (error) => report(error.message),
  );
}
