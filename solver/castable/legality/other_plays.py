"""The other plays that a payment might leave unaffordable, whatever their timing and targets."""

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.budget import Budget, spend
from castable.casting import propose_untimed
from castable.casting.keys import is_same_way, key_of
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Price
from castable.legality.analysis import PLAINEST, Analysis, Choice
from castable.legality.candidate import Candidate
from castable.legality.order_analysis import has_fixed_price, orders_of
from castable.legality.quick_verdict import quick_check_of
from castable.payment.capacity import capacity, while_casting
from castable.payment.encode.resources import Resources
from castable.payment.fast.sums import CostVector
from castable.payment.problem import ANY_KIND, GONE, IN_GRAVEYARD, NO_COST, SLOT, Bills, size
from castable.structs import replace
from castable_models.position.state import Id
from castable_models.vocabulary.costs import is_own
from castable_models.vocabulary.terms import Zone

_NOWHERE: frozenset[int] = frozenset()


class OtherPlay:
    """A play other than the one that is being paid for."""

    def __init__(
        self,
        analysis: Analysis,
        proposal: Proposal,
        prices: list[Price] | None,
        plain_cost: CostVector | None = None,
    ) -> None:
        """With a `plain_cost` in place of `prices`, it is priced only if that comes to matter."""
        self.proposal, self.plain_cost = proposal, plain_cost
        self._resources, self._prices = analysis.resources, prices
        self._bills: Bills | None = None
        if prices is not None:  # It may raise Undecided.
            self._bills = self._bills_from(self._resources, _NOWHERE)

    def __str__(self) -> str:
        return self.key

    @property
    def key(self) -> str:
        return key_of(self.proposal)

    @property
    def prices(self) -> list[Price]:
        """As they are locked in now, for the least X."""
        if self._prices is None:
            announcement = Announcement(self.proposal.attempt)
            self._prices = self._resources.pricer.prices(self.proposal, announcement)
        return self._prices

    @property
    def bills(self) -> Bills:
        if self._bills is None:
            self._bills = self._bills_from(self._resources, _NOWHERE)
        return self._bills

    def billed(self, analysis: Analysis, arrivals: frozenset[int] = _NOWHERE) -> Bills:
        """Its bills on this board, which may be a later one; none if its object has gone."""
        return self._bills_from(analysis.resources, arrivals)

    def _bills_from(self, resources: Resources, arrivals: frozenset[int]) -> Bills:
        proposal, board = self.proposal, resources.board
        obj, prices = proposal.object, self.prices
        spend(20 * len(prices))
        card = resources.card(proposal, any_copy=True)
        if card is not None:
            if not card.moves:
                return ()
            if proposal.same_as and not _is_in(board, obj.id, obj.zone):
                copy = next(id for id in proposal.same_as if _is_in(board, id, obj.zone))
                prices = [_of_copy(price, board, copy) for price in prices]
            return resources.bills(prices, card, arrivals)
        if obj.zone is Zone.STACK or any(obj.id == each.id for each in board.effects):
            return resources.bills(prices, None, arrivals)
        ids = (obj.id,) if obj.zone is Zone.BATTLEFIELD else (obj.id, *proposal.same_as)
        there = [o for o in map(board.by_id, ids) if o and o.zone is obj.zone]
        if not there:
            return ()
        if there[0].id != obj.id:
            prices = [_of_copy(price, board, there[0].id) for price in prices]
        takes_itself = any(map(is_own, proposal.costs))
        return resources.bills(
            prices, None if takes_itself else resources.presence(there[0]), arrivals
        )

    def minds_objects(self) -> bool:
        """Whether it needs more than mana and its own card."""
        return any([bill.demands for bill in self.bills])


class ManaOnly:
    """A payment that takes only mana and the play's card, so that counting decides many others."""

    def __init__(self, resources: Resources, played: GameObject, bills: Bills) -> None:
        self.inventory, self.played, have = resources.inventory, played, capacity(resources.supply)
        layout = have.layout
        self.groups = layout.groups
        self.life = have.life - layout.plain.loss(have.stock) if layout.exact else 0
        """So much is sure to be left."""
        self.most_left = have.most(ANY_KIND) - _least_mana(bills)

    def leaves(self, other: OtherPlay) -> Bills:
        """Its bills: none if every such payment strands it, and no cost if none can."""
        cost, proposal = other.plain_cost, other.proposal
        if cost is None:
            return other.bills
        if cost.amount or cost.use:
            return () if cost.amount > self.most_left else other.bills
        if cost.life > max(self.life, 0) or proposal.object.entry.card is self.played.entry.card:
            return other.bills
        is_source = self.inventory.group_of(proposal.object).number in self.groups
        return other.bills if is_source else NO_COST


