"""A payment problem, in numbers.

Interchangeable objects form a group, and a *place* is a group in one state: untapped, tapped, in
hand, in the graveyard. Paying moves objects between places, so that none can be used twice.

A *kind* of mana is one bit, and a mask is a set of kinds. Restrictions, snow, hybrid symbols and
"as though" effects are all just the mask of a symbol.

`reads` and `changes` are the flags of `vocabulary.footprint`.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING

from castable.casting.total_cost import Price
from castable.structs import FrozenStruct, KeyStruct, MutableStruct, ValueStruct, replace
from castable_models.position.state import Id
from castable_models.vocabulary.costs import Cost
from castable_models.vocabulary.footprint import TRAITS
from castable_models.vocabulary.mana_abilities import ManaAbility

if TYPE_CHECKING:
    from castable.payment.capacity import Capacity
    from castable.payment.objective import Objective

SLOT_BITS = 8
SLOT = (1 << SLOT_BITS) - 1
UNTAPPED, TAPPED, IN_HAND, IN_GRAVEYARD = 0, 1, 2, 3
"""The slots of a group, in the order in which objects pass through them."""
FIRST_TALLY = 4
"""Slots from here on count counters, or uses left, and not objects."""
GONE = -1

FOR_GENERIC = 1 << 5
FOR_WATERBEND = 1 << 6
SUBSTITUTES = (1 << 7) - 1
"""The lowest kinds are objects used in place of mana: five colours of convoke, and these two."""
MAY_FLOAT = 1 << 7
"""Marks, in the search, mana that may be left in the pool."""
FIRST_KIND = 8
TYPES = 6
"""From the first kind on, each run of six kinds is WUBRGC under one restriction."""
ANY_KIND = -1
ANY_MANA = -1 << FIRST_KIND

Pips = tuple[tuple[int, int], ...]
"""(mask, how many): symbols to pay, or mana whose kind is picked from the mask."""


class Move(KeyStruct):
    """One object taken from a place."""

    place: int
    to: int
    given_up: int = 0
    useful: int = 0
    """It exiles a card that has a use in the graveyard."""
    damage: int = 0
    """Dealt by a trigger, so only after the whole cost is paid."""
    wear: int = 0
    """Among equal payments, the lower is preferred."""
    weight: int = 1
    """Its power or mana value, its card types as bits, or the kinds that it substitutes for."""
    steps: int = 1
    """Zero for a counter, and for an object that only has to be there."""
    changes: int = 0


Taken = tuple[tuple[Move, int], ...]
"""Moves, and how many objects make each."""
Picks = tuple[Taken, ...]
"""What is taken for each demand."""


class Until(Enum):
    """When a demand is met."""

    COUNT = auto()
    WEIGHT = auto()
    EXACT_WEIGHT = auto()
    """By at least one object."""
    TYPES = auto()
    EMPTY = auto()
    SUBSTITUTE = auto()
    """By any number, each paying for one symbol: convoke, delve."""


class Purpose(ValueStruct):
    """What a demand stands for, so that its moves can be written as steps."""

    verbs: tuple[str, ...] = ()
    cost: Cost | None = None
    own: bool = False
    """It takes the ability's own source."""
    only: Id | None = None
    """The one member of its group that it can take."""


class Demand(FrozenStruct):
    """A part of a cost that takes objects or counters."""

    moves: tuple[Move, ...]
    count: int = 1
    until: Until = Until.COUNT
    purpose: Purpose = Purpose()


class Growth(ValueStruct):
    """What a cost gains, and a mana ability makes, for each 1 by which its X is raised."""

    counts: tuple[int, ...]
    """For each of its demands."""
    pips: Pips = ()
    life: int = 0
    makes: Pips = ()


class SourceAbility(ValueStruct):
    """What a source stands for."""

    group: int
    ability: ManaAbility
    x: int = 0
    makers: tuple[tuple[int, Id, int], ...] = ()
    """The mana that other objects' triggers add: its mask, that object, and how much."""
    others: tuple[tuple[int, ManaAbility], ...] = ()
    """Other abilities of the object that it also stands for, with the kinds that are theirs."""


