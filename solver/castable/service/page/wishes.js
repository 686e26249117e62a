// The fields for a play's choices: X, repeated costs, modes and targets.

import { choose } from "./answers.js";
import { h } from "./dom.js";
import { field } from "./fields.js";
import { NONE, choice, several } from "./inputs.js";
import { state } from "./state.js";
import { cardOf, placeOf, sentence } from "./wording.js";

const MODE = /^(?:•|\+ |(?:\{P\})+ —)\s*/;

export function drawWishes(play, { stale, refused }) {
  const { wishes = {} } = state.choice;
  const wish = (changes) => choose({ ...state.choice, key: play.key, wishes: { ...wishes, ...changes } });
  // The payment's own modes and targets are shown, unless it is not the payment that was asked for.
  const shown = (key) => ((stale || refused) && wishes[key]) || play.payment?.[key] || [];
  const repeat = ([name, range]) =>
    amount(`repeat-${name}`, sentence(name), range, wishes.repeats?.[name], (count) =>
      wish({ repeats: { ...wishes.repeats, [name]: count } }),
    );
  return [
    play.x && amount("x", "X", play.x, wishes.x, (x) => wish({ x })),
    Object.entries(play.repeats).map(repeat),
    h("div.fields", null, modes(play, shown("modes"), wish), targets(play, shown("modes"), shown("targets"), wish)),
  ];
}

function amount(key, label, { min, max, value }, wished, write) {
  const onchange = ({ target }) => target.reportValidity() && write(target.valueAsNumber);
  const input = h("input", {
    type: "number",
    "data-key": key,
    required: "",
    min,
    max: max ?? 1e6,
    value: wished ?? value,
    onchange,
  });
  return h(
    "p",
    { "data-key": `${key}-line` },
    h("label", null, `${label} `, input),
    ` from ${min} ${max === null ? "up" : `to ${max}`}`,
  );
}

function modes(play, chosen, wish) {
  const text = play.text ?? cardOf(play.id)?.faces.find(({ name }) => name === play.face)?.oracle_text ?? "";
  const options = text
    .split("\n")
    .filter((line) => MODE.test(line))
    .map((line, at) => [at + 1, line.replace(MODE, "")]);
  if (!chosen.length || !options.length) return null;
  const write = (read) => wish({ modes: read().length ? read() : undefined, targets: undefined });
  return field("mode", { key: "modes", input: several(choice(() => [NONE, ...options])) }, chosen, write);
}

function targets(play, modes, chosen, wish) {
  const asked = [null, ...modes].flatMap((mode) => play.targets.filter((each) => each.mode === mode));
  const ids = [...new Set(asked.flatMap((each) => each.ids))];
  if (!ids.length) return null;
  const most = asked.reduce((sum, each) => sum + (each.most ?? Infinity), 0);
  const picks = several(choice(() => [NONE, ...ids.map((id) => [id, placeOf(id)])]));
  const write = (read) => wish({ modes: modes.length ? modes : undefined, targets: read() });
  return field("target", { key: "targets", input: (...given) => picks(...given).slice(0, most) }, chosen, write);
}
