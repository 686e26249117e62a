"""Whether a play that cannot be paid for could be, if what is hidden or unread favoured it."""

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.casting.judging import doubt
from castable.casting.proposal import Announcement, Proposal
from castable.legality.analysis import Analysis, Choice


def doubts_if_payable(
    analysis: Analysis,
    proposal: Proposal,
    announcements: list[Announcement],
    choice: Choice,
    undecided: Undecided | None,
) -> tuple[Reason, ...] | None:
    """The doubts that a payment would rest on; None if there is none even then."""
    for price in analysis.prices(proposal, announcements, choice, hopeful=True):
        bills = analysis.bills(proposal, [price], hopeful=True)
        if analysis.payer.affordable(analysis.resources.hopeful_supply(), bills):
            doubts = price.announcement.doubts or ((doubt(undecided),) if undecided else ())
            if doubts:
                return doubts
    return None
