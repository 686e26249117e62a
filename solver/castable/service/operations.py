"""What may be asked. Each request's fields are checked, and described, by their annotations."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta

from castable.api.advancing import LaterStepReply, advance_answer
from castable.api.answers import cost_answer, legal_reply, pay_answer, why_answer
from castable.api.available import ManaReportReply, mana_answer
from castable.api.combat import combat_answer
from castable.api.model import ModelReportReply, model, model_answer
from castable.api.planning import LineReply, OutcomesReply, apply_answer, plan_answer
from castable.api.position import Position
from castable.api.replies import Answer, PlaysReply
from castable.api.settings import QuestionSettings
from castable.api.wishes import MAX_COUNT, MAX_VALUE
from castable.legality.objectives import ObjectiveName
from castable.payment.solve import Engine
from castable.verifying.judgement import JudgementReply, verify_answer
from castable_models.errors import ChoiceError
from castable_models.position.fields import CardNameError, FieldError
from castable_models.position.keys import ZONES
from castable_models.position.limits import MAX_NAME
from castable_models.position.state import STEPS, Entry, GameState, Id

MAX_LISTED = 200
MAX_PAYMENTS = 1_000

Word = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Named = Word | int
"""An object's id, a card's name, or a unique part of one."""
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Names = Annotated[list[Named], Meta(max_length=MAX_LISTED)]
Pair = Annotated[list[Named], Meta(min_length=2, max_length=2)]
"""No tuple: with one in this union, msgspec 0.23 crashes Python as it makes the schema."""
Declared = Annotated[list[Named | Pair], Meta(max_length=MAX_LISTED)]
Weights = Annotated[dict[str, Count], Meta(max_length=MAX_LISTED)]
Values = Annotated[dict[str, Annotated[int, Meta(ge=0, le=MAX_VALUE)]], Meta(max_length=MAX_LISTED)]


class ServiceRequest(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: Any = None

    def answer(self) -> Answer:
        raise NotImplementedError


class Question(ServiceRequest, frozen=True, kw_only=True):
    reply_type: ClassVar[type]
    """What the OpenAPI description says of its answer."""

    position: dict[str, Any]
    """Always the position itself, so that no request can name a file."""
    engine: Engine = "auto"
    time_limit: Annotated[float, Meta(gt=0)] | None = None
    """Seconds, past which the answer is what is known by then."""

    def answer(self) -> Answer:
        with QuestionSettings(self.engine, self.time_limit):
            return self._answer()

    def _answer(self) -> Answer:
        raise NotImplementedError

    def parsed(self) -> Position:
        try:
            return Position.from_dict(self.position)
        except FieldError as error:
            kind = CardNameError if isinstance(error, CardNameError) else FieldError
            raise kind(("position", *error.place), error.cause) from None


class LegalRequest(Question, frozen=True, kw_only=True):
    """Every legal or unsure play, with its best payment."""

    reply_type = PlaysReply

    payments: bool = True

    def _answer(self) -> Answer:
        return dict(legal_reply(self.parsed(), payments=self.payments))


class WhyRequest(Question, frozen=True, kw_only=True):
    """Every way to play a card, illegal ones too, with verdict and reasons."""

    reply_type = PlaysReply

    card: Named

    def _answer(self) -> Answer:
        return why_answer(self.parsed(), self.card)


class Choices(Question, frozen=True, kw_only=True):
    via: Word | None = None
    x: Count | None = None
    repeats: Annotated[dict[str, Count], Meta(max_length=MAX_LISTED)] | None = None
    modes: Annotated[list[Count], Meta(max_length=MAX_LISTED)] | None = None
    targets: Names | None = None
    splice: Names | None = None
    keep: Names | None = None
    spare: Names | None = None
    objective: ObjectiveName | None = None
    weights: Weights | None = None
    values: Values | None = None

    def chosen(self, position: Position) -> dict[str, Any]:
        names = Choices.__struct_fields__[len(Question.__struct_fields__) :]
        given = {name: value for name in names if (value := getattr(self, name)) is not None}
        return given | ({"values": _with_ids(self.values, position)} if self.values else {})


def _with_ids(values: dict[str, int], position: Position) -> dict[Id, int]:
    """A JSON key is text, even where the id that it means is an integer."""
    ids = {str(entry.id): entry.id for entry in entries(position._state)}
    return {ids.get(key, key): worth for key, worth in values.items()}


def entries(state: GameState) -> Iterator[Entry]:
    yield from (item.entry for item in state.stack)
    for player in state.players:
        for zone in ZONES:
            yield from getattr(player, zone)
        if player.companion:
            yield player.companion


class PayRequest(Choices, frozen=True, kw_only=True):
    """The best payment for a card or a cost with these choices, or every distinct one."""

    reply_type = PlaysReply

    card: Named | None = None
    cost: Word | None = None
    """In place of `card`: a cost that belongs to no play, written as on a card."""
    attackers: Declared | None = None
    """In place of `card`: creatures to pay to attack with, each alone or with whom it attacks."""
    blockers: Declared | None = None
    all: bool = False
    limit: Annotated[int, Meta(ge=1, le=MAX_PAYMENTS)] | None = None

    def _answer(self) -> Answer:
        position = self.parsed()
        chosen = self.chosen(position)
        if [self.card, self.cost, self.attackers, self.blockers].count(None) != 3:
            raise ChoiceError("give one of `card`, `cost`, `attackers` and `blockers`")
        if self.cost is not None:
            return cost_answer(position, self.cost, self.all, self.limit, **chosen)
        if self.card is None:
            return combat_answer(
                position, self.attackers, self.blockers, self.all, self.limit, **chosen
            )
        return pay_answer(position, self.card, all=self.all, limit=self.limit, **chosen)


class ModelRequest(Choices, frozen=True, kw_only=True):
    """The constraint model of a card's payment with these choices."""

    reply_type = ModelReportReply

    card: Named
    play: Annotated[int, Meta(ge=1, le=MAX_COUNT)] | None = None
    proto: bool = False
    """Whether to add the model in CP-SAT's text format."""

    def _answer(self) -> Answer:
        position = self.parsed()
        found = model(position, self.card, play=self.play, **self.chosen(position))
        return model_answer(position, found, self.proto)


