"""The delayed trigger that an effect's text states (CR 603.7). "It" is the effect's target."""

from functools import lru_cache

from castable_models.cards.card import Face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.sentences import read_delayed
from castable_models.oracle.resolution.steps import steps_in
from castable_models.oracle.text import MAX_LINE
from castable_models.vocabulary.effects import Program, Trigger
from castable_models.vocabulary.terms import Is, Who

REBOUND = "At the beginning of your next upkeep, you may cast it without paying its mana cost."
"""CR 702.88a."""

_ECHO = lazy(r"(?m)(?:^E|, e)cho ((?:\{\w+\})+)")
_STATED = lazy(
    r"(at the beginning of (the|your) next (?:end step|upkeep|turn's upkeep)"
    r"|when it dies (?:this turn|or is exiled)), ([^~\n]+?)\.?"
)


@lru_cache(maxsize=1024)
def delayed_trigger(text: str) -> Trigger | None:
    found = _STATED.fullmatch(text.lower()) if len(text) <= MAX_LINE else None
    do = read_delayed(found[3]) if found and "target" not in found[3] else None
    if found is None or do is None:
        return None
    if found[2] is None:
        happening = "leaves" if found[1].endswith("exiled") else "dies"
        return Trigger(text, frozenset({happening}), Program(do), Is("host"))
    who = Who.YOU if found[2] == "your" else Who.ANYONE
    return Trigger(text, steps_in(found[1]), Program(do), who=who)


@lru_cache(maxsize=1024)
def echo_of(face: Face) -> str | None:
    """Echo with a cost in mana, as the delayed trigger that it comes to (CR 702.30a)."""
    found = _ECHO.search(face.oracle_text)
    ask = "At the beginning of your next upkeep, pay {}. If you don't, sacrifice it."
    return ask.format(found[1]) if found else None
