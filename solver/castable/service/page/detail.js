// Draws the chosen card: its ways to be played, its text, and what can be done to it.

import { drawAlternatives } from "./alternatives.js";
import { choose } from "./answers.js";
import { button, byId, fill, h, offer } from "./dom.js";
import { edit, toggleGoal, togglePin } from "./edits.js";
import { editing, fields } from "./fields.js";
import { breakdown, reasons, receipt } from "./payment.js";
import { drawPlan } from "./plan.js";
import { drawDecision, makePlay } from "./playing.js";
import { headline, pinNotes, retryButton } from "./plays.js";
import { destinations, find, move, remove } from "./position.js";
import { drawSpared, spared } from "./sparing.js";
import { complain, state } from "./state.js";
import { drawn } from "./symbols.js";
import { drawWishes } from "./wishes.js";
import { cardOf, nameOf, sentence, shownName } from "./wording.js";

const ORDER = ["legal", "unsure", "illegal"];
/** The keys of a permanent that are not folded away. */
const IN_VIEW = ["counters", "tapped", "summoning_sick"];
const HINT =
  "Choose a play to see how it is paid, or a greyed-out card to see why not. " +
  "Click a permanent to tap or untap it.";
const KEYS = "On a card: arrows move, Enter clicks, K keeps it castable, Delete removes it.";

export function drawDetail() {
  const { choice, decision, detail, plan } = state;
  const panel = byId("detail");
  panel.classList.toggle("open", Boolean(choice || plan || decision));
  panel.setAttribute("aria-busy", Boolean(plan?.pending || (choice && (!detail || detail.stale))));
  if (decision) fill(panel, head("Choose"), drawDecision(decision));
  else if (plan) fill(panel, head("Plan"), drawPlan(plan));
  else if (choice) fill(panel, drawChoice(choice.id, detail));
  else fill(panel, h("p.empty", null, HINT), h("p.empty.keys", null, KEYS));
}

function drawChoice(id, detail) {
  const answers = [ways(detail), detail && retryButton("detail", detail)];
  // What a prompt asks you to pay is a play, but no object.
  if (!find(state.board.position, id)) return [head(sentence(String(id))), answers];
  return [head(nameOf(id)), answers, actions(id, detail), objectFields(id), oracle(id)];
}

function head(name) {
  const close = button("close", "×", () => choose(null), { class: ["close"], "aria-label": "Close" });
  return h("div.panel-head", null, h("h2", null, name), close);
}

function ways(detail) {
  if (!detail) return null;
  if (detail.error) return h("p.error-text", null, detail.error);
  if (!detail.ways.length) return h("p.empty", null, "There is no way to play it.");
  const sorted = [...detail.ways].sort((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
  // With a way that works, the others are for the curious. So is why a permanent cannot be cast again.
  const isCurious = ({ zone, action }) =>
    sorted[0].verdict !== "illegal" || (["battlefield", "stack"].includes(zone) && action !== "activate");
  const folded = sorted.filter((way) => way.verdict === "illegal" && isCurious(way));
  return [
    sorted.filter((way) => !folded.includes(way)).map((way) => drawWay(way, detail)),
    folded.length > 0 &&
      h(
        "details",
        null,
        h("summary", { "data-key": "others" }, `Ways that are not legal (${folded.length})`),
        folded.map((way) => drawWay(way, detail)),
      ),
  ];
}

function drawWay(way, detail) {
  const chosen = way.key === detail.play?.key;
  const play = chosen ? detail.play : way;
  const verdict = { "data-verdict": play.verdict };
  if (play.verdict === "illegal") {
    const paying = play.reasons.some(({ code }) => code === "mana" || code === "cost");
    const top = h("div.play", null, headline(play), h("span.tag.illegal", null, "not legal"));
    return h("div.way", verdict, top, reasons(play.reasons), paying && breakdown(play));
  }
  const pick = () => choose({ id: state.choice.id, key: play.key });
  return h(
    "div.way",
    { ...verdict, "data-key": `box-${play.key}` },
    button(`way-${play.key}`, headline(play), pick, { class: ["play"], "aria-pressed": chosen }),
    reasons(play.reasons),
    chosen && [drawWishes(play, detail), detail.refused ? refusal(detail) : drawPayment(detail)],
  );
}

function refusal({ stale }) {
  const cause = spared().length ? `without ${spared().map(nameOf).join("; ")}` : "with these choices";
  return [!stale && h("p.caveat", null, `No way to play it ${cause} was found.`), spared().length > 0 && drawSpared()];
}

function drawPayment(detail) {
  const { play, pins, stale } = detail;
  const others = play.payment && play.action !== "land" && drawAlternatives(detail);
  const make = button("make", "Make this play", () => makePlay(detail), {
    class: ["primary"],
    disabled: stale ? "" : null,
  });
  return [
    breakdown(play),
    receipt(play),
    drawSpared(play),
    !stale && pinNotes(pins, "payment"),
    play.payment && h("p.buttons.making", null, make, others?.toggle),
    others?.list,
  ];
}

function actions(id, detail) {
  const { position } = state.board;
  const { zone, entry } = find(position, id);
  const flip = (key, label, on, onclick) => button(key, label, onclick, { "aria-pressed": Boolean(on) });
  const onchange = ({ target }) => edit((draft) => move(draft, id, target.value)).catch(complain);
  const places = destinations(position).filter(([key]) => key !== zone.key);
  const mover = h("select", { "data-key": "move", "aria-label": "Move to", onchange });
  const permanent = zone.name === "battlefield";
  const hasPlay =
    !permanent || detail?.ways?.some(({ action, verdict }) => action === "activate" || verdict !== "illegal");
  return h(
    "div.buttons",
    { "data-id": id },
    zone.yours && hasPlay && flip("pin", "Keep this castable", state.pins.includes(id), () => togglePin(id)),
    zone.yours && !permanent && flip("goal", "Cast in the plan", state.goals.includes(id), () => toggleGoal(id)),
    entry.card && offer(mover, [["", "Move to…"], ...places], ""),
    button("remove", "Remove", () => edit((draft) => remove(draft, id)).catch(complain)),
  );
}

function objectFields(id) {
  const { zone, entry } = find(state.board.position, id);
  const write = editing((position) => find(position, id)?.entry);
  const some = (keys) =>
    h("div.fields", null, fields(zone.name === "stack" ? "stack_entry" : "object", `of-${id}`, entry, write, keys));
  const inView = { battlefield: IN_VIEW, stack: ["controller", "targets"] }[zone.name] ?? [];
  const writeCopy = editing((position) => find(position, id)?.entry.copy_of);
  return [
    some({ only: inView }),
    h(
      "details.more-fields",
      null,
      h("summary", { "data-key": "more-fields" }, "More about this card"),
      some({ except: inView, zone: zone.name }),
      entry.copy_of?.type_line &&
        h(
          "fieldset.fields",
          null,
          h("legend", null, "The copy"),
          fields("face", `copy-${id}`, entry.copy_of, writeCopy),
        ),
    ),
  ];
}

function oracle(id) {
  const text = (face) =>
    h(
      "div.oracle",
      null,
      h(
        "p",
        null,
        h("strong", null, shownName(face.name)),
        " ",
        drawn(face.mana_cost),
        " ",
        h("em", null, face.type_line),
      ),
      face.oracle_text.split("\n").map((line) => h("p", null, drawn(line))),
    );
  return cardOf(id).faces.map(text);
}
