"""Reads what bears on the choice between payments. Each reader runs on demand, and caches.

These readers pick phrases out of a line, where the others take it whole or not at all: what they
miss or mistake can only make a payment less good, and never changes a verdict.
"""

from castable_models.oracle.worth.faces import read_face_facts
from castable_models.oracle.worth.graveyard import read_graveyard_wants
from castable_models.oracle.worth.sources import read_drawbacks, read_rider
from castable_models.oracle.worth.spending import (
    read_ability_facts,
    read_paid_rewards,
    read_spent_mana,
)

__all__ = [
    "read_ability_facts",
    "read_drawbacks",
    "read_face_facts",
    "read_graveyard_wants",
    "read_paid_rewards",
    "read_rider",
    "read_spent_mana",
]
