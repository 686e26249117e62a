// Every change to the position and its pins, with undo and the link in the address bar.

import { askAnew, choose } from "./answers.js";
import { ask } from "./api.js";
import { pack } from "./link.js";
import { find } from "./position.js";
import { complain, set, state } from "./state.js";

const MOST_UNDOS = 100;

let edits = Promise.resolve();
let unfinished = null;
let linked = null;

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
    const restored = (key) => [
      ...state[key],
      ...last[key].filter((id) => !state[key].includes(id) && zoneOf(state.board, id) !== zoneOf(last.board, id)),
    ];
    show(
      loaded
        ? { ...last, choice: null, legal: null }
        : { board: last.board, pins: restored("pins"), goals: restored("goals") },
    );
  });
}

const zoneOf = (board, id) => find(board.position, id)?.zone.key;

function commit({ read_as: readings = [], ...board }, more) {
  const last = state.board && {
    board: state.board,
    pins: state.pins,
    goals: state.goals,
    shelf: state.shelf,
    loaded: Boolean(more?.pins),
  };
  if (last) state.past = [...state.past.slice(1 - MOST_UNDOS), last];
  // In another zone a card is a new object (CR 400.7), which is not pinned.
  const stays = (id) => zoneOf(board, id) === zoneOf(state.board, id);
  show({ board, pins: state.pins.filter(stays), goals: state.goals.filter(stays), ...more });
  const doubtful = readings.filter((each) => each.instead_of);
  const told = doubtful.map(({ name, card, instead_of }) => `“${name}” was read as ${card}, not ${instead_of}.`);
  if (told.length) set({ notice: { text: told.join(" ") } });
}

function show(changes) {
  Object.assign(state, changes);
  const present = (id) => find(state.board.position, id) !== null;
  Object.assign(state, { pins: state.pins.filter(present), goals: state.goals.filter(present), notice: null });
  writeLink();
  askAnew();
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
