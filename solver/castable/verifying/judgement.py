"""`verify`, and its answer as JSON data."""

from typing import Any

import msgspec

from castable.api.answers import base_reply
from castable.api.asking import ways_of
from castable.api.inquiry import inquire
from castable.api.payment import Payment, PaymentReply, reply_of
from castable.api.play import Play
from castable.api.position import Position, state_of
from castable.api.replies import Answer, BaseReply, PlayIdentityReply, as_json
from castable.api.settings import QuestionSettings
from castable.board.reasons import Reason
from castable.legality.candidate import Verdict
from castable.payment.solve import Engine
from castable.referee.steps import Receipt, Step
from castable.verifying.claims import read_claim
from castable.verifying.judging import judged
from castable.verifying.standing import LevelReply, standing_of
from castable_models.errors import ChoiceError
from castable_models.position.state import Id


class JudgementReply(BaseReply):
    """The answer to `verify`. `step` is the one that was refused, counted from 1."""

    play: PlayIdentityReply
    verdict: Verdict
    step: int | None
    reasons: tuple[Reason, ...]
    total_cost: str | None
    steps: tuple[Step, ...]
    payment: Receipt | None
    best: PaymentReply | None
    optimal: bool | None
    levels: list[LevelReply]


class Judgement(msgspec.Struct, frozen=True, kw_only=True):
    """The referee's verdict on a payment. docs/checking.md describes each attribute."""

    play: Play
    verdict: Verdict
    step: int | None
    reasons: tuple[Reason, ...]
    total_cost: str | None
    steps: tuple[Step, ...]
    payment: Receipt | None
    best: Payment | None
    optimal: bool | None
    levels: list[LevelReply]

    def to_dict(self) -> dict[str, Any]:
        """The answer as `castable verify --json` gives it."""
        encodable = {"play": self.play._identity(), "best": reply_of(self.best)}
        return as_json({**base_reply(self.play._board), **msgspec.structs.asdict(self)} | encodable)


def verify(
    position: Position,
    card: Id | Play,
    payment: object,
    *,
    via: str | None = None,
    objective: str | None = None,
    engine: Engine = "auto",
    time_limit: float | None = None,
) -> Judgement:
    """Judges a payment: a `Payment`, steps, or a mapping with steps or lists of cards."""
    with QuestionSettings(engine, time_limit):
        analysis = inquire(state_of(position))
        claim = read_claim(payment, analysis.board, via=via)
        if not isinstance(card, Play):
            found = judged(ways_of(analysis, card), claim, card)
        elif card._board.state == analysis.board.state:
            found = judged([card._under_settings()], claim, card.id)
        else:
            raise ChoiceError(f"{card.key!r} is a play of another position")
        play, replayed, standing = found.play, found.replayed, standing_of(found, objective)
    price = None if play.action == "land" else replayed.price
    return Judgement(
        play=play,
        verdict=found.verdict,
        step=found.step,
        reasons=replayed.reasons,
        total_cost=str(price.shown) if price else None,
        steps=replayed.steps,
        payment=replayed.after.receipt if replayed.after else None,
        best=standing.best,
        optimal=standing.optimal,
        levels=standing.levels,
    )


def verify_answer(
    position: Position,
    card: Id,
    payment: object,
    via: str | None = None,
    objective: str | None = None,
) -> Answer:
    return verify(position, card, payment, via=via, objective=objective).to_dict()
