// Reads and changes a position in the form that the service writes: each object has an id.

const ZONES = {
  battlefield: "battlefield",
  hand: "hand",
  graveyard: "graveyard",
  exile: "exile",
  command: "command zone",
  library: "library, top first",
  shuffled: "library, in any order",
  companion: "companion",
};
const ALWAYS_SHOWN = ["battlefield", "hand", "graveyard"];
const LINKS = ["attached_to", "imprinted", "source", "cause", "controller", "owner"];

/** Each player's id, label and keys, you first. */
export function players(position) {
  const opponents = position.opponents ?? [position.opponent];
  const seats = opponents.map((player, index) => {
    const id = player.id ?? "opponent";
    return { id, player, whose: id === "opponent" ? "Opponent’s" : `${id}’s`, seat: index + 1 };
  });
  return [{ id: "you", player: position.you, whose: "Your", seat: 0 }, ...seats];
}

/** Every zone, as it lies on the table: the opponents' first. */
export function zones(position) {
  const of = ({ id, player, whose, seat }) =>
    Object.entries(ZONES).map(([name, label]) => ({
      key: `${seat}-${name}`,
      name,
      title: `${whose} ${label}`,
      yours: seat === 0,
      playerId: id,
      holder: player,
      entries: [player[name] ?? []].flat(),
      always: seat === 0 && ALWAYS_SHOWN.includes(name),
    }));
  const [you, ...opponents] = players(position);
  const entries = position.stack ?? [];
  const stack = { key: "stack", name: "stack", title: "Stack, top last", holder: position, entries };
  return [...opponents.flatMap(of), stack, ...of(you)];
}

/** Where a card can be put, as [key, title], your own zones first. */
export function destinations(position) {
  const open = zones(position).filter((zone) => zone.name !== "companion" || !zone.entries.length);
  const ordered = [...open.filter((zone) => zone.yours), ...open.filter((zone) => !zone.yours)];
  return ordered.map((zone) => [zone.key, zone.title]);
}

/** What else a card's name can be added to. */
export const lists = [
  ["cast_this_turn", "Spells you cast this turn"],
  ["effects", "Your lasting effects"],
];

export const poolItems = (pool) => [pool || []].flat().map((item) => (item.mana ? item : { mana: item }));

export function counterText(counters = {}) {
  return Object.entries(counters)
    .map(([kind, count]) => `${count} ${kind}`)
    .join(", ");
}

/** From text such as "2 charge, 1 +1/+1". */
export function readCounters(text) {
  const pairs = text
    .split(",")
    .filter((part) => part.trim())
    .map((part) => {
      const [, count, kind] = part.match(/^\s*(\d+)\s+(\S.*?)\s*$/) ?? [];
      if (!kind) throw new Error("Give counters as numbers and kinds, as in: 2 charge, 1 +1/+1");
      return [kind, Number(count)];
    });
  return Object.fromEntries(pairs);
}

export function find(position, id) {
  for (const zone of zones(position)) {
    const entry = zone.entries.find((each) => each.id === id);
    if (entry) return { zone, entry };
  }
  return null;
}

/** Puts these at the end of a zone or list, but on top of a library. */
export function add(position, zoneKey, items) {
  const zone = zones(position).find((each) => each.key === zoneKey);
  if (!zone) position.you[zoneKey] = [...(position.you[zoneKey] ?? []), ...items];
  else put(zone, zone.name === "library" ? [...items, ...zone.entries] : [...zone.entries, ...items]);
}

function put({ holder, name, entries: old }, entries) {
  if (name === "companion" && entries.length > 1) throw new Error("A player has only one companion.");
  holder[name] = name === "companion" ? entries[0] : entries;
  const inLibrary = name === "library" || name === "shuffled";
  if (inLibrary && typeof holder.library_size === "number") holder.library_size += entries.length - old.length;
}

export function addOpponent(position) {
  const [, ...opponents] = players(position);
  let number = opponents.length + 1;
  while (opponents.some(({ id }) => id === `opponent${number}`)) number++;
  seat(position, [...opponents, { id: `opponent${number}`, player: { life: opponents[0].player.life } }]);
}

/** What the player owns or controls leaves the game too (CR 800.4a). */
export function removeOpponent(position, id) {
  for (const zone of zones(position)) {
    const theirs = zone.entries.filter((entry) => [zone.playerId, entry.controller, entry.owner].includes(id));
    for (const entry of theirs) remove(position, entry.id);
  }
  forget(position, id);
  position.active ??= "you";
  seat(
    position,
    players(position)
      .slice(1)
      .filter((each) => each.id !== id),
  );
}

function seat(position, opponents) {
  position.opponents = opponents.map(({ id, player }) => ({ ...player, id }));
  delete position.opponent;
}

export function toggle(position, id, flag) {
  const entry = find(position, id)?.entry;
  if (entry?.[flag]) delete entry[flag];
  else if (entry) entry[flag] = true;
}

/** Takes the object out, with every mention of its id. */
export function remove(position, id) {
  const found = find(position, id);
  if (!found) return;
  put(
    found.zone,
    found.zone.entries.filter((entry) => entry.id !== id),
  );
  forget(position, id);
}

function forget(position, id) {
  if (position.prompt?.cast === id) delete position.prompt;
  for (const { player } of players(position)) {
    player.effects &&= player.effects.filter((effect) => effect.target !== id);
  }
  redirect(position, id, undefined);
}

/** Makes each mention of an object's or a player's id one of the new id. */
export function rename(position, id, newId) {
  if (newId === null) throw new Error("That cannot be left empty.");
  redirect(position, id, newId);
}

function redirect(position, id, newId) {
  const change = (holder, key) => holder?.[key] === id && (holder[key] = newId);
  change(position, "active");
  change(position.prompt, "cast");
  for (const effect of players(position).flatMap(({ player }) => player.effects ?? [])) change(effect, "target");
  for (const entry of zones(position).flatMap((zone) => zone.entries)) {
    for (const link of LINKS) change(entry, link);
    entry.targets &&= entry.targets.flatMap((target) => (target === id ? (newId ?? []) : target));
  }
}

/** In its new zone it is a new object (CR 400.7), and a token is gone (CR 111.7). */
export function move(position, id, zoneKey) {
  const { entry, zone } = find(position, id) ?? {};
  if (!entry) return;
  remove(position, id);
  const moved = { card: entry.card, id, commander: entry.commander, casts: entry.casts };
  if (zoneKey === "stack") moved.controller = zone.playerId;
  if (zoneKey === "stack" || zoneKey.endsWith("battlefield"))
    moved.owner = entry.owner ?? entry.controller ?? zone.playerId;
  if (entry.card) add(position, zoneKey, [moved]);
}
