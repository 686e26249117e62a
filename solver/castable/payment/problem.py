"""A payment problem, in numbers.

Interchangeable objects form a group, and a *place* is a group in one state: untapped, tapped, in
hand, in the graveyard. Paying moves objects between places, so that none can be used twice.

A *kind* of mana is one bit, and a mask is a set of kinds. Restrictions, snow, hybrid symbols and
"as though" effects are all just the mask of a symbol.
"""

from enum import Enum, auto
from typing import Any

import msgspec

SLOT_BITS = 8
SLOT = (1 << SLOT_BITS) - 1
UNTAPPED, TAPPED, IN_HAND, IN_GRAVEYARD = range(4)
"""The slots of a group, in the order in which objects pass through them."""
FIRST_TALLY = 4
"""Slots from here on count counters, or uses left, and not objects."""
GONE = -1

AID_BITS = 7
"""The lowest kinds are not mana: five colours of convoke, generic aid, and waterbending."""
GENERIC_AID = 1 << 5
WATERBEND_AID = 1 << 6
AIDS = (1 << AID_BITS) - 1
TYPES = 6
"""Above the aids, each run of six kinds is WUBRGC under one restriction."""
ANY_KIND = -1

Pips = tuple[tuple[int, int], ...]
"""(mask, how many): symbols to pay, or mana whose kind is picked from the mask."""


class Move(msgspec.Struct, frozen=True):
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
    """Its power or mana value, its card types as bits, or the kinds that it pays as an aid."""
    steps: int = 1
    """Zero for a counter, and for an object that only has to be there."""


class Until(Enum):
    """When a demand is met."""

    COUNT = auto()
    WEIGHT = auto()
    TYPES = auto()
    EMPTY = auto()
    AID = auto()
    """Any number, each paying for one symbol: convoke, delve."""


class Demand(msgspec.Struct, frozen=True, eq=False):
    moves: tuple[Move, ...]
    count: int = 1
    until: Until = Until.COUNT
    tag: Any = None
    """For pricing to recognise it by."""


class Source(msgspec.Struct, frozen=True, eq=False):
    """One way to activate a mana ability. Its demands are counts, and take different objects."""

    demands: tuple[Demand, ...]
    makes: Pips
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
    tag: Any = None


class Supply(msgspec.Struct, eq=False):
    """All that the payer has."""

    sources: tuple[Source, ...]
    stock: dict[int, int]
    pool: Pips
    life: int
    capacity: Any = None
    """Kept here by `bounds.capacity`."""


class Bill(msgspec.Struct, frozen=True, eq=False):
    """One total cost. Demands are met in order, after all mana abilities (CR 601.2g-h)."""

    pips: Pips
    life: int = 0
    demands: tuple[Demand, ...] = ()
    card: Demand | None = None
    """The card that leaves its zone before anything else (CR 601.2a)."""
    tag: Any = None
    last: tuple[int, ...] = ()
    """Places to use last among equals: a land should not pay for its own animation."""


Bills = tuple[Bill, ...]
"""The payer picks one."""


class Level(Enum):
    """Something that a payment minimises."""

    DYING = auto()
    GIVEN_UP = auto()
    LIFE = auto()
    STRANDED = auto()
    USEFUL = auto()
    FLOATING = auto()
    STEPS = auto()
    WORTH = auto()
    COLORS_MISSED = auto()

    __hash__ = object.__hash__  # Enum's own is written in Python, and slow.


DEFAULT_LEVELS = (
    Level.DYING,
    Level.GIVEN_UP,
    Level.LIFE,
    Level.STRANDED,
    Level.USEFUL,
    Level.FLOATING,
    Level.STEPS,
)

Usage = dict[tuple[int, int], int]
"""What a payment does, up to symmetry: see `Solution.usage`."""


class Problem(msgspec.Struct, frozen=True, eq=False):
    supply: Supply
    bills: Bills
    levels: tuple[Level, ...] = DEFAULT_LEVELS
    """Most important first. With none, any payment will do."""
    other_plays: tuple[Bills, ...] = ()
    """Other plays, each of which is stranded unless it can be paid from what is left."""
    keep: tuple[Bills, ...] = ()
    """Plays that must all be paid afterwards, in this order."""
    spared: frozenset[int] = frozenset()
    """Groups that this payment may not use."""
    worth: dict[int, int] = {}
    """The price of moving an object out of a place."""
    avoid: tuple[tuple[int, Usage], ...] = ()
    """By bill, usages that the payment may not contain."""


Picks = tuple[tuple[Move, ...], ...]
"""The moves made for each demand."""


class Activation(msgspec.Struct, frozen=True):
    """One activation, with the kinds that it spends and makes."""

    source: int
    picks: Picks
    spent: tuple[int, ...] = ()
    made: tuple[int, ...] = ()


class Solution(msgspec.Struct, frozen=True):
    bill: int
    activations: tuple[Activation, ...]
    picks: Picks
    spent: tuple[int, ...]
    aids: tuple[int, ...] = ()
    """For each aid picked, the index of the pip that it pays."""
    score: tuple[int, ...] = ()
    """One number for each of the problem's levels."""
    optimal: bool = True

    def usage(self) -> Usage:
        """How many of each group end up where, and how often each moveless source is used."""
        usage: Usage = {}
        keys = [
            (GONE, activation.source) for activation in self.activations if not activation.picks
        ]
        for picks in (*(activation.picks for activation in self.activations), self.picks):
            keys += [usage_key(move) for moves in picks for move in moves]
        for key in keys:
            usage[key] = usage.get(key, 0) + 1
        return usage


def usage_key(move: Move) -> tuple[int, int]:
    return move.place >> SLOT_BITS, move.to


def size(pips: Pips) -> int:
    return sum([count for _, count in pips])


def kinds(mask: int) -> list[int]:
    """The single bits of a mask, lowest first."""
    found = []
    while mask:
        found.append(mask & -mask)
        mask &= mask - 1
    return found


def mana_type(kind: int) -> int:
    """Its index in WUBRGC."""
    return (kind.bit_length() - 1 - AID_BITS) % TYPES


def plain_kind(type_index: int) -> int:
    return 1 << (AID_BITS + type_index)


def shift(stock: dict[int, int], move: Move, times: int = 1) -> None:
    stock[move.place] = stock.get(move.place, 0) - times
    if move.to != GONE:
        stock[move.to] = stock.get(move.to, 0) + times
