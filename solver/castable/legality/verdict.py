"""Whether a play is legal for one choice of X, modes and targets."""

from castable.board.context import Undecided
from castable.board.reasons import DOUBTS, Reason
from castable.budget import OutOfWorkError
from castable.casting.judging import doubt
from castable.casting.proposal import Announcement
from castable.casting.total_cost import Price
from castable.legality.analysis import Choice
from castable.legality.candidate import LEGAL, UNPAID, Candidate, Finding, Verdict, limit_of
from castable.legality.doubts import doubts_if_payable
from castable.legality.objectives import ANY_PAYMENT, Wishes
from castable.legality.order_analysis import orders_of
from castable.legality.own_triggers import giving_targets
from castable.legality.payment_search import PaymentSearch


def find(candidate: Candidate, choice: Choice, wishes: Wishes = ANY_PAYMENT) -> Finding:
    """Legal if there is a payment that meets the wishes, and nothing about it is in doubt."""
    try:
        return _find(candidate, choice, wishes)
    except OutOfWorkError as error:
        return Finding("unsure", (limit_of(error),))
    except Undecided as undecided:
        return Finding("unsure", (doubt(undecided),))


def _find(candidate: Candidate, choice: Choice, wishes: Wishes) -> Finding:
    analysis, proposal = candidate.analysis, candidate.proposal
    announcements = _announcements(candidate, choice)
    if isinstance(announcements, Finding):
        return _searched(candidate, choice, wishes, [], False) or announcements
    if proposal.attempt.action == "land":
        return LEGAL
    resources = analysis.resources
    resources.take_doubt()
    sure = [each for each in announcements if not each.doubts]
    prices = analysis.prices(proposal, sure, choice) if sure else []
    counted = analysis.payer.counted(resources.supply, analysis.bills(proposal, prices))
    if counted is True and wishes is ANY_PAYMENT:
        return LEGAL
    undecided = resources.take_doubt() or resources.sources.doubt
    found = _searched(candidate, choice, wishes, prices, bool(counted))
    if found is not LEGAL and (undecided or len(sure) < len(announcements)):
        orders = orders_of(analysis)
        doubts = doubts_if_payable(analysis, proposal, announcements, choice, undecided, orders)
        found = found if doubts is None else Finding("unsure", doubts)
    return found or UNPAID


def _announcements(candidate: Candidate, choice: Choice) -> list[Announcement] | Finding:
    """The ways to announce it on the board as it is, or else what stands against that."""
    if candidate.against or not candidate.native:
        return Finding("illegal", candidate.against)
    announcements = candidate.analysis.announcements(candidate.proposal, choice)
    if isinstance(announcements, Reason):
        verdict: Verdict = "unsure" if announcements.code in DOUBTS else "illegal"
        return Finding(verdict, (announcements,))
    return announcements


def _searched(
    candidate: Candidate, choice: Choice, wishes: Wishes, prices: list[Price], is_open: bool
) -> Finding | None:
    """What the search for a payment finds. Unless `is_open`, counting rules these prices out."""
    analysis = candidate.analysis
    if not (is_open or orders_of(analysis) or giving_targets(analysis, candidate.proposal)):
        return None
    search = PaymentSearch(candidate, choice, wishes, prices, with_steps=False)
    payment = search.best()
    doubts = payment.doubts if payment else search.doubts
    return Finding("unsure", doubts) if doubts else LEGAL if payment else None
