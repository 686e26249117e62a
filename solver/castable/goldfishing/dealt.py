"""One dealt game, and the steps that its lines have taken, so that none is worked out twice."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from random import Random
from typing import TypeVar

from castable.api.outcomes import making
from castable.api.play import Play, plays_of
from castable.api.position import Position
from castable.api.wishes import doubts_about
from castable.board.board import Board
from castable.budget import Budget
from castable.casting.proposal import Proposal
from castable.game.edits import with_player
from castable.game.snapshot import Snapshot
from castable.legality.analysis import Analysis
from castable.legality.other_plays import affordable_plays
from castable.payment.solve import Payer
from castable.resolving import Game, branches, make, resolve_top
from castable.resolving.advancing import advance
from castable.resolving.playing import land_play
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.targets import NO_TARGETS

T = TypeVar("T")
_MOST_OUTCOMES = 16
"""Of one search, to choose a land from."""


class DealtGame:
    """`order` ranks the library's cards, so that every line has the same draws."""

    def __init__(self, board: Board, order: Mapping[Id, int]) -> None:
        self.start, self._order = board, order
        self._seed = str(list(order))
        self._known: dict[tuple[Board, object], object] = {}

    def _once(self, board: Board, key: object, work: Callable[[], T]) -> T:
        if (board, key) not in self._known:
            self._known[board, key] = work()
        return self._known[board, key]  # type: ignore[return-value]

    def _chance(self, board: Board) -> Random:
        """It depends on the position alone, and not on which lines came before."""
        return Random(f"{self._seed} {board.state.players[YOU].library_size}")

    def next_turn(self, board: Board, will_draw: bool) -> Game:
        return self._once(board, advance, partial(self._next_turn, board, will_draw))

    def _next_turn(self, board: Board, will_draw: bool) -> Game:
        you = board.state.players[YOU]
        if will_draw and you.shuffled and not you.library:
            top = min(you.shuffled, key=lambda entry: self._order.get(entry.id, len(self._order)))
            rest = tuple([entry for entry in you.shuffled if entry is not top])
            board = board.after(with_player(board.state, YOU, library=(top,), shuffled=rest))
        return advance(board, "main1", self._chance(board))

    def _analysis(self, board: Board) -> Analysis:
        return self._once(board, Analysis, lambda: Analysis(board, Payer()))

    def plays(self, board: Board) -> list[Play]:
        return self._once(board, plays_of, lambda: plays_of(self._analysis(board)))

    def lacking_targets(self, board: Board) -> list[Proposal]:
        """The affordable plays that have targets, whether or not there are any to choose."""
        analysis = self._analysis(board)
        with analysis.question():
            ways = [w for w in affordable_plays(analysis) if w.proposal.targeting != NO_TARGETS]
            return [w.proposal for w in ways if not doubts_about(board, (w,), True)]

    def after(self, board: Board, play: Play) -> Game:
        return self._once(board, play.uid, partial(self._after, board, play))

    def _after(self, board: Board, play: Play) -> Game:
        game = Game(board)
        game.chance = self._chance(board)
        with Budget():
            if play.action == "land":  # There is no payment to look for.
                make(game, land_play(play._proposal), Snapshot(board.state, [board]))
            else:
                making(Position(board.state), play, None)(game)
        return game

    def resolutions(self, board: Board) -> list[Game]:
        """The default outcome of the top of the stack, and for a search some others too."""
        return self._once(board, resolve_top, partial(self._resolutions, board))

    def _resolutions(self, board: Board) -> list[Game]:
        def resolve(game: Game) -> None:
            game.chance = self._chance(board)
            resolve_top(game)

        with Budget():
            games = branches(board, resolve)
            first = next(games)
            return [first, *islice(games, _MOST_OUTCOMES if has_searched(first) else 0)]


def has_searched(game: Game) -> bool:
    return any(decision.choice == "search" for decision in game.decisions)
