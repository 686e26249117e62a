"""The parts that all abilities share: filters, quantities and conditions.

Types, keywords and counter kinds are in lower case; colours are the letters WUBRG. "You" is the
controller of the ability's source (CR 109.5).
"""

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


DESIGNATIONS = (
    *("monstrous", "renowned", "solved", "harnessed", "suspected", "saddled", "goaded"),
    *("ring-bearer", "stickered", "intensity"),
)
"""A position states that a permanent has one of these as a counter of that name."""

CARD_ZONES = (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.LIBRARY, Zone.COMMAND)
"""The zones of a "card" whose phrase names none."""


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


class WasChosen(Condition, frozen=True):
    """This word was chosen as the source entered (CR 614.12c)."""

    word: str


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


def both(*conditions: Condition | None) -> Condition | None:
    """Their conjunction. None is no condition."""
    parts = tuple(c for c in conditions if c is not None)
    return Both(parts) if len(parts) > 1 else parts[0] if parts else None


def narrowed(objects: Objects, *filters: Filter) -> Objects:
    return Objects(all_of(objects.filter, *filters), objects.zones)
