"""What a payment really leaves for other plays.

The constraint model takes each source to make what it makes now. But a creature that is sacrificed
no longer counts for Gaea's Cradle, so where that can happen the plays are counted again afterwards.
"""

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.budget import OutOfWorkError
from castable.legality.analysis import Analysis
from castable.legality.candidate import Candidate, replayed
from castable.legality.objectives import affordable_together
from castable.legality.order_analysis import HINDRANCES, LEAVING, gains, mana_on, orders_of
from castable.legality.order_search import MAX_TABLES
from castable.legality.other_plays import OtherPlay, other_plays_of
from castable.legality.what_if import WhatIfBoard
from castable.payment.encode.record import Record
from castable.payment.problem import FIRST_TALLY, SLOT, SLOT_BITS, Demand, Problem
from castable.referee import Referee
from castable.referee.steps import Step
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.casting import CostModifier, Prohibition
from castable_models.vocabulary.continuous import AsThoughHaste, Continuous, ExileInstead
from castable_models.vocabulary.costs import Use, Verb
from castable_models.vocabulary.footprint import footprint
from castable_models.vocabulary.mana_abilities import (
    ManaAbility,
    ManaReplacement,
    PayWithLife,
    SpendAsThough,
    TapTrigger,
)
from castable_models.vocabulary.terms import Zone

_INFLUENCES: tuple[type[Ability], ...] = (
    Continuous,
    TapTrigger,
    ManaReplacement,
    SpendAsThough,
    PayWithLife,
    AsThoughHaste,
    Prohibition,
    CostModifier,
    *HINDRANCES,
)
_QUIET = frozenset({"mana", "pay", "life", "tap", "convoke", "improvise", "waterbend", "reveal"})


def may_differ(analysis: Analysis, steps: tuple[Step, ...]) -> bool:
    """Whether these steps could leave less, or more, than the model reckons."""
    done = {part.do for step in steps for part in (step, *step.costs)}
    if done <= _QUIET:
        return False
    return not done.isdisjoint(("put_counters", "untap")) or _is_sensitive(
        analysis, _are_permanents(analysis.board, steps)
    )


def _are_permanents(board: Board, steps: tuple[Step, ...]) -> bool:
    ids = [p.id for step in steps for p in (step, *step.costs) if p.do not in _QUIET]
    objects = [board.by_id(id) for id in ids if id is not None]
    return any(obj and obj.zone is Zone.BATTLEFIELD for obj in objects)


def _is_sensitive(analysis: Analysis, to_permanents: bool) -> bool:
    """Whether moving a permanent, or else only a card, could change what a source does."""
    key = _is_sensitive, to_permanents
    if key not in analysis.memo:
        board = analysis.board
        influences = [ability for kind in _INFLUENCES for _, ability in board.statics(kind)]
        abilities = [a for o in board.zone(YOU, Zone.BATTLEFIELD) for a in o.traits.of(ManaAbility)]
        influenced = any(to_permanents or ability.condition for ability in influences)
        analysis.memo[key] = influenced or not footprint(tuple(abilities)).is_steady
    return bool(analysis.memo[key])


def keeps(candidate: Candidate, after: Referee, keep: tuple[tuple[OtherPlay, ...], ...]) -> bool:
    """Whether all of these plays can be paid for from this table."""
    return not keep or affordable_together(
        Analysis(after.board, candidate.analysis.payer, after.pool), keep
    )


def affordable_at_all(analysis: Analysis, plays: tuple[tuple[OtherPlay, ...], ...]) -> bool:
    """Whether the plays can all be paid for, with the sources that need priority too."""
    if affordable_together(analysis, plays):
        return True
    left_out = analysis.resources.sources.left_out
    ids = {obj.id for obj, _ in left_out}
    if not ids:
        return False
    if _affordable_after(Referee(analysis.board), ids, analysis, plays):
        return True
    if len(plays) > 1 and affordable_together(analysis, plays, analysis.resources.with_left_out()):
        raise Undecided("unread", left_out[0][0].name, "using it between two of the plays")
    return False


def _affordable_after(
    start: Referee, ids: set[Id], root: Analysis, plays: tuple[tuple[OtherPlay, ...], ...]
) -> bool:
    tables, seen = [start], set()
    for table in tables:
        for step, after in table.moves(before=True):
            if step.id in ids and after.key() not in seen:
                if affordable_together(Analysis(after.board, root.payer, after.pool), plays):
                    return True
                seen.add(after.key())
                tables.append(after)
        if len(seen) > MAX_TABLES:
            raise OutOfWorkError
    return False


