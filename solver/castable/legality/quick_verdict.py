"""Settles the plays of an ordinary board at a glance, and leaves the others to a full ruling."""

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.casting.proposal import Proposal
from castable.legality.analysis import PLAINEST, Analysis
from castable.legality.quick_check import QuickCheck, quick_check_at
from castable.payment.encode.inventory import Inventory
from castable_models.vocabulary.abilities import Unread


def quick_check_of(analysis: Analysis) -> QuickCheck | None:
    if QuickCheck not in analysis.memo:
        usable = analysis.payer.engine == "auto" and analysis.pool is None
        analysis.memo[QuickCheck] = quick_check_at(analysis.board) if usable else None
    found = analysis.memo[QuickCheck]
    return found if isinstance(found, QuickCheck) else None


def is_legal(analysis: Analysis, quick_check: QuickCheck, proposal: Proposal) -> bool | None:
    """None if it takes more than a glance."""
    if proposal.reasons or Unread in proposal.object.traits.by_kind:
        return None
    if Unread in proposal.attempt.subject.traits.by_kind:
        return None
    if proposal.attempt.action == "land":
        return True
    if proposal.has_x and analysis.board.changes_cards:
        return None  # A larger X may gain it convoke.
    paid = quick_check.pays_printed(proposal)
    if paid is False:
        return False
    if proposal.x_rule or proposal.minds_x:
        return None
    if paid and not (proposal.targeting.targets or proposal.targeting.modes or proposal.checks):
        return True
    try:
        return _is_announceable(analysis, quick_check, proposal, paid)
    except Undecided:
        return None


def _is_announceable(
    analysis: Analysis, quick_check: QuickCheck, proposal: Proposal, paid: bool | None
) -> bool | None:
    announcements = analysis.announcements(proposal, PLAINEST)
    if isinstance(announcements, Reason):
        return False if announcements.code == "targets" and not proposal.checks else None
    if any([each.doubts for each in announcements]):
        return None
    if paid and not announcements[0].costs:
        return True
    pricer = Inventory(analysis.board).pricer()
    prices = [price for each in announcements for price in pricer.prices(proposal, each)]
    answers = {quick_check.pays_total(proposal, price.total) for price in prices}
    if pricer.doubt:
        return None
    return True if True in answers else None if None in answers or proposal.has_x else False