class Source(FrozenStruct):
    """One way to activate a mana ability. Its demands take different objects."""

    origin: SourceAbility
    demands: tuple[Demand, ...]
    makes: Pips = ()
    pips: Pips = ()
    life: int = 0
    damage: int = 0
    gain: int = 0
    needs: tuple[int, ...] = ()
    """One of these places must hold the ability's source, where no demand moves it."""
    stays: bool = False
    """Its demands may not take that source."""
    doubles: bool = False
    home: int = GONE
    """The place from which every activation takes its own source, if there is only one."""
    growth: Growth | None = None
    reads: int = 0
    changes: int = 0
    """Beyond what its moves do."""

    @property
    def needs_priority(self) -> bool:
        """CR 304.5: it can be activated only before the play is announced."""
        return self.origin.ability.only_beforehand

    @property
    def is_plain(self) -> bool:
        """It takes its own object, perhaps with life, and involves nothing else."""
        return self.home != GONE and len(self.demands) == 1 and not (self.pips or self.doubles)

    def raised(self, more: int) -> "Source":
        """The same ability with an X that is so much higher."""
        growth = self.growth
        if growth is None:
            return self
        return replace(
            self,
            origin=replace(self.origin, x=self.origin.x + more),
            demands=tuple(
                replace(demand, count=demand.count + more * step)
                for demand, step in zip(self.demands, growth.counts, strict=True)
            ),
            makes=summed(self.makes, growth.makes, more),
            pips=summed(self.pips, growth.pips, more),
            life=self.life + more * growth.life,
            growth=None,
        )


class Supply(MutableStruct):
    """All that the payer has."""

    sources: tuple[Source, ...]
    stock: dict[int, int]
    pool: Pips
    life: int
    reads: int = 0
    """What the static abilities that bear on paying read."""
    traits_read: int = 0
    """What those that change power, toughness or keywords read."""
    capacity: "Capacity | None" = None
    """Kept here by `capacity.capacity`."""

    def reading(self, reads: int) -> int:
        """All that something depends on here, if it reads this much itself."""
        reads |= self.reads
        return reads | self.traits_read if reads & TRAITS else reads

    def with_only(self, sources: tuple[Source, ...]) -> "Supply":
        return replace(self, sources=sources, capacity=None)


class Bill(FrozenStruct):
    """One total cost. Demands are met in order, after all mana abilities (CR 601.2g-h)."""

    pips: Pips
    life: int = 0
    demands: tuple[Demand, ...] = ()
    card: Demand | None = None
    """The card that is played (CR 601.2a), or an ability's source, which has to be there."""
    price: Price | None = None
    last: tuple[int, ...] = ()
    """Places to use last among equals: a land should not pay for its own animation."""
    reads: int = 0
    prerequisite: frozenset[Move | Source] = frozenset()
    """The play has this cost only after a mana ability that is, or makes, one of these."""
    growth: Growth | None = None
    repeats: bool = False
    """Paying it must leave all that was there before, so that it can be paid again."""

    def has_substitutes(self) -> bool:
        """Whether objects can pay for some of its mana, as with convoke or delve."""
        for demand in self.demands:
            if demand.until is Until.SUBSTITUTE:
                return True
        return False


Bills = tuple[Bill, ...]
"""The payer picks one."""
NO_COST: Bills = (Bill(()),)


class SoftBills(FrozenStruct):
    """Something that should still be payable from what is left, taken alone."""

    bills: Bills
    penalty: int
    name: object = "another play"
    """Its `str` names it in a listing of the model."""


class Bonus(ValueStruct):
    """A penalty, unless at least so much mana of these kinds is spent on the bill itself."""

    mask: int
    at_least: int
    penalty: int


Usage = dict[tuple[int, int] | Source, int]
"""What a payment does, up to symmetry: see `Solution.usage`."""


