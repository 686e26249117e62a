"""Settles the plays of an ordinary board at a glance, and leaves the others to a full ruling."""

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.pricing.glance import Glance, glance_at
from castable.pricing.inventory import Inventory
from castable.pricing.total import Pricer
from castable.proposals.proposal import Proposal
from castable.rulings.inquiry import PLAINEST, Inquiry
from castable.rulings.watching import watched
from castable_models.vocabulary.abilities import Unread


def glance_of(inquiry: Inquiry) -> Glance | None:
    if Glance not in inquiry.memo:
        usable = inquiry.payer.engine == "auto" and inquiry.pool is None
        glance = glance_at(inquiry.board) if usable else None
        inquiry.memo[Glance] = None if glance is None or watched(inquiry.board) else glance
    found = inquiry.memo[Glance]
    return found if isinstance(found, Glance) else None


def is_legal(inquiry: Inquiry, glance: Glance, proposal: Proposal) -> bool | None:
    """None if it takes more than a glance."""
    if proposal.reasons or Unread in proposal.object.traits.by_kind:
        return None
    if Unread in proposal.attempt.subject.traits.by_kind:
        return None
    if proposal.attempt.action == "land":
        return True
    if proposal.has_x and inquiry.board.changes_cards:
        return None  # A larger X may gain it convoke.
    paid = glance.pays_printed(proposal)
    if paid is False:
        return False
    if proposal.x_rule or proposal.minds_x:
        return None
    if paid and not (proposal.targeting.targets or proposal.targeting.modes or proposal.checks):
        return True
    try:
        return _is_announceable(inquiry, glance, proposal, paid)
    except Undecided:
        return None


def _is_announceable(
    inquiry: Inquiry, glance: Glance, proposal: Proposal, paid: bool | None
) -> bool | None:
    announcements = inquiry.announcements(proposal, PLAINEST)
    if isinstance(announcements, Reason):
        return False if announcements.code == "targets" and not proposal.checks else None
    if any([each.doubts for each in announcements]):
        return None
    if paid and not announcements[0].costs:
        return True
    pricer = Pricer(Inventory(inquiry.board))
    prices = [price for each in announcements for price in pricer.prices(proposal, each)]
    answers = {glance.pays_total(proposal, price.total) for price in prices}
    if pricer.doubt:
        return None
    return True if True in answers else None if None in answers or proposal.has_x else False
