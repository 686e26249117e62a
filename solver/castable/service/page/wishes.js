// The fields for a play's choices: X, repeated costs, modes, targets, and what to spare.

import { button, h } from "./dom.js";
import { choice, placeOf, several } from "./fields.js";
import { choose, state } from "./session.js";
import { cardOf, nameOf, sentence } from "./wording.js";

const MODE = /^(?:•|\+ |(?:\{P\})+ —)\s*/;

export function drawWishes(play, { stale, refused }) {
  const { wishes = {} } = state.choice;
  const wish = (changes) => choose({ id: state.choice.id, key: play.key, wishes: { ...wishes, ...changes } });
  // The payment's own modes and targets are shown, unless it is not the payment that was asked for.
  const shown = (key) => ((stale || refused) && wishes[key]) || play.payment?.[key] || [];
  const repeat = ([name, range]) =>
    amount(`repeat-${name}`, sentence(name), range, wishes.repeats?.[name], (count) => wish({ repeats: { ...wishes.repeats, [name]: count } }));
  return [
    play.x && amount("x", "X", play.x, wishes.x, (x) => wish({ x })),
    Object.entries(play.repeats).map(repeat),
    h("div.fields", null, modes(play, shown("modes"), wish), targets(play, shown("modes"), shown("targets"), wish)),
    spares(play, wishes.spare ?? [], wish),
  ];
}

function amount(key, label, { min, max, value }, wished, write) {
  const onchange = ({ target }) => target.reportValidity() && write(target.valueAsNumber);
  const input = h("input", { type: "number", "data-key": key, required: "", min, max: max ?? 1e6, value: wished ?? value, onchange });
  return h("p", { "data-key": `${key}-line` }, h("label", null, `${label} `, input), ` from ${min} ${max === null ? "up" : `to ${max}`}`);
}

const labelled = (label, fields) => h("label", { "data-key": label }, h("span", null, label), fields);

function modes(play, chosen, wish) {
  const text = play.text ?? cardOf(play.id)?.faces.find(({ name }) => name === play.face)?.oracle_text ?? "";
  const options = text.split("\n").filter((line) => MODE.test(line)).map((line, at) => [at + 1, line.replace(MODE, "")]);
  if (!chosen.length || !options.length) return null;
  const write = (read) => wish({ modes: read().length ? read() : undefined, targets: undefined });
  return labelled("Modes", several(choice(() => [[null, "—"], ...options]), "mode", chosen, write));
}

function targets(play, modes, chosen, wish) {
  const asked = [null, ...modes].flatMap((mode) => play.targets.filter((each) => each.mode === mode));
  const ids = [...new Set(asked.flatMap((each) => each.ids))];
  if (!ids.length) return null;
  const most = asked.reduce((sum, each) => sum + (each.most ?? Infinity), 0);
  const pick = choice(() => [[null, "—"], ...ids.map((id) => [id, placeOf(id)])]);
  const write = (read) => wish({ modes: modes.length ? modes : undefined, targets: read() });
  return labelled("Targets", several(pick, "target", chosen, write).slice(0, most));
}

/** A button for each object that the payment uses, and for each that is spared. */
function spares(play, spared, wish) {
  const within = (step) => [step.id, ...(step.costs ?? []).flatMap(within)];
  const used = (play.payment?.steps ?? []).flatMap(within).filter((id) => id !== play.id && cardOf(id));
  const flip = (id) => {
    const on = spared.includes(id);
    const spare = on ? spared.filter((each) => each !== id) : [...spared, id];
    return button(`spare-${id}`, nameOf(id), () => wish({ spare }), { "aria-pressed": on, "aria-label": `Spare ${nameOf(id)}` });
  };
  const ids = [...new Set([...spared, ...used])];
  return ids.length > 0 && h("details.more-fields", null, h("summary", { "data-key": "spares" }, "Pay without…"), h("div.buttons", null, ids.map(flip)));
}
