"""The tables that the sentences about casting register in."""

from collections.abc import Callable

from msgspec.structs import replace

from castable_models.oracle.templates import Rules
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.terms import Condition, both

Abilities = tuple[Ability, ...]
Rider = Callable[[Abilities], Abilities | None]

SENTENCES: Rules[Abilities] = Rules()
"""Text that stands by itself."""
RIDERS: Rules[Rider] = Rules()
"""Sentences that change what the ones before them said."""


def when(condition: Condition | None, abilities: Abilities | None) -> Abilities | None:
    """The abilities, working only while the condition holds."""
    if abilities is None or condition is None:
        return None
    return tuple(replace(a, condition=both(condition, a.condition)) for a in abilities)


def changing(kind: type[Ability], **fields: object) -> Rider:
    """A rider that sets these fields, and fits only after abilities of that kind."""

    def rider(abilities: Abilities) -> Abilities | None:
        if not isinstance(abilities[-1], kind):
            return None
        return tuple(replace(a, **fields) if isinstance(a, kind) else a for a in abilities)

    return rider
