// Draws what a position says besides its objects, since that changes the answers too.

import { button, h } from "./dom.js";
import { players } from "./position.js";
import { complain, edit } from "./session.js";
import { drawn } from "./symbols.js";
import { nameOf, shownName } from "./wording.js";

/** By a player's key: the words for one of its items. */
const FACTS = {
  effects: (_, { card, text }) => `effect: ${card ? shownName(card) : text}`,
  cast_this_turn: (_, name) => `cast this turn: ${shownName(name)}`,
  counters: (kind, count) => `${count} ${kind}`,
};

export function drawFacts(position, frozen) {
  const chips = players(position).flatMap(({ id, player, seat }) =>
    Object.entries(FACTS).flatMap(([key, words]) =>
      Object.entries(player[key] ?? {}).map(([at, value]) => {
        const text = `${seat ? `${id}, ` : ""}${words(at, value)}`;
        const drop = () => edit((draft) => take(players(draft)[seat].player[key], at)).catch(complain);
        const attributes = { class: ["chip"], "aria-label": `Remove ${text}`, disabled: frozen ? "" : null };
        return button(`fact-${seat}-${key}-${at}`, [drawn(text), " ×"], drop, attributes);
      }),
    ),
  );
  if (position.prompt) chips.unshift(drawPrompt(position.prompt, frozen));
  return chips.length > 0 && h("p.pins", null, chips);
}

function drawPrompt({ source, pay, cast, cost }, frozen) {
  const asked = cast === undefined ? `pay ${pay}` : `cast ${nameOf(cast)} (${cost})`;
  const text = `${source ? shownName(source) : "prompt"}: ${asked}`;
  const drop = () => edit((draft) => delete draft.prompt).catch(complain);
  const attributes = { class: ["chip"], "aria-label": `Remove ${text}`, disabled: frozen ? "" : null };
  return button("fact-prompt", [drawn(text), " ×"], drop, attributes);
}

function take(holder, at) {
  if (Array.isArray(holder)) holder.splice(Number(at), 1);
  else delete holder[at];
}
