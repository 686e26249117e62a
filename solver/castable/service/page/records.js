// The parts of a position that are filled in on a form, since they mean nothing until several keys are given.

import { CUSTOM_CARD } from "./custom.js";
import { players, poolItems } from "./position.js";
import { nameOf, shownName } from "./wording.js";

/**
 * By the key that holds them, in the position or, with `ofPlayer`, in a player. The form has the fields
 * of `mapping`, or `only` those. `words` puts a record on the board, unless it is there as a card.
 * `blank` is a new record, and `items` lists the records in the key's value where that is not plain.
 */
export const RECORDS = {
  battlefield: {
    title: "Token",
    about: "A name alone is a predefined token or a copy of that card. Any other token needs a type line.",
    ofPlayer: true,
    mapping: "object",
    only: ["token", "count", "type_line", "colors", "power", "toughness", "oracle_text"],
  },
  cards: CUSTOM_CARD,
  stack: {
    title: "Ability on the stack",
    about: "If its source has only one ability, the name is enough.",
    mapping: "stack_entry",
    only: ["ability", "controller", "source", "targets", "text"],
    blank: { controller: "you" },
  },
  effects: {
    title: "Lasting effect",
    about: "A resolved spell or ability, or an emblem, that still applies. Give its card or its text.",
    ofPlayer: true,
    mapping: "effect",
    words: ({ card, text, target }) =>
      `effect${target === undefined ? "" : ` on ${nameOf(target)}`}: ${card ? shownName(card) : text}`,
  },
  prompt: {
    title: "Prompt",
    about: "Something is resolving, and asks you to pay a cost or lets you cast a card.",
    mapping: "prompt",
    single: true,
    words: ({ source, pay, cast, cost }) =>
      `${source ? shownName(source) : "prompt"}: ${cast === undefined ? `pay ${pay}` : `cast ${nameOf(cast)} (${cost})`}`,
  },
  mana_pool: {
    title: "Mana from a source",
    about: "Mana in a pool, with the restriction of the card that made it.",
    ofPlayer: true,
    mapping: "mana",
    items: poolItems,
    words: ({ mana, from }) => from && `${mana} from ${shownName(from)}`,
  },
  cast_this_turn: {
    title: "Spell cast this turn",
    ofPlayer: true,
    mapping: "spell",
    items: (names = []) => names.map((card) => ({ card })),
    words: ({ card }) => `cast this turn: ${shownName(card)}`,
  },
};

const holder = (position, key, seat) => (RECORDS[key].ofPlayer ? players(position)[seat].player : position);

export function recordsOf(position, key, seat) {
  const { items = (value) => [value ?? []].flat() } = RECORDS[key];
  return items(holder(position, key, seat)[key]);
}

/** Puts these records in place of number `at`; with no `at`, after the last. */
export function replaceRecord(position, { key, seat, at }, ...records) {
  const all = recordsOf(position, key, seat);
  all.splice(at ?? all.length, 1, ...records);
  holder(position, key, seat)[key] = RECORDS[key].single ? all.at(-1) : all;
}
