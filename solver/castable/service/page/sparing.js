// Paying without an object: a click on a card that the payment uses spares it, and another takes that back.

import { choose } from "./answers.js";
import { button, h } from "./dom.js";
import { state } from "./state.js";
import { cardOf, nameOf } from "./wording.js";

export const spared = () => state.choice?.wishes?.spare ?? [];

function used(play) {
  const within = (step) => [step.id, ...(step.costs ?? []).flatMap(within)];
  return (play?.payment?.steps ?? []).flatMap(within).filter((id) => id !== play.id && cardOf(id));
}

/** The ids of the cards that a click spares, or spares no longer. A payment for an older position names none. */
export function spareable() {
  const { board, detail } = state;
  const isCurrent = detail?.position === board.position && !detail.refused;
  return new Set([...spared(), ...(isCurrent ? used(detail.play) : [])]);
}

export function toggleSpare(id) {
  const { choice, detail } = state;
  const spare = spared().includes(id) ? spared().filter((each) => each !== id) : [...spared(), id];
  choose({ ...choice, key: choice.key ?? detail.play.key, wishes: { ...choice.wishes, spare } });
}

export function drawSpared(play) {
  const chip = (id) =>
    button(`spared-${id}`, `${nameOf(id)} ×`, () => toggleSpare(id), {
      class: ["chip"],
      "aria-label": `Stop sparing ${nameOf(id)}`,
    });
  if (spared().length) return h("p.pins", null, "Without:", spared().map(chip));
  return used(play).length > 0 && h("p.hint", null, "To pay without a card, click it on the board.");
}
