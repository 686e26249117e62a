"""What can be told about an activated ability from its shape, even if it cannot be read."""

import re

from castable_models.oracle.mentions import has_target
from castable_models.oracle.patterns import lazy
from castable_models.oracle.text import unquoted, without_label
from castable_models.vocabulary.terms import Zone

_KEYWORD = lazy(r"(exhaust|boast|forecast|channel|power-up) — ")
_LOYALTY = lazy(r"\[?([+-]?)(\d{1,4}|x)\]?")
_ADDS_MANA = lazy(r"\badds? (?:\{|[^.]*\bmana\b|[^.]*\{[wubrgc]\})|double the amount of .*mana")
_MOVES_LIBRARY_CARD = lazy(
    r"\b(?:draws?|mills?|surveils?|search(?:es)?)\b|\b(?:exile|put|shuffle)s? [^.]*\blibrary\b"
)
_LATER = lazy(
    r"(?:^|(?<=\. )|until [^,.]*, )(?:when|whenever|at the beginning of) .*"
    r"|(?<=\. )[^.]* at the beginning of [^.]*"
)
_FROM_ZONE = lazy(
    r"(?:return|put|exile|reveal|cast|shuffle|play) ~(?: and [^.,]*?)? "
    r"(?:(?:in|on)?to [^.,]*?)?from"
    r" (your graveyard|your hand|exile|the command zone)(?: or (?:from )?(exile|your hand))?"
)
_LEAVES_FIRST = lazy(r"\b(?:sacrifice|exile) ~(?! from)|\{t\}")
_ZONES = {
    "your graveyard": Zone.GRAVEYARD,
    "your hand": Zone.HAND,
    "exile": Zone.EXILE,
    "the command zone": Zone.COMMAND,
}


def is_activated(line: str) -> bool:
    """CR 602.1: a colon, outside any quotation, in the first sentence."""
    if ": " not in line:
        return False
    cost, colon, _ = unquoted(line).partition(": ")
    return bool(colon) and ". " not in cost and '"' not in cost


def split_ability(line: str) -> tuple[str | None, str, str]:
    """Its keyword, its cost and its effect."""
    label = _KEYWORD.match(line)
    cost, _, effect = (without_label(line[label.end() :]) if label else line).partition(": ")
    if _LOYALTY.fullmatch(cost):
        return "loyalty", cost, effect
    return label[1] if label else None, cost, effect


def is_mana_ability(keyword: str | None, cost: str, effect: str) -> bool:
    """CR 605.1a. What a delayed or reflexive trigger does later is not its effect."""
    now = _LATER.sub("", unquoted(effect))
    return (
        keyword != "loyalty"
        and bool(_ADDS_MANA.search(now))
        and not has_target(effect)
        and not _MOVES_LIBRARY_CARD.search(f"{cost}. {now}")
    )


def working_zones(cost: str, effect: str) -> tuple[Zone, ...]:
    """CR 113.6j, 113.6m: where it must be to pay the cost, or for the effect to move it."""
    if re.search(r"\bdiscard ~", cost):
        return (Zone.HAND,)
    moved = _FROM_ZONE.search(cost)
    if not moved and not _LEAVES_FIRST.search(cost):
        bare = unquoted(effect)
        moved = _FROM_ZONE.search(bare)
        if moved and _LEAVES_FIRST.search(bare, 0, moved.start()):
            moved = None
    return tuple(_ZONES[zone] for zone in moved.groups() if zone) if moved else (Zone.BATTLEFIELD,)
