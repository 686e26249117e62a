"""The parts that all abilities share: filters, quantities and conditions.

Types, keywords and counter kinds are in lower case; colours are the letters WUBRG. "You" is the
controller of the ability's source (CR 109.5).
"""

from enum import StrEnum
from typing import Literal

import msgspec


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


Comparison = Literal["<", "<=", "==", "!=", ">=", ">"]
Stat = Literal["power", "toughness", "mana_value"]


class Term(msgspec.Struct, frozen=True, cache_hash=True):
    """A piece of the vocabulary: immutable, hashable, equal by value."""


class Filter(Term, frozen=True):
    """A test of one object."""


class Quantity(Term, frozen=True):
    """A number that the game state decides."""


class Condition(Term, frozen=True):
    """A test of the game state."""


Amount = int | Quantity


class AllOf(Filter, frozen=True):
    parts: tuple[Filter, ...]


class AnyOf(Filter, frozen=True):
    parts: tuple[Filter, ...]


class Non(Filter, frozen=True):
    part: Filter


class HasType(Filter, frozen=True):
    word: str
    """A supertype, card type or subtype."""


class HasColor(Filter, frozen=True):
    color: str


class HasKeyword(Filter, frozen=True):
    keyword: str


class Is(Filter, frozen=True):
    state: str
    """this, host (what the source is attached to), card, token, permanent, spell, ability,
    tapped, attacking, commander, colorless, historic..."""


class ControlledBy(Filter, frozen=True):
    who: Who
    """Off the battlefield and the stack, the owner stands in (CR 108.4a): "your graveyard"."""


class StatIs(Filter, frozen=True):
    stat: Stat
    comparison: Comparison
    amount: Amount


ANYTHING = AllOf(())
THIS = Is("this")
HOST = Is("host")
YOURS = ControlledBy(Who.YOU)


class Objects(Term, frozen=True):
    """The objects in these zones, whoever has them, that pass the filter."""

    filter: Filter = ANYTHING
    zones: tuple[Zone, ...] = (Zone.BATTLEFIELD,)


class X(Quantity, frozen=True):
    """The X announced for this play (CR 107.3a)."""


class Count(Quantity, frozen=True):
    objects: Objects


class StatOf(Quantity, frozen=True):
    stat: Stat
    of: Literal["this", "host", "subject"] = "this"
    """`subject` is the spell or object that the ability is being applied to."""


class Scaled(Quantity, frozen=True):
    amount: Amount
    factor: Amount


class Compare(Condition, frozen=True):
    left: Amount
    comparison: Comparison
    right: Amount


class Both(Condition, frozen=True):
    parts: tuple[Condition, ...]


class Either(Condition, frozen=True):
    parts: tuple[Condition, ...]


class Not(Condition, frozen=True):
    part: Condition


class During(Condition, frozen=True):
    """It is this player's turn and, if any are given, one of these steps."""

    whose: Who = Who.ANYONE
    steps: tuple[str, ...] = ()


class ThisIs(Condition, frozen=True):
    """The source itself passes the filter."""

    filter: Filter


class Chose(Condition, frozen=True):
    """The play being made has this option or `via`: kicker, bargain, overload..."""

    option: str


class Targets(Condition, frozen=True):
    """The play being made has a target that passes the filter."""

    filter: Filter


class TargetCount(Quantity, frozen=True):
    """How many different targets the play being made has; only such objects, given a filter."""

    filter: Filter | None = None


class WithId(Filter, frozen=True):
    """One particular object. No card says this: the solver pins choices with it."""

    id: str | int
