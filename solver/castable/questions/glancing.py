"""Settles the plays of an ordinary board at a glance, and leaves the others to a full ruling."""

from castable.board.reasons import Reason
from castable.pricing.glance import Glance, glance_at
from castable.proposals import announce
from castable.proposals.proposal import Proposal
from castable.questions.detours import watches_taps
from castable.questions.inquiry import Inquiry
from castable_models.vocabulary.abilities import Unread


def glance_of(inquiry: Inquiry) -> Glance | None:
    if Glance not in inquiry.memo:
        usable = inquiry.payer.engine == "auto" and inquiry.pool is None
        glance = glance_at(inquiry.board) if usable else None
        inquiry.memo[Glance] = None if glance is None or watches_taps(inquiry.board) else glance
    found = inquiry.memo[Glance]
    return found if isinstance(found, Glance) else None


def is_legal(inquiry: Inquiry, glance: Glance, proposal: Proposal) -> bool | None:
    """None if it takes more than a glance."""
    if proposal.reasons or Unread in proposal.object.traits.by_kind:
        return None
    if Unread in proposal.attempt.subject.traits.by_kind:
        return None
    affordable = glance.affordable(proposal)
    if affordable is False:
        return False
    if proposal.x_rule or proposal.minds_x:
        return None
    targeting = proposal.targeting
    if targeting.targets or targeting.modes or proposal.checks:
        if affordable is None and proposal.checks:
            return None
        announcements = announce(inquiry.board, proposal)
        if isinstance(announcements, Reason):
            return False if announcements.code == "targets" and not proposal.checks else None
        if all([each.doubts or each.costs for each in announcements]):  # noqa: C419
            return None
    return affordable
