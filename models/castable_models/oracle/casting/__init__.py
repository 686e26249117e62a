"""Lines about how, whether and for what a card is cast."""

import re

from castable_models.cards.card import Face
from castable_models.oracle.casting import additional, alternative  # noqa: F401
from castable_models.oracle.casting.modifiers import read_ability_modifier
from castable_models.oracle.casting.permissions import read_x_rule
from castable_models.oracle.casting.table import RIDERS, SENTENCES, Abilities
from castable_models.oracle.text import sentences

__all__ = ["read_ability_modifier", "read_casting", "read_x_rule"]

_CUE = re.compile(r"cast|cost|spend|x can't|escapes|has flash|play ~|foretell")


def read_casting(line: str, face: Face) -> Abilities | None:
    """Every sentence of the line must stand by itself, or qualify those before it."""
    if not _CUE.search(line):
        return None
    left = sentences(line)
    read: Abilities = ()
    while left:
        rider = RIDERS.read(left[0]) if read else None
        taken, found = 1, rider(read) if rider else None
        if found is None:
            taken, more = _standing_alone(left)
            if more is None:
                return None
            found = read + more
        read, left = found, left[taken:]
    return read


def _standing_alone(left: list[str]) -> tuple[int, Abilities | None]:
    """A few templates span two sentences."""
    pair = SENTENCES.read(". ".join(left[:2])) if len(left) > 1 else None
    return (2, pair) if pair else (1, SENTENCES.read(left[0]))
