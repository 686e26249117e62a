// What the page knows, and every way in which that changes. The views only draw it.

import { Newest, ask } from "./api.js";
import { pack } from "./link.js";
import { find } from "./position.js";

const MOST_UNDOS = 100;

export const state = {
  /** `{position, cards, names, languages}`, as the service's `board` gives it. */
  board: null,
  /** The ids of the cards to keep castable. */
  pins: [],
  /** The ids of the cards that a plan is to cast. */
  goals: [],
  /** The answer to `legal`, or `{error}`; `stale` until the next one comes. */
  legal: null,
  /** `{id, key, x}`: the card being looked at, and which of its plays. */
  choice: null,
  /** `{ways, play}` for the choice, or `{error}`. */
  detail: null,
  /** `{pending}`, `{error}`, or the answer to `plan` with the `shown` step and its `board`. */
  plan: null,
  /** `{text, error}` */
  notice: null,
  /** The positions in the last file opened, if it had several. */
  shelf: null,
  past: [],
};

const asking = { legal: new Newest(), detail: new Newest(), plan: new Newest(), link: new Newest() };
let edits = Promise.resolve();
let draw = () => {};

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
  edits = done.catch(() => {});
  return done;
}

/** Changes a copy of the position. If the service refuses the result, it rejects and nothing changes. */
export function edit(change) {
  return inTurn(async () => {
    const position = structuredClone(state.board.position);
    change(position);
    commit(await ask("board", { position }));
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

/** Starts afresh from what `read()` gives: `{position, pins, choice}`. */
export function load(read) {
  return inTurn(async () => {
    const { position, pins = [], choice = null } = await read();
    commit(await ask("board", { position }), { pins, choice, goals: [], legal: null, detail: null });
  });
}

export function undo() {
  return inTurn(() => state.past.length && show(state.past.pop()));
}

function commit({ read_as: readings = [], ...board }, more) {
  const last = state.board && { board: state.board, pins: state.pins };
  if (last) state.past = [...state.past.slice(1 - MOST_UNDOS), last];
  show({ board, ...more });
  const doubtful = readings.filter((each) => each.instead_of);
  const told = doubtful.map(({ name, card, instead_of }) => `“${name}” was read as ${card}, not ${instead_of}.`);
  if (told.length) set({ notice: { text: told.join(" ") } });
}

function show(changes) {
  Object.assign(state, changes);
  const { position } = state.board;
  const present = (id) => find(position, id) !== null;
  asking.plan.cancel();
  asking.legal.run((signal) => ask("legal", { position }, signal), (legal) => set({ legal }));
  Object.assign(state, {
    pins: state.pins.filter(present),
    goals: state.goals.filter(present),
    legal: state.legal && { ...state.legal, stale: true },
    plan: null,
    notice: null,
  });
  writeLink();
  choose(state.choice && present(state.choice.id) ? state.choice : null);
}

export const link = () => pack({ position: state.board.position, pins: state.pins });

function writeLink() {
  asking.link.run(link, (fragment) => fragment.error || history.replaceState(null, "", `#${fragment}`));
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
  set({ choice: choice && { ...choice }, plan: null, detail: same && state.detail ? { ...state.detail, stale: true } : null });
  if (choice) asking.detail.run((signal) => examine(choice, signal), (detail) => set({ detail }));
}

/** Every way to play the card, and the chosen one as paid with the pins and X. */
async function examine({ id, key, x }, signal) {
  const request = { position: state.board.position, card: id };
  const keep = state.pins.filter((pin) => pin !== id);
  const { plays: ways } = await ask("why", request, signal);
  const play = ways.find((way) => way.key === key) ?? ways.find((way) => way.verdict === "legal");
  if (!play || play.verdict !== "legal" || (!keep.length && x === undefined)) return { ways, play };
  const choices = { via: play.via, keep, x: play.x ? x : undefined };
  const { plays: paid } = await ask("pay", { ...request, ...choices }, signal);
  const kept = paid.find((way) => way.key === play.key && way.payment);
  if (kept) return { ways, play: kept, kept: keep };
  if (!keep.length) return { ways, play, refusedX: x };
  const { plays: plain } = await ask("pay", { ...request, ...choices, keep: [] }, signal);
  const unsure = paid.some((way) => way.key === play.key && way.verdict === "unsure");
  const fallback = plain.find((way) => way.key === play.key && way.payment);
  return fallback ? { ways, play: fallback, lost: keep, unsure } : { ways, play, refusedX: x };
}

export function planTurn() {
  const request = { position: state.board.position, cast: state.goals, positions: true };
  asking.detail.cancel();
  set({ choice: null, detail: null, plan: { pending: true } });
  asking.plan.run(
    (signal) => ask("plan", request, signal),
    (plan) => {
      set({ plan });
      if (plan.line?.length) showStep(0);
    },
  );
}

/** Shows the board as it is before this step of the plan, or after the last. */
export function showStep(shown) {
  const { plan } = state;
  asking.plan.run(
    (signal) => ask("board", { position: (plan.line[shown] ?? plan).position }, signal),
    (board) => (board.error ? complain({ message: board.error }) : set({ plan: { ...plan, shown, board } })),
  );
}
