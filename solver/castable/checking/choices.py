"""The verdict on a play under an expectation's own choices, or with its own payment."""

from collections.abc import Sequence

import msgspec

from castable.api.answers import paid_reply
from castable.api.payment import Payment
from castable.api.play import Play
from castable.api.request import Request
from castable.board.reasons import Reason
from castable.checking.expectations import Expectation
from castable.legality.candidate import Verdict
from castable.verifying.claims import read_claim
from castable.verifying.judging import JudgedPayment, judged


class ChosenPlay(msgspec.Struct, frozen=True, eq=False):
    play: Play
    verdict: Verdict
    reasons: tuple[Reason, ...]
    payment: Payment | None
    judgement: JudgedPayment | None = None
    """If the payment is the expectation's own."""


def as_chosen(wanted: Expectation, ways: Sequence[Play]) -> list[ChosenPlay]:
    """Each of these ways, with the verdict for the choices; for a payment, the way that it fits."""
    if wanted.payment is not None:
        return [_as_paid(wanted, ways)]
    if wanted.choices.get("x"):
        ways = [play for play in ways if play._proposal.has_x] or ways
    request = Request(**wanted.choices, objective=wanted.objective)
    replies = [(play, paid_reply(play, request, None)) for play in ways]
    return [ChosenPlay(play, r["verdict"], r["reasons"], r["payment"]) for play, r in replies]


def _as_paid(wanted: Expectation, ways: Sequence[Play]) -> ChosenPlay:
    found = judged(
        ways, read_claim(wanted.payment, ways[0]._board, **wanted.choices), wanted.subject
    )
    return ChosenPlay(found.play, found.verdict, found.replayed.reasons, found.payment(), found)
