// Payments and plans that leave the pinned cards castable.

import { ask } from "./api.js";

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
  const plain = Object.keys(wishes).length ? await pay([]).catch(unlessInput) : play;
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
  const { outcomes } = await ask(
    "apply",
    { ...question, card: play.id, via: play.via, play: numberOf(play, ways) },
    signal,
  );
  let best = null;
  for (const { position } of outcomes) {
    const result = await castable({ ...question, position }, pins, signal);
    if (!best || result.kept.length > best.kept.length) best = result;
    if (!best.lost.length) break;
  }
  return best;
}

/** The best plan that keeps the most pins, with `pins` to say which. */
export async function planKeeping(question, cast, pins, signal) {
  const plan = (keep) => ask("plan", { ...question, cast, keep, positions: true }, signal);
  const result = await keepMost(pins, async (keep) => {
    const line = await plan(keep);
    return line.found ? line : line.found === null && UNSURE;
  });
  return { ...(result.way ?? (await plan([]))), pins: result };
}
