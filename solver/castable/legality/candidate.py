"""One proposal under examination, and the findings about it."""

from typing import Literal

from castable.board.reasons import DOUBTS, Reason
from castable.budget import OutOfWorkError, TooLongError
from castable.casting.proposal import Proposal
from castable.legality.analysis import Analysis
from castable.structs import ValueStruct

Verdict = Literal["legal", "illegal", "unsure"]

LIMIT = Reason("limit", None, "The work limit ran out before a payment was found or ruled out.")
TOO_LONG = Reason("limit", None, "The mana or the steps of a payment are too many to write out.")


def limit_of(error: OutOfWorkError) -> Reason:
    return TOO_LONG if isinstance(error, TooLongError) else LIMIT


class Finding(ValueStruct):
    """The answer for one choice. An illegal one with no reasons could not be paid for."""

    verdict: Verdict
    reasons: tuple[Reason, ...] = ()


LEGAL, UNPAID = Finding("legal"), Finding("illegal")


class Candidate:
    __slots__ = ("against", "analysis", "native", "proposal")

    def __init__(self, analysis: Analysis, proposal: Proposal, native: bool = True) -> None:
        """A proposal that is not `native` can begin only after some mana ability."""
        self.analysis, self.proposal, self.native = analysis, proposal, native
        self.against: tuple[Reason, ...] = ()
        if proposal.reasons:
            self.against = tuple([r for r in proposal.reasons if r.code not in DOUBTS])

    def on(self, analysis: Analysis) -> "Candidate":
        """The same play, in another analysis of the same board."""
        twin = Candidate(analysis, self.proposal, self.native)
        twin.against = self.against
        return twin
