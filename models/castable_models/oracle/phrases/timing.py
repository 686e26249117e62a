"""Windows in a turn: "during your upkeep", "before attackers are declared" (CR 500, 506.8)."""

import re

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.words import phrase, read_whose
from castable_models.position.state import STEPS
from castable_models.vocabulary.terms import Both, Condition, During, Either, Not, Who

_COMBAT = STEPS[STEPS.index("begin_combat") : STEPS.index("main2")]
_PARTS: dict[str, tuple[str, ...]] = {
    "turn": (),
    "upkeep": ("upkeep",),
    "upkeep step": ("upkeep",),
    "draw step": ("draw",),
    "main phase": ("main1", "main2"),
    "first main phase": ("main1",),
    "precombat main phase": ("main1",),
    "second main phase": ("main2",),
    "postcombat main phase": ("main2",),
    "combat": _COMBAT,
    "combat phase": _COMBAT,
    "beginning of combat step": ("begin_combat",),
    "declare attackers step": ("declare_attackers",),
    "declare blockers step": ("declare_blockers",),
    "combat damage step": ("first_strike_damage", "combat_damage"),
    "end of combat step": ("end_combat",),
    "end step": ("end",),
}
# A player has priority in a step only once its attackers or blockers are declared (CR 508.2).
_MOMENTS = _PARTS | {
    "attackers are declared": ("declare_attackers",),
    "blockers are declared": ("declare_blockers",),
}
_PART = lazy(rf"(?:(.+?) )??({'|'.join(_MOMENTS)})s?")


@phrase
def read_during(text: str) -> Condition | None:
    if single := _window(text):
        return single
    text = re.sub(r"(?<=opponent's turn) after their (?=\w+)", " after the ", text)
    for joint in re.finditer(r" or (?=during )|,? (?:and only |and (?!during))?", text):
        left = _window(text[: joint.start()])
        if left and (right := read_during(text[joint.end() :])):
            return Either((left, right)) if "or" in joint[0].split() else Both((left, right))
    return None


def _window(text: str) -> Condition | None:
    if text in ("during turns other than yours", "during each other player's turn"):
        return Not(During(Who.YOU))
    word, _, rest = text.partition(" ")
    part = _PART.fullmatch(rest)
    if part is None or word not in ("during", "on", "before", "after"):
        return None
    anyone = part[1] in (None, "the", "a", "an", "any", "each")
    whose = Who.ANYONE if anyone else read_whose(part[1])
    steps = _MOMENTS[part[2]]
    if whose is None:
        return None
    if word in ("during", "on"):
        return During(whose, steps) if part[2] in _PARTS else None
    if not steps:
        return None
    if word == "before":
        return During(whose, STEPS[: STEPS.index(steps[0])])
    return During(whose, STEPS[STEPS.index(steps[-1]) + (part[2] in _PARTS) :])
