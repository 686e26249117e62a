// Draws the zones and their cards.

import { choose } from "./answers.js";
import { button, byId, fill, focusOn, h, uncover } from "./dom.js";
import { edit, togglePin, touch } from "./edits.js";
import { drawFacts } from "./facts.js";
import { marksOf } from "./marks.js";
import { continueFromPlan } from "./playing.js";
import { counterText, poolItems, remove, toggle, zones } from "./position.js";
import { spareable, spared, toggleSpare } from "./sparing.js";
import { complain, shownBoard, state } from "./state.js";
import { drawn } from "./symbols.js";
import { nameOf, shownName } from "./wording.js";

const MOST_DRAWN = 300;
const STATES = {
  tapped: "tapped",
  summoning_sick: "summoning sick",
  attacking: "attacking",
  blocking: "blocking",
  face_down: "face down",
  phased_out: "phased out",
  commander: "commander",
};
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function drawBoard() {
  const { plan } = state;
  const board = shownBoard();
  const view = {
    cards: new Map(board.cards.map((card) => [card.id, card])),
    marks: marksOf(
      plan?.board ? plan.line[plan.shown] : !state.detail?.stale && !state.detail?.refused && state.detail?.play,
    ),
    spareable: spareable(),
    playable: plan?.board ? null : playable(),
    frozen: Boolean(plan?.board),
  };
  const shown = zones(board.position).filter((zone) => zone.always || zone.entries.length);
  fill(
    byId("zones"),
    view.frozen && banner(plan),
    drawFacts(board.position, view.frozen),
    shown.map((zone) => drawZone(zone, view)),
  );
}

/** The ids of the cards that have a legal or unsure play; null while that is not known. */
function playable() {
  const plays = !state.legal?.stale && state.legal?.plays;
  return plays ? new Set(plays.flatMap((play) => [play.id, ...play.same_as])) : null;
}

function banner({ line, shown, board }) {
  const { life, mana_pool } = board.position.you;
  const when = shown < line.length ? `Before step ${shown + 1}` : "At the end of the plan";
  const words = [
    `${when}: ${life} life`,
    mana_pool && [", ", poolItems(mana_pool).map(({ mana }) => drawn(mana)), " in your pool"],
  ];
  const goOn = shown > 0 && button("continue", "Continue from here", continueFromPlan);
  const back = button("leave-plan", "Back to the position", () => choose(null));
  return h("p.banner", null, h("span", null, words), h("span.buttons", null, goOn, back));
}

function drawZone(zone, view) {
  const { entries } = zone;
  const untap = zone.name === "battlefield" && !view.frozen && entries.some((entry) => entry.tapped);
  const untapAll = (position) => {
    for (const entry of zones(position).find(({ key }) => key === zone.key).entries) delete entry.tapped;
  };
  return h(
    "section.zone",
    {
      "aria-label": zone.title,
      class: [!zone.yours && "theirs", zone.yours === false && zone.name !== "battlefield" && "brief"],
    },
    h(
      "div.zone-head",
      null,
      h("h2", null, zone.title, " ", h("span.count", null, String(entries.length))),
      untap && button(`untap-${zone.key}`, "Untap all", () => touch(untapAll)),
    ),
    h(
      "ul.cards",
      null,
      entries.slice(0, MOST_DRAWN).map((entry) => drawCard(entry, zone, view)),
    ),
    entries.length > MOST_DRAWN && h("p.empty", null, `And ${entries.length - MOST_DRAWN} more.`),
    !entries.length && h("p.empty", null, "Empty"),
  );
}

function drawCard(entry, zone, view) {
  const { id } = entry;
  const card = view.cards.get(id);
  const face = card.faces[card.face];
  const name = shownName(face?.name ?? card.name);
  const marks = spared().includes(id) ? [{ kind: "spared", text: "spared" }] : (view.marks.get(id) ?? []);
  const permanent = zone.name === "battlefield";
  const grey = zone.yours && !permanent && view.playable && !view.playable.has(id);
  const look = () => lookAt(id);
  const tap = () => touch((position) => toggle(position, id, "tapped"));
  const spare = view.spareable.has(id) && (() => toggleSpare(id));
  const classes = [
    entry.tapped && "tapped",
    grey && "grey",
    view.playable?.has(id) && "playable",
    state.choice?.id === id && "chosen",
  ];
  const content = [
    h("span.card-name", null, name),
    h("span.card-type", null, (entry.type_line ?? face?.type_line)?.replace(/^Legendary | —.*/g, "")),
    h("span.card-cost", null, drawn(face?.mana_cost)),
    h("span.card-notes", null, notes(entry, face).join(" · ")),
    grey && h("span.unseen", null, "cannot be played"),
    h(
      "span.marks",
      null,
      marks.map(({ kind, text }) => h("span.mark", { "data-mark": kind }, drawn(text))),
    ),
  ];
  return h(
    "li.card",
    { class: classes, "data-id": id, "data-tint": card.tint, "data-mark": weightiest(marks) },
    button(`card-${id}`, content, spare || (permanent ? tap : look), {
      class: ["face"],
      title: spare ? `Pay ${spared().includes(id) ? "with" : "without"} this card` : null,
      disabled: view.frozen ? "" : null,
      "aria-pressed": permanent ? Boolean(entry.tapped) : state.choice?.id === id,
      onkeydown: (event) => onKey(event, id),
    }),
    (permanent || spare) &&
      !view.frozen &&
      button(`more-${id}`, "⋯", look, { class: ["more"], "aria-label": `Details of ${name}` }),
  );
}

function lookAt(id) {
  choose(state.choice?.id === id ? null : { id });
  uncover(document.querySelector(".card.chosen"));
}

function weightiest(marks) {
  const light = ["tap", "mana", "target"];
  return (marks.find(({ kind }) => !light.includes(kind)) ?? marks[0])?.kind;
}

function notes(entry, face) {
  // Only a creature is held back by it (CR 302.6).
  const creature = entry.face_down || /\bCreature\b/.test(entry.type_line ?? face?.type_line ?? "");
  const states = Object.keys(STATES).filter((flag) => entry[flag] && (creature || flag !== "summoning_sick"));
  return [
    state.pins.includes(entry.id) && "keep castable",
    state.goals.includes(entry.id) && "in the plan",
    entry.token && "token",
    entry.copy_of && entry.card && `${shownName(entry.card)} as a copy`,
    entry.ability && "ability",
    entry.exiled_by,
    ...states.map((flag) => STATES[flag]),
    entry.casts && `cast ${entry.casts}×`,
    entry.chosen && `chosen: ${[entry.chosen].flat().join(", ")}`,
    entry.attached_to !== undefined && `on ${nameOf(entry.attached_to)}`,
    entry.controller && (entry.controller === "you" ? "yours" : `${entry.controller}’s`),
    entry.targets?.length && `targets ${entry.targets.map(nameOf).join("; ")}`,
    counterText(entry.counters),
  ].filter(Boolean);
}

function onKey(event, id) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const faces = [...document.querySelectorAll(".card .face")];
  const beside = (by) => faces[faces.indexOf(event.currentTarget) + by];
  if (ARROWS[event.key]) beside(ARROWS[event.key])?.focus();
  else if (event.key.toLowerCase() === "k") togglePin(id);
  else if (event.key === "Delete") {
    const next = (beside(1) ?? beside(-1))?.dataset.key;
    edit((position) => remove(position, id)).then(() => focusOn(next) ?? byId("card").focus(), complain);
  } else return;
  event.preventDefault();
}
