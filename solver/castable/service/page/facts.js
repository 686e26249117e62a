// Draws what a position says besides its objects, since that changes the answers too.

import { button, h } from "./dom.js";
import { edit } from "./edits.js";
import { openForm } from "./form.js";
import { players } from "./position.js";
import { RECORDS, recordsOf, replaceRecord } from "./records.js";
import { complain } from "./state.js";
import { drawn } from "./symbols.js";

export function drawFacts(position, frozen) {
  const facts = players(position).flatMap((seat) => [...records(position, seat), ...counters(seat)]);
  const disabled = frozen ? "" : null;
  const chip = ({ name, text, open, drop }) =>
    h(
      "span.chip",
      { "data-key": name },
      open ? button(`${name}-open`, drawn(text), open, { disabled }) : text,
      button(`${name}-drop`, "×", () => edit(drop).catch(complain), { disabled, "aria-label": `Remove ${text}` }),
    );
  return facts.length > 0 && h("p.pins", null, facts.map(chip));
}

const whose = ({ id, seat }, text) => (seat ? `${id}, ${text}` : text);

function records(position, { id, seat }) {
  const kinds = Object.entries(RECORDS).filter(([, { words, ofPlayer }]) => words && (ofPlayer || seat === 0));
  return kinds.flatMap(([key, { words, beforeRemoval }]) =>
    recordsOf(position, key, seat).flatMap((record, at) => {
      const text = words(record);
      const open = () => openForm(key, seat, at);
      const drop = (draft) => {
        beforeRemoval?.(record, draft);
        replaceRecord(draft, { key, seat, at });
      };
      return text ? { name: `fact-${seat}-${key}-${at}`, text: whose({ id, seat }, text), open, drop } : [];
    }),
  );
}

function counters({ id, seat, player }) {
  return Object.entries(player.counters ?? {}).map(([kind, count]) => ({
    name: `fact-${seat}-counters-${kind}`,
    text: whose({ id, seat }, `${count} ${kind}`),
    drop: (draft) => delete players(draft)[seat].player.counters?.[kind],
  }));
}
