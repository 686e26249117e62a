// Draws how a cost adds up, how it is paid, and why it cannot be.

import { h } from "./dom.js";
import { drawn } from "./symbols.js";
import { USES, counted, counterWords, sentence, shownName } from "./wording.js";

const SIGNS = { additional: "+", increase: "+", reduction: "−", minimum: "+" };
const MARKS = { tapped: "tap", sacrificed: "sacrifice", discarded: "discard", exiled: "exile", returned: "return" };

export function breakdown(play) {
  // The parts are those of the first payment, and another may have another price.
  const isFirst = !play.payments || play.payment.total_cost === play.payments[0].total_cost;
  const parts = isFirst ? (play.cost_breakdown ?? []) : [];
  const total = isFirst ? play.total_cost : play.payment.total_cost;
  if (isFirst && !parts.length) return null;
  const line = (label, ...amount) => h("tr", null, h("th", { scope: "row" }, label), h("td", null, amount));
  const label = ({ text, card, kind }) =>
    drawn(sentence([text, card && shownName(card)].filter(Boolean).join(": ") || kind));
  const withMana = parts.filter((part) => part.mana);
  return h(
    "table.sum",
    { "aria-label": "How the cost adds up" },
    h(
      "tbody",
      null,
      withMana.map((part) => line(label(part), SIGNS[part.kind] && `${SIGNS[part.kind]} `, drawn(part.mana))),
    ),
    h(
      "tfoot",
      null,
      total && line("Total", drawn(total)),
      parts
        .filter((part) => !part.mana)
        .map((part) =>
          h("tr", null, h("td", { colspan: 2 }, "and ", drawn(part.text), part.card && ` (${shownName(part.card)})`)),
        ),
    ),
  );
}

export function receipt({ payment, payments = [payment], after, countered_by: triggers = [] }) {
  if (!payment) return null;
  const line = (term, value, mark) => value && [h("dt", { "data-mark": mark }, term), h("dd", null, value)];
  const first = payment.steps.filter((step) => step.before).map((step) => step.card);
  // The counters and the triggers were worked out for the first payment, and may depend on its mana.
  const isFirst = payment === payments[0];
  const counters = Object.entries((isFirst && after?.counters) || {}).map(([kind, count]) => `${count} ${kind}`);
  return h(
    "dl.receipt",
    null,
    line("First use", counted(first)),
    Object.entries(USES).map(([key, verb]) => line(verb, counted(payment[key]), MARKS[key])),
    line("Life", payment.life && `${payment.life}${payment.lethal ? ", which loses you the game" : ""}`),
    payment.steps.filter((step) => step.counter).map((step) => line("Counters", counterWords(step))),
    line("Left over", payment.floating && drawn(payment.floating)),
    (payment.owed ?? []).map((owed) => line("Then", drawn(owedWords(owed)))),
    triggers
      .filter((each) => !each.unless)
      .map((each) => line(each.certain && isFirst ? "Countered by" : "May be countered by", shownName(each.card))),
    line("Enters with", counters.length && `${counters.join(", ")} counters`),
    line("Goes to", !["battlefield", "graveyard"].includes(after?.goes_to) && after?.goes_to),
    line("Why", (payment.why ?? []).map((merit) => merit.message).join("; ")),
    line("Note", payment.optimal === false && "A better payment may exist."),
  );
}

function owedWords({ card, cost, payable, note }) {
  const asks = `${shownName(card)}${cost ? ` asks ${cost}` : ""}.`;
  return `${asks} ${note ?? (payable ? "You can pay." : payable === false ? "You cannot pay." : "")}`;
}

export function reasons(list) {
  if (!list?.length) return null;
  const fixes = list.flatMap((reason) => reason.fix ?? []).map((fix) => fix.message);
  return [
    h(
      "ul.reasons",
      null,
      list.map((reason) => h("li", null, cited(reason), unusable(reason))),
    ),
    fixes.length > 0 && h("p.fix", null, h("strong", null, "It would take: "), drawn(fixes.join(", and "))),
  ];
}

const cited = ({ message, rule }) => [drawn(message), rule && [" ", h("span.rule", null, `CR ${rule}`)]];

function unusable(reason) {
  return (
    reason.unusable?.length &&
    h(
      "ul",
      null,
      reason.unusable.map((each) => h("li", null, cited(each))),
    )
  );
}
