"""The most that a use of a card could do for your mana, or for what you can play."""

from enum import Flag, auto

import msgspec

from castable.planning.profile import ENDLESS
from castable_models.cards.card import Card
from castable_models.mana import ManaCost
from castable_models.vocabulary import effects, terms
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.effects import Trigger
from castable_models.vocabulary.mana_abilities import Production
from castable_models.vocabulary.terms import Amount, Filter, Who, Zone

HAND, FIELD, YARD, EXILE, LIBRARY = (
    Zone.HAND, Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE, Zone.LIBRARY,
)  # fmt: skip
OWN = frozenset({terms.YOURS, terms.OwnedBy(Who.YOU)})
OTHERS = frozenset(
    {terms.ControlledBy(Who.OPPONENT), terms.OwnedBy(Who.OPPONENT), terms.Non(terms.YOURS)}
)
_PLAYS = frozenset({"cast", "activate", "land", "crime", effects.ON_ITS_MANA})


class Boon(Flag):
    """What holds for the rest of a line."""

    HASTE = auto()
    UNTAPPED = auto()
    """What says that it enters tapped may not."""
    NEW_TYPES = auto()
    """A permanent's types or colours may change in any way."""
    TRANSFORMS = auto()
    LOYALTY = auto()
    """A planeswalker may get loyalty counters otherwise than by its own abilities."""
    COPIES = auto()
    """There may be more of a permanent than there are cards of it."""
    CHAPTERS = auto()
    """A Saga may get more lore counters."""
    THEIRS_ENTER = auto()
    """An opponent's permanent may enter again."""
    THEIR_TOKENS = auto()
    BARE_TOKENS = auto()
    """You may get tokens that are not modelled, and that make no mana."""
    REPEATS = auto()
    """Triggers, spells and tokens may be multiplied."""
    PLENTY = auto()
    """There is no bound on the amount of mana, but still one on its types."""
    ANYTHING = auto()


class Shift(msgspec.Struct, frozen=True, cache_hash=True):
    """Up to `count` such cards of yours change zones. The hand is wherever a card is playable.

    `OUTSIDE` holds the opponents' permanents, for you to take or to copy.
    """

    zones: frozenset[Zone]
    filter: Filter
    to: Zone
    count: int
    tapped: bool = False
    times: int = 1
    """Each time, the same cards may move."""


class Untap(msgspec.Struct, frozen=True):
    filter: Filter
    count: int


class Tokens(msgspec.Struct, frozen=True):
    card: Card
    count: int | None
    """None is the X that was paid."""
    tapped: bool


class Discount(msgspec.Struct, frozen=True):
    plays: Plays
    mana: ManaCost
    times: int


class Gains(msgspec.Struct, eq=False):
    mana: list[tuple[Production, int]] = []
    """With how many times it is made."""
    shifts: list[Shift] = []
    tokens: list[Tokens] = []
    discounts: list[Discount] = []
    untaps: list[Untap] = []
    land_plays: int = 0
    paints: str = ""
    """The mana that any land may come to tap for."""
    types: frozenset[str] = frozenset()
    """Those that any permanent may come to have besides its own."""
    boons: Boon = Boon(0)

    may_give_mana: bool = False
    """Whether any of these is mana, or brings or untaps a permanent. `close` sets it."""

    def close(self) -> None:
        """Once all is added up."""
        moves = dict.fromkeys(each for each in self.shifts if each.to is not FIELD)
        entering = [each for each in self.shifts if each.to is FIELD]
        self.shifts = [*moves, *entering]
        self.may_give_mana = bool(self.mana or self.tokens or self.untaps or entering)

    def __bool__(self) -> bool:
        return any(msgspec.structs.astuple(self))


def most(amount: Amount | None) -> int:
    return max(amount, 0) if isinstance(amount, int) else ENDLESS


def parts_of(such: Filter) -> tuple[Filter, ...]:
    return such.parts if isinstance(such, terms.AllOf) else (such,)


def happenings_of(trigger: Trigger, yours: bool) -> frozenset[str]:
    """Those that a line can bring about. It stays in one step, and no opponent makes a play."""
    never = (effects.beginning_of(""), "chapter ", effects.losing_last("time"))
    found = frozenset(name for name in trigger.happenings if not name.startswith(never))
    if not yours:
        found -= {effects.ON_ITS_MANA}
    return found - _PLAYS if trigger.who is (Who.OPPONENT if yours else Who.YOU) else found
