// The keys of the position format, and an input for each, from the JSON Schema that the service publishes.

import { NONE, choice, flag, list, number, tally, text } from "./inputs.js";

const { schemas } = (await (await fetch("openapi.json")).json()).components;
const { Position, position_player: player } = schemas;

const MAPPINGS = {
  position: Position,
  prompt: Position.properties.prompt,
  player,
  mana: player.properties.mana_pool,
  spell: player.properties.cast_this_turn,
  opponent: schemas.position_opponent,
  effect: schemas.position_effect,
  object: schemas.position_object,
  stack_entry: schemas.position_stack_entry,
};

/** A schema, with each that it refers to, may be, or lists. */
function parts(schema) {
  const more = [schemas[schema.$ref?.split("/").pop()], schema.items, ...(schema.anyOf ?? [])];
  return [schema, ...more.filter(Boolean).flatMap(parts)];
}

/** Null for a key that holds mappings, and for one that says nothing about the game. */
function inputFor(schema) {
  const all = parts(schema);
  const types = new Set(all.flatMap(({ type }) => type ?? []));
  const words = all.flatMap((part) => part.enum ?? []);
  if (words.length) return choice(() => [NONE, ...words.map((word) => [word, word])]);
  if (all.includes(schemas.position_tally)) return tally;
  if (types.has("array")) return types.has("object") ? null : list;
  if (all.some(({ properties }) => properties)) return null;
  if (types.has("string")) return text;
  if (types.has("integer")) return number;
  return types.has("boolean") ? flag : null;
}

/** By key, the `{input}` that its schema calls for. */
export function keysOf(mapping) {
  const properties = MAPPINGS[mapping]
    ? parts(MAPPINGS[mapping]).flatMap((part) => Object.entries(part.properties ?? {}))
    : [];
  return Object.fromEntries(properties.map(([key, schema]) => [key, { input: inputFor(schema) }]));
}
