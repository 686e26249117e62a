// Draws the list of legal plays.

import { choose, mayRetry, retry } from "./answers.js";
import { forPlayer } from "./api.js";
import { button, byId, fill, h, uncover } from "./dom.js";
import { togglePin } from "./edits.js";
import { state } from "./state.js";
import { drawn } from "./symbols.js";
import { manner, nameOf, shownName, title } from "./wording.js";

export function drawPlays() {
  const { goals, plan } = state;
  const { legal } = plan?.board ? plan : state;
  const plays = legal?.plays ?? [];
  byId("plays").setAttribute("aria-busy", !legal || Boolean(legal.stale));
  byId("count").textContent = legal?.plays ? plays.filter((play) => play.verdict === "legal").length : "";
  byId("plan").textContent = goals.length
    ? `Plan for ${goals.length} card${goals.length > 1 ? "s" : ""}`
    : "Plan the turn";
  const { stack = [], prompt, active, step } = state.board.position;
  const asked = Boolean(prompt) || Boolean(state.plan);
  byId("decline").hidden = !prompt;
  byId("plan").hidden = Boolean(prompt);
  byId("resolve").hidden = asked || !stack.length;
  byId("advance").hidden = asked || stack.length > 0;
  byId("advance").textContent = active === "you" && ["upkeep", "draw"].includes(step) ? "To main phase" : "Next turn";
  fill(
    byId("plays"),
    legal?.error && h("p.error-text", null, legal.error),
    legal && !plan && retryButton("plays", legal),
    legal?.plays?.length === 0 && h("p.empty", null, "No legal play. Choose a card to see why."),
    h("ul.play-list", null, plays.map(row)),
    state.pins.length > 0 && h("p.pins", null, "Keep castable:", state.pins.map(pin)),
    caveat("Text that could not be read, so plays may be missing", legal?.unread?.map(unreadLine)),
    caveat("Missing from this position, so this may be wrong", legal?.warnings?.map(forPlayer)),
  );
}

export function retryButton(key, answer) {
  return mayRetry(answer) && h("p", null, button(`retry-${key}`, answer.error ? "Try again" : "Try for longer", retry));
}

/** What this payment or line, as `noun` says, keeps of the pins. */
export function pinNotes(pins, noun) {
  if (!pins) return null;
  const { kept, lost, idle, unsure } = pins;
  const names = (ids) => ids.map(nameOf).join("; ");
  return [
    kept.length > 0 && h("p.fix", null, `This ${noun} keeps ${names(kept)} castable.`),
    lost.length > 0 &&
      h(
        "p.caveat",
        null,
        `No ${noun} ${unsure ? "is known to keep" : "keeps"} ${names(lost)} castable${kept.length ? " as well" : ""}.`,
      ),
    idle.length > 0 && h("p.caveat", null, `There is no play to keep for ${names(idle)}.`),
  ];
}

/** The name of a play, with its cost. */
export function headline(play) {
  return [
    h("span.what", null, h("strong", null, title(play)), h("small", null, drawn(manner(play)))),
    play.verdict === "unsure" && h("span.tag.unsure", null, "unsure"),
    play.payment?.lethal && h("span.tag.illegal", null, "lethal"),
    h("span.cost", null, drawn(play.total_cost)),
  ];
}

function row(play) {
  const { choice, detail } = state;
  const chosen = [play.id, ...play.same_as].includes(choice?.id) && (choice.key ?? detail?.play?.key) === play.key;
  const onclick = () => {
    choose(chosen ? null : { id: play.id, key: play.key });
    if (!chosen) uncover(document.querySelector('[aria-label="Your battlefield"]'));
  };
  const attributes = { class: ["play"], "aria-pressed": chosen, disabled: state.plan?.board ? "" : null };
  return h("li", null, button(`play-${play.id}-${play.key}`, headline(play), onclick, attributes));
}

function pin(id) {
  const attributes = { class: ["chip"], "aria-label": `Unpin ${nameOf(id)}` };
  return button(`unpin-${id}`, `${nameOf(id)} ×`, () => togglePin(id), attributes);
}

const unreadLine = ({ card, text }) => `${shownName(card)}: ${text}`;

function caveat(heading, lines) {
  if (!lines?.length) return null;
  return h(
    "div.caveat",
    null,
    h("strong", null, heading),
    h(
      "ul",
      null,
      lines.map((line) => h("li", null, drawn(line))),
    ),
  );
}
