"""Continuous effects (CR 611, 613), and what keeps objects and players from being targeted."""

from typing import Literal

from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.terms import ANYTHING, Amount, Filter, Objects, Term, Who, Zone


class Change(Term, frozen=True):
    """One thing that a continuous effect does to an object, in one layer."""


class AddTypes(Change, frozen=True):
    words: tuple[str, ...]


class AddAbilities(Change, frozen=True):
    abilities: tuple[Ability, ...]


class LoseAbilities(Change, frozen=True):
    keywords: tuple[str, ...] | None = None
    """None is all abilities."""


class Boost(Change, frozen=True):
    power: Amount
    toughness: Amount


class Continuous(Ability, frozen=True):
    """With the stack among its zones, `affects` also reaches a spell as it is being cast."""

    affects: Objects
    changes: tuple[Change, ...]


class Shield(Ability, frozen=True):
    """Hexproof, shroud, protection and their kin: what cannot be targeted, and by what."""

    kind: Literal["hexproof", "shroud", "protection", "untargetable"]
    against: Filter = ANYTHING
    """On the spell, or on the ability's source."""
    by: Who = Who.ANYONE
    only: Literal["spells", "abilities"] | None = None
    player: Who | None = None
    """It guards these players, not its own object."""


class AsThoughHaste(Ability, frozen=True):
    """Abilities of such permanents may be activated as though they had haste."""

    filter: Filter


class ExileInstead(Ability, frozen=True):
    """Such objects go to exile in place of a graveyard (CR 614.1a)."""

    filter: Filter
    from_zones: tuple[Zone, ...] | None = None
