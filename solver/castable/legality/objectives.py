"""The named objectives, and what else a caller may wish of a payment."""

from typing import Literal

from castable.board.board import Board
from castable.game.state_based import survives
from castable.legality.leaning import Leaning
from castable.legality.other_plays import OtherPlay
from castable.payment.objective import PLAIN_LEVELS, Level, Ranking, Ranks, in_order
from castable.structs import ValueStruct
from castable_models.caching import cached
from castable_models.position.state import YOU, Id

_SENSIBLE = (*PLAIN_LEVELS[:-1], Level.WORTH, Level.STEPS)


def _with(level: Level, after: int = 1) -> Ranks:
    """The default levels, with this one after the first so many."""
    rest = [each for each in _SENSIBLE if each is not level]
    return in_order(*rest[:after], level, *rest[after:])


_RANKS: dict[str, Ranks] = {
    "sensible": in_order(*_SENSIBLE),
    "plain": in_order(*PLAIN_LEVELS),
    "life": _with(Level.LIFE),
    "sources": _with(Level.VALUES),
    "flexible": _with(Level.VALUES, after=3),
    "colors": _with(Level.COLORS_MISSED),
    "values": _with(Level.VALUES),
}
OBJECTIVES = {name: Ranking(ranks) for name, ranks in _RANKS.items()}
ObjectiveName = Literal[
    "sensible", "default", "plain", "value", "life", "sources", "flexible", "colors"
]
"""What a caller may ask for. `default` is another name for `sensible`."""

LEVEL_NAMES = {level: level.value for level in Level} | {
    Level.STRANDED: "plays_lost",
    Level.USEFUL: "useful_exiled",
}
"""As callers know them."""
WEIGHTS = {
    Level.GIVEN_UP: 20,
    Level.LIFE: 10,
    Level.STRANDED: 40,
    Level.USEFUL: 20,
    Level.FLOATING: 10,
    Level.WORTH: 1,
    Level.STEPS: 1,
}
"""What one of each costs under `value`, in the units of worth. That of life is for 20 life."""
Weights = tuple[tuple[Level, int], ...]

Keep = tuple[tuple[OtherPlay, ...], ...]
"""For each card to keep, the ways to play it."""


class Wishes(ValueStruct):
    objective: str | None = "sensible"
    """With none, any payment will do."""
    values: tuple[tuple[Id, int], ...] = ()
    keep: Keep = ()
    spare: frozenset[Id] = frozenset()
    weigh_other_plays: bool = True
    survive: bool = False
    """A payment that kills you is no payment."""
    weights: Weights = ()
    """The caller's own, for the objective `value`."""
    leaning: Leaning | None = None
    needs_score: bool = True
    """Without it, nothing is weighed for a play that has only one payment."""


NO_WISHES = Wishes()
SCORED_LATER = Wishes(needs_score=False)
ANY_PAYMENT = Wishes(objective=None, weigh_other_plays=False)


_ranking = cached(256)(Ranking)


def ranking_of(board: Board, wishes: Wishes) -> Ranking:
    """Where you cannot lose the game, dying is no level."""
    if wishes.objective == "value":
        found = _ranking(_weighted(board.state.players[YOU].life, wishes.weights))
    else:
        found = OBJECTIVES[wishes.objective or "plain"]
    return _ranking(found.ranks[1:]) if survives(board) else found


def _weighted(life: int, given: Weights) -> Ranks:
    """Dying, then one weighted sum. Levels that weigh nothing still break ties."""
    of_life = -(-WEIGHTS[Level.LIFE] * 20 // max(life, 1))
    weights = WEIGHTS | {Level.LIFE: of_life} | dict(given)
    summed = tuple([(level, weight) for level, weight in weights.items() if weight])
    return (*in_order(Level.DYING), summed, *in_order(*[k for k in weights if not weights[k]]))
