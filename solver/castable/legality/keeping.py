"""Whether the plays to keep can really be paid for, one after another.

The payment problem takes sources and prices as fixed. Where one payment could change what a later
one reads, the referee makes each in turn, and the rest are solved again on the board that is left.
"""

from contextlib import suppress

from castable.board.board import Board
from castable.board.layers.inputs import apart_from_source
from castable.board.life import changes_payments
from castable.budget import WORK, OutOfWorkError, Share
from castable.casting.proposal import Proposal
from castable.casting.total_cost import modifiers_of
from castable.legality.afterwards import least_if_more_is_left, paid_as_solved
from castable.legality.analysis import Analysis
from castable.legality.changes import RULES, with_statics
from castable.legality.objectives import Keep
from castable.legality.order_analysis import has_fixed_price, orders_of
from castable.legality.other_plays import OtherPlay, later_plays
from castable.legality.terms import kept_orders
from castable.payment.capacity import capacity
from castable.payment.objective import NEVER, PLAIN
from castable.payment.problem import SLOT_BITS, Bills, Problem, Solution
from castable.referee import Referee
from castable.structs import replace
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import AdditionalCost
from castable_models.vocabulary.footprint import POOL, TRAITS, Footprint, footprint
from castable_models.vocabulary.mana_abilities import ManaAbility

_TO_TRY_OTHERS = WORK // 10
"""The share of the budget for further payments, once the referee has refused the first."""


def is_kept_as_reckoned(analysis: Analysis, problem: Problem, plays: Keep) -> bool:
    """True only if no payment in the problem changes what these plays cost, or what pays them."""
    if not plays:
        return True
    board, supply = analysis.board, problem.supply
    reads = capacity(supply).layout.reads
    for bills in problem.keep:
        for bill in bills:
            reads |= bill.reads
    reads = supply.reading(reads) | RULES
    for ways in plays:
        for way in ways:
            own = _of_price(board, way.proposal).reads | _read_by_conditions(way.proposal)
            reads |= with_statics(board, own)
    return not (reads & _may_change(problem) or changes_payments(board, YOU))


def _of_price(board: Board, proposal: Proposal) -> Footprint:
    if has_fixed_price(board, proposal):
        return footprint(())
    modifiers = [modifier for _, modifier in modifiers_of(board, proposal)]
    return footprint((*proposal.costs, *modifiers))


def _read_by_conditions(proposal: Proposal) -> int:
    """What the card's own text asks before it allows a play, as Gravecrawler does of Zombies."""
    reads = 0
    for ability in (*proposal.object.traits.abilities, *proposal.attempt.subject.traits.abilities):
        if ability.condition is not None and not isinstance(ability, ManaAbility):
            reads |= footprint(ability.condition).reads
    return reads


def _may_change(problem: Problem) -> int:
    """All that some payment of the problem's plays could change, but for the pool."""
    changes = capacity(problem.supply).layout.changes
    for bills in (problem.bills, *problem.keep):
        for bill in bills:
            for demand in (bill.card, *bill.demands) if bill.card else bill.demands:
                for move in demand.moves:
                    changes |= move.changes
            if bill.life and bill.price:
                changes |= footprint(bill.price.total.others).changes
    return changes & ~POOL


def least_if_kept_otherwise(analysis: Analysis, problem: Problem, plays: Keep) -> int:
    """The least that a payment costs which keeps the plays only by changing a source or a price."""
    cheaper = any([_may_cost_less(analysis, problem, w.proposal) for ways in plays for w in ways])
    least = least_if_more_is_left(analysis, problem, cheaper)
    is_payable = least < NEVER and analysis.payer.affordable(problem.supply, problem.bills)
    return least if is_payable else NEVER


