"""The named objectives, and what else a caller may wish of a payment."""

import msgspec

from castable.board.board import Board
from castable.game.state_based import survives
from castable.legality.other_plays import OtherPlay
from castable.payment.objective import PLAIN_LEVELS, Level, Ranks, in_order
from castable_models.position.state import Id

_SENSIBLE = (*PLAIN_LEVELS[:-1], Level.WORTH, Level.STEPS)


def _with(level: Level, after: int = 1) -> Ranks:
    """The default levels, with this one after the first so many."""
    rest = [each for each in _SENSIBLE if each is not level]
    return in_order(*rest[:after], level, *rest[after:])


OBJECTIVES: dict[str, Ranks] = {
    "default": in_order(*_SENSIBLE),
    "plain": in_order(*PLAIN_LEVELS),
    "life": _with(Level.LIFE),
    "sources": _with(Level.VALUES),
    "flexible": _with(Level.VALUES, after=3),
    "colors": _with(Level.COLORS_MISSED),
    "values": _with(Level.VALUES),
}

Keep = tuple[tuple[OtherPlay, ...], ...]
"""For each card to keep, the ways to play it."""


class Wishes(msgspec.Struct, frozen=True):
    objective: str | None = "default"
    """With none, any payment will do."""
    values: tuple[tuple[Id, int], ...] = ()
    keep: Keep = ()
    spare: frozenset[Id] = frozenset()
    weigh_other_plays: bool = True
    survive: bool = False
    """A payment that kills you is no payment."""


NO_WISHES = Wishes()
ANY_PAYMENT = Wishes(objective=None, weigh_other_plays=False)


def ranks_of(board: Board, wishes: Wishes) -> Ranks:
    """Where you cannot lose the game, dying is no level."""
    ranks = OBJECTIVES[wishes.objective or "plain"]
    return ranks[1:] if survives(board) else ranks
