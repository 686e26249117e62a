"""What every term is, and the zones, players and numbers that terms speak of."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, Literal, TypeVar

import msgspec

T = TypeVar("T")


class Zone(StrEnum):
    HAND = "hand"
    BATTLEFIELD = "battlefield"
    GRAVEYARD = "graveyard"
    EXILE = "exile"
    COMMAND = "command"
    LIBRARY = "library"
    STACK = "stack"
    OUTSIDE = "outside"


class Who(StrEnum):
    YOU = "you"
    OPPONENT = "opponent"
    ANYONE = "anyone"
    ACTIVE = "active"
    ENCHANTED = "enchanted"
    """The player that the source is attached to, or who controls what it is attached to."""
    THAT = "that"
    """The player that the enclosing PlayersWho is asking about."""
    DEFENDING = "defending"
    """There is one only during combat (CR 506.2)."""
    SUBJECT = "subject"
    """The controller of the spell or object that the ability is being applied to."""
    CHOSEN = "chosen"
    """The player chosen as the source entered."""
    NEXT = "next"
    """The player to your left, whose turn follows yours (CR 101.4)."""


Comparison = Literal["<", "<=", "==", "!=", ">=", ">"]
Stat = Literal[
    "power", "toughness", "base_power", "base_toughness", "mana_value", "colors", "targets", "level"
]
"""`colors` and `targets` are how many it has."""
Past = Literal["action", "combat", "blockers", "earlier_turn"]
"""What must have happened, this turn or before it, for a fact to be true."""
Aspect = Literal[
    "name", "color", "card_type", "permanent_type", "creature_type", "land_type",
    "basic_land_type", "mana_value", "power", "toughness", "counter",
]  # fmt: skip
"""Something of which an object has any number of values, which others may share."""


class Term(msgspec.Struct, frozen=True, cache_hash=True, gc=False):
    """A piece of the vocabulary: immutable, hashable, equal by value.

    Terms form trees, so the garbage collector need not go through those of every card.
    """


class Filter(Term, frozen=True):
    """A test of one object."""


class Quantity(Term, frozen=True):
    """A number that the game state decides."""


class Condition(Term, frozen=True):
    """A test of the game state."""


Amount = int | Quantity


def walk(term: object) -> Iterator[Term]:
    """The term and all terms nested in it. A tuple of terms will do too."""
    if isinstance(term, Term):
        yield term
        for field in term.__struct_fields__:
            yield from walk(getattr(term, field))
    elif isinstance(term, tuple):
        for part in term:
            yield from walk(part)


def substituted(term: T, old: object, new: object) -> T:
    """The term, or tuple of terms, with `new` wherever `old` stood."""

    def visit(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(visit, part))
        if type(part) is type(old) and part == old:
            return new
        if not isinstance(part, Term):
            return part
        fields = {name: visit(getattr(part, name)) for name in part.__struct_fields__}
        return msgspec.structs.replace(part, **fields)

    found: T = visit(term)
    return found
