// Plays and payments in a player's words.

import { find } from "./position.js";
import { shownBoard, state } from "./state.js";

const VERBS = { cast: "Cast", land: "Play", activate: "Activate", special: "Use", pay: "Pay" };
const USUAL_ZONES = { cast: "hand", land: "hand", activate: "battlefield" };
export const USES = {
  tapped: "Tap",
  sacrificed: "Sacrifice",
  discarded: "Discard",
  exiled: "Exile",
  returned: "Return",
};

/** A card's name in the position's language. */
export function shownName(name) {
  const { names } = shownBoard();
  return Object.hasOwn(names, name) ? names[name] : name;
}

export function cardOf(id, board = state.board) {
  return board.cards.find((card) => card.id === id);
}

export const nameOf = (id) => shownName((cardOf(id) ?? cardOf(id, state.plan?.board))?.name ?? String(id));

/** The name of a zone's object, with what tells it from its copies. */
export const placeIn = (zone, at) => `${nameOf(zone.entries[at].id)} (${zone.title.split(",")[0]} ${at + 1})`;

/** The same, by id; or a player's name. */
export function placeOf(id) {
  const found = find(state.board.position, id);
  return found ? placeIn(found.zone, found.zone.entries.indexOf(found.entry)) : String(id);
}

export const title = (play) => `${VERBS[play.action] ?? play.action} ${shownName(play.face ?? play.card)}`;

/** What sets this play apart from the card's others. */
export function manner(play) {
  const via = { normal: "", alternative: "alternative cost" }[play.via] ?? play.via;
  const text = play.action !== "cast" && play.text?.replace(/ \([^()]*\)/g, "");
  const parts = [
    play.zone &&
      play.zone !== (USUAL_ZONES[play.action] ?? play.zone) &&
      `from ${play.zone === "command" ? "command zone" : play.zone}`,
    !(text && text.toLowerCase().startsWith(via)) && via,
    play.granted_by && `by ${shownName(play.granted_by)}`,
    ...(play.options ?? []),
    play.x && `X = ${play.x.value}`,
    text,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Joined by semicolons, since names have commas. */
export function counted(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => (count > 1 ? `${count} ` : "") + shownName(name)).join("; ");
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const spoken = (key) => sentence(key.replaceAll("_", " "));

export function counterWords(step) {
  const verb = { player_counters: "pay", remove_counters: "remove", put_counters: "add" }[step.do];
  return `${verb} ${step.amount} ${step.counter}`;
}
