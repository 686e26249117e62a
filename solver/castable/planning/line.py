"""Finding a line within a work limit, and replaying it before the referee."""

from collections.abc import Iterator

import msgspec

from castable.board.board import Board
from castable.board.reasons import Reason
from castable.planning.goal import Goal
from castable.planning.keys import Keys
from castable.planning.moves import Edge
from castable.planning.paying import activated
from castable.planning.search import LineSearch, Node, blurred
from castable.planning.survey import LineSurvey
from castable.referee import Receipt, Referee
from castable.resolving import Game, Gap, make, resolve_top
from castable.resolving.playing import tap_for_mana
from castable_models.errors import IllegalPlayError
from castable_models.position.state import GameState

_FIRST_LOOK = 600
"""Work for the exact search before the greedy one has a turn."""
_AMPLE = 1000
"""The greedy search gets this much work, and a share of the limit on top."""
_SECOND_LOOK = 1 / 20
"""The share of the limit that goes into bettering a line that is already found."""


class Played(msgspec.Struct, frozen=True, eq=False):
    """One edge of a line, as the referee saw it."""

    edge: Edge
    before: Board
    game: Game
    receipt: Receipt | None


class FoundLine(msgspec.Struct, frozen=True, eq=False):
    line: list[Played] | None
    score: int
    exhausted: bool
    """Every line that could be better, or could exist at all, was tried."""
    gaps: tuple[Gap, ...]
    doubts: tuple[Reason, ...]
    work: int


def find(board: Board, goal: Goal, limit: int) -> FoundLine:
    survey = LineSurvey(board, goal.cards())
    keys = Keys(survey)
    exact = LineSearch(board, goal, survey, keys, greedy=False)
    exact.run(min(limit / 6, _FIRST_LOOK))
    spent = 0.0
    if not exact.finished and (goal.maximize or exact.best is None):
        greedy = LineSearch(Board(board.state), goal, survey, keys, greedy=True)
        greedy.run(min(limit * 2 / 3, _AMPLE + limit / (8 if goal.maximize else 3)))
        spent = greedy.moves.work
        if greedy.best and (exact.best is None or greedy.best.merit() > exact.best.merit()):
            exact.best = greedy.best
    left = limit - spent - exact.moves.work
    while left > 0 and not exact.finished and exact.best is None:
        exact.run(min(left, 100))
        left = limit - spent - exact.moves.work
    exact.run(min(left, _FIRST_LOOK + limit * _SECOND_LOOK))
    best: Node | None = exact.best
    return FoundLine(
        list(replay(board.state, best.path(), survey)) if best else None,
        best.score if best else 0,
        exact.finished and not exact.moves.cut_short,
        tuple(exact.gaps()),
        tuple(exact.moves.doubts),
        round(spent + exact.moves.work),
    )


def replay(state: GameState, edges: list[Edge], survey: LineSurvey) -> Iterator[Played]:
    """The search takes short cuts. Here every payment goes through the referee, step by step."""
    for edge in edges:
        board, receipt = Board(state), None
        game = Game(board, edge.script)
        game.grouping = survey.groups
        if move := edge.move:
            table = Referee(board, [move.proposal.object.id])
            if move.proposal.attempt.action != "land":
                table = table.pay(move.total, move.steps)
                receipt = table.receipt
            make(game, move, (table.state, table.history))
        elif edge.mana:
            table = activated(board, edge.mana)
            receipt = table.receipt
            tap_for_mana(game, table)
        else:
            resolve_top(game)
        if game.lost:
            raise IllegalPlayError("the line that was found loses the game (CR 104.3)")
        yield Played(edge, board, game, receipt)
        state = blurred(game)
