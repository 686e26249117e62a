"""The other plays that a payment might leave unaffordable, whatever their timing and targets."""

import msgspec
from msgspec.structs import replace

from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.payment.problem import GONE, IN_GRAVEYARD, SLOT, Bills, OutOfWorkError
from castable.pricing.demands import is_own
from castable.pricing.total import Price
from castable.proposals import propose_untimed
from castable.proposals.proposal import Announcement, Proposal
from castable.rulings.case import Case
from castable.rulings.detours import has_fixed_price
from castable.rulings.glancing import glance_of
from castable.rulings.inquiry import PLAINEST, Choice, Inquiry
from castable.rulings.keys import key_of
from castable.rulings.ranges import least_x
from castable_models.vocabulary.terms import Zone


class Rival(msgspec.Struct, eq=False):
    proposal: Proposal
    key: str
    prices: list[Price]
    """As they are locked in now, for the least X."""
    bills: Bills = ()

    def billed(self, inquiry: Inquiry, arrivals: frozenset[int] = frozenset()) -> Bills:
        """Its bills on this board, which may be a later one; none if its object has gone."""
        proposal, till = self.proposal, inquiry.till
        obj, prices = proposal.object, self.prices
        card = inquiry.card(proposal, any_copy=True)
        if card is not None:
            return till.bills(prices, card, arrivals) if card.moves else ()
        if obj.zone is Zone.STACK or any(obj.id == each.id for each in inquiry.board.effects):
            return till.bills(prices, None, arrivals)
        ids = (obj.id,) if obj.zone is Zone.BATTLEFIELD else (obj.id, *proposal.same_as)
        there = [o for o in map(inquiry.board.by_id, ids) if o and o.zone is obj.zone]
        if not there:
            return ()
        if there[0].id != obj.id:
            prices = [_of_copy(price, there[0]) for price in prices]
        takes_itself = any(map(is_own, proposal.costs))
        return till.bills(prices, None if takes_itself else till.presence(there[0]), arrivals)

    def minds_objects(self) -> bool:
        """Whether it needs more than mana and its own card."""
        return any([bill.demands for bill in self.bills])


def _of_copy(price: Price, copy: GameObject) -> Price:
    attempt = replace(price.total.attempt, subject=copy)
    return replace(price, total=replace(price.total, attempt=attempt))


def later_plays(inquiry: Inquiry) -> list[Rival]:
    """Each play that only timing, targets or its cost could stand against."""
    known = inquiry.memo.get(later_plays)
    if isinstance(known, list):
        return known
    found = inquiry.memo[later_plays] = _priced(inquiry, propose_untimed(inquiry.board))
    return found


def _priced(inquiry: Inquiry, proposals: list[Proposal]) -> list[Rival]:
    found = []
    for proposal in proposals:
        try:
            rival = Rival(proposal, key_of(proposal), _prices(inquiry, proposal))
            rival.bills = rival.billed(inquiry)
        except Undecided:
            continue
        found.append(rival)
    return found


def _prices(inquiry: Inquiry, proposal: Proposal) -> list[Price]:
    choice = Choice(least_x(Case(inquiry, proposal))) if proposal.x_rule else PLAINEST
    if has_fixed_price(inquiry.board, proposal):  # Its targets make no difference.
        return inquiry.prices(proposal, [Announcement(proposal.attempt)], choice)
    announcements = inquiry.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        announcements = [Announcement(proposal.attempt)]
    return inquiry.prices(proposal, announcements, choice)


def rivals_of(case: Case) -> list[Rival]:
    """Those of the later plays, other than this one, that are affordable now."""
    inquiry = case.inquiry
    known = inquiry.memo.get(rivals_of)
    if not isinstance(known, list):
        known = inquiry.memo[rivals_of] = _affordable_now(inquiry)
    obj, key = case.proposal.object, key_of(case.proposal)
    return [rival for rival in known if rival.key != key or rival.proposal.object.id != obj.id]


def _affordable_now(inquiry: Inquiry) -> list[Rival]:
    glance, proposals = glance_of(inquiry), propose_untimed(inquiry.board)
    seen: dict[Proposal, bool | None] = {}
    for proposal in proposals if glance else ():
        plain = not (proposal.x_rule or proposal.targeting.modes)
        if glance and proposal.attempt.action != "land":
            seen[proposal] = glance.pays_printed(proposal) and (plain or None)
    rivals = _priced(inquiry, [each for each in proposals if seen.get(each) is not False])
    return [rival for rival in rivals if seen.get(rival.proposal) or _affordable(inquiry, rival)]


def _affordable(inquiry: Inquiry, rival: Rival) -> bool:
    try:
        return inquiry.payer.affordable(inquiry.till.supply, rival.bills)
    except OutOfWorkError:
        return False


def arrivals_of(bills: Bills) -> frozenset[int]:
    """The places that paying one of these could move objects to."""
    places = [move.to for bill in bills for demand in bill.demands for move in demand.moves]
    return frozenset([place for place in places if place != GONE and place & SLOT <= IN_GRAVEYARD])
