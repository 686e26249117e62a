"""Whether a play that cannot be paid for could be, if what is hidden or unread favoured it."""

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.casting.doubts import weigh
from castable.casting.judging import doubt
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Price
from castable.legality.analysis import Analysis, Choice
from castable.legality.candidate import Candidate
from castable.legality.order_analysis import Hoped, orders_of
from castable.legality.own_triggers import giving_targets
from castable.legality.shortfall import NO_MANA
from castable.structs import replace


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


def doubts_after_mana(
    candidate: Candidate, choice: Choice, now: list[Price], hoped: Hoped
) -> tuple[Reason, ...]:
    """The doubts that a payment would rest on which needs a mana ability's side effects.

    The play has some prices `now`, and those that are `hoped` for after a side effect.
    """
    analysis, proposal, orders = (
        candidate.analysis,
        candidate.proposal,
        orders_of(candidate.analysis),
    )
    is_beyond = bool(orders and (orders.doubt or any([each.dying for each in orders.singles])))
    prices = [price for price, _ in hoped]
    if not (now or candidate.against) and giving_targets(analysis, proposal):
        prices += analysis.prices_without_targets(proposal, choice)
    if not (prices or (now and is_beyond)):
        return ()
    resources = analysis.resources
    bills = resources.bills(prices, None, hopeful=True)
    if not (bills or any([bill.demands for bill in resources.bills(now, None, hopeful=True)])):
        return ()
    undecided = resources.take_doubt() or resources.sources.doubt or (orders and orders.doubt)
    doubts = (doubt(undecided),) if undecided else weigh(analysis.board, proposal, (NO_MANA,))
    if not doubts or is_beyond:  # The problem cannot tell what there would then be to pay with.
        return doubts
    without_mana = tuple([replace(bill, pips=()) for bill in bills])
    return doubts if analysis.payer.affordable(resources.hopeful_supply(), without_mana) else ()
