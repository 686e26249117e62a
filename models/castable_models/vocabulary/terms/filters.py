"""Tests of one object."""

from typing import Literal

from castable_models.vocabulary.terms.base import (
    Amount,
    Aspect,
    Comparison,
    Condition,
    Filter,
    Past,
    Stat,
    Term,
    Who,
    Zone,
)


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
SUBJECT = Is("subject")
YOURS = ControlledBy(Who.YOU)


class Objects(Term, frozen=True):
    """The objects in these zones, whoever has them, that pass the filter."""

    filter: Filter = ANYTHING
    zones: tuple[Zone, ...] = (Zone.BATTLEFIELD,)


YOUR_CREATURES = Objects(AllOf((HasType("creature"), YOURS)))

DESIGNATIONS = (
    *("monstrous", "renowned", "solved", "harnessed", "suspected", "saddled", "goaded"),
    *("ring-bearer", "stickered", "intensity"),
)
"""A position states that a permanent has one of these as a counter of that name."""

CARD_ZONES = (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.LIBRARY, Zone.COMMAND)
"""The zones of a "card" whose phrase names none."""


class WithId(Filter, frozen=True):
    """One particular object. No card says this: the solver pins choices with it."""

    id: str | int


class OwnedBy(Filter, frozen=True):
    who: Who


class InZone(Filter, frozen=True):
    zones: tuple[Zone, ...]


class Named(Filter, frozen=True):
    name: str


class HasCounters(Filter, frozen=True):
    kind: str | None = None
    """None is all kinds together."""
    comparison: Comparison = ">="
    amount: Amount = 1


class HasSymbol(Filter, frozen=True):
    """Its mana cost has X, P (Phyrexian), "/" (hybrid) or a symbol of this mana type."""

    symbol: str


class HasChosen(Filter, frozen=True):
    """It has what was chosen as the source entered."""

    what: Literal["type", "first_type", "color", "name", "mana_value", "parity"]


class Shares(Filter, frozen=True):
    """It has a value in common with one of these objects."""

    aspect: Aspect
    objects: Objects


class Compares(Filter, frozen=True):
    """One of its own numbers against another: "with toughness greater than its power"."""

    left: Stat
    comparison: Comparison
    right: Stat


class Meets(Filter, frozen=True):
    """The condition holds when it is the subject: "whose controller controls an Island"."""

    condition: Condition


class CouldProduce(Filter, frozen=True):
    mana_type: str


class Parity(Filter, frozen=True):
    even: bool
    """Of its mana value."""


class AttachedTo(Filter, frozen=True):
    host: Filter | None = None
    player: Who | None = None


class Bears(Filter, frozen=True):
    """At least so many such permanents are attached to it."""

    attachment: Filter
    least: int = 1


class Attacks(Filter, frozen=True):
    """It is attacking one of these players, or with `or_walkers` a planeswalker of theirs."""

    who: Who
    or_walkers: bool = False


class Topmost(Filter, frozen=True):
    """It is among the top `count` cards of its graveyard that pass the filter."""

    filter: Filter
    count: int = 1


class Aims(Filter, frozen=True):
    """A spell or ability that targets such an object or player; with `only`, nothing else."""

    filter: Filter | None = None
    player: Who | None = None
    only: bool = False


class CastFrom(Filter, frozen=True):
    zones: tuple[Zone, ...]


class CastWith(Filter, frozen=True):
    """A spell with this option or `via`: kicked."""

    option: str


class Unstated(Filter, frozen=True):
    """A fact about it that a position has no key for. It is undecided unless ruled out."""

    text: str
    needs: Past | None = None
    card: str | None = None
    """The card that the fact is about, if that is another."""


def all_of(*filters: Filter) -> Filter:
    """Their conjunction, flat and without repeats."""
    flat = (p for f in filters for p in (f.parts if isinstance(f, AllOf) else (f,)))
    parts = tuple(dict.fromkeys(flat))
    return parts[0] if len(parts) == 1 else AllOf(parts)


def any_of(*filters: Filter) -> Filter:
    """Their disjunction, flat and without repeats."""
    flat = (p for f in filters for p in (f.parts if isinstance(f, AnyOf) else (f,)))
    parts = tuple(dict.fromkeys(flat))
    return parts[0] if len(parts) == 1 else AnyOf(parts)


def narrowed(objects: Objects, *filters: Filter) -> Objects:
    return Objects(all_of(objects.filter, *filters), objects.zones)
