"""Numbers that the game state decides."""

from typing import Literal

from castable_models.vocabulary.terms.base import (
    Amount,
    Aspect,
    Condition,
    Filter,
    Past,
    Quantity,
    Stat,
    Who,
)
from castable_models.vocabulary.terms.filters import ANYTHING, Objects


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


class TargetCount(Quantity, frozen=True):
    """How many different targets the play being made has; only such objects, given a filter."""

    filter: Filter | None = None


class Sum(Quantity, frozen=True):
    parts: tuple[Amount, ...]


class Divided(Quantity, frozen=True):
    amount: Amount
    by: int = 2
    round_up: bool = False


class Extreme(Quantity, frozen=True):
    which: Literal["greatest", "least"]
    parts: tuple[Amount, ...]


class IfElse(Quantity, frozen=True):
    condition: Condition
    then: Amount
    otherwise: Amount = 0


class Aggregate(Quantity, frozen=True):
    """Zero when there are no such objects (CR 107.2)."""

    how: Literal["total", "greatest", "least"]
    stat: Stat
    objects: Objects


class Distinct(Quantity, frozen=True):
    """How many different values these objects have among them: delirium, domain."""

    aspect: Aspect
    objects: Objects


class MostAlike(Quantity, frozen=True):
    """The greatest number of these objects that have one value in common."""

    aspect: Aspect
    objects: Objects


class CountersOn(Quantity, frozen=True):
    kind: str | None
    objects: Objects


class Symbols(Quantity, frozen=True):
    """Mana symbols of any of these colours in these objects' mana costs."""

    colors: str
    objects: Objects


class Devotion(Quantity, frozen=True):
    """CR 700.5. With no colours, to the chosen one."""

    colors: str


class Party(Quantity, frozen=True):
    """The number of creatures in your party (CR 700.8)."""


class OfPlayers(Quantity, frozen=True):
    """A number that each player has, summed over these players."""

    what: Literal["life", "starting_life", "lands_played", "unlocked_doors", "identity_colors",
                  "commanders", "counters", "spells_since", "unspent_mana", "started"]  # fmt: skip
    who: Who = Who.YOU


class PlayerCounters(Quantity, frozen=True):
    """Counters, and the designations that a position states among them: speed, monarch."""

    kind: str
    who: Who = Who.YOU


class ThisTurn(Quantity, frozen=True):
    """A `this_turn` count, summed over these players. docs/turn-facts.md lists the keys."""

    key: str
    who: Who = Who.YOU


class SpellsCast(Quantity, frozen=True):
    """This turn. A spell that is still being cast is not among them (CR 601.2i)."""

    filter: Filter = ANYTHING
    who: Who = Who.YOU
    others: bool = False
    """Nor is the spell that the words are on, or that set them off."""


class PlayersWho(Quantity, frozen=True):
    """How many of these players meet the condition, in which Who.THAT is each in turn."""

    who: Who
    condition: Condition | None = None


class AmongPlayers(Quantity, frozen=True):
    """The greatest or least of an amount in which Who.THAT is each of these players in turn."""

    which: Literal["greatest", "least"]
    who: Who
    amount: Amount


class UnspentMana(Quantity, frozen=True):
    """The mana of these types in your pool."""

    types: str = "WUBRGC"


class CommanderCasts(Quantity, frozen=True):
    """How often these commanders have been cast from the command zone (CR 903.8)."""

    filter: Filter


class TimesPaid(Quantity, frozen=True):
    """How often the play being made pays this repeatable cost, or the source did (CR 702.33c)."""

    option: str


class ManaSpent(Quantity, frozen=True):
    """The mana of these types that was spent to cast the source (CR 601.2h)."""

    types: str = "WUBRGC"
    distinct: bool = False
    """How many of those types, and not how much of them."""


class ChosenNumber(Quantity, frozen=True):
    """The number chosen as the source entered."""


class TurnsTaken(Quantity, frozen=True):
    """How many turns you have begun, this one included."""


class UnstatedNumber(Quantity, frozen=True):
    """A count that a position has no key for. It is undecided unless ruled out."""

    text: str
    needs: Past | None = None
    card: str | None = None
    """The card that the fact is about, if that is not the source."""
