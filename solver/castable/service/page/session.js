// What the page knows, and every way in which that changes. The views only draw it.

import { Newest, ask } from "./api.js";
import { pack } from "./link.js";
import { payKeeping, planKeeping } from "./pins.js";
import { find, players } from "./position.js";

const MOST_UNDOS = 100;
const MOST_PAYMENTS = 12;
/** In seconds, and below the server's own default limits, past which there would be no answer at all. */
const TIME_LIMITS = { first: 3, retry: 8, plan: 20 };

export const state = {
  /** `{position, cards, names, languages}`, as the service's `board` gives it. */
  board: null,
  /** The ids of the cards to keep castable. */
  pins: [],
  /** The ids of the cards that a plan is to cast. */
  goals: [],
  /** The answer to `legal`, or `{error}`; `stale` until the next one comes, and `pending` until its payments do. */
  legal: null,
  /** `{id, key, wishes, listing}`: the card being looked at, which of its plays, the choices for `pay`, and whether to list other payments. */
  choice: null,
  /** `{position, ways, play, pins}` for the choice, or `{error}`. */
  detail: null,
  /** `{pending}`, `{error}`, or the answer to `plan` with the `shown` step, its `board` and its `legal`. */
  plan: null,
  /** `{at, options}`: the outcomes to choose among, grouped by their decision number `at`. */
  decision: null,
  /** `{text, error}` */
  notice: null,
  /** The positions in the last file opened, if it had several. */
  shelf: null,
  timeLimit: TIME_LIMITS.first,
  past: [],
};

const asking = { legal: new Newest(), detail: new Newest(), plan: new Newest() };
let edits = Promise.resolve();
let unfinished = null;
let linked = null;
let draw = () => {};

/** While a plan is shown, the board of its step. */
export const shownBoard = () => state.plan?.board ?? state.board;

export function onChange(listener) {
  draw = listener;
}

export function set(changes) {
  Object.assign(state, changes);
  draw();
}

export function complain(error) {
  set({ notice: { text: error.message, error: true } });
}

/** Edits wait for one another, so that each starts from the last one's result. */
function inTurn(job) {
  const done = edits.then(job);
  unfinished = done;
  edits = done.catch(() => {}).then(() => unfinished === done && (unfinished = null));
  return done;
}

/** Waits for the edits under way, a field's included. Rejects if the last of them is refused. */
export async function settled() {
  // Where a tap does not move the focus, the field has yet to report its change.
  if (document.activeElement.matches("input, textarea")) document.activeElement.blur();
  while (unfinished) await unfinished.then(() => edits);
}

/** Changes a copy of the position. If the service refuses the result, it rejects and nothing changes. */
export function edit(change, more) {
  return inTurn(async () => {
    const position = structuredClone(state.board.position);
    await change(position);
    commit(await ask("board", { position }), more);
  });
}

/** Shows and completes names in this language. Every card stays the card that it is. */
export function speak(lang) {
  return inTurn(async () => commit(await ask("board", { position: state.board.position, lang })));
}

/** As `edit`, with no wait for the service: for a change that cannot be wrong and adds no card. */
export function touch(change) {
  return inTurn(() => {
    const position = structuredClone(state.board.position);
    change(position);
    commit({ ...state.board, position });
  });
}

/** Starts afresh from what `read()` gives: `{position, pins, choice, shelf}`, if anything. With `keepLink`, the address stays. */
export function load(read, keepLink = false) {
  return inTurn(async () => {
    const start = await read();
    if (!start) return;
    const { position, pins = [], choice = null, shelf = null } = start;
    const board = await ask("board", { position });
    commit(board, { pins, choice, shelf, goals: [], legal: null, detail: null });
    if (keepLink) linked = null;
  });
}

/** Takes back an edit. Pins are not edits, so they stay, and a card that returns has its pin again. */
export function undo() {
  return inTurn(() => {
    if (!state.past.length) return;
    const { loaded, ...last } = state.past.pop();
    const restored = (key) => [...state[key], ...last[key].filter((id) => !state[key].includes(id) && zoneOf(state.board, id) !== zoneOf(last.board, id))];
    show(loaded ? { ...last, choice: null, legal: null } : { board: last.board, pins: restored("pins"), goals: restored("goals") });
  });
}

const zoneOf = (board, id) => find(board.position, id)?.zone.key;

function commit({ read_as: readings = [], ...board }, more) {
  const last = state.board && { board: state.board, pins: state.pins, goals: state.goals, shelf: state.shelf, loaded: Boolean(more?.pins) };
  if (last) state.past = [...state.past.slice(1 - MOST_UNDOS), last];
  // In another zone a card is a new object (CR 400.7), which is not pinned.
  const stays = (id) => zoneOf(board, id) === zoneOf(state.board, id);
  show({ board, pins: state.pins.filter(stays), goals: state.goals.filter(stays), ...more });
  const doubtful = readings.filter((each) => each.instead_of);
  const told = doubtful.map(({ name, card, instead_of }) => `“${name}” was read as ${card}, not ${instead_of}.`);
  if (told.length) set({ notice: { text: told.join(" ") } });
}

function show(changes) {
  Object.assign(state, changes, { timeLimit: TIME_LIMITS.first });
  const { position } = state.board;
  const present = (id) => find(position, id) !== null;
  asking.plan.cancel();
  listPlays();
  Object.assign(state, {
    pins: state.pins.filter(present),
    goals: state.goals.filter(present),
    plan: null,
    notice: null,
  });
  writeLink();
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

export const link = () => pack({ position: state.board.position, pins: state.pins });

function writeLink() {
  const packing = (linked = link());
  packing.then((fragment) => linked === packing && history.replaceState(null, "", `#${fragment}`), complain);
}

const toggled = (list, id) => (list.includes(id) ? list.filter((each) => each !== id) : [...list, id]);

export function togglePin(id) {
  state.pins = toggled(state.pins, id);
  writeLink();
  choose(state.choice);
}

export function toggleGoal(id) {
  state.goals = toggled(state.goals, id);
  choose(state.choice);
}

/** Looks at a card, or with null at none. */
export function choose(choice) {
  asking.detail.cancel();
  asking.plan.cancel();
  const same = choice && choice.id === state.choice?.id;
  set({ choice: choice && { ...choice }, plan: null, decision: null, detail: same && state.detail ? { ...state.detail, stale: true } : null });
  if (choice) asking.detail.run((signal) => examine(choice, signal), (detail) => set({ detail }));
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
  asking.plan.run(work, (legal) => (legal.error ? complain({ message: legal.error }) : set({ plan: { ...state.plan, legal } })));
}
