"""Instructions that work on the counters that are there, or share a number out."""

from castable_models.vocabulary.effects.instructions import AddCounters, Damage, Instruction
from castable_models.vocabulary.effects.picks import Pick
from castable_models.vocabulary.terms import Amount


class DoubleCounters(Instruction, frozen=True):
    """CR 701.10e. With no `kind`, each kind."""

    what: Pick
    kind: str | None


class AnotherCounter(Instruction, frozen=True):
    """One more counter of a kind that it has, which you choose."""

    what: Pick


class ClearCounters(Instruction, frozen=True):
    """How many were removed is then "that many"."""

    what: Pick
    kind: str | None


class MoveCounters(Instruction, frozen=True):
    """CR 122.5. With no `kind`, all the counters, or one of a kind that you choose."""

    origin: Pick
    what: Pick
    kind: str | None
    count: Amount | None
    """None is all."""


class Divide(Instruction, frozen=True):
    """Its number is shared among its targets, which each get at least one (CR 601.2d)."""

    whole: Damage | AddCounters
    evenly: bool = False
    """Each gets the same, rounded down."""
