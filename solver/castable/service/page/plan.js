// Draws a plan. The board shows the position before the current step.

import { showStep } from "./answers.js";
import { button, h } from "./dom.js";
import { reasons } from "./payment.js";
import { pinNotes } from "./plays.js";
import { state } from "./state.js";
import { drawn } from "./symbols.js";
import { nameOf, shownName, title } from "./wording.js";

const MOST_REASONS = 4;

export function drawPlan(plan) {
  if (plan.pending) return h("p.empty", null, "Looking for a line…");
  if (plan.error) return h("p.error-text", null, plan.error);
  const { line, shown = 0 } = plan;
  const go = (label, step) =>
    button(label, label, () => step >= 0 && step <= line.length && showStep(step), {
      "aria-disabled": step < 0 || step > line.length,
    });
  return [
    h("p", null, summary(plan)),
    plan.found && pinNotes(plan.pins, "line"),
    line.length > 0 && [
      h("div.buttons.stepper", null, go("Previous step", shown - 1), go("Next step", shown + 1)),
      h(
        "ol.steps",
        null,
        [...line, null].map((step, index) => drawStep(step, index, shown)),
      ),
    ],
    plan.reasons.length > 0 && h("div.caveat", null, reasons(plan.reasons.slice(0, MOST_REASONS))),
  ];
}

function summary({ found, optimal, score, line, pins }) {
  const goals = state.goals.map(nameOf).join("; ");
  const none = pins.kept.length ? "No line that keeps as much" : "No line";
  if (found === false) return `No line of plays casts ${goals}.`;
  if (!found) return `No line ${goals && `that casts ${goals} `}was found, but there may be one.`;
  if (goals) return `This casts ${goals}. ${optimal ? `${none} is shorter.` : "A shorter line may exist."}`;
  const spent = line.length ? `This spends ${score} mana.` : "No mana is spent.";
  return `${spent} ${optimal ? `${none} spends more.` : "A better line may exist."}`;
}

function heading(step) {
  if (!step) return "Done";
  if (step.action === "resolve")
    return `Resolve ${step.position.stack?.at(-1).ability ? "the ability of " : ""}${shownName(step.card)}`;
  return step.action === "mana" ? `Mana from ${shownName(step.card)}` : title(step);
}

function drawStep(step, index, shown) {
  const current = index === shown;
  const label = [
    h("span.what", null, step?.key ? h("strong", null, heading(step)) : heading(step)),
    step?.not_modelled.length > 0 && h("span.tag.unsure", null, "partly modelled"),
    step?.key && step.action !== "land" && h("span.cost", null, drawn(step.payment?.total_cost)),
  ];
  return h(
    "li",
    null,
    button(`step-${index}`, label, () => showStep(index), { class: ["play"], "aria-current": current ? "step" : null }),
    current && step && h("div.step-detail", null, h("p", null, drawn(step.text)), reasons(step.not_modelled)),
  );
}