def _may_cost_less(analysis: Analysis, problem: Problem, proposal: Proposal) -> bool:
    """Whether a payment could earn the play a discount, or tap or take away what taxes it."""
    board = analysis.board
    if has_fixed_price(board, proposal):
        return False
    modifiers = modifiers_of(board, proposal)
    terms = (*proposal.costs, *[apart_from_source(modifier) for _, modifier in modifiers])
    helped_by = footprint(terms).helped_by
    helped_by |= problem.supply.traits_read if helped_by & TRAITS else 0
    if helped_by & _may_change(problem):
        return True
    taxing = {source.id for source, modifier in modifiers if modifier.change != "less"}
    taxing |= {source.id for source, _ in board.statics(AdditionalCost)}
    demands = [d for bills in (problem.bills, *problem.keep) for b in bills for d in b.demands]
    demands += [demand for source in problem.supply.sources for demand in source.demands]
    used = {move.place >> SLOT_BITS for demand in demands for move in demand.moves}
    groups = analysis.resources.inventory.groups
    return any([obj.id in taxing for at in used if at in groups for obj in groups[at].members])


def affordable_together(
    analysis: Analysis, plays: Keep, referee: Referee, at_present_costs: bool = False
) -> bool | None:
    """Whether all can be paid for in turn, from where the referee is; None if that is not known."""
    answer: bool | None = False
    for order, (first, *rest) in kept_orders(analysis, plays, frozenset()):
        problem = Problem(analysis.resources.supply, first, keep=tuple(rest))
        solution = analysis.payer.best(problem)
        if solution is None:
            if answer is False and _may_be_helped(analysis, problem):
                answer = None
            continue
        later, answer = order[1:], None
        if _stands(analysis, problem, solution, later, referee, at_present_costs):
            return True
        with suppress(OutOfWorkError), Share(_TO_TRY_OTHERS):
            for other in analysis.payer.every(replace(problem, objective=PLAIN)):
                if _stands(analysis, problem, other, later, referee, at_present_costs):
                    return True
    return answer


def _may_be_helped(analysis: Analysis, problem: Problem) -> bool:
    """Whether a mana ability could make another source good enough for each of the plays."""
    orders = orders_of(analysis)
    if orders is None:
        return False
    plays: tuple[Bills, ...] = (problem.bills, *problem.keep)
    improving = orders.improvements.improving(tuple([bill for bills in plays for bill in bills]))
    return bool(improving) and not any(
        [orders.improvements.out_of_reach(each, improving) for each in plays]
    )


def _stands(
    analysis: Analysis,
    problem: Problem,
    solution: Solution,
    rest: Keep,
    referee: Referee,
    at_present_costs: bool,
) -> bool:
    """True only if the first play can be paid for in this way, and then the rest in some way."""
    is_sure = solution.mana.sure and not changes_payments(analysis.board, YOU)
    if is_sure and is_kept_as_reckoned(analysis, problem, rest):
        return True
    after = paid_as_solved(analysis, problem.bills[solution.bill], solution, referee)
    return after is not None and bool(are_kept(analysis, rest, after, at_present_costs))


def are_kept(
    analysis: Analysis, plays: Keep, after: Referee, at_present_costs: bool = False
) -> bool | None:
    """Whether the plays can be paid for after a payment that began on the analysis's board."""
    if not plays:
        return True
    later = analysis.later(after.board, after.pool)
    priced = plays if at_present_costs else _priced_again(analysis, plays, after)
    return None if priced is None else affordable_together(later, priced, after, at_present_costs)


def _priced_again(analysis: Analysis, plays: Keep, after: Referee) -> Keep | None:
    """The plays as the payment leaves them. None if it and the earlier plays both change one."""
    # What is on the stack, such as split second, only delays a kept play.
    board = after.board.after(replace(after.state, stack=analysis.board.state.stack))
    before, now = later_plays(analysis), later_plays(analysis.later(board, after.pool))
    found = []
    for ways in plays:
        priced: list[OtherPlay] = []
        for way in ways:
            old, new = _twins(way, before), _twins(way, now)
            if _costs(old) == _costs(new):
                priced.append(way)
            elif _costs(old) == _costs([way]):
                priced += new
            else:
                return None
        found.append(tuple(priced))
    return tuple(found)


def _twins(way: OtherPlay, plays: list[OtherPlay]) -> list[OtherPlay]:
    """The same play among those of another board."""
    ids = {way.proposal.object.id, *way.proposal.same_as}
    return [
        each
        for each in plays
        if each.key == way.key
        and not ids.isdisjoint((each.proposal.object.id, *each.proposal.same_as))
    ]


def _costs(ways: list[OtherPlay]) -> set[object]:
    return {(price.total.mana, price.total.others) for way in ways for price in way.prices}
