"""The objects that a cost takes: how many, from where, and what ties them together."""

import re
from typing import Literal

from castable_models.oracle.phrases import read_amount, read_objects
from castable_models.vocabulary.costs import Tie, Total, Verb
from castable_models.vocabulary.terms import (
    CARD_ZONES,
    HOST,
    YOURS,
    Amount,
    Objects,
    Zone,
    all_of,
    narrowed,
    walk,
)

_TIES: dict[str, tuple[str, Tie]] = {
    " with the same name": ("", "name"),
    " that share a color": ("", "color"),
    " that share a card type": ("", "card_type"),
    " that share a creature type": ("", "creature_type"),
    " from a single graveyard": (" from a graveyard", "owner"),
}


def untied(words: str) -> tuple[str, Tie | None]:
    """The words that describe each object alone, and what the objects must share."""
    for ending, (instead, tie) in _TIES.items():
        if words.endswith(ending):
            return words.removesuffix(ending) + instead, tie
    return words, None


def plain_count(word: str) -> Amount | None:
    """A number of one word."""
    if " " in word:
        return None
    return 1 if word in ("a", "an") else read_amount(word)


_TOTALS: dict[str, Literal["power", "mana_value"]] = {"power": "power", "mana value": "mana_value"}
_Counted = tuple[Amount | Total | Literal["all"], str, bool]


def how_many_of(words: str) -> _Counted | None:
    """How many, of what, and whether none will do."""
    if total := re.fullmatch(
        r"(?:any number of|one or more) (.+) with "
        r"(?:total (power|mana value) (\w+) or (?:greater|more)"
        r"|(\w+) or more card types among them)",
        words,
    ):
        least = read_amount(total[3] or total[4])
        of = _TOTALS[total[2]] if total[2] else None
        return None if least is None else (Total(of or "card_types", least), total[1], False)
    if exact := re.fullmatch(r"one or more (.+) with total mana value (\w+)", words):
        amount = read_amount(exact[2])
        return None if amount is None else (Total("mana_value", amount, True), exact[1], False)
    if equal := re.fullmatch(r"(?:a number of )?(.+) equal to (.+)", words):
        amount = read_amount(equal[2])
        if amount is not None and read_objects(equal[1]):
            return amount, equal[1], False
    # Where the player says how many, and nothing is gained by more, the fewest stands for all.
    if free := re.fullmatch(r"(any number of|up to \w+|one or more) (.+)", words):
        return 1, free[2], free[1] != "one or more"
    first, _, rest = words.partition(" ")
    if first in ("~", "@", "another", "enchanted", "equipped"):
        return 1, words, False
    if first == "all":
        return "all", rest, False
    count = plain_count(first)
    return None if count is None else (count, rest, False)


def placed(verb: Verb, objects: Objects) -> Objects | None:
    """Where the objects are, and whose, when the verb leaves it unsaid."""
    if verb is Verb.DISCARD:
        if objects.zones not in (CARD_ZONES, (Zone.HAND,)):
            return None
        return Objects(all_of(objects.filter, YOURS), (Zone.HAND,))
    if objects.zones == CARD_ZONES or Zone.LIBRARY in objects.zones:
        return None
    if Zone.STACK in objects.zones:
        return objects if verb is Verb.EXILE and objects.zones == (Zone.STACK,) else None
    if verb is Verb.SACRIFICE:
        # CR 701.21a: only a permanent that you control.
        return narrowed(objects, YOURS) if objects.zones == (Zone.BATTLEFIELD,) else None
    if verb is Verb.TAP and HOST not in walk(objects):
        return narrowed(objects, YOURS)
    return objects
