// Payments and plans that leave the pinned cards castable.

import { ask } from "./api.js";
import { find } from "./position.js";

const UNSURE = "unsure";

const unlessInput = (error) => (error.kind === "input" ? null : Promise.reject(error));

/**
 * Keeps all the pins, or else as many as it can, the earlier ones first. `attempt(keep)` gives a
 * way to keep those, or UNSURE, or nothing. `idle` pins have no play to keep.
 */
async function keepMost(pins, attempt) {
  const tried = (keep) => attempt(keep).catch((error) => unlessInput(error) ?? error);
  const works = (way) => way && way !== UNSURE && !(way instanceof Error);
  const result = { way: null, kept: [], lost: [], idle: [], unsure: false };
  const whole = pins.length > 1 && (await tried(pins));
  if (works(whole)) return { ...result, way: whole, kept: pins };
  for (const pin of pins) {
    const way = await tried([...result.kept, pin]);
    result[works(way) ? "kept" : way instanceof Error ? "idle" : "lost"].push(pin);
    result.unsure ||= way === UNSURE;
    if (works(way)) result.way = way;
  }
  return result;
}

/** The first of these plays that has a payment, or else UNSURE if one may have. */
const paid = (plays) => plays.find((way) => way.payment) ?? (plays.some((way) => way.verdict === UNSURE) && UNSURE);

/** Which of the pins are castable in the position of this question. */
function castable(question, pins, signal) {
  return keepMost(pins, async (keep) => paid((await ask("pay", { ...question, cost: "{0}", keep }, signal)).plays));
}

/** `{play, pins}`: the legal play as paid with these choices, and what it keeps. No `play` if they cannot be paid. */
export async function payKeeping(question, ways, play, wishes, pins, signal) {
  const request = { ...question, card: play.id, via: play.via };
  if (play.action === "land") return { play, pins: await afterLand(question, ways, play, pins, signal) };
  const pay = async (keep) => {
    const { plays } = await ask("pay", { ...request, ...wishes, keep }, signal);
    return paid(plays.filter((way) => way.key === play.key));
  };
  const plain = wishes ? await pay([]).catch(unlessInput) : play;
  if (!plain || plain === UNSURE) return {};
  const result = await keepMost(pins, pay);
  return { play: result.way ?? plain, pins: result };
}

/** What `apply` calls this way to play the card. */
export function numberOf({ via, uid }, ways) {
  return ways.filter((way) => way.verdict !== "illegal" && way.via === via).findIndex((way) => way.uid === uid) + 1;
}

/** A land's own mana counts, so the pins are tried once it is played, in whichever way keeps most. */
async function afterLand(question, ways, play, pins, signal) {
  const { outcomes } = await ask("apply", { ...question, card: play.id, via: play.via, play: numberOf(play, ways) }, signal);
  let best = null;
  for (const { position } of outcomes) {
    const result = await castable({ ...question, position }, pins, signal);
    if (!best || result.kept.length > best.kept.length) best = result;
    if (!best.lost.length) break;
  }
  return best;
}

/** A plan, with the `pins` that are castable at its end. If the best line loses one, mana is held back. */
export async function planKeeping(question, cast, pins, signal) {
  const line = (position) => ask("plan", { ...question, position, cast, positions: true }, signal);
  const judged = async (plan) => {
    const { position } = plan;
    const left = pins.filter((pin) => find(position, pin)?.zone.key === find(question.position, pin).zone.key);
    const result = await castable({ ...question, position }, left, signal);
    result.lost.push(...pins.filter((pin) => !left.includes(pin)));
    return { ...plan, pins: result };
  };
  const free = await line(question.position);
  if (!pins.length || !free.found) return free;
  const best = await judged(free);
  if (!best.pins.lost.length) return best;
  const { kept } = await castable(question, pins, signal);
  const sparing = kept.length > 0 && (await holdingBack(question, kept, line, signal).catch(unlessInput));
  const other = sparing && (await judged(sparing));
  return other && other.pins.kept.length > best.pins.kept.length ? other : best;
}

/** A line that is planned without the pinned cards and their mana, and then checked with them. */
async function holdingBack(question, pins, line, signal) {
  const sources = await sourcesFor(question, pins, signal);
  const without = structuredClone(question.position);
  for (const id of sources) find(without, id).entry.tapped = true;
  for (const id of pins) {
    const { zone, entry } = find(without, id);
    if (zone.name === "hand") entry.card = "unknown";
  }
  const plan = await line(without);
  if (!plan.found) return null;
  for (const { position } of [...plan.line, plan]) {
    if (!sources.every((id) => find(position, id)?.entry.tapped) || !pins.every((id) => find(position, id))) return null;
    for (const id of sources) delete find(position, id).entry.tapped;
    for (const id of pins) find(position, id).entry.card &&= find(question.position, id).entry.card;
    const custom = [...(question.position.cards ?? []), ...(position.cards ?? [])];
    position.cards = [...new Map(custom.map((card) => [card.name, card])).values()];
  }
  for (const { position, key, id, via, payment } of plan.line) {
    if (!key || !payment) continue;
    const { verdict } = await ask("verify", { ...question, position, card: id, via, payment }, signal);
    if (verdict !== "legal") return null;
  }
  return { ...plan, optimal: false, reasons: plan.reasons.filter(({ code }) => code !== "hidden") };
}

/** The ids of the untapped permanents that would pay the pins' mana. */
async function sourcesFor(question, pins, signal) {
  let cost = "";
  for (const card of pins) {
    const { plays } = await ask("why", { ...question, card }, signal);
    cost += (plays.find((way) => way.verdict === "legal") ?? plays[0])?.total_cost ?? "";
  }
  const { plays } = await ask("pay", { ...question, cost: cost || "{0}" }, signal);
  const ids = (plays[0]?.payment?.steps ?? []).filter((step) => step.do === "mana").map((step) => step.id);
  return [...new Set(ids)].filter((id) => {
    const found = find(question.position, id);
    return found?.zone.name === "battlefield" && !found.entry.tapped;
  });
}
