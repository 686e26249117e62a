// What a play does to each object on the board.

const ACTIONS = { cast: "cast", land: "play", resolve: "resolves" };
const LABELS = {
  convoke: "tap",
  improvise: "tap",
  waterbend: "tap",
  delve: "exile",
  to_library: "to library",
  to_graveyard: "to graveyard",
  remove_counters: "− counters",
  put_counters: "+ counters",
};

/** By id, a list of `{kind, text}`. The text may hold mana symbols. */
export function marksOf(play) {
  const marks = new Map();
  const mark = (id, kind, text = kind) => {
    if (id !== undefined && id !== null) marks.set(id, [...(marks.get(id) ?? []), { kind, text }]);
  };
  const walk = (step) => {
    step.costs?.forEach(walk);
    if (step.do === "mana") mark(step.id, "mana", step.mana);
    else mark(step.id, LABELS[step.do] ?? step.do);
  };
  if (!play || play.verdict === "illegal") return marks;
  if (play.action !== "mana") mark(play.id, "play", ACTIONS[play.action] ?? "use");
  play.payment?.steps.forEach(walk);
  for (const id of play.payment?.targets ?? []) mark(id, "target");
  return marks;
}
