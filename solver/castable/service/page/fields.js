// Fields for the keys of an object. Each kind of field shows a value, and reads one back.

import { button, h, offer } from "./dom.js";
import { counterText, find, players, readCounters, zones } from "./position.js";
import { complain, edit, state } from "./session.js";
import { cardOf, nameOf } from "./wording.js";

const input = (show, read, attributes) => (key, value, write) =>
  h("input", { "data-key": key, value: show(value), onchange: ({ target }) => write(() => read(target.value)), ...attributes });

export const text = (placeholder) => input((value) => [value ?? ""].flat().join(""), (typed) => typed || null, { placeholder });
export const number = (placeholder) => input((value) => value ?? "", (typed) => typed || null, { type: "number", placeholder });
export const tally = (placeholder) => input(counterText, readCounters, { placeholder });

/** Between semicolons, since names have commas. */
function list(placeholder) {
  const read = (typed) => (typed.trim() === "true" ? true : typed.split(";").map((part) => part.trim()).filter(Boolean));
  return input((value) => [value ?? []].flat().join("; "), (typed) => (typed.trim() ? read(typed) : null), { placeholder });
}

/** `options()` gives [value, label] pairs. */
export const choice = (options) => (key, value, write) => {
  const pairs = options();
  const onchange = ({ target }) => {
    const [chosen] = pairs[target.selectedIndex];
    write(() => chosen);
  };
  const shown = Math.max(pairs.findIndex(([each]) => each === value), 0);
  return offer(h("select", { "data-key": key, onchange }), pairs.map(([, label], at) => [at, label]), shown);
};

const NONE = [null, "—"];
const words = (...names) => choice(() => [NONE, ...names.map((name) => [name, name])]);
const seats = () => players(state.board.position).map(({ id }) => [id, String(id)]);

function objects(...names) {
  const shown = zones(state.board.position).filter((zone) => names.includes(zone.name));
  return shown.flatMap((zone) => zone.entries.map(({ id }, at) => [id, placed(id, zone, at)]));
}

const placed = (id, zone, at) => `${nameOf(id)} (${zone.title.split(",")[0]} ${at + 1})`;

/** An object's name, with what tells it from its copies; or a player's. */
export function placeOf(id) {
  const found = find(state.board.position, id);
  return found ? placed(id, found.zone, found.zone.entries.indexOf(found.entry)) : String(id);
}

/** A choice for each item of a list, and one more to add another. */
export function several(pick, key, items, write) {
  const changed = (at, item) => [...items.slice(0, at), item, ...items.slice(at + 1)].filter((each) => each !== null);
  return [...items, null].map((item, at) => pick(`${key}-${at}`, item, (read) => write(() => changed(at, read()))));
}

const target = choice(() => [NONE, ...seats(), ...objects("battlefield", "stack", "graveyard", "exile")]);
const targets = (key, value = [], write) => several(target, key, value, write);

const ZONE_NAMES = ["hand", "graveyard", "exile", "command", "library"];
const IN_PLAY = ["battlefield", "stack"];

/** Each is a key, its label, its kind of field (null for a flag), and the zones that it matters in, if not all. */
const OBJECT_KEYS = [
  ["controller", "Controller", choice(seats), ["stack"]],
  ["targets", "Its targets", targets, ["stack"]],
  ["x", "Value of X", number(), ["stack"]],
  ["modes", "Its modes", list("1; 3"), ["stack"]],
  ["casts", "Commander casts", number("0")],
  ["chosen", "Chosen", list("Elf"), IN_PLAY],
  ["attached_to", "Attached to", choice(() => [NONE, ...objects("battlefield", "graveyard"), ...seats()]), ["battlefield"]],
  ["imprinted", "Exiled with", choice(() => [NONE, ...objects("exile", "battlefield")]), ["battlefield", "exile"]],
  ["face", "Face", choice(() => cardOf(state.choice.id).faces.map(({ name }, at) => [at, name])), IN_PLAY],
  ["exiled_by", "Exiled by", words("adventure", "foretell", "plot", "warp", "impulse"), ["exile"]],
  ["playable_until", "Playable until", words("end of turn", "your next end step", "end of your next turn"), ["exile"]],
  ["counters", "Counters on it", tally("2 time"), ["exile", "graveyard", "command"]],
  ["damage", "Damage", number("0"), ["battlefield"]],
  ["level", "Class level", number("1"), ["battlefield"]],
  ["unlocked", "Open doors", list("left; right"), ["battlefield"]],
  ["used", "Used this turn", list("true, or land; loyalty"), ["battlefield"]],
  ["cast_from", "Cast from", words(...ZONE_NAMES), IN_PLAY],
  ["cast_with", "Cast with", list("kicker"), IN_PLAY],
  ["type_line", "Type line", text("as printed"), ["battlefield"]],
  ["colors", "Colours", text("as printed"), ["battlefield"]],
  ["power", "Power", number(), ["battlefield"]],
  ["toughness", "Toughness", number(), ["battlefield"]],
  ["gains", "Gains", list("Haste")],
  ["owner", "Owner", choice(() => [NONE, ...seats()]), IN_PLAY],
  ["commander", "Commander", null],
  ["attacking", "Attacking", null, ["battlefield"]],
  ["blocked", "Blocked", null, ["battlefield"]],
  ["blocking", "Blocking", null, ["battlefield"]],
  ["face_down", "Face down", null, [...IN_PLAY, "exile"]],
  ["phased_out", "Phased out", null, ["battlefield"]],
  ["prepared", "Prepared", null, ["battlefield"]],
  ["copy", "Copy", null, ["stack"]],
  ["entered_this_turn", "Entered this turn", null],
  ["discarded_this_turn", "Discarded this turn", null, ["graveyard", "exile"]],
];

/** A labelled field for a key of what `holder(position)` gives. */
export function field(name, holder, key, label, kind) {
  const value = holder(state.board.position)[key];
  const write = (read) => edit((position) => (holder(position)[key] = read(holder(position)[key]))).catch(complain);
  if (!kind) return button(`${name}-${key}`, label, () => write((on) => !on), { "aria-pressed": Boolean(value) });
  return h("label", { "data-key": `label-${name}-${key}` }, h("span", null, label), kind(`${name}-${key}`, value, write));
}

export function objectFields(id) {
  const { zone } = find(state.board.position, id);
  const holder = (position) => find(position, id)?.entry ?? {};
  const isPlain = (key) => key === "face" && cardOf(id).faces.length < 2;
  const keys = OBJECT_KEYS.filter(([key, , , where]) => !isPlain(key) && (!where || where.includes(zone.name)));
  const fields = (flags) => keys.filter(([, , kind]) => !kind === flags).map(([key, label, kind]) => field(`of-${id}`, holder, key, label, kind));
  return h(
    "details.more-fields",
    null,
    h("summary", { "data-key": "more-fields" }, "More about this card"),
    h("div.fields", null, fields(false)),
    h("div.buttons", null, fields(true)),
  );
}
