"""What a static sentence speaks of: "other Elves you control", "creature spells you cast"."""

import re
from functools import lru_cache
from typing import NamedTuple

from castable_models.oracle.clauses import items
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_objects
from castable_models.oracle.plays import read_plays
from castable_models.vocabulary import terms
from castable_models.vocabulary.continuous import EFFECT_TARGET
from castable_models.vocabulary.terms import Condition, Objects, Who, Zone, all_of, any_of

ATTACHED = lazy(r"(?:enchanted|equipped|fortified) (?!player)(?:[a-z]+[^s\W]|plains)")
TARGETED = "the effect's target"
"""Stands for "target ..." in the text of a resolved effect."""

_PAIR = Objects(all_of(terms.HasType("creature"), terms.YOURS, terms.Is("paired")))
_FIXED = {
    "~": Objects(terms.THIS),
    TARGETED: Objects(EFFECT_TARGET, tuple(zone for zone in Zone if zone is not Zone.OUTSIDE)),
    "the paired creatures": _PAIR,
    "cards that aren't on the battlefield, spells, and permanents": Objects(zones=tuple(Zone)),
}
_OFF_THE_BATTLEFIELD = lazy(r"(.+) that (?:aren't|isn't) on the battlefield")
_COMPLETE = lazy(r"~|^(?:enchanted|equipped) \w+$|\b(?:control|own|cast|battlefield|in)\b")


class Subject(NamedTuple):
    objects: Objects
    condition: Condition | None = None
    """For "the first spell you cast each turn"."""


@lru_cache(maxsize=2048)
def read_subject(text: str) -> Subject | None:
    text = re.sub(r"^(?:all|each) ", "", text)
    if re.search(r"\bspells?\b.* casts?\b", text) and " and creature cards" not in text:
        return _being_cast(text)
    objects = _one(text) or _several(text) or _each_of(text)
    return Subject(objects) if objects else None


def _one(text: str) -> Objects | None:
    if text in _FIXED:
        return _FIXED[text]
    if ATTACHED.fullmatch(text):
        return Objects(terms.HOST)  # CR 303.4m: whatever it is attached to.
    if away := _OFF_THE_BATTLEFIELD.fullmatch(text):
        cards = read_objects(away[1])
        if cards and Zone.BATTLEFIELD in cards.zones:
            return None  # The words belong only to the last item of a list.
        return cards and Objects(cards.filter, (*terms.CARD_ZONES, Zone.STACK, Zone.OUTSIDE))
    return read_objects(text)


def _several(text: str) -> Objects | None:
    """Each part must be whole, or a last "you control" could belong to them all."""
    parts = [re.sub(r"^(?:all|each) ", "", part) for part in items(text)]
    if len(parts) < 2 or not all(_COMPLETE.search(part) for part in parts):
        return None
    found = [objects for part in parts if (objects := _one(part))]
    return union(found) if len(found) == len(parts) else None


def _each_of(text: str) -> Objects | None:
    """ "Forests and all Saprolings"."""
    first, _, second = text.partition(" and all ")
    one, other = _one(first), _one(second) if second and " " not in second else None
    return union([one, other]) if one and other else None


def union(groups: list[Objects]) -> Objects:
    zones = tuple(dict.fromkeys(zone for group in groups for zone in group.zones))
    kinds = (
        group.filter if group.zones == zones else all_of(terms.InZone(group.zones), group.filter)
        for group in groups
    )
    return Objects(any_of(*kinds), zones)


def _being_cast(text: str) -> Subject | None:
    plays = read_plays(text)
    if plays is None or plays.actions != ("cast",) or plays.keywords:
        return None
    kind = plays.filter
    if plays.from_zones is not None:
        kind = all_of(kind, terms.CastFrom(plays.from_zones))
    whose = () if plays.by is Who.ANYONE else (terms.ControlledBy(plays.by),)
    spells = Objects(all_of(terms.Is("spell"), *whose, kind), (Zone.STACK,))
    if plays.nth is None:
        return Subject(spells)
    if plays.by is not Who.YOU or plays.nth[0] != plays.nth[1]:
        return None
    return Subject(spells, terms.Compare(terms.SpellsCast(kind), "==", plays.nth[0] - 1))
