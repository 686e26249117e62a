// Asks about the position: its plays, the chosen card, and a plan.

import { Newest, ask } from "./api.js";
import { payKeeping, planKeeping } from "./pins.js";
import { find, players } from "./position.js";
import { TIME_LIMITS, complain, set, state } from "./state.js";

const MOST_PAYMENTS = 12;

const asking = { legal: new Newest(), detail: new Newest(), plan: new Newest() };

/** Drops every answer about the last position, and asks about the new one. */
export function askAnew() {
  const present = (id) => find(state.board.position, id) !== null;
  state.timeLimit = TIME_LIMITS.first;
  listPlays();
  choose(state.choice && present(state.choice.id) ? withoutGone(state.choice, present) : null);
}

/** Choices that name an object go when it does. */
function withoutGone({ wishes, ...choice }, present) {
  const isPlayer = (id) => players(state.board.position).some((each) => each.id === id);
  const named = [...(wishes?.targets ?? []), ...(wishes?.spare ?? [])];
  return named.every((id) => present(id) || isPlayer(id)) ? { ...choice, wishes } : choice;
}

export const question = (limit = state.timeLimit) => ({ position: state.board.position, time_limit: limit });

/** The verdicts come first, since they are several times quicker than the payments. */
function listPlays() {
  const request = question();
  const work = async (signal) => {
    const verdicts = await ask("legal", { ...request, payments: false }, signal);
    if (signal.aborted) return null;
    set({ legal: { ...verdicts, pending: true } });
    const { plays = [], error } = await ask("legal", request, signal).catch(({ message }) => ({ error: message }));
    const paid = new Map(plays.filter((play) => play.payment).map((play) => [play.uid, play]));
    return { ...verdicts, error, plays: verdicts.plays.map((play) => paid.get(play.uid) ?? play) };
  };
  state.legal &&= { ...state.legal, stale: true };
  asking.legal.run(work, (legal) => set({ legal }));
}

/** Asks again about the same position, with more time. */
export function retry() {
  state.timeLimit = TIME_LIMITS.retry;
  listPlays();
  choose(state.choice);
}

/** Whether asking again could add to this answer. */
export function mayRetry({ error, stale, plays, ways = plays ?? [] }) {
  const late = ways.some(({ reasons }) => reasons.some(({ code }) => code === "limit"));
  return !stale && Boolean(error || (late && state.timeLimit < TIME_LIMITS.retry));
}

/** Looks at a card, or with null at none. */
export function choose(choice) {
  asking.detail.cancel();
  asking.plan.cancel();
  const same = choice && choice.id === state.choice?.id;
  set({
    choice: choice && { ...choice },
    plan: null,
    decision: null,
    detail: same && state.detail ? { ...state.detail, stale: true } : null,
  });
  if (choice)
    asking.detail.run(
      (signal) => examine(choice, signal),
      (detail) => set({ detail }),
    );
}

/** Every way to play the card, and the chosen one as paid with the pins and the choices. */
async function examine({ id, key, wishes, listing }, signal) {
  const asked = question();
  const pins = state.pins.filter((pin) => pin !== id);
  const choices = { ...wishes, ...(listing && { all: true, limit: MOST_PAYMENTS }) };
  const { plays: ways } = await ask("why", { ...asked, card: id }, signal);
  const play = ways.find((way) => way.key === key) ?? ways.find((way) => way.verdict === "legal");
  const detail = { position: asked.position, ways, play };
  if (play?.verdict !== "legal" || (!pins.length && !wishes && !listing)) return detail;
  const found = await payKeeping(asked, ways, play, choices, pins, signal);
  if (found.play?.payments) [found.play.payment] = found.play.payments;
  return { ...detail, ...found, refused: !found.play };
}

/** Shows another of the chosen play's `payments`, which is then the one that is made. */
export function pickPayment(payment) {
  set({ detail: { ...state.detail, play: { ...state.detail.play, payment } } });
}

export function planTurn() {
  const [asked, { goals }] = [question(TIME_LIMITS.plan), state];
  const pins = state.pins.filter((pin) => !goals.includes(pin));
  asking.detail.cancel();
  set({ choice: null, detail: null, decision: null, plan: { pending: true } });
  asking.plan.run(
    (signal) => planKeeping(asked, goals, pins, signal),
    (plan) => {
      set({ plan });
      if (plan.line?.length) showStep(0);
    },
  );
}

/** Shows the board as it is before this step of the plan, or after the last. */
export function showStep(shown) {
  const { plan } = state;
  const { position } = plan.line[shown] ?? plan;
  const work = async (signal) => {
    const board = await ask("board", { position }, signal);
    if (signal.aborted) return null;
    set({ plan: { ...plan, shown, board, legal: null } });
    return ask("legal", { ...question(), position, payments: false }, signal);
  };
  asking.plan.run(work, (legal) =>
    legal.error ? complain({ message: legal.error }) : set({ plan: { ...state.plan, legal } }),
  );
}
