// Plays the position out: makes a play, resolves the stack, and goes on to the next turn.

import { question } from "./answers.js";
import { ask } from "./api.js";
import { button, h } from "./dom.js";
import { edit, settled } from "./edits.js";
import { numberOf } from "./pins.js";
import { complain, set, state } from "./state.js";
import { sentence, shownName } from "./wording.js";

const MOST_OPTIONS = 100;

/** Asks what can come of the position. With several outcomes, the player chooses. */
async function act(op, request) {
  const { board } = state;
  await settled();
  // The request was made for what was on the screen, so an edit or a second click voids it.
  if (state.board !== board) return;
  const { outcome, outcomes = [outcome] } = await ask(op, { ...question(), ...request });
  if (state.board === board) await narrow(outcomes, 0);
}

export function makePlay({ ways, play }) {
  const request = { card: play.id, via: play.via, play: numberOf(play, ways), payment: play.payment };
  act("apply", request).catch(complain);
}

export const resolveTop = () => act("apply", { resolve: true });
export const advance = () => act("advance", { step: "main1" });
export const decline = () => edit((position) => delete position.prompt, { choice: null });

/** Goes on from the step of the plan that is shown. */
export function continueFromPlan() {
  const { line, shown, board } = state.plan;
  const missing = line.slice(0, shown).flatMap((step) => step.not_modelled);
  take({ position: board.position, not_modelled: missing }).catch(complain);
}

/** What was not modelled stays with the position, and so with its link and its case. */
async function take({ position, not_modelled: missing, lost }) {
  const { board } = state;
  const notes = [...(position.warnings ?? []), ...missing.map(({ message }) => message)];
  await edit(
    (draft) => {
      if (state.board !== board) throw new Error("The position has changed, so nothing more was played.");
      for (const key of Object.keys(draft)) delete draft[key];
      Object.assign(draft, position, { warnings: [...new Set(notes)] });
    },
    { choice: null },
  );
  if (lost) set({ notice: { text: "You have lost the game.", error: true } });
}

/** Asks about the first decision from `at` on in which these outcomes differ. */
async function narrow(outcomes, at) {
  if (outcomes.length === 1) return take(outcomes[0]);
  const groups = new Map();
  for (const [index, outcome] of outcomes.entries()) {
    const key = JSON.stringify(outcome.choices[at] ?? index);
    groups.set(key, [...(groups.get(key) ?? []), outcome]);
  }
  if (groups.size === 1) return narrow(outcomes, at + 1);
  set({ decision: { at, options: [...groups.values()] } });
}

function words({ card, choice, cards = [], answer }) {
  const chosen = [cards.map(shownName).join("; "), answer].filter(Boolean).join(" → ");
  return [h("strong", null, `${sentence(choice)}: ${chosen || "nothing"}`), h("small", null, shownName(card))];
}

export function drawDecision({ at, options }) {
  const option = (outcomes, index) => {
    const decision = outcomes[0].choices[at];
    const label = [
      h("span.what", null, decision ? words(decision) : "Nothing more"),
      outcomes.every(({ lost }) => lost) && h("span.tag.illegal", null, "you lose"),
    ];
    return h(
      "li",
      null,
      button(`option-${at}-${index}`, label, () => narrow(outcomes, at + 1).catch(complain), { class: ["play"] }),
    );
  };
  return [
    h("ul.options", null, options.slice(0, MOST_OPTIONS).map(option)),
    options.length > MOST_OPTIONS && h("p.empty", null, `And ${options.length - MOST_OPTIONS} more.`),
  ];
}