class ManaRequest(Question, frozen=True, kw_only=True):
    """What mana you can make, and why a permanent makes none."""

    reply_type = ManaReportReply

    def _answer(self) -> Answer:
        return mana_answer(self.parsed())


class WantedPlay(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A card to cast in just this way."""

    card: Named
    via: Word | None = None
    options: Annotated[list[Word], Meta(max_length=MAX_LISTED)] | None = None
    x: Count | None = None


class PlanRequest(Question, frozen=True, kw_only=True):
    """A line of plays for this step: one that casts these cards, or else the best."""

    reply_type = LineReply

    cast: Annotated[list[Named | WantedPlay], Meta(max_length=MAX_LISTED)] = []
    keep: Names = []
    maximize: Literal["mana", "spells"] | None = None
    values: Values | None = None
    limit: Annotated[int, Meta(ge=1, le=MAX_VALUE)] | None = None
    positions: bool = False

    def _answer(self) -> Answer:
        position = self.parsed()
        values = _with_ids(self.values or {}, position)
        cast = msgspec.to_builtins(self.cast)
        return plan_answer(
            position, cast, self.maximize, values, self.limit, self.positions, self.keep
        )


class ApplyRequest(Choices, frozen=True, kw_only=True):
    """Each position that a play leads to; with no card, that the top of the stack leads to."""

    reply_type = OutcomesReply

    card: Named | None = None
    play: Annotated[int, Meta(ge=1, le=MAX_COUNT)] | None = None
    resolve: bool = False
    payment: dict[str, Any] | list[Any] | None = None
    """Your own, in any form that `verify` takes."""

    def _answer(self) -> Answer:
        if self.card is None and not self.resolve:
            raise ChoiceError("give a `card`, or `resolve` for the top of the stack")
        position = self.parsed()
        chosen = self.chosen(position)
        chosen["payment"] = self.payment
        return apply_answer(position, self.card, play=self.play, resolve=self.resolve, **chosen)


class AdvanceRequest(Question, frozen=True, kw_only=True):
    """The position when you next reach a step of your own turn."""

    reply_type = LaterStepReply

    step: Annotated[str, Meta(extra_json_schema={"enum": list(STEPS)})]
    seed: Count | None = None

    def _answer(self) -> Answer:
        return advance_answer(self.parsed(), self.step, self.seed)


class VerifyRequest(Question, frozen=True, kw_only=True):
    """Whether another engine's payment is legal, and how it compares with the best."""

    reply_type = JudgementReply

    card: Named
    payment: dict[str, Any] | list[Any]
    via: Word | None = None
    objective: ObjectiveName | None = None

    def _answer(self) -> Answer:
        return verify_answer(self.parsed(), self.card, self.payment, self.via, self.objective)


OPERATIONS: dict[str, type[Question]] = {
    "legal": LegalRequest,
    "why": WhyRequest,
    "pay": PayRequest,
    "plan": PlanRequest,
    "apply": ApplyRequest,
    "verify": VerifyRequest,
    "mana": ManaRequest,
    "model": ModelRequest,
    "advance": AdvanceRequest,
}
