"""Listing a play's payments, best first, within the limits of the question."""

from collections.abc import Iterator, Sequence

from castable.api.inquiry import certain
from castable.api.wishes import (
    doubts_about,
)
from castable.board.board import Board
from castable.board.reasons import Reason
from castable.budget import GRACE, OutOfWorkError, is_late
from castable.casting.doubts import other_ways_to_pay
from castable.legality import paying
from castable.legality.analysis import Analysis, Choice
from castable.legality.candidate import Candidate
from castable.legality.objectives import Wishes
from castable.legality.ruling import Ruling
from castable.legality.scored import ScoredPayment
from castable_models.errors import UnsureError


def one_by_one(
    analysis: Analysis,
    candidate: Candidate,
    choice: Choice,
    wishes: Wishes,
    scored_payments: Iterator[ScoredPayment],
) -> Iterator[ScoredPayment]:
    """Each payment, under a budget of its own. Raises UnsureError if "none" is not proved."""
    found = False
    while True:
        with analysis.question(), certain():
            try:
                scored = next(scored_payments, None)
            except OutOfWorkError:
                if found or not is_late():
                    raise
                scored = _in_haste(candidate, choice, wishes)
            if scored is None and is_late():
                raise OutOfWorkError
            if (
                scored is None
                and not found
                and (doubts := _doubts(analysis.board, candidate, choice, wishes))
            ):
                raise UnsureError(doubts[0].message)
        if scored is None:
            return
        found = True
        yield scored


def _doubts(board: Board, candidate: Candidate, choice: Choice, wishes: Wishes) -> Sequence[Reason]:
    """Why finding no payment does not prove that there is none."""
    ruling = Ruling(candidate, choice=choice)
    if ruling.verdict != "legal":
        return ruling.reasons if ruling.verdict == "unsure" else ()
    if ruling.settled:
        return ruling.settled
    of_kept = [d for ways in wishes.keep for d in doubts_about(board, ways, paid=False)]
    return of_kept or other_ways_to_pay(board, candidate.proposal)


def _in_haste(candidate: Candidate, choice: Choice, wishes: Wishes) -> ScoredPayment | None:
    """Any payment that meets the wishes, for when the time has run out on the best."""
    with candidate.analysis.question(GRACE):
        return paying.any_payment(candidate, choice, wishes)
