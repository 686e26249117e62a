// Draws the chosen card: its ways to be played, its text, and what can be done to it.

import { button, byId, fill, h, offer } from "./dom.js";
import { objectFields } from "./fields.js";
import { breakdown, reasons, receipt } from "./payment.js";
import { drawPlan } from "./plan.js";
import { drawDecision, makePlay } from "./playing.js";
import { headline, pinNotes, retryButton } from "./plays.js";
import { counterText, destinations, find, move, readCounters, remove, toggle } from "./position.js";
import { choose, complain, edit, state, toggleGoal, togglePin, touch } from "./session.js";
import { drawn } from "./symbols.js";
import { drawWishes } from "./wishes.js";
import { cardOf, nameOf, sentence, shownName } from "./wording.js";

const ORDER = ["legal", "unsure", "illegal"];
const HINT =
  "Choose a play to see how it is paid, or a greyed-out card to see why not. " +
  "Click a permanent to tap or untap it.";
const KEYS = "On a card: arrows move, Enter chooses or taps, K keeps it castable, Delete removes it.";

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
  return [head(nameOf(id)), answers, actions(id), objectFields(id), oracle(id)];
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
  // With a way that works, the others are for the curious.
  const folded = sorted[0].verdict === "illegal" ? [] : sorted.filter((way) => way.verdict === "illegal");
  return [
    sorted.filter((way) => !folded.includes(way)).map((way) => drawWay(way, detail)),
    folded.length > 0 &&
      h("details", null, h("summary", { "data-key": "others" }, `Ways that are not legal (${folded.length})`), folded.map((way) => drawWay(way, detail))),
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
    chosen && [drawWishes(play, detail), !detail.refused && [breakdown(play), receipt(play)], pinNote(detail), makeButton(detail)],
  );
}

function makeButton(detail) {
  if (!detail.play.payment || detail.refused) return null;
  const attributes = { class: ["primary"], disabled: detail.stale ? "" : null };
  return h("p", { "data-key": "making" }, button("make", "Make this play", () => makePlay(detail), attributes));
}

function pinNote({ pins, refused, stale }) {
  if (stale) return null;
  if (refused) return h("p.caveat", null, "No way to play it with these choices was found.");
  return pinNotes(pins, "This payment", (unsure) => `No payment ${unsure ? "is known to keep" : "keeps"}`);
}

function actions(id) {
  const { position } = state.board;
  const { zone, entry } = find(position, id);
  const flip = (key, label, on, onclick) => button(key, label, onclick, { "aria-pressed": Boolean(on) });
  const flag = (name, label) => flip(name, label, entry[name], () => touch((draft) => toggle(draft, id, name)));
  const onchange = ({ target }) => edit((draft) => move(draft, id, target.value)).catch(complain);
  const places = destinations(position).filter(([key]) => key !== zone.key);
  const mover = h("select", { "data-key": "move", "aria-label": "Move to", onchange });
  return h(
    "div.buttons",
    { "data-id": id },
    zone.yours && flip("pin", "Keep this castable", state.pins.includes(id), () => togglePin(id)),
    zone.yours && flip("goal", "Cast in the plan", state.goals.includes(id), () => toggleGoal(id)),
    zone.name === "battlefield" && [flag("tapped", "Tapped"), flag("summoning_sick", "Summoning sick"), counters(entry)],
    entry.card && offer(mover, [["", "Move to…"], ...places], ""),
    button("remove", "Remove", () => edit((draft) => remove(draft, id)).catch(complain)),
  );
}

function counters({ id, counters }) {
  const onchange = ({ target }) => edit((draft) => (find(draft, id).entry.counters = readCounters(target.value))).catch(complain);
  const about = { "aria-label": "Counters", placeholder: "Counters: 2 charge", "data-key": "counters" };
  return h("input", { ...about, value: counterText(counters), onchange });
}

function oracle(id) {
  const text = (face) =>
    h(
      "div.oracle",
      null,
      h("p", null, h("strong", null, shownName(face.name)), " ", drawn(face.mana_cost), " ", h("em", null, face.type_line)),
      face.oracle_text.split("\n").map((line) => h("p", null, drawn(line))),
    );
  return cardOf(id).faces.map(text);
}