def stranded(candidate: Candidate, after: Referee) -> tuple[int, bool]:
    """How many of the other plays cannot be paid for from this table, and whether that is sure."""
    analysis = Analysis(after.board, candidate.analysis.payer, after.pool)
    count = sum(
        not _is_affordable(analysis, other_play) for other_play in other_plays_of(candidate)
    )
    return count, _is_count_proved(candidate, analysis, after)


def _is_count_proved(candidate: Candidate, analysis: Analysis, after: Referee) -> bool:
    """Whether the referee agrees with each play that the model takes to be still affordable."""
    try:
        orders = orders_of(analysis)
        if orders is None or not orders.readers:
            return True
        return all(
            _holds_up(analysis, other_play, after) for other_play in other_plays_of(candidate)
        )
    except (OutOfWorkError, Undecided):
        return False


def _holds_up(analysis: Analysis, other_play: OtherPlay, after: Referee) -> bool:
    resources, bills = analysis.resources, other_play.billed(analysis)
    if not resources.sources.moving:
        return True
    solution = analysis.payer.best(Problem(resources.supply, bills))
    if solution is None:
        return True
    if not any(
        resources.supply.sources[f.source] in resources.sources.moving for f in solution.activations
    ):
        return True
    record = Record(resources, bills[solution.bill], solution, name_makers=False)
    return replayed(after, record.total, record.steps) is not None


def _is_affordable(analysis: Analysis, other_play: OtherPlay) -> bool:
    try:
        return analysis.payer.affordable(analysis.resources.supply, other_play.billed(analysis))
    except (OutOfWorkError, Undecided):
        return False


def may_leave_more(analysis: Analysis, problem: Problem) -> bool:
    """Whether some payment could leave other plays better off than the model reckons."""
    resources = analysis.resources
    demands = [demand for bill in problem.bills for demand in bill.demands]
    if any("untap" in demand.tag.verbs for demand in demands):
        return True  # The model has no source for a permanent that is tapped now.
    demands += [demand for source in resources.sources.moving for demand in source.demands]
    if (
        counted := resources.sources.counted_zones
    ):  # It may pay to tap such a source early, and float.
        bills = [bill for each in (problem.bills, *problem.other_plays) for bill in each]
        if demands or any(bill.tag.total.attempt.zone in counted for bill in bills):
            return True
    if not demands or not _is_sensitive(analysis, to_permanents=True):
        return False
    later = [demand for bills in problem.other_plays for bill in bills for demand in bill.demands]
    hindrances = HINDRANCES if any(map(_digs, demands + later)) else HINDRANCES - {ExileInstead}
    for number, verb in dict.fromkeys(pair for demand in demands for pair in _removals(demand)):
        obj = resources.inventory.groups[number].members[0]
        if obj.zone is Zone.BATTLEFIELD and not hindrances.isdisjoint(obj.traits.by_kind):
            return True
        key = may_leave_more, number, verb
        if key not in analysis.memo:
            analysis.memo[key] = _helps(
                analysis.board, resources.inventory.groups[number].members, verb
            )
        if analysis.memo[key]:
            return True
    return False


def _digs(demand: Demand) -> bool:
    """Whether it takes cards from a graveyard."""
    cost = demand.tag.cost
    return "delve" in demand.tag.verbs or (
        isinstance(cost, Use) and Zone.GRAVEYARD in cost.objects.zones
    )


def _removals(demand: Demand) -> list[tuple[int, Verb]]:
    verbs = [Verb(verb) for verb in demand.tag.verbs if verb in LEAVING]
    verbs += [Verb.SACRIFICE] * ("put_counters" in demand.tag.verbs)  # It may die of them.
    places = [move.place for move in demand.moves if move.place & SLOT < FIRST_TALLY]
    return [(place >> SLOT_BITS, verb) for verb in verbs for place in places]


def _helps(board: Board, objects: list[GameObject], verb: Verb) -> bool:
    before, after = mana_on(board), WhatIfBoard(board, [(obj, verb) for obj in objects]).board
    return any(gains(before.get(id, {}), made) for id, made in mana_on(after).items())
