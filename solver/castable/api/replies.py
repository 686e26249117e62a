"""The types of the JSON answers, from which the service's schemas are generated.

These are the parts that `legal` needs. The types of the other answers stand beside the functions
that give them, so that listing plays does not import the planner.
"""

from typing import Any, NotRequired, TypedDict

import msgspec

from castable.api.payment import PaymentReply
from castable.api.position import Position
from castable.board.reasons import Reason
from castable.casting.reports import Candidates, Countering, Range
from castable.legality.candidate import Verdict
from castable_models.position.state import Id
from castable_models.vocabulary.abilities import Action

Answer = dict[str, Any]
"""A reply as plain JSON data."""

_ENCODER = msgspec.json.Encoder(enc_hook=Position.to_dict)


def as_json(reply: object) -> Answer:
    """A reply, or a part of one, with mappings and lists in place of its Structs and tuples."""
    data: Answer = msgspec.json.decode(_ENCODER.encode(reply))
    return data


class UnreadReply(TypedDict):
    """Card text that could bear on the answer, and that the solver cannot read."""

    card: str
    text: str


class ReadAsReply(TypedDict):
    """How a name was read, if in another language or in place of another card."""

    name: str
    lang: str
    card: str
    instead_of: str | None


class BaseReply(TypedDict):
    """The keys that every answer has."""

    format: int
    name: str | None
    unread: list[UnreadReply]
    warnings: tuple[str, ...]
    read_as: list[ReadAsReply]
    solver: str
    rules: str
    cards: str


class AfterReply(TypedDict):
    """Where a spell goes once it resolves, and the counters that this way of casting adds."""

    goes_to: str
    counters: dict[str, int]


class CostLineReply(TypedDict):
    """One term of a total cost."""

    kind: str
    mana: str | None
    text: str | None
    card: str | None


class PlayIdentityReply(TypedDict):
    """What tells one play from the others."""

    action: Action
    card: str
    face: str
    id: Id
    key: str
    zone: str
    via: str
    granted_by: str | None
    text: str | None
    options: tuple[str, ...]


class PlayCostReply(TypedDict):
    """What a play costs and, if `pay` is asked for all, each way to pay it."""

    total_cost: str | None
    cost_breakdown: list[CostLineReply]
    payments: NotRequired[list[PaymentReply]]
    more_payments: NotRequired[bool]


class PlayReply(PlayIdentityReply, PlayCostReply):
    """One way to play a card or use an ability."""

    uid: str
    permission: str | None
    alternative_cost: str | None
    verdict: Verdict
    mana_value: int | None
    after: AfterReply | None
    same_as: tuple[Id, ...]
    reasons: tuple[Reason, ...]
    x: Range | None
    repeats: dict[str, Range]
    targets: list[Candidates]
    splice: tuple[Id, ...]
    payment: PaymentReply | None
    countered_by: list[Countering]


class PlaysReply(BaseReply):
    """The answer to `legal`, `why` and `pay`."""

    plays: list[PlayReply]
