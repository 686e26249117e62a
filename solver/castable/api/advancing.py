"""`advance`, and the answer to `castable advance` as JSON data."""

from math import inf
from random import Random

from castable.api.answers import base_reply
from castable.api.inquiry import board_of, certain
from castable.api.lazy_outcomes import Outcome, outcome_of
from castable.api.position import Position, state_with_priority
from castable.api.replies import Answer, BaseReply, as_json
from castable.api.settings import QuestionSettings, checked_seed
from castable.board.board import Board
from castable.budget import GRACE, Budget
from castable.payment.solve import Engine
from castable.resolving import advancing
from castable.structs import replace
from castable_models.errors import ChoiceError
from castable_models.position.fields import shown
from castable_models.position.state import STEPS


class LaterStepReply(BaseReply):
    """The answer to `advance`."""

    outcome: Outcome


def advance(
    position: Position,
    step: str,
    *,
    seed: int | None = None,
    engine: Engine = "auto",
    time_limit: float | None = None,
) -> Outcome:
    """The next time that you reach this step of your own turn, with what happened on the way.

    With a `seed`, cards that are drawn from a `shuffled` library are dealt at random.
    """
    state = state_with_priority(position)
    if step not in STEPS:
        raise ChoiceError(f"there is no step {shown(step)}: choose one of {', '.join(STEPS)}")
    chance = None if seed is None else Random(checked_seed(seed))
    with QuestionSettings(engine, time_limit), certain(), Budget(inf, grace=GRACE):
        game = advancing.advance(board_of(state, position._near), step, chance)
    outcome = outcome_of(game)
    notes = [reason.message for reason in outcome.not_modelled]
    notes += ["You have lost the game."] if game.lost else []
    notes += ["You have won the game."] if game.won and not game.lost else []
    if not notes:
        return outcome
    warned = replace(game.state, warnings=tuple(dict.fromkeys([*state.warnings, *notes])))
    return replace(outcome, position=Position(warned, outcome.position._near))


def advance_answer(position: Position, step: str, seed: int | None = None) -> Answer:
    outcome = advance(position, step, seed=seed)
    reply: LaterStepReply = {**base_reply(Board(position._state)), "outcome": outcome}
    return as_json(reply)
