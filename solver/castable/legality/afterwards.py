"""What a payment really leaves for other plays.

The payment problem takes each source to make what it makes now. But a creature that is sacrificed
no longer counts for Gaea's Cradle, so where that can happen the plays are counted again afterwards.
"""

from castable.board.context import Undecided
from castable.budget import OutOfWorkError
from castable.legality.analysis import Analysis
from castable.legality.changes import CARDS
from castable.legality.order_analysis import all_orders, orders_of
from castable.legality.other_plays import other_plays_of
from castable.legality.side_effects import SideEffect
from castable.legality.terms import Terms
from castable.legality.what_if import WhatIfBoard
from castable.payment.capacity import capacity, remainder, while_casting
from castable.payment.encode.appraisal import VERBS
from castable.payment.encode.record import Record
from castable.payment.fast.bounds import within_reach, within_reach_of_converters
from castable.payment.objective import NEVER, PLAIN
from castable.payment.problem import (
    FIRST_TALLY,
    SLOT,
    SLOT_BITS,
    Bill,
    Bills,
    Demand,
    Problem,
    Solution,
    Supply,
    shift,
)
from castable.referee import Referee
from castable.referee.steps import Step, TotalCost
from castable_models.errors import IllegalPlayError
from castable_models.vocabulary.casting import CostProhibition
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.costs import PutCounters, RemoveCounters, Verb
from castable_models.vocabulary.footprint import (
    COUNTERS,
    LEAVING,
    MANA_RULES,
    NEW_USES,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

Losses = list[bool | None]
"""For each other play and reserve, whether a payment loses it; None where only a replay shows."""


def replayed(referee: Referee, total: TotalCost, steps: tuple[Step, ...]) -> Referee | None:
    try:
        return referee.pay(total, steps)
    except IllegalPlayError:
        return None


def known_losses(analysis: Analysis, problem: Problem, solution: Solution) -> Losses | None:
    """Which other plays the solution leaves unaffordable, as far as the footprints show.

    None if nothing that it reckons to leave can be relied on, the plays to keep included.
    """
    supply, is_sure = problem.supply, solution.mana.sure
    layout, changes = capacity(supply).layout, _changes_by(problem, solution)
    if changes & (NEW_USES | TRAITS | MANA_RULES) or (problem.keep and not is_sure):
        return None
    by_bills = 0
    for bills in (*[other.bills for other in problem.others], *problem.keep):
        for bill in bills:
            by_bills |= bill.reads
    by_bills = supply.reading(by_bills)
    reads, disturbed = by_bills | layout.reads, changes & layout.reads
    if changes & by_bills or (disturbed and (problem.keep or not is_sure)):
        return None
    losses: Losses = [other in solution.missed for other in problem.others]
    if not reads & (changes | layout.changes | CARDS):
        return losses
    may_gain = disturbed and (changes & _helping_sources(analysis) or not solution.optimal)
    left: Supply | None = None
    for at, other in enumerate(problem.others):
        if losses[at]:
            losses[at] = None if may_gain else True
        elif disturbed or reads & (layout.changes | _changes_by_cards(other.bills)):
            left = left or _left_by(problem, solution, disturbed)
            losses[at] = False if _works_as_reckoned(left, other.bills) else None
    return losses


def _changes_by(problem: Problem, solution: Solution) -> int:
    """All that the payment changes."""
    bill = problem.bills[solution.bill]
    changes = bill.card.moves[0].changes if bill.card else 0
    for each in solution.mana.activations:
        changes |= each.changes()
    for demand, taken in zip(bill.demands, solution.picks, strict=True):
        cost = demand.purpose.cost
        is_loyalty = isinstance(cost, RemoveCounters) and cost.kind == "loyalty"
        only_cost = is_loyalty and len(bill.demands) <= 2  # The other is that it is there.
        for move, count in taken:
            lives = only_cost and count < problem.supply.stock[move.place]  # CR 704.5i
            changes |= COUNTERS if lives else move.changes
    if bill.life and bill.price:
        changes |= footprint(bill.price.total.others).changes
    return changes


def _changes_by_cards(bills: Bills) -> int:
    """What may change before any mana is made for them, as a card leaves its zone (CR 601.2a)."""
    changes = 0
    for bill in bills:
        for move in bill.card.moves if bill.card else ():
            changes |= move.changes
    return changes


def _left_by(problem: Problem, solution: Solution, disturbed: int) -> Supply:
    """What later plays have to pay with, less the sources that read what is `disturbed`."""
    supply, bill = while_casting(problem.supply), problem.bills[solution.bill]
    stock, life = dict(supply.stock), supply.life - bill.life
    moves = [(m, n * e.times) for e in solution.mana.activations for t in e.picks for m, n in t]
    moves += [pair for taken in solution.picks for pair in taken]
    moves += [(bill.card.moves[0], 1)] if bill.card else []
    for move, count in moves:
        shift(stock, move, count)
        life -= move.damage * count
    life -= sum([e.times * (e.source.life + e.source.damage) for e in solution.mana.activations])
    if disturbed:
        calm = [each for each in supply.sources if not supply.reading(each.reads) & disturbed]
        supply = supply.with_only(tuple(calm))
    return remainder(supply, stock, solution.mana.left, life)


def _works_as_reckoned(supply: Supply, bills: Bills) -> bool:
    """True only if one of the bills can be paid with no step changing what a later one reads."""
    return any(within_reach(supply, e) or within_reach_of_converters(supply, e) for e in bills)


def missed_after(terms: Terms, after: Referee, known: Losses | None) -> tuple[list[bool], bool]:
    """For each other play and reserve whether it is lost, and whether the rest are proved kept."""
    if not terms.weighs_others:
        return [], True
    if known is not None and None not in known:
        return [bool(each) for each in known], True
    analysis = terms.candidate.analysis.later(after.board, after.pool)
    plays, reserves = other_plays_of(terms.candidate), terms.of_play.reserves
    missed, proved = [], True
    for at, lost in enumerate(known or [None] * (len(plays) + len(reserves))):
        if lost is None:
            if at < len(plays):
                bills = plays[at].billed(analysis)
            else:
                bills = terms.bills_of(reserves[at - len(plays)], analysis)
            answer = _affordable(analysis, bills, after)
            lost, proved = answer is False, proved and answer is not None
        missed.append(lost)
    return missed, proved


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
            if bill.price.total.has_mana and paid_as_solved(analysis, bill, solution, referee):
                return True
    except (OutOfWorkError, Undecided):
        pass
    return None


def paid_as_solved(
    analysis: Analysis, bill: Bill, solution: Solution, referee: Referee
) -> Referee | None:
    """The referee once a later play has been paid for by this solution; None if it refuses."""
    assert bill.price
    if bill.price.total.attempt.action == "land":
        return referee
    for counting in (False, True):
        record = Record(analysis.resources, bill, solution, counting_card=counting)
        if after := replayed(referee, record.total, record.steps):
            return after
    return None


def least_if_more_is_left(analysis: Analysis, problem: Problem, any_may: bool = False) -> int:
    """The least that a payment costs which leaves later plays better off than is reckoned.

    With `any_may`, the caller knows of a way in which any payment might.
    """
    objective = problem.objective
    demands = [demand for bill in problem.bills for demand in bill.demands]
    least = NEVER
    if any_may or any([_may_help_others(analysis, demand) for demand in demands]):
        least = 0
    elif orders := orders_of(analysis):
        bills = tuple([bill for other in problem.others for bill in other.bills])
        bills += tuple([bill for kept in problem.keep for bill in kept])
        for what_if in orders.improvements.improving(bills):
            least = min(least, objective.given_up * what_if.gives_up if objective else 0)
    if least == NEVER or objective is None:
        return least
    free = analysis.payer.best(
        Problem(problem.supply, problem.bills, problem.objective, (), problem.bonuses)
    )
    return max(least, free.cost) if free and free.optimal else least


def _helping_sources(analysis: Analysis) -> int:
    """The changes that could make a mana ability better, or let it be activated."""
    asked = analysis.memo.get(_helping_sources)
    if not isinstance(asked, int):
        asked = 0
        for obj in analysis.board.seen:
            if ManaAbility in obj.traits.by_kind:
                asked |= footprint(obj.traits.of(ManaAbility)).helped_by
        asked = analysis.memo[_helping_sources] = analysis.resources.supply.reading(asked)
    return asked


def _may_help_others(analysis: Analysis, demand: Demand) -> bool:
    """Whether meeting the demand could make a source better, or lift a ban on paying."""
    verbs = [VERBS[verb] for verb in demand.purpose.verbs if verb in VERBS]
    if Verb.UNTAP in verbs:
        return True  # There is no source for a permanent that is tapped now.
    verbs += [Verb.SACRIFICE] * isinstance(demand.purpose.cost, PutCounters)  # It may die of them.
    board, inventory = analysis.board, analysis.resources.inventory
    asked = _helping_sources(analysis)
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
            after = WhatIfBoard(board, [effect])
            analysis.memo[key] = bool(all_orders(analysis).sources.gains_on(after))
        if analysis.memo[key]:
            return True
    return False
