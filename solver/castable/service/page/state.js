// What the page knows. The views only draw it; `edits.js` and `answers.js` change it.

/** In seconds, and below the server's own default limits, past which there would be no answer at all. */
export const TIME_LIMITS = { first: 3, retry: 8, plan: 20 };

export const state = {
  /** `{position, cards, names, languages}`, as the service's `board` gives it. */
  board: null,
  /** The ids of the cards to keep castable. */
  pins: [],
  /** The ids of the cards that a plan is to cast. */
  goals: [],
  /** The answer to `legal`, or `{error}`; `stale` until the next one comes, and `pending` until its payments do. */
  legal: null,
  /**
   * `{id, key, wishes, listing}`: the card being looked at, which of its plays, the choices for `pay`,
   * and whether to list other payments.
   */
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
