"""Hexproof, shroud and protection (CR 702.11, 702.18, 702.16)."""

import re

from castable_models.mana import COLORS
from castable_models.oracle.phrases import read_filter, read_objects
from castable_models.vocabulary.abilities import Ability, Keyword
from castable_models.vocabulary.continuous import Shield
from castable_models.vocabulary.terms import (
    ANYTHING,
    THIS,
    YOURS,
    ControlledBy,
    Filter,
    HasChosen,
    HasColor,
    Is,
    Non,
    Objects,
    Shares,
    Who,
    Zone,
    any_of,
)

_COLORED = any_of(*(HasColor(color) for color in COLORS))
_OWN_COLORS = Shares("color", Objects(THIS))
_QUALITIES: dict[str, Filter] = {
    "everything": ANYTHING,
    "each color": _COLORED,
    "all colors": _COLORED,
    "the chosen color": HasChosen("color"),
    "the last chosen color": HasChosen("color"),
    "the color of your choice": HasChosen("color"),
    "colorless or from the color of your choice": HasChosen("color"),
    "artifacts or from the color of your choice": any_of(HasChosen("color"), HasChosen("type")),
    "the card type of your choice": HasChosen("type"),
    "the colors of permanents you control": Shares("color", Objects(YOURS)),
    "its colors": _OWN_COLORS,
    "each of its colors": _OWN_COLORS,
    "each of the exiled card's card types": Shares(
        "card_type", Objects(Is("imprinted"), (Zone.EXILE,))
    ),
    "each color that's not in your commander's color identity": Is("off_identity"),
    "each mana value other than the chosen number": Non(HasChosen("mana_value")),
    "the chosen type": HasChosen("type"),
    "the chosen card type": HasChosen("type"),
    "the chosen name": HasChosen("name"),
    "the chosen card name": HasChosen("name"),
    "the chosen player": ControlledBy(Who.CHOSEN),
    "each of your opponents": ControlledBy(Who.OPPONENT),
    "your opponents": ControlledBy(Who.OPPONENT),
    "each mana value of the chosen quality": HasChosen("parity"),
}


def read_shield(line: str) -> tuple[Ability, ...] | None:
    if line == "shroud":
        return (Keyword(line), Shield("shroud"))
    if line == "hexproof":
        return (Keyword(line), Shield("hexproof", by=Who.OPPONENT))
    if line in ("hexproof from activated and triggered abilities", "hexproof from abilities"):
        return (Keyword("hexproof"), Shield("hexproof", by=Who.OPPONENT, only="abilities"))
    kind, _, words = line.partition(" from ")
    against = read_qualities(words) if kind in ("hexproof", "protection") else None
    if against is None:
        return None
    if kind == "hexproof":
        return (Keyword(kind), Shield("hexproof", against, Who.OPPONENT))
    return (Keyword(kind), Shield("protection", against))


def read_qualities(words: str) -> Filter | None:
    """What follows "protection from". A list is of separate abilities (CR 702.16g)."""
    if words in _QUALITIES:
        return _QUALITIES[words]
    joint = r",? and from |, from " if " from " in words else r",? and |, "
    qualities = [_quality(part) for part in re.split(joint, words)]
    return None if None in qualities else any_of(*(q for q in qualities if q is not None))


def _quality(words: str) -> Filter | None:
    if words in _QUALITIES:
        return _QUALITIES[words]
    if alike := re.fullmatch(r"each mana value among (.+ you control)", words):
        objects = read_objects(alike[1])
        return Shares("mana_value", objects) if objects else None
    return read_filter(f"source with {words}" if words.startswith("mana value") else words)
