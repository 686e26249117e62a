"""What a play costs and how it is paid, as callers see it."""

from typing import Any, Self

import msgspec

from castable.budget import Budget
from castable.casting.reports import Owed
from castable.explain.choice import Merit, merits
from castable.legality.measure import levels_of
from castable.legality.objectives import LEVEL_NAMES
from castable.legality.paying import with_its_score
from castable.legality.scored import ScoredPayment
from castable.referee.steps import Step
from castable_models.position.state import Id

Explanation = tuple[tuple[Merit, ...], dict[str, int]]
BASIS = "basis"
"""The key, in a payment's `__dict__`, of what explains it."""


class Payment(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    """One way to pay for a play. Cards are named by what happens to them; `steps` has their ids."""

    tapped: tuple[str, ...] = ()
    sacrificed: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    exiled: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()
    life: int = 0
    lethal: bool = False
    floating: str = ""
    optimal: bool = True
    """Whether it is proved that no payment is better."""
    total_cost: str = "{0}"
    x: int | None = None
    repeats: dict[str, int] = {}
    modes: tuple[int, ...] = ()
    targets: tuple[Id, ...] = ()
    spliced: tuple[Id, ...] = ()
    steps: tuple[Step, ...] = ()
    owed: tuple[Owed, ...] = ()
    """What its choices will be asked for afterwards, such as ward."""

    @property
    def why(self) -> tuple[Merit, ...]:
        """What it does better than other payments would, the weightiest first."""
        return self._explained()[0]

    @property
    def score(self) -> dict[str, int]:
        """What it has of each level of the objective that chose it. Less is better."""
        return dict(self._explained()[1])

    def _explained(self) -> Explanation:
        """It is worked out when first asked for, so that paying does not wait for it."""
        known: ScoredPayment | Explanation = self.__dict__.get(BASIS, ((), {}))
        if isinstance(known, ScoredPayment):
            known = self.__dict__[BASIS] = _explanation(known)
        return known

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (msgspec.structs.asdict(self), self._explained())

    def __copy__(self) -> Self:
        return self

    def __hash__(self) -> int:
        return hash((self.total_cost, self.x, self.modes, self.targets, self.steps))

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._reply()))
        return data

    def _reply(self) -> "PaymentReply":
        why, score = self._explained()
        return PaymentReply(**msgspec.structs.asdict(self), why=why, score=score)


class PaymentReply(Payment, frozen=True, kw_only=True):
    """One way to pay for a play, and why it was chosen."""

    why: tuple[Merit, ...] = ()
    score: dict[str, int] = {}


def reply_of(payment: Payment | None) -> PaymentReply | None:
    return payment._reply() if payment else None


def _explanation(scored: ScoredPayment) -> Explanation:
    terms = scored.terms
    if terms is None or not terms.wishes.objective:
        return (), {}
    with terms.candidate.analysis.lock, Budget():
        whole = with_its_score(scored)
        if whole is None or whole.terms is None:
            return (), {}
        levels = levels_of(whole.terms, whole.total, whole.steps, whole.cost)
        return merits(whole), {LEVEL_NAMES[level]: amount for level, amount in levels.items()}


def _restored(fields: dict[str, Any], explanation: Explanation) -> Payment:
    payment = Payment(**fields)
    payment.__dict__[BASIS] = explanation
    return payment
