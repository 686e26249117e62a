"""The other plays that a payment might leave unaffordable, whatever their timing and targets."""

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.budget import Budget, spend
from castable.casting import propose_untimed
from castable.casting.keys import key_of
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Price
from castable.legality.analysis import PLAINEST, Analysis, Choice
from castable.legality.candidate import Candidate
from castable.legality.order_analysis import has_fixed_price
from castable.legality.quick_verdict import quick_check_of
from castable.payment.capacity import while_casting
from castable.payment.problem import GONE, IN_GRAVEYARD, SLOT, Bills
from castable.structs import MutableStruct, replace
from castable_models.position.state import Id
from castable_models.vocabulary.costs import is_own
from castable_models.vocabulary.terms import Zone


class OtherPlay(MutableStruct):
    proposal: Proposal
    key: str
    prices: list[Price]
    """As they are locked in now, for the least X."""
    bills: Bills = ()

    def billed(self, analysis: Analysis, arrivals: frozenset[int] = frozenset()) -> Bills:
        """Its bills on this board, which may be a later one; none if its object has gone."""
        proposal, resources = self.proposal, analysis.resources
        obj, prices = proposal.object, self.prices
        spend(20 * len(prices))
        card = resources.card(proposal, any_copy=True)
        if card is not None:
            if not card.moves:
                return ()
            board = analysis.board
            if proposal.same_as and not _is_in(board, obj.id, obj.zone):
                copy = next(id for id in proposal.same_as if _is_in(board, id, obj.zone))
                prices = [_of_copy(price, board, copy) for price in prices]
            return resources.bills(prices, card, arrivals)
        if obj.zone is Zone.STACK or any(obj.id == each.id for each in analysis.board.effects):
            return resources.bills(prices, None, arrivals)
        ids = (obj.id,) if obj.zone is Zone.BATTLEFIELD else (obj.id, *proposal.same_as)
        there = [o for o in map(analysis.board.by_id, ids) if o and o.zone is obj.zone]
        if not there:
            return ()
        if there[0].id != obj.id:
            prices = [_of_copy(price, analysis.board, there[0].id) for price in prices]
        takes_itself = any(map(is_own, proposal.costs))
        return resources.bills(
            prices, None if takes_itself else resources.presence(there[0]), arrivals
        )

    def minds_objects(self) -> bool:
        """Whether it needs more than mana and its own card."""
        return any([bill.demands for bill in self.bills])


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
    found = analysis.memo[later_plays] = _priced(analysis, propose_untimed(analysis.board))
    return found


def _priced(analysis: Analysis, proposals: list[Proposal]) -> list[OtherPlay]:
    found = []
    for proposal in proposals:
        try:
            other_play = OtherPlay(proposal, key_of(proposal), _prices(analysis, proposal))
            other_play.bills = other_play.billed(analysis)
        except Undecided:
            continue
        found.append(other_play)
    return found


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
        if each.proposal.object.entry.id != id or each.key != key_of(proposal)
    ]


def affordable_plays(analysis: Analysis) -> list[OtherPlay]:
    known = analysis.memo.get(affordable_plays)
    if not isinstance(known, list):
        with Budget():  # All the plays share it, so none is charged for it.
            known = analysis.memo[affordable_plays] = _affordable_now(analysis)
    return known


def _affordable_now(analysis: Analysis) -> list[OtherPlay]:
    quick_check, proposals = quick_check_of(analysis), propose_untimed(analysis.board)
    seen: dict[Proposal, bool | None] = {}
    for proposal in proposals if quick_check else ():
        plain = not (proposal.x_rule or proposal.targeting.modes)
        if quick_check and proposal.attempt.action != "land":
            seen[proposal] = quick_check.pays_printed(proposal) and (plain or None)
    other_plays = _priced(analysis, [each for each in proposals if seen.get(each) is not False])
    return [
        other_play
        for other_play in other_plays
        if seen.get(other_play.proposal) or _affordable(analysis, other_play)
    ]


def _affordable(analysis: Analysis, other_play: OtherPlay) -> bool:
    return analysis.payer.affordable(while_casting(analysis.resources.supply), other_play.bills)


def arrivals_of(bills: Bills) -> frozenset[int]:
    """The places that paying one of these could move objects to."""
    places = [move.to for bill in bills for demand in bill.demands for move in demand.moves]
    return frozenset([place for place in places if place != GONE and place & SLOT <= IN_GRAVEYARD])
