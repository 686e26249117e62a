"""Counters and abilities that a way of casting a permanent spell gives it (CR 614.1c, 702.33d)."""

from castable_models.mana import ManaCost
from castable_models.oracle.clauses import items
from castable_models.oracle.patterns import lazy
from castable_models.oracle.statics.table import SENTENCES, Abilities, read_slot
from castable_models.vocabulary.abilities import OWN
from castable_models.vocabulary.casting import EntersWith
from castable_models.vocabulary.terms import Chose

_COUNTERS = lazy(r"(\w+) (?:additional )?(\S+) counters?")
_ENTERS = r"(?:it|he|she|~) enters with (.+?) on (?:it|him|her)(?: and with (.+))?"


@SENTENCES.on(rf"if ~ was kicked with its <mana> kicker, {_ENTERS}")
def _one_kicker(mana: ManaCost, listed: str, ability: str | None) -> Abilities | None:
    return _enters_with(listed, f"kicker {mana}", ability)


@SENTENCES.on(rf"if ~ was kicked, {_ENTERS}")
def _kicked(listed: str, ability: str | None) -> Abilities | None:
    return _enters_with(listed, "kicker", ability)


@SENTENCES.on(
    r"if ~ was kicked, it enters with (\w+) and with x \S+ counters on it, where x is [^,]+"
)
def _kicked_for_x(keyword: str) -> Abilities:
    """The number of counters is not known until the cost is paid."""
    return (EntersWith((), (keyword,), condition=Chose("kicker"), zones=OWN),)


def _enters_with(listed: str, option: str, ability: str | None) -> Abilities | None:
    counters = []
    for item in items(listed):
        found = _COUNTERS.fullmatch(item)
        count = read_slot("number", found[1]) if found else None
        if found is None or count is None:
            return None
        counters.append((found[2], count))
    gains = (ability.strip('"'),) if ability else ()
    return (EntersWith(tuple(counters), gains, condition=Chose(option), zones=OWN),)
