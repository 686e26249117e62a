"""What a play says beside its verdict: its reasons in full, and any doubt about its figures."""

from collections.abc import Iterator

from castable.board.reasons import Reason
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


def particulars(ruling: Ruling) -> tuple[Reason, ...]:
    """Its reasons, with conflicts and a fix in place of a bare shortfall. This is slow."""
    if ruling.verdict != "illegal":
        return ruling.reasons
    from castable.explain.reasons import explained  # No verdict needs it.

    with ruling.candidate.analysis.question():
        return explained(ruling.candidate, ruling.choice, ruling.reasons)
