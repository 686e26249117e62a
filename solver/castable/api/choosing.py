"""Resolving with the caller's own choices, asked for one at a time."""

from collections.abc import Callable

from castable.api.inquiry import certain
from castable.api.lazy_outcomes import LISTED_OUTCOMES, WORK_OF_OUTCOMES
from castable.board.board import Board
from castable.budget import GRACE, Budget, OutOfWorkError
from castable.resolving import Decision, Game, Gap
from castable_models.errors import ChoiceError

Chooser = Callable[[list[Decision]], Decision]
Act = Callable[[Game], None]

_CUT_SHORT = Gap("", "the rest of the options of a choice", optional=True, limit=True)


def as_chosen(board: Board, act: Act, choose: Chooser) -> Act:
    """The act with every choice fixed by the chooser, so that it has one outcome."""
    script: list[int] = []
    is_whole = True
    while True:
        options, are_all = _options(board, act, script)
        if not options:
            break
        is_whole &= are_all
        script.append(_index_of(choose(list(options)), options))

    def chosen(game: Game) -> None:
        game.script = script
        act(game)
        game.taken.clear()
        game.gaps += [] if is_whole else [_CUT_SHORT]

    return chosen


def _options(board: Board, act: Act, script: list[int]) -> tuple[list[Decision], bool]:
    """Those of the choice that follows the script, and whether they are all there are."""
    options: list[Decision] = []
    shared, depth = Game(board), len(script)
    with certain(), Budget(WORK_OF_OUTCOMES, grace=GRACE):
        try:
            while len(options) < LISTED_OUTCOMES:
                game = Game(board, [*script, len(options)])
                game.splits, game.listed = shared.splits, shared.listed
                act(game)
                if len(game.taken) <= depth:
                    return options, True
                options.append(_decision(game, depth))
                if game.taken[depth][1] == len(options):
                    return options, True
        except OutOfWorkError:
            if not options:
                raise
    return options, False


def _decision(game: Game, depth: int) -> Decision:
    """What the choice came to."""
    made = game.decisions[game.asked_at[depth] :]
    if not made:
        return Decision("", "choose", answer=f"option {game.taken[depth][0] + 1}")
    return made[0]


def _index_of(answer: object, options: list[Decision]) -> int:
    """Two options may read alike, so the very object is looked for first."""
    found = [at for at, each in enumerate(options) if each is answer]
    found = found or [at for at, each in enumerate(options) if each == answer]
    if not found:
        raise ChoiceError(f"`choose` must return one of its options, not {answer!r}")
    return found[0]
