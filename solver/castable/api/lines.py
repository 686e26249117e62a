"""A line of plays, as callers see it."""

from typing import Any, Literal, NotRequired, TypedDict

import msgspec

from castable.api.lazy_outcomes import outcome_of
from castable.api.payment import Payment, PaymentReply, reply_of
from castable.api.position import Position
from castable.api.receipts import payment_of
from castable.api.replies import as_json
from castable.board.reasons import Reason
from castable.casting.keys import key_of
from castable.legality.scored import ScoredPayment
from castable.planning.line import Played
from castable.resolving import Decision
from castable_models.position.state import Id

StepAction = Literal["cast", "land", "activate", "special", "pay", "mana", "resolve"]

_VERBS = {"cast": "Cast", "land": "Play", "activate": "Activate", "special": "Use"}


class LineStepReply(TypedDict):
    """One step of a line. Its `position`, if asked for, is the one before the step."""

    action: StepAction
    card: str
    id: Id
    key: str | None
    via: str | None
    text: str
    payment: PaymentReply | None
    choices: tuple[Decision, ...]
    not_modelled: tuple[Reason, ...]
    position: NotRequired[Position]


class PlanReply(TypedDict):
    found: bool | None
    line: list[LineStepReply]
    optimal: bool
    score: int | None
    reasons: tuple[Reason, ...]
    work: int
    position: NotRequired[Position]


class LineStep(msgspec.Struct, frozen=True, kw_only=True):
    """A play, a mana ability that is no part of a payment, or the top of the stack resolving."""

    action: StepAction
    card: str
    id: Id
    key: str | None = None
    """The play's, as `legal_plays` gives it. A cast during a resolution has none."""
    via: str | None = None
    text: str
    """The step in plain words."""
    payment: Payment | None = None
    choices: tuple[Decision, ...] = ()
    not_modelled: tuple[Reason, ...] = ()
    position: Position
    """Once the step is taken."""

    def to_dict(self) -> dict[str, Any]:
        return as_json(self._reply())

    def _reply(self) -> LineStepReply:
        return {
            "action": self.action,
            "card": self.card,
            "id": self.id,
            "key": self.key,
            "via": self.via,
            "text": self.text,
            "payment": reply_of(self.payment),
            "choices": self.choices,
            "not_modelled": self.not_modelled,
        }


class Plan(msgspec.Struct, frozen=True):
    found: bool | None
    """False if it is proved that there is no line, and None if that cannot be told."""
    line: tuple[LineStep, ...] = ()
    optimal: bool = False
    """Whether it is proved that no line is shorter, or scores more."""
    score: int | None = None
    reasons: tuple[Reason, ...] = ()
    """Why `found` is None or False, or the line is not proved optimal."""
    work: int = 0

    def __bool__(self) -> bool:
        return self.found is True

    def to_dict(self) -> dict[str, Any]:
        return as_json(self._reply())

    def _reply(self) -> PlanReply:
        return {
            "found": self.found,
            "line": [step._reply() for step in self.line],
            "optimal": self.optimal,
            "score": self.score,
            "reasons": self.reasons,
            "work": self.work,
        }


def steps_of(played: Played) -> list[LineStep]:
    """Its step, and one for each spell that was cast in the course of it."""
    step = _step_of(played)
    casts = [
        LineStep(
            action="cast", card=play.proposal.object.name, id=play.proposal.object.id,
            via=play.proposal.via, text=f"{play.proposal.face} is cast as that resolves.",
            position=step.position,
        )
        for play, _ in played.game.offered
    ]  # fmt: skip
    return [step, *casts]


def _step_of(played: Played) -> LineStep:
    edge, outcome, receipt = played.edge, outcome_of(played.game), played.receipt
    fields: dict[str, Any]
    if move := edge.move:
        proposal, payment = move.proposal, None
        if edge.price and receipt:
            scored = ScoredPayment(proposal, edge.price, move.total, move.steps, receipt)
            payment = payment_of(scored, played.before)
        fields = {
            "action": proposal.attempt.action,
            "card": proposal.object.name,
            "id": proposal.object.id,
        }
        fields |= {"key": key_of(proposal), "via": proposal.via, "payment": payment}
        words = _play_in_words(played, payment)
    elif edge.mana and receipt:
        last = edge.mana[-1]
        payment = Payment(**msgspec.structs.asdict(receipt), optimal=False, steps=edge.mana)
        fields = {"action": "mana", "card": last.card, "id": last.id, "payment": payment}
        words = f"Add {last.mana or 'no mana'} with {last.card}{_costs(payment, last.card)}"
    else:
        top = played.before.stack[-1]
        item = played.before.state.stack[-1]
        fields = {"action": "resolve", "card": top.name, "id": top.id}
        what = "The ability of " if item.ability else "A copy of " if item.copy else ""
        words = f"{what}{top.name} resolves"
    text = "; ".join([words, *map(str, outcome.choices)]) + "."
    return LineStep(
        **fields, text=text, choices=outcome.choices, not_modelled=outcome.not_modelled,
        position=outcome.position,
    )  # fmt: skip


def _play_in_words(played: Played, payment: Payment | None) -> str:
    assert played.edge.move is not None
    proposal = played.edge.move.proposal
    words = f"{_VERBS[proposal.attempt.action]} {proposal.face}"
    if proposal.via != "normal":
        words += f" via {proposal.via}"
    if payment is None:
        return words
    details = [*proposal.options, *([] if payment.x is None else [f"X={payment.x}"])]
    details += [f"{name} x{times}" for name, times in payment.repeats.items() if times]
    details += [f"mode {mode}" for mode in payment.modes]
    words += f" with {', '.join(details)}" if details else ""
    targets = [obj.name if (obj := played.before.by_id(id)) else str(id) for id in payment.targets]
    words += f", targeting {_listed(tuple(targets))}" if targets else ""
    return words + _costs(payment, proposal.object.name if proposal.ability else None)


def _costs(payment: Payment, source: str | None) -> str:
    verbs = {"tap": payment.tapped, "sacrifice": payment.sacrificed, "discard": payment.discarded}
    verbs |= {"exile": payment.exiled, "return": payment.returned}
    parts = [
        f"{verb} {'it' if names == (source,) else _listed(names)}"
        for verb, names in verbs.items()
        if names
    ]
    parts += [f"{payment.life} life"] if payment.life else []
    return f" ({'; '.join(parts)})" if parts else ""


def _listed(names: tuple[str, ...]) -> str:
    counts = {name: names.count(name) for name in names}
    return ", ".join(f"{count} {name}" if count > 1 else name for name, count in counts.items())
