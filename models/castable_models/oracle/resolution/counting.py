"""Triggers that count something of the spell which sets them off. X stands for that number."""

import re
from typing import Literal

from castable_models.oracle.patterns import lazy

Counted = Literal["mana", "colored mana", "colors"]

_TO_CAST = r" to cast (?:it|that spell)"
_WORDINGS: tuple[tuple[re.Pattern[str], str, Counted], ...] = (
    (lazy(rf"no mana was spent{_TO_CAST}"), "x is at most 0", "mana"),
    (lazy(rf"no colored mana was spent{_TO_CAST}"), "x is at most 0", "colored mana"),
    (
        lazy(rf"(?:at least (\w+)|(\w+) or more) mana was spent{_TO_CAST}"),
        r"x is at least \1\2",
        "mana",
    ),
    (lazy(rf"the amount of mana spent{_TO_CAST} is greater than"), "x is more than", "mana"),
    (lazy(r"\b1 life for each of that spell's colors"), "x life", "colors"),
)


def with_x_for_count(effect: str) -> tuple[str, Counted | None]:
    """The effect reworded, and what its X counts. One with an X of its own is left as it is."""
    for words, plainer, counted in () if re.search(r"\bx\b", effect) else _WORDINGS:
        if words.search(effect):
            return words.sub(plainer, effect), counted
    return effect, None
