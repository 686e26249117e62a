// The fields for the turn, for each player, and for the counts of the turn so far.

import { button, byId, fill, h, offer } from "./dom.js";
import { edit } from "./edits.js";
import { editing, field, fields } from "./fields.js";
import { number } from "./inputs.js";
import { addOpponent, players, removeOpponent } from "./position.js";
import { complain, shownBoard } from "./state.js";
import { spoken } from "./wording.js";

/** These are always in view, and the others are folded away. */
const IN_VIEW = { position: ["active", "step"], player: ["life", "lands_played", "mana_pool"] };

export function drawPlayers() {
  const { position } = shownBoard();
  const seats = players(position);
  const game = (keys) =>
    fields(
      "position",
      "game",
      position,
      editing((draft) => draft),
      keys,
    );
  const lives = seats.slice(1).map(({ id, player }) => `${id} at ${player.life}`);
  fill(byId("name"), game({ only: ["name"] }));
  fill(
    byId("turn"),
    game({ only: IN_VIEW.position }),
    fields(
      "player",
      "seat-0",
      position.you,
      editing(({ you }) => you),
      { only: IN_VIEW.player },
    ),
  );
  byId("players-title").textContent = `Players and the turn so far: ${lives.join(", ")}`;
  fill(
    byId("players"),
    seats.map((seat) => drawPlayer(seat, seats.length > 2)),
    h(
      "div.buttons",
      null,
      button("add-opponent", "Add an opponent", () => edit(addOpponent).catch(complain)),
    ),
    h("fieldset.fields", null, h("legend", null, "The game"), game({ except: ["name", ...IN_VIEW.position] })),
  );
}

function drawPlayer({ id, player, seat }, removable) {
  const holder = (position) => players(position).find((each) => each.id === id)?.player ?? {};
  const name = `seat-${seat}`;
  const leave = () => edit((position) => removeOpponent(position, id)).catch(complain);
  return h(
    "fieldset.fields",
    { "data-key": name },
    h("legend", null, seat ? String(id) : "You"),
    fields(seat ? "opponent" : "player", name, player, editing(holder), { except: seat ? [] : IN_VIEW.player }),
    counts(
      `${name}-turn`,
      player.this_turn ?? {},
      editing((position) => (holder(position).this_turn ??= {})),
    ),
    seat > 0 && removable && button(`${name}-remove`, `Remove ${id}`, leave),
  );
}

/** A field for each count of the turn that is above 0, and a way to add another. */
function counts(name, given, write) {
  const count = (key) =>
    field(`${name}-${key}`, { key, input: number }, given[key], (read) => write(key, () => read() ?? 0));
  const others = shownBoard()
    .turn_facts.filter((key) => !given[key])
    .map((key) => [key, spoken(key)]);
  const onchange = ({ target }) => write(target.value, () => 1);
  const adder = (attributes) => offer(h("select", { ...attributes, onchange }), [["", "Add a count…"], ...others], "");
  return [Object.keys(given).map(count), field(name, { key: "this_turn", input: adder })];
}