def mana_only(analysis: Analysis, played: GameObject, bills: Bills) -> ManaOnly | None:
    """None if a payment of one of these bills may take more, or make a source better."""
    if not bills or any([bill.demands or bill.life for bill in bills]) or orders_of(analysis):
        return None
    return ManaOnly(analysis.resources, played, bills)


def _is_in(board: Board, id: Id, zone: Zone) -> bool:
    obj = board.by_id(id)
    return obj is not None and obj.zone is zone


def _of_copy(price: Price, board: Board, id: Id) -> Price:
    attempt, copy = price.total.attempt, board.by_id(id)
    assert copy
    if attempt.action == "cast":  # Its subject is the spell, and not the card.
        copy = replace(attempt.subject, entry=replace(attempt.subject.entry, id=id))
    return replace(price, total=replace(price.total, attempt=replace(attempt, subject=copy)))


def later_plays(analysis: Analysis) -> list[OtherPlay]:
    """Each play that only timing, targets or its cost could stand against."""
    known = analysis.memo.get(later_plays)
    if isinstance(known, list):
        return known
    priced = [_priced(analysis, each) for each in propose_untimed(analysis.board)]
    found = analysis.memo[later_plays] = [each for each in priced if each]
    return found


def _priced(analysis: Analysis, proposal: Proposal) -> OtherPlay | None:
    try:
        return OtherPlay(analysis, proposal, _prices(analysis, proposal))
    except Undecided:
        return None


def _prices(analysis: Analysis, proposal: Proposal) -> list[Price]:
    choice = Choice(analysis.least_x(proposal)) if proposal.x_rule else PLAINEST
    aimed = proposal.targeting.targets or proposal.targeting.modes or proposal.x_rule
    if not aimed or has_fixed_price(analysis.board, proposal):  # No target makes a difference.
        return analysis.prices(proposal, [Announcement(proposal.attempt)], choice)
    announcements = analysis.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        announcements = [Announcement(proposal.attempt)]
    return analysis.prices(proposal, announcements, choice)


def other_plays_of(candidate: Candidate) -> list[OtherPlay]:
    """Those of the later plays, other than this one, that are affordable now."""
    proposal = candidate.proposal
    id = proposal.object.entry.id
    return [
        each
        for each in affordable_plays(candidate.analysis)
        if each.proposal.object.entry.id != id or not is_same_way(each.proposal, proposal)
    ]


def affordable_plays(analysis: Analysis) -> list[OtherPlay]:
    known = analysis.memo.get(affordable_plays)
    if not isinstance(known, list):
        with Budget():  # All the plays share it, so none is charged for it.
            known = analysis.memo[affordable_plays] = _affordable_now(analysis)
    return known


def _affordable_now(analysis: Analysis) -> list[OtherPlay]:
    quick_check, board, found = quick_check_of(analysis), analysis.board, []
    for proposal in propose_untimed(board):
        is_land = proposal.attempt.action == "land"
        paid = quick_check.pays_printed(proposal) if quick_check and not is_land else None
        if paid is False:
            continue
        is_fixed = (paid or (is_land and not proposal.costs)) and has_fixed_price(board, proposal)
        if is_fixed and quick_check and (cost := quick_check.plain_cost(proposal)):
            found.append(OtherPlay(analysis, proposal, None, cost))
        elif other_play := _priced(analysis, proposal):
            is_sure = paid and not (proposal.x_rule or proposal.targeting.modes)
            if is_sure or _affordable(analysis, other_play):
                found.append(other_play)
    return found


def _affordable(analysis: Analysis, other_play: OtherPlay) -> bool:
    return analysis.payer.affordable(while_casting(analysis.resources.supply), other_play.bills)


def _least_mana(bills: Bills) -> int:
    least = size(bills[0].pips)
    for bill in bills:
        least = min(least, size(bill.pips))
    return least


def arrivals_of(bills: Bills) -> frozenset[int]:
    """The places that paying one of these could move objects to."""
    places = [move.to for bill in bills for demand in bill.demands for move in demand.moves]
    places = [place for place in places if place != GONE and place & SLOT <= IN_GRAVEYARD]
    return frozenset(places) if places else _NOWHERE