class Problem(FrozenStruct):
    supply: Supply
    bills: Bills
    objective: "Objective | None" = None
    """With none, any payment will do."""
    others: tuple[SoftBills, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    keep: tuple[Bills, ...] = ()
    """Plays that must all be paid afterwards, in this order."""
    spared: frozenset[int] = frozenset()
    """Groups that this payment may not use."""
    barred: frozenset[Source] = frozenset()
    """Sources that this payment may not use, though later plays may."""
    avoid: tuple[tuple[int, Usage], ...] = ()
    """By bill, usages that the payment may not contain."""
    must_survive: bool = False


class Activation(FrozenStruct):
    """One source, activated `times` times over with the same picks."""

    source: Source
    picks: Picks
    times: int = 1
    spent: tuple[Pips, ...] = ()
    """For each lot of the source's pips, the kinds that pay it, over all the times."""
    made: tuple[Pips, ...] = ()
    """Likewise for each lot that it makes."""

    def changes(self) -> int:
        found = self.source.changes
        for taken in self.picks:
            for move, _ in taken:
                found |= move.changes
        return found

    def meets(self, prerequisite: frozenset[Move | Source]) -> bool:
        moves = [move for taken in self.picks for move, _ in taken]
        return self.source in prerequisite or not prerequisite.isdisjoint(moves)


class Arrangement(ValueStruct):
    """Activations in a workable order, with a kind for each mana."""

    activations: tuple[Activation, ...]
    spent: Pips
    """The kinds that pay the bill."""
    substitutes: tuple[tuple[int, int, int], ...]
    """(a substitute's mask, the mask of the symbol that it pays, how many)."""
    left: Pips
    sure: bool
    """Nothing in it changes what a later step reads, so it works just as reckoned."""


class Solution(ValueStruct):
    bill: int
    mana: Arrangement
    picks: Picks
    cost: int = 0
    """By the problem's objective, with all penalties."""
    optimal: bool = True
    missed: tuple[SoftBills, ...] = ()

    def usage(self) -> Usage:
        return usage_of(self.mana.activations, self.picks)


def usage_of(activations: tuple[Activation, ...] | list[Activation], picks: Picks) -> Usage:
    """How many of each group end up where, and how often each moveless source is used."""
    usage: Usage = {}
    for each in activations:
        if not each.picks:
            usage[each.source] = usage.get(each.source, 0) + each.times
    for some, times in (*[(each.picks, each.times) for each in activations], (picks, 1)):
        for taken in some:
            for move, count in taken:
                usage[usage_key(move)] = usage.get(usage_key(move), 0) + count * times
    return usage


def usage_key(move: Move) -> tuple[int, int]:
    return move.place >> SLOT_BITS, move.to


def size(pips: Pips) -> int:
    total = 0
    for _, count in pips:
        total += count
    return total


def joined(lots: Sequence[Pips]) -> Pips:
    """One after another."""
    found: Pips = ()
    for each in lots:
        found += each
    return found


def summed(first: Pips, second: Pips, times: int = 1) -> Pips:
    """The first, and the second so many times."""
    counts: dict[int, int] = {}
    for mask, count in first:
        counts[mask] = counts.get(mask, 0) + count
    for mask, count in second:
        counts[mask] = counts.get(mask, 0) + count * times
    return tuple([pair for pair in counts.items() if pair[1]])


def growth_between(low: Source | Bill, high: Source | Bill) -> Growth | None:
    """What the second has beyond the first; None unless that is only more of the same."""
    if [(d.moves, d.until) for d in low.demands] != [(d.moves, d.until) for d in high.demands]:
        return None
    counts = tuple(b.count - a.count for a, b in zip(low.demands, high.demands, strict=True))
    makes: Pips = ()
    if isinstance(low, Source) and isinstance(high, Source):
        makes = summed(high.makes, low.makes, -1)
    growth = Growth(counts, summed(high.pips, low.pips, -1), high.life - low.life, makes)
    amounts = (*counts, growth.life, *[count for _, count in (*growth.pips, *makes)])
    return growth if min(amounts) >= 0 else None


def kinds(mask: int) -> list[int]:
    """The single bits of a mask, lowest first."""
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found


def mana_type(kind: int) -> int:
    """Its index in WUBRGC."""
    return (kind.bit_length() - 1 - FIRST_KIND) % TYPES


def plain_kind(type_index: int) -> int:
    return 1 << (FIRST_KIND + type_index)


def shift(stock: dict[int, int], move: Move, times: int = 1) -> None:
    stock[move.place] = stock.get(move.place, 0) - times
    if move.to != GONE:
        stock[move.to] = stock.get(move.to, 0) + times
