"""What a payment really leaves for other plays.

The payment problem takes each source to make what it makes now. But a creature that is sacrificed
no longer counts for Gaea's Cradle, so where that can happen the plays are counted again afterwards.
"""

from castable.board.context import Undecided
from castable.budget import OutOfWorkError
from castable.legality.analysis import Analysis
from castable.legality.changes import CARDS
from castable.legality.objectives import Keep
from castable.legality.order_analysis import all_orders, orders_of
from castable.legality.terms import Terms, kept_bills
from castable.legality.what_if import SideEffect, WhatIfBoard
from castable.payment.capacity import capacity, remainder, while_casting
from castable.payment.encode.appraisal import VERBS
from castable.payment.encode.record import Record
from castable.payment.fast.bounds import within_reach
from castable.payment.objective import NEVER, PLAIN
from castable.payment.problem import (
    FIRST_TALLY,
    SLOT,
    SLOT_BITS,
    Bills,
    Demand,
    Problem,
    Solution,
    shift,
)
from castable.referee import Referee
from castable.referee.steps import Step, TotalCost
from castable_models.errors import IllegalPlayError
from castable_models.vocabulary.casting import CostProhibition
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.costs import PutCounters, Verb
from castable_models.vocabulary.footprint import (
    LEAVING,
    LIFE,
    MANA_RULES,
    NEW_USES,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone


def replayed(referee: Referee, total: TotalCost, steps: tuple[Step, ...]) -> Referee | None:
    try:
        return referee.pay(total, steps)
    except IllegalPlayError:
        return None


def leaves_as_reckoned(problem: Problem, solution: Solution) -> bool:
    """Whether the plays that the solution counts as still affordable surely are."""
    supply, bill = problem.supply, problem.bills[solution.bill]
    layout = capacity(supply).layout
    changes = bill.card.moves[0].changes if bill.card else 0
    for each in solution.mana.activations:
        changes |= each.changes()
    for move, _ in [pair for taken in solution.picks for pair in taken]:
        changes |= move.changes
    reads = layout.reads
    later_bills = [each for other in problem.others for each in other.bills]
    for bills in problem.keep:
        later_bills += bills
    for other_bill in later_bills:
        if other_bill.reads:
            reads |= supply.reading(other_bill.reads)
    if bill.life:
        changes |= footprint(bill.price.total.others).changes if bill.price else 0
    if changes & (reads | NEW_USES | TRAITS | MANA_RULES) or not (
        solution.mana.sure or not problem.keep
    ):
        return False
    if not reads & (layout.changes | CARDS):
        return True
    # A later play works as reckoned if paying for it changes nothing that is read.
    later = [
        other.bills
        for other in problem.others
        if other not in solution.missed
        if reads & (layout.changes | _changes_by(other.bills))
    ]
    if not later:
        return True
    stock, life = dict(supply.stock), supply.life - bill.life
    moves = [(m, n * e.times) for e in solution.mana.activations for t in e.picks for m, n in t]
    moves += [pair for taken in solution.picks for pair in taken]
    moves += [(bill.card.moves[0], 1)] if bill.card else []
    for move, count in moves:
        shift(stock, move, count)
        life -= move.damage * count
    life -= sum([e.times * (e.source.life + e.source.damage) for e in solution.mana.activations])
    after = remainder(while_casting(supply), stock, solution.mana.left, life)
    return all([any([within_reach(after, each) for each in bills]) for bills in later])


def _changes_by(bills: Bills) -> int:
    """All that the bills' own parts could change, apart from their mana."""
    changes = 0
    for bill in bills:
        changes |= LIFE if bill.life else 0
        for demand in (bill.card, *bill.demands):
            for move in demand.moves if demand else ():
                changes |= move.changes
    return changes


def missed_after(terms: Terms, after: Referee) -> tuple[list[bool], bool]:
    """For each other play and reserve whether it is lost, and whether the rest are proved kept."""
    if not terms.weighs_others:
        return [], True
    analysis = terms.candidate.analysis.later(after.board, after.pool)
    answers = [
        _affordable(analysis, other.bills, after) for other in terms.others(analysis, frozenset())
    ]
    return [answer is False for answer in answers], None not in answers


def _affordable(analysis: Analysis, bills: Bills, referee: Referee) -> bool | None:
    """None if it is so by the reckoning, but not in any order that the referee was shown."""
    resources, payer = analysis.resources, analysis.payer
    supply = while_casting(resources.supply)
    counted = payer.counted(supply, bills)
    if isinstance(counted, bool):
        return counted
    try:
        for objective in (None, PLAIN):
            solution = payer.best(Problem(supply, counted, objective))
            if solution is None or solution.mana.sure:
                return solution is not None
            bill = counted[solution.bill]
            if bill.price is None:  # A reserve is no play, so there is nothing to referee.
                return True
            for counting in (False, True) if bill.price.total.has_mana else ():
                record = Record(resources, bill, solution, counting_card=counting)
                if replayed(referee, record.total, record.steps):
                    return True
    except (OutOfWorkError, Undecided):
        pass
    return None


def affordable_together(analysis: Analysis, plays: Keep) -> Solution | None:
    """A payment for the first of these plays that leaves all the others payable in turn."""
    supply = analysis.resources.supply
    for first, *rest in kept_bills(analysis, plays, frozenset()):
        if solution := analysis.payer.best(Problem(supply, first, keep=tuple(rest))):
            return solution
    return None


def least_if_more_is_left(analysis: Analysis, problem: Problem) -> int:
    """The least that a payment costs which leaves other plays better off than is reckoned."""
    assert problem.objective
    demands = [demand for bill in problem.bills for demand in bill.demands]
    least = NEVER
    if any([_may_help_others(analysis, demand) for demand in demands]):
        least = 0
    elif orders := orders_of(analysis):
        bills = tuple([bill for other in problem.others for bill in other.bills])
        for what_if in orders.improving(bills):
            least = min(least, problem.objective.given_up * what_if.gives_up)
    if least == NEVER:
        return least
    free = analysis.payer.best(
        Problem(problem.supply, problem.bills, problem.objective, (), problem.bonuses)
    )
    return max(least, free.cost) if free and free.optimal else least


def _may_help_others(analysis: Analysis, demand: Demand) -> bool:
    """Whether meeting the demand could make a source better, or lift a ban on paying."""
    verbs = [VERBS[verb] for verb in demand.purpose.verbs if verb in VERBS]
    if Verb.UNTAP in verbs:
        return True  # There is no source for a permanent that is tapped now.
    verbs += [Verb.SACRIFICE] * isinstance(demand.purpose.cost, PutCounters)  # It may die of them.
    board, inventory = analysis.board, analysis.resources.inventory
    asked = analysis.memo.get(_may_help_others)
    if not isinstance(asked, int):
        abilities = [
            obj.traits.of(ManaAbility) for obj in board.seen if ManaAbility in obj.traits.by_kind
        ]
        asked = 0
        for each in abilities:
            asked |= footprint(each).helped_by
        asked = analysis.memo[_may_help_others] = analysis.resources.supply.reading(asked)
    for move in demand.moves if verbs else ():
        if move.place & SLOT >= FIRST_TALLY or not (
            move.changes & (asked | MANA_RULES) or (move.changes & NEW_USES and asked)
        ):
            continue
        members, verb = inventory.groups[move.place >> SLOT_BITS].members, verbs[-1]
        kinds = members[0].traits.by_kind
        if (
            verb in LEAVING
            and members[0].zone is Zone.BATTLEFIELD
            and (CostProhibition in kinds or ExileInstead in kinds)
        ):
            return True
        key = _may_help_others, move.place, verb
        if key not in analysis.memo:
            moved = tuple([(obj, verb) for obj in members])
            effect = SideEffect(move.changes | asked, frozenset(), frozenset(), moved)
            analysis.memo[key] = bool(all_orders(analysis).gains_on(WhatIfBoard(board, [effect])))
        if analysis.memo[key]:
            return True
    return False
