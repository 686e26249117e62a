"""Whether a play that cannot be paid for could be, if what is hidden or unread favoured it."""

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.casting.doubts import weigh
from castable.casting.judging import doubt
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Pricer
from castable.legality.analysis import Analysis, Choice
from castable.legality.candidate import Candidate
from castable.legality.order_analysis import Hoped, OrderAnalysis, orders_of
from castable.legality.own_triggers import giving_targets
from castable.legality.shortfall import NO_MANA
from castable.payment.problem import Bills
from castable.structs import replace


def doubts_if_payable(
    analysis: Analysis,
    proposal: Proposal,
    announcements: list[Announcement],
    choice: Choice,
    undecided: Undecided | None,
    orders: OrderAnalysis | None = None,
) -> tuple[Reason, ...] | None:
    """The doubts that a payment would rest on; None if there is none even then.

    With `orders`, the payment may also use what an order of mana abilities gains.
    """
    for price in analysis.prices(proposal, announcements, choice, hopeful=True):
        bills = analysis.bills(proposal, [price], hopeful=True)
        doubts = price.announcement.doubts or ((doubt(undecided),) if undecided else ())
        if doubts and (
            analysis.payer.affordable(analysis.resources.hopeful_supply(), bills)
            or (orders and orders.improvements.may_bring_in_reach(bills))
        ):
            return doubts
    return None


def lowering_the_price(analysis: Analysis, proposal: Proposal, choice: Choice) -> Undecided | None:
    """A hidden fact that could give the play a price below those that it is sure to have."""
    announcements = analysis.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        return None
    worst, best = [Pricer(analysis.board, lambda obj: obj, hopeful) for hopeful in (False, True)]
    for announcement in announcements:
        sure = [each.total.mana for each in worst.prices(proposal, announcement, choice.repeats)]
        hoped = best.prices(proposal, announcement, choice.repeats) if worst.doubt else []
        if any([each.total.mana not in sure for each in hoped]):
            return worst.doubt
    return None


def doubts_after_mana(
    candidate: Candidate, choice: Choice, now: Bills, hoped: Hoped
) -> tuple[Reason, ...]:
    """The doubts that a payment would rest on which needs a mana ability's side effects.

    The play has some bills `now`, and the prices that are `hoped` for after a side effect.
    """
    analysis, proposal = candidate.analysis, candidate.proposal
    orders, resources = orders_of(analysis), analysis.resources
    prices = [price for price, _ in hoped]
    if not (now or candidate.against) and giving_targets(analysis, proposal):
        prices += analysis.prices_without_targets(proposal, choice)
    bills = resources.bills(prices, None, hopeful=True)
    may_have_more = bool(now or bills) and bool(
        orders and orders.improvements.may_bury_more(now + bills)
    )
    if not (bills or may_have_more):
        return ()
    undecided = resources.take_doubt() or resources.sources.doubt or (orders and orders.doubt)
    doubts = (doubt(undecided),) if undecided else weigh(analysis.board, proposal, (NO_MANA,))
    if not doubts or may_have_more:
        return doubts
    without_mana = tuple([replace(bill, pips=()) for bill in bills])
    return doubts if analysis.payer.affordable(resources.hopeful_supply(), without_mana) else ()
