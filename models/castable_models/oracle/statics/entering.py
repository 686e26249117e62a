"""Counters that a way of casting a permanent spell gives it (CR 614.1c, 702.33d)."""

from castable_models.mana import ManaCost
from castable_models.oracle.clauses import items
from castable_models.oracle.patterns import lazy
from castable_models.oracle.statics.table import SENTENCES, Abilities, read_slot
from castable_models.vocabulary.abilities import OWN
from castable_models.vocabulary.casting import EntersWith
from castable_models.vocabulary.terms import Chose

_COUNTERS = lazy(r"(\w+) (?:additional )?(\S+) counters?")
_ENTERS = r"(?:it|he|she|~) enters with (.+?) on (?:it|him|her)(?: and with .+)?"


@SENTENCES.on(rf"if ~ was kicked with its <mana> kicker, {_ENTERS}")
def _one_kicker(mana: ManaCost, listed: str) -> Abilities | None:
    return _enters_with(listed, f"kicker {mana}")


@SENTENCES.on(rf"if ~ was kicked, {_ENTERS}")
def _kicked(listed: str) -> Abilities | None:
    return _enters_with(listed, "kicker")


def _enters_with(listed: str, option: str) -> Abilities | None:
    counters = []
    for item in items(listed):
        found = _COUNTERS.fullmatch(item)
        count = read_slot("number", found[1]) if found else None
        if found is None or count is None:
            return None
        counters.append((found[2], count))
    return (EntersWith(tuple(counters), condition=Chose(option), zones=OWN),)
