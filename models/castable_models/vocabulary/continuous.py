"""Continuous effects (CR 611, 613), and what keeps objects and players from being targeted."""

from typing import Literal

from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.terms import ANYTHING, Amount, Filter, Is, Objects, Term, Who, Zone

EFFECT_TARGET = Is("effect_target")
"""The object that a position names as the `target` of a resolved effect."""
GRANTER = Is("granter")
"""In a granted ability: the object that grants it (CR 201.5a)."""


class Change(Term, frozen=True):
    """One thing that a continuous effect does to an object, in one layer."""


class AddTypes(Change, frozen=True):
    words: tuple[str, ...]
    chosen: bool = False
    """The type chosen as the source entered is among them."""


class SetTypes(Change, frozen=True):
    """Card types replace card types, and subtypes those of their own set (CR 205.1a, 305.7)."""

    words: tuple[str, ...]
    chosen: bool = False
    second: bool = False
    """Of two things that were chosen, only the second is meant."""


class RemoveTypes(Change, frozen=True):
    words: tuple[str, ...] = ()
    subtypes_of: tuple[str, ...] = ()
    """It also loses every subtype of these card types."""


class EveryCreatureType(Change, frozen=True):
    """As changeling makes it (CR 702.73a)."""


class SetColors(Change, frozen=True):
    colors: str
    in_addition: bool = False
    chosen: bool = False


class SetName(Change, frozen=True):
    name: str
    """Empty is the first of what was chosen for the source."""


class AddAbilities(Change, frozen=True):
    abilities: tuple[Ability, ...]


class AddChosenKeywords(Change, frozen=True):
    """The keywords chosen as the source entered."""

    ending: str = ""
    """What makes a keyword of each chosen word: "walk"."""


class AddKeywordByCost(Change, frozen=True):
    """A keyword whose cost each card's own mana cost decides."""

    keyword: str
    cost: Literal["mana_cost", "mana_value"] = "mana_cost"
    less: int = 0


class BorrowAbilities(Change, frozen=True):
    """It has all activated abilities of these objects."""

    lenders: Objects
    which: Literal["activated", "loyalty", "not_loyalty", "not_mana", "triggered_too"] = "activated"
    once_each_turn: bool = False
    marked: bool = False
    """Other text speaks of "those abilities", so each is marked as `borrowed`."""
    keywords: tuple[str, ...] = ()
    """It has those of these keywords that they have, with their qualities, and nothing else."""


class BorrowTypes(Change, frozen=True):
    """It has the creature types of these objects in place of its own."""

    lenders: Objects


class LoseAbilities(Change, frozen=True):
    keywords: tuple[str, ...] | None = None
    """None is all abilities."""
    for_good: bool = False
    """It "can't have or gain" them, whatever the timestamps (CR 113.11)."""
    except_mana: bool = False


class BasePower(Change, frozen=True):
    """Sets power, toughness or both (CR 613.4a-b)."""

    power: Amount | None
    toughness: Amount | None


class Boost(Change, frozen=True):
    power: Amount
    toughness: Amount


class SwitchPower(Change, frozen=True):
    """CR 613.4d."""


class AddRules(Change, frozen=True):
    """A Shield or Crews that is said of it: no ability, so it cannot be lost (CR 113.12)."""

    rules: tuple[Ability, ...]


class IgnoreHexproof(Change, frozen=True):
    """The source's controller may target it as though it did not have hexproof (CR 702.11e)."""


class Continuous(Ability, frozen=True):
    """With the stack among its zones, `affects` also reaches a spell as it is being cast."""

    affects: Objects
    changes: tuple[Change, ...]
    """In their amounts, the subject is the affected object."""
    defining: bool = False
    """A characteristic-defining ability, which comes first in its layer (CR 604.3, 613.3)."""
    locked: bool = False
    """It came from a resolved spell or ability, and misses objects that came later (CR 611.2c)."""
    text: str = ""
    """The line to quote when the position does not decide the effect."""
    lost: bool = False
    """Its source has lost it, but it had begun to apply and so goes on (CR 613.6)."""


class Shield(Ability, frozen=True):
    """Hexproof, shroud, protection and their kin: what cannot be targeted, and by what."""

    kind: Literal["hexproof", "shroud", "protection", "untargetable"]
    against: Filter = ANYTHING
    """On the spell, or on the ability's source."""
    by: Who = Who.ANYONE
    only: Literal["spells", "abilities"] | None = None
    player: Who | None = None
    """It guards these players, not its own object."""
    confined_to: str | None = None
    """It stops only what can target nothing but objects of this type."""


class AsThoughHaste(Ability, frozen=True):
    """Abilities of such permanents may be activated as though they had haste."""

    filter: Filter


class ExileInstead(Ability, frozen=True):
    """Such objects go to exile in place of a graveyard (CR 614.1a)."""

    filter: Filter
    from_zones: tuple[Zone, ...] | None = None
    to: Literal[Zone.EXILE, Zone.LIBRARY] = Zone.EXILE
    """The library is for "shuffle it into its owner's library instead"."""
    wherever_to: bool = False
    """It replaces a move to any other zone too: "if it would leave the battlefield"."""
    marks: tuple[tuple[str, int], ...] = ()
    """The counters that the card is exiled with."""


class Crews(Ability, frozen=True):
    """How its creature counts toward a crew or saddle cost (CR 702.122, 702.171)."""

    more: int = 0
    by_toughness: bool = False
    cannot: bool = False
    saddles_too: bool = False


class IgnorePlayerHexproof(Ability, frozen=True):
    """Its controller may target opponents as though they did not have hexproof (CR 702.11e)."""


class Lure(Ability, frozen=True):
    """Its controller's opponents must choose such a permanent as a target if able (CR 601.2c)."""

    filter: Filter


class Cannot(Ability, frozen=True):
    """An event that cannot happen, so that a cost which includes it cannot be paid (CR 614.17b)."""

    event: Literal["counters", "untap", "gain_life", "lose_life", "player_counters"]
    filter: Filter = ANYTHING
    kind: str | None = None
    """Of counters; None is any."""
    who: Who = Who.ANYONE


class MoreDevotion(Ability, frozen=True):
    """Its controller's devotion to each colour, and each combination, is one more (CR 700.5a)."""


class ChangesCounters(Ability, frozen=True):
    """It changes how many counters are put on such a permanent (CR 614.16).

    With no `filter` it may do so to any, in a way that is not modelled.
    """

    filter: Filter | None = None
    kind: str | None = None
    """Of counters; None is any."""
    plus: int = 0
    times: int = 1
    halved: bool = False
    """Rounded down."""
    players: Who | None = None
    """Whose own counters it changes."""
    by: Who = Who.ANYONE
    """Who puts them."""
    by_effect: bool = False
    """It leaves alone those of a cost or a turn-based action."""
