"""The constraint model of a play's payment, for reading and for saving."""

import os
from typing import Any

from msgspec.structs import asdict

from castable.api.answers import base_reply, ways_to_pay
from castable.api.caveats import particulars
from castable.api.inquiry import certain, inquire
from castable.api.play import Play
from castable.api.position import Position, state_of
from castable.api.replies import Answer, BaseReply, as_json
from castable.api.request import Request, in_range
from castable.api.settings import QuestionSettings
from castable.board.board import Board
from castable.board.reasons import Reason
from castable.budget import Budget
from castable.legality.objectives import LEVEL_NAMES
from castable.legality.payment_search import PaymentSearch
from castable.legality.ruling import Ruling
from castable.payment.encode.names import BoardNames
from castable.payment.listing import ModelListing
from castable.payment.objective import Rank
from castable.payment.solve import Engine
from castable.structs import replace
from castable_models.errors import ChoiceError, IllegalPlayError
from castable_models.position.state import Id

_NO_ORDER = "The rules allow none of the model's solutions, in any order of its mana abilities."
_LEFT_OUT = (
    "The best payment scores otherwise, since the model leaves out what some of its steps do to"
    " the board."
)


class ConstraintModel(ModelListing, frozen=True, kw_only=True):
    """The constraint model of one play's payment. docs/model.md describes each attribute."""

    play: str
    reasons: tuple[Reason, ...] = ()
    """What stands against the play, or leaves it in doubt."""
    notes: tuple[str, ...] = ()
    """What the solver does for this play outside the model."""

    def to_dict(self) -> dict[str, Any]:
        return as_json(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it for CP-SAT: as text if the name ends in `txt`, and otherwise in binary."""
        from castable.payment.model.listing import save

        if self.proto is None:
            why = "".join(f" {reason.message}" for reason in self.reasons)
            raise IllegalPlayError(f"{self.play!r} has no model to save.{why}")
        with open(path, "ab"):  # Raises the OSError that OR-Tools would not.
            if not save(self.proto, os.fspath(path)):
                raise OSError(f"{os.fspath(path)}: the model could not be written")


class ModelReportReply(BaseReply):
    """The answer to `model`."""

    model: ConstraintModel


def model(
    position: Position,
    card: Id,
    *,
    via: str | None = None,
    play: int | None = None,
    engine: Engine = "auto",
    time_limit: float | None = None,
    **choices: Any,
) -> ConstraintModel:
    """The constraint model for paying for a card, with the choices that `Play.pay` takes.

    `play` picks among the ways that are not illegal, counting from 1; the default is the first.
    """
    with QuestionSettings(engine, time_limit):
        ways = ways_to_pay(inquire(state_of(position)), card, via, choices)
        ways = [way for way in ways if way.verdict != "illegal"] or ways
        if not ways:
            raise ChoiceError(f"there is no way to play {card!r}")
        listed = "; ".join(f"{at}: {way.key}" for at, way in enumerate(ways, 1))
        if play is not None and (type(play) is not int or not 1 <= play <= len(ways)):
            raise ChoiceError(f"there is no play {play!r}: choose among {listed}")
        found = _model_of(ways[(play or 1) - 1], Request(**choices))
    if play or len(ways) == 1:
        return found
    return replace(found, notes=(*found.notes, f"This is the first of several plays: {listed}."))


def _model_of(play: Play, request: Request) -> ConstraintModel:
    with play._ruling.candidate.analysis.question(), certain():
        candidate, choice, wishes = play._understand(request)
        if not in_range(candidate, choice):
            raise ChoiceError(f"the X of {play.key!r} cannot be {choice.x} (CR 107.3a)")
        search = PaymentSearch(candidate, choice, wishes)
        payment, analysis = search.best(), search.analysis
        reasons = particulars(Ruling(candidate, explain=True, choice=choice))
        if search.solved:
            problem, order = search.solved
        elif search.bills:
            problems = search.terms.problems(analysis, analysis.resources.supply, search.bills)
            first, order = next(problems, None), None
            if first is None:
                raise ChoiceError("what is to be kept cannot be played afterwards at any cost")
            problem = first
        else:
            return ConstraintModel(play=play.key, reasons=reasons)
        with Budget():
            names = BoardNames((order.paying if order else analysis).resources)
            listing = analysis.payer.listing(problem, names, list(map(_called, search.terms.ranks)))
    notes, scores = [], tuple(rank.value for rank in listing.objective)
    if order and order.steps:
        used = ", ".join(str(step.card) for step in order.steps)
        notes.append(f"The model begins once these have been used for mana: {used}.")
    elif payment is None and listing.optimum is not None:
        notes.append(_NO_ORDER)
    elif payment and scores != search.terms.objective.split(payment.cost):
        notes.append(_LEFT_OUT)
    return ConstraintModel(**asdict(listing), play=play.key, reasons=reasons, notes=tuple(notes))


def _called(rank: Rank) -> str:
    named = [(LEVEL_NAMES[level], weight) for level, weight in rank]
    return " + ".join(name if weight == 1 else f"{weight} {name}" for name, weight in named)


def model_answer(position: Position, found: ConstraintModel, proto: bool = False) -> Answer:
    """Only with `proto` does it hold the model in CP-SAT's text format, which is long."""
    shown = found if proto else replace(found, proto=None)
    reply: ModelReportReply = {**base_reply(Board(position._state)), "model": shown}
    return as_json(reply)
