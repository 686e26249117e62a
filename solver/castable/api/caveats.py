"""What a play says beside its verdict: its reasons in full, and any doubt about its figures."""

from collections.abc import Iterator
from contextlib import suppress

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.budget import GRACE, OutOfWorkError
from castable.casting.judging import doubt as as_reason
from castable.legality.doubts import lowering_the_price
from castable.legality.order_analysis import has_fixed_price
from castable.legality.ruling import Ruling
from castable.legality.scored import ScoredPayment
from castable.legality.suppositions import supposed_in
from castable.structs import replace
from castable_models.errors import UnsureError


def under_a_choice(
    ruling: Ruling, example: Ruling, reasons: tuple[Reason, ...]
) -> tuple[Reason, ...]:
    """The example's reasons, saying which option of an unstated choice they suppose."""
    supposed = supposed_in(example.candidate, ruling.candidate)
    if ruling.verdict == "illegal":
        return tuple(
            replace(reason, message=f"{reason.message} (That is with {supposed}; no choice helps.)")
            for reason in reasons
        )
    message = f"It is legal whatever was chosen. Its cost, range and payment suppose {supposed}."
    caveat = Reason("hidden", None, f"{message} Set `chosen` to be exact.", ruling.settled[0].card)
    return (caveat, *reasons)


def at_least_one(payments: Iterator[ScoredPayment], doubt: Reason) -> Iterator[ScoredPayment]:
    """The payments under one choice. If there are none, another choice may still have one."""
    first = next(payments, None)
    if first is None:
        raise UnsureError(doubt.message)
    yield first
    yield from payments


def range_in_doubt(doubt: Reason) -> Reason:
    message = f"It is legal, but a value outside its range may be too. {doubt.message}"
    return replace(doubt, message=message)


def cost_in_doubt(ruling: Ruling) -> tuple[Reason, ...]:
    """Says so if a play is legal at the highest cost that it may have, and may have a lower."""
    candidate = ruling.candidate
    analysis, proposal = candidate.analysis, candidate.proposal
    if ruling.verdict != "legal" or has_fixed_price(analysis.board, proposal):
        return ()
    with suppress(OutOfWorkError, Undecided), analysis.question(GRACE):
        if undecided := lowering_the_price(analysis, proposal, ruling.choice):
            reason = as_reason(undecided)
            message = f"It is legal, but it may cost less than is shown. {reason.message}"
            return (replace(reason, message=message),)
    return ()


def particulars(ruling: Ruling) -> tuple[Reason, ...]:
    """Its reasons, with conflicts and a fix in place of a bare shortfall. This is slow."""
    if ruling.verdict != "illegal":
        return ruling.reasons
    from castable.explain.reasons import explained  # No verdict needs it.

    with ruling.candidate.analysis.question():
        return explained(ruling.candidate, ruling.choice, ruling.reasons)
