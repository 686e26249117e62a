"""Reads mana abilities, and the text that changes what mana is made or how it is spent."""

from castable_models.cards.card import Face
from castable_models.oracle.mana.activated import read_mana_ability
from castable_models.oracle.mana.effects import EFFECTS
from castable_models.vocabulary.abilities import Ability

__all__ = ["read_mana"]


def read_mana(line: str, face: Face) -> tuple[Ability, ...] | None:
    """The abilities of one normalised line, or None if it is not about mana or cannot be read."""
    if ": " in line:
        return read_mana_ability(line) if "add" in line or "unspent" in line else None
    return EFFECTS.read(line) if "mana" in line or "tap" in line else None
