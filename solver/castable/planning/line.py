"""Finding a line within a work limit, and replaying it before the referee."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil, inf

import msgspec

from castable.board.board import Board
from castable.board.reasons import Reason
from castable.budget import GRACE, Budget, OutOfWorkError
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

_FIRST_LOOK = 300
"""Work for the exact search before the greedy one has a turn."""
_AMPLE = 800
"""The greedy search gets this much work, and a share of the limit on top."""
_FEW_CASTS = 4
"""For more than these, the exact search has no hope, and the greedy one may use all the work."""
_SECOND_LOOK = 1 / 20
"""The share of the limit that goes into bettering a line that is already found."""
_PATIENCE, _PATIENCE_WITH_MANA_LEFT, _LEAST_PATIENCE = 1 / 60, 1 / 12, 40
"""The same for the most mana, counted from the last better line."""
_FOR_ONE_LINE = 1 / 2
"""The share of the limit within which a line that is begun is followed to its end."""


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
    survey: LineSurvey


def find(board: Board, goal: Goal, limit: int) -> FoundLine:
    """The best line within `limit` positions, and before the current budget's deadline."""
    survey = LineSurvey(board, goal.cards(), goal.keeps is not None)
    exact = LineSearch(board, goal, survey, Keys(survey), False, limit)
    searches = [exact]
    with suppress(OutOfWorkError):
        if exact.dives:
            _while_it_pays(exact, limit)
        if not (exact.dives and exact.best):
            _by_turns(searches, limit)
    best = exact.best = _best_of(searches)
    line, exhausted = None, exact.finished and not exact.moves.cut_short
    try:
        with Budget(inf, grace=GRACE):
            line = list(replay(board.state, best.path(), survey)) if best else None
    except OutOfWorkError:
        exhausted = False
    return FoundLine(
        line,
        best.score if best else 0,
        exhausted,
        tuple(exact.gaps()),
        tuple(exact.moves.doubts),
        ceil(_work_of(searches)),
        survey,
    )


def _while_it_pays(search: LineSearch, limit: int) -> None:
    """Go on until a share of the limit has brought no better line."""
    best, patience = None, limit * _PATIENCE_WITH_MANA_LEFT
    while not search.finished:
        if search.best is not best:
            best = search.best
            share = _PATIENCE_WITH_MANA_LEFT if search.leaves_mana() else _PATIENCE
            patience = max(limit * share, _LEAST_PATIENCE)
        work = search.work
        is_due = work >= search.bettered_at + patience
        if work >= limit or (is_due and not (search.is_midway and work < limit * _FOR_ONE_LINE)):
            return
        search.run(1)


def _by_turns(searches: list[LineSearch], limit: int) -> None:
    """The exact search, then a greedy one which joins the list, and the exact one again."""
    [exact] = searches
    goal, survey = exact.goal, exact.survey
    exact.run(min(limit / 6, _FIRST_LOOK))
    if not exact.finished and (goal.maximize or exact.best is None):
        greedy = LineSearch(Board(survey.board.state), goal, survey, exact.keys, True, limit)
        searches.append(greedy)
        share = min(limit * 2 / 3, _AMPLE + limit / 8) if goal.maximize else limit / 4
        greedy.run(limit - exact.work if len(goal.casts) > _FEW_CASTS else share)
        exact.best = _best_of(searches)
    while (left := limit - _work_of(searches)) > 0 and not (exact.finished or exact.best):
        exact.run(min(left, 100))
    exact.run(min(left, _FIRST_LOOK + limit * _SECOND_LOOK))


def _work_of(searches: list[LineSearch]) -> float:
    return sum([search.work for search in searches])


def _best_of(searches: list[LineSearch]) -> Node | None:
    return max([each.best for each in searches if each.best], key=Node.merit, default=None)


def replay(state: GameState, edges: list[Edge], survey: LineSurvey) -> Iterator[Played]:
    """The line from its start, on boards that are built afresh, with each payment's receipt."""
    for edge in edges:
        board, receipt = Board(state), None
        game = Game(board, edge.script)
        game.grouping = survey.groups
        if move := edge.move:
            referee = Referee(board, [move.proposal.object.id])
            if move.proposal.attempt.action != "land":
                referee = referee.pay(move.total, move.steps)
                receipt = referee.receipt
            make(game, move, referee.snapshot)
        elif edge.mana:
            referee = activated(board, edge.mana)
            receipt = referee.receipt
            tap_for_mana(game, referee)
        else:
            resolve_top(game)
        if game.lost:
            raise IllegalPlayError("the line that was found loses the game (CR 104.3)")
        yield Played(edge, board, game, receipt)
        state = blurred(game)
