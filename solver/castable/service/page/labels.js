// How the keys of the format are put to a player. A key with no row here still gets a field, from its schema.
// A row may have a `label`, a `hint`, `required`, a better `input` than the schema's, and the `zones` that the key matters in.
// It may also be a function of the mapping that has the key. An `input` of null leaves the key out.

import { NONE, cardName, choice, colors, flag, lines, paragraph, pool, several, text } from "./inputs.js";
import { players, zones } from "./position.js";
import { shownBoard } from "./state.js";
import { cardOf, placeIn } from "./wording.js";

const STEPS = {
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
};
const BATTLEFIELD = ["battlefield"];
const IN_PLAY = ["battlefield", "stack"];
const LEFT_OUT = { input: null };

const ofAbility =
  (row) =>
  ({ card, token }) =>
    card || token ? LEFT_OUT : row;
const seats = () => players(shownBoard().position).map(({ id }) => [id, String(id)]);
const turns = () => players(shownBoard().position).map(({ id, whose }) => [id, id === "you" ? "Yours" : whose]);

function objects(...names) {
  const shown = zones(shownBoard().position).filter((zone) => !names.length || names.includes(zone.name));
  return shown.flatMap((zone) => zone.entries.map(({ id }, at) => [id, placeIn(zone, at)]));
}

const anObject = (...names) => choice(() => [NONE, ...objects(...names)]);
const target = choice(() => [NONE, ...seats(), ...objects()]);

const PLAYER = {
  life: {},
  lands_played: { hint: "0" },
  mana_pool: { input: pool, hint: "empty" },
  counters: { label: "Player counters", hint: "e.g. 3 energy" },
  library_size: ({ library = [], shuffled = [] }) => ({ hint: library.length + shuffled.length || "unknown" }),
  this_turn: LEFT_OUT,
};

const OBJECT = {
  card: ({ card }) => (card ? {} : LEFT_OUT),
  token: ({ card, ability }) =>
    ability ? LEFT_OUT : card ? { input: flag, zones: IN_PLAY } : { label: "Token’s name", required: true },
  copy_of: ({ copy_of }) => (copy_of?.name ? LEFT_OUT : { input: text, hint: "a card’s name", zones: BATTLEFIELD }),
  copy_of: { input: cardName, zones: BATTLEFIELD },
  casts: { label: "Commander casts", hint: "0" },
  chosen: { hint: "e.g. Elf", zones: IN_PLAY },
  counters: { hint: "e.g. 2 charge" },
  attached_to: { input: choice(() => [NONE, ...objects("battlefield", "graveyard"), ...seats()]), zones: BATTLEFIELD },
  imprinted: { label: "Exiled with", input: anObject("exile", "battlefield"), zones: ["battlefield", "exile"] },
  face: ({ id }) => {
    const faces = cardOf(id)?.faces ?? [];
    return faces.length < 2
      ? LEFT_OUT
      : { input: choice(() => faces.map(({ name }, at) => [at, name])), zones: IN_PLAY };
  },
  exiled_by: { zones: ["exile"] },
  playable_until: { zones: ["exile"] },
  damage: { hint: "0", zones: BATTLEFIELD },
  level: { label: "Class level", hint: "1", zones: BATTLEFIELD },
  unlocked: { label: "Open doors", hint: "e.g. left; right", zones: BATTLEFIELD },
  used: { label: "Used this turn", hint: "true, or e.g. land" },
  cast_from: { zones: IN_PLAY },
  cast_with: { hint: "e.g. kicker", zones: IN_PLAY },
  type_line: { hint: "e.g. Creature — Elf", zones: IN_PLAY },
  colors: { label: "Colours", input: colors, hint: "e.g. UB", zones: IN_PLAY },
  power: { zones: IN_PLAY },
  toughness: { zones: IN_PLAY },
  owner: { input: choice(() => [NONE, ...seats()]) },
  timestamp: ({ id }) => ({ hint: cardOf(id)?.timestamp }),
  id: {},
  count: ({ id }) => (id === undefined ? { hint: "1" } : LEFT_OUT),
  oracle_text: ({ id, token, type_line }) =>
    id === undefined || (typeof token === "string" && type_line) ? { label: "Rules text", input: paragraph } : LEFT_OUT,
  gains: { label: "Abilities gained, one a line", input: lines, hint: "e.g. Haste" },
  ...Object.fromEntries(
    ["tapped", "summoning_sick", "attacking", "blocked", "blocking", "phased_out", "prepared"].map((key) => [
      key,
      { zones: BATTLEFIELD },
    ]),
  ),
  face_down: { zones: [...IN_PLAY, "exile"] },
  discarded_this_turn: { zones: ["graveyard", "exile"] },
};

/** By mapping and key, in the order of the fields. */
export const LABELS = {
  position: {
    name: { label: "Name of the position", hint: "Name this position" },
    active: { label: "Turn", input: choice(turns) },
    step: { input: choice(() => Object.entries(STEPS)) },
    turn: { label: "Turn number" },
    warnings: { label: "Missing from this position, one a line", input: lines },
    lang: LEFT_OUT,
  },
  player: PLAYER,
  opponent: { id: { label: "Name", hint: "opponent" }, ...PLAYER },
  object: OBJECT,
  stack_entry: {
    ability: ofAbility({ label: "Name of its source", required: true }),
    controller: { input: choice(seats) },
    targets: { label: "Its targets", input: several(target) },
    x: { label: "Value of X" },
    modes: { label: "Its modes", hint: "e.g. 1; 3" },
    source: ofAbility({ label: "Source on the board", input: anObject() }),
    cause: ofAbility({ label: "Triggered by", input: target }),
    text: ofAbility({ label: "Which ability, as printed", input: paragraph }),
    enters_with: { hint: "e.g. 2 +1/+1" },
    ...OBJECT,
  },
  prompt: {
    source: { label: "Card that asks", hint: "e.g. Mana Leak" },
    pay: { label: "Cost to pay", hint: "e.g. {3}" },
    cast: { label: "Or card to cast", input: anObject("exile", "library", "graveyard", "hand", "command") },
    cost: { label: "Cast it for", hint: "normal, or e.g. free" },
  },
  effect: {
    card: { hint: "e.g. Yawgmoth's Will" },
    target: { input: target },
    chosen: {},
    used: OBJECT.used,
    text: { label: "Rules text", input: paragraph },
  },
  mana: { mana: { hint: "e.g. CC", required: true }, from: { label: "Made by", hint: "e.g. Eldrazi Temple" } },
  spell: { card: { required: true }, count: { hint: "1" } },
  // A custom card is in Scryfall's format, of which the schema says nothing.
  face: {
    name: { input: text },
    mana_cost: { input: text, hint: "e.g. {1}{U}" },
    type_line: { input: text, hint: "e.g. Creature — Elf" },
    colors: { label: "Colours", input: colors, hint: "as its cost" },
    ...Object.fromEntries(["power", "toughness", "loyalty", "defense"].map((key) => [key, { input: text }])),
    oracle_text: { label: "Rules text", input: paragraph },
  },
  card: {
    layout: {
      input: choice(() => ["transform", "modal_dfc", "adventure", "split", "flip"].map((name) => [name, name])),
    },
  },
};
