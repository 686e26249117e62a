// Draws the other payments for the chosen play, each by how it differs from the best.

import { choose, pickPayment } from "./answers.js";
import { button, h } from "./dom.js";
import { state } from "./state.js";
import { drawn } from "./symbols.js";
import { USES, counted, counterWords, sentence, shownName } from "./wording.js";

export function drawAlternatives({ play, stale }) {
  const { choice } = state;
  const toggle = () => choose({ ...choice, key: play.key, listing: !choice.listing });
  const [best, ...others] = (choice.listing && play.payments) || [];
  const row = (payment, at) => {
    const label = h(
      "span.what",
      null,
      at
        ? difference(payment, best)
        : h("strong", null, others.length ? "Castable’s choice" : "The only payment found"),
    );
    const attributes = { class: ["play"], "aria-pressed": payment === play.payment, disabled: stale ? "" : null };
    return h(
      "li",
      null,
      button(
        `payment-${at}`,
        [label, payment.lethal && h("span.tag.illegal", null, "lethal")],
        () => pickPayment(payment),
        attributes,
      ),
    );
  };
  return {
    toggle: button("alternatives", "Other payments", toggle, { "aria-expanded": Boolean(choice.listing) }),
    list: best && [
      h("ul.options", { "aria-label": "Payments" }, [best, ...others].map(row)),
      play.more_payments && h("p.empty", null, "There may be more. Spare a card to narrow them down."),
    ],
  };
}

function difference(payment, best) {
  const [more, less] = [beyond(payment, best), beyond(best, payment)];
  const said = (parts, silent = []) =>
    parts.map(([verb, what]) => (silent.includes(verb) ? what : `${verb} ${what}`)).join(" · ");
  if (!more.length && !less.length) {
    const mana = payment.steps
      .filter((step) => step.do === "mana")
      .map((step) => `${step.mana} from ${shownName(step.card)}`);
    return h("strong", null, drawn(mana.join("; ") || "Other copies of the same cards"));
  }
  if (!more.length) return h("strong", null, drawn(`Do not ${said(less)}`));
  const instead =
    less.length > 0 &&
    h(
      "small",
      null,
      "in place of ",
      drawn(
        said(
          less,
          more.map(([verb]) => verb),
        ),
      ),
    );
  return [h("strong", null, drawn(sentence(said(more)))), instead];
}

/** What this payment does that the other does not, as [verb, object] pairs. */
function beyond(payment, other) {
  const counters = ({ steps }) =>
    steps
      .flatMap((step) => [step, ...(step.costs ?? [])])
      .filter((step) => step.counter)
      .map(counterWords);
  return [
    ["pay", payment.total_cost !== other.total_cost && payment.total_cost],
    ...Object.entries(USES).map(([key, verb]) => [verb.toLowerCase(), counted(without(payment[key], other[key]))]),
    ...without(counters(payment), counters(other)).map((words) => words.split(/ (.*)/s, 2)),
    ["lose", payment.life > other.life && `${payment.life - other.life} life`],
    ["leave", payment.floating !== other.floating && payment.floating],
  ].filter(([, what]) => what);
}

/** Each of `taken` takes away one copy. */
function without(items, taken) {
  const left = [...items];
  for (const item of taken) if (left.includes(item)) left.splice(left.indexOf(item), 1);
  return left;
}
