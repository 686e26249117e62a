"""Warnings for words that would match nothing, and so pass unnoticed."""

import re
from collections.abc import Iterator
from typing import Any

from castable_models.cards.subtypes import is_creature_type
from castable_models.mana import COLOR_WORDS, spent_in
from castable_models.position.fields import FieldError, Place, shown
from castable_models.position.naming import CardFinder
from castable_models.vocabulary import markers
from castable_models.vocabulary.type_words import CREATURE_TYPES, PERMANENT_TYPES

UNSEEN_NAME = "a card not yet seen"
"""What a log's converter writes for a chosen name that no card of the game has."""

_USES = PERMANENT_TYPES | {
    *("ability", "alternative", "cast", "exhaust", "loyalty", "mana", "permanent"),
    *("permission", "trigger"),
}
_CHOICE = re.compile(r"\bchooses? (?:an? [a-z, ]{0,25}?(color|creature type|card name)\b(?! or))?")


def typos(state: dict[str, Any], rules: str, names: CardFinder, place: Place) -> Iterator[str]:
    """Warnings for slips in `chosen`, `used` and `cast_with`. `rules` is their object's text."""
    rules = " ".join((rules, *state.get("gains", ()))).lower()
    used = state.get("used")
    for word in used if isinstance(used, tuple) else ():
        if not (word in _USES or word in rules or re.fullmatch(r"mode \d+", word)):
            cause = f"{shown(word)} is no card type, and nothing that this card can use up"
            yield str(FieldError((*place, "used"), cause))
    for word in state.get("cast_with", ()):
        if word.startswith("{") and spent_in(word) is None:
            cause = (
                f"{shown(word)} is not mana that was spent; write each one, as in {{W}}{{U}}{{C}}"
            )
            yield str(FieldError((*place, "cast_with"), cause))
    kinds = set(_CHOICE.findall(rules))
    for choice in state.get("chosen", ()) if kinds and "" not in kinds else ():
        if not any(_is_one(kind, str(choice), names) for kind in kinds):
            cause = f"{shown(choice)} is no known {' or '.join(sorted(kinds))}, so nothing has it"
            yield str(FieldError((*place, "chosen"), cause))


def missing_keys(effect: dict[str, Any], place: Place) -> Iterator[str]:
    """Warnings for an effect with a fixed text that lacks the object which the text is about."""
    text = effect.get("text")
    if text in markers.ON_AN_OBJECT and effect.get("target") is None:
        yield str(FieldError(place, "this effect does nothing without a `target`"))
    if text in (markers.HELD, markers.KEPT) and not effect.get("chosen"):
        yield str(FieldError(place, "this effect ends at once without an id as `chosen`"))


def _is_one(kind: str, choice: str, names: CardFinder) -> bool:
    word = choice.lower()
    if word in ("none", UNSEEN_NAME):
        return True
    if kind == "color":
        return word in COLOR_WORDS or word.upper() in COLOR_WORDS.values()
    if kind == "creature type":
        return word in CREATURE_TYPES or bool(is_creature_type(word, names.custom_cards()))
    return bool(names.find(choice))
