// The fields for each player, and for the counts of the turn so far.

import { button, byId, fill, h, offer } from "./dom.js";
import { field, number, tally } from "./fields.js";
import { addOpponent, players, removeOpponent } from "./position.js";
import { complain, edit, state } from "./session.js";
import { sentence } from "./wording.js";

const spoken = (key) => sentence(key.replaceAll("_", " "));

export function drawPlayers() {
  const seats = players(state.board.position);
  const lives = seats.slice(1).map(({ id, player }) => `${id} at ${player.life}`);
  byId("players-title").textContent = `Players and the turn so far: ${lives.join(", ")}`;
  fill(
    byId("players"),
    seats.map((seat) => drawPlayer(seat, seats.length > 2)),
    h("div.fields", null, field("game", (position) => position, "turn", "Turn number", number())),
    h("div.buttons", null, button("add-opponent", "Add an opponent", () => edit(addOpponent).catch(complain))),
  );
}

function drawPlayer({ id, player, seat }, removable) {
  const holder = (position) => players(position).find((each) => each.id === id)?.player ?? {};
  const counts = (position) => (holder(position).this_turn ??= {});
  const name = `seat-${id}`;
  const others = state.board.turn_facts.filter((key) => !player.this_turn?.[key]);
  const onchange = ({ target: { value } }) => edit((position) => (counts(position)[value] = 1)).catch(complain);
  const adder = h("select", { "data-key": `${name}-count`, onchange });
  return h(
    "fieldset.fields",
    { "data-key": name },
    h("legend", null, seat ? String(id) : "You"),
    seat > 0 && field(name, holder, "life", "Life total", number()),
    field(name, holder, "counters", "Player counters", tally("3 energy, 1 monarch")),
    field(name, holder, "library_size", "Library size", number()),
    Object.keys(player.this_turn ?? {}).map((key) => field(`${name}-turn`, counts, key, spoken(key), count)),
    h("label", null, h("span", null, "This turn"), offer(adder, [["", "Add a count…"], ...others.map((key) => [key, spoken(key)])], "")),
    seat > 0 && removable && button(`${name}-remove`, `Remove ${id}`, () => edit((position) => removeOpponent(position, id)).catch(complain)),
  );
}

/** An empty field is a count of 0. */
const count = (key, value, write) => number()(key, value, (read) => write(() => read() ?? 0));
