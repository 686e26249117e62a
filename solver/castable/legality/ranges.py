"""The values that X, or a repeatable cost's count, may take."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from castable.board.context import Undecided
from castable.board.evaluate import value
from castable.board.mana import yields
from castable.casting.proposal import Announcement
from castable.casting.total_cost import choices, modifiers_of
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.order_analysis import orders_of
from castable.payment.encode.mana_kinds import aids_for
from castable.payment.fast.capacity import ENDLESS, capacity
from castable.payment.problem import ANY_KIND
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import AdditionalCost
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.costs import Cost, PayMana, Use
from castable_models.vocabulary.mana_abilities import SpendAsThough
from castable_models.vocabulary.terms import (
    Aims,
    Parity,
    StatIs,
    StatOf,
    TargetCount,
    Targets,
    Term,
    X,
    Zone,
    walk,
)

_BEYOND = 36
"""How far past all that a position holds a value must go before it counts as unbounded."""
_GREATEST_MANA_VALUE = 20


class Span(msgspec.Struct, frozen=True):
    least: int
    most: int | None
    """None is unbounded."""
    gaps: tuple[int, ...] = ()


def least_x(candidate: Candidate) -> int:
    rule = candidate.proposal.x_rule
    return max(0, value(rule.least, candidate.analysis.context(candidate.proposal))) if rule else 0


def stated_most(candidate: Candidate) -> int | None:
    rule = candidate.proposal.x_rule
    if rule is None or rule.most is None:
        return None
    return value(rule.most, candidate.analysis.context(candidate.proposal))


def is_monotone(candidate: Candidate) -> bool:
    """Whether a larger X can only be harder, so that the possible values have no gaps."""
    return not (candidate.proposal.minds_x or _may_ease(candidate))


def only_dearer(candidate: Candidate) -> bool:
    """Whether a larger X costs at least as much, whatever modes and targets it opens up."""
    proposal, board = candidate.proposal, candidate.analysis.board
    modes = proposal.targeting.modes.modes if proposal.targeting.modes else ()
    if _may_ease(candidate) or any(mode.cost for mode in modes) or _reads_targets(proposal.costs):
        return False
    varies = board.statics(AdditionalCost) or modifiers_of(board, proposal)
    return not varies and orders_of(candidate.analysis) is None


def _may_ease(candidate: Candidate) -> bool:
    """CR 202.3e: X adds to mana value, which may earn a discount, convoke or restricted mana."""
    proposal, board = candidate.proposal, candidate.analysis.board
    if any(_x_picks_objects(cost) for cost in proposal.costs):
        return True
    rules: list[Term] = [modifier for _, modifier in modifiers_of(board, proposal)]
    if proposal.attempt.action == "cast":
        labelled = [mana for _, mana in candidate.analysis.resources.mana_kinds.labels.values()]
        rules += [mana.restriction for mana in labelled if mana.restriction]
        rules += [rule for _, rule in board.statics(SpendAsThough)]
        rules += [rule.affects for _, rule in board.statics(Continuous) if board.changes_cards]
    return any(map(_reads_x, rules))


@lru_cache(maxsize=4096)
def _x_picks_objects(cost: Cost) -> bool:
    return any(isinstance(part, Use) and X() in walk(part.objects) for part in walk(cost))


@lru_cache(maxsize=4096)
def _reads_x(term: Term | tuple[Term, ...]) -> bool:
    return any(
        isinstance(part, X | Parity)
        or (isinstance(part, StatIs | StatOf) and part.stat == "mana_value")
        for part in walk(term)
    )


def ceiling(candidate: Candidate, for_x: bool = True) -> int:
    """A value so large that only a loop, or a cost that does not grow with it, can allow it."""
    analysis = candidate.analysis
    board, resources = analysis.board, analysis.resources
    you, permanents = board.state.players[YOU], board.objects(Zone.BATTLEFIELD)
    mana = capacity(resources.supply).most(ANY_KIND)
    orders = orders_of(analysis)
    if mana >= ENDLESS or (orders and orders.may_gain and orders.bear_on(candidate.proposal)):
        from castable.payment.model.feeding import one_round  # It needs networkx.

        mana = one_round(resources.supply) + _BEYOND
    for obj, ability in resources.sources.left_out:
        made = [len(each.mana) for each in yields(board, obj, ability)]
        mana += max(made, default=0) * len(resources.inventory.group_of(obj).members)
    tallies = (you.counters, *(obj.entry.counters for obj in permanents))
    counters = sum([count for tally in tallies for _, count in tally])
    power = sum([max(obj.traits.power or 0, 0) for obj in permanents])
    top = mana + len(board.seen) + counters + power + _GREATEST_MANA_VALUE
    top += max(you.life, you.library_size or 0)
    by_mana = _most_by_mana(candidate, top, mana) if for_x else None
    return top if by_mana is None else min(top, by_mana + 1)


def _most_by_mana(candidate: Candidate, large: int, mana: int) -> int | None:
    """The X that this much mana could pay for, where the price rises evenly with X."""
    analysis, proposal = candidate.analysis, candidate.proposal
    flats = choices(proposal.costs)
    xs = min(sum([c.mana.xs for c in flat if isinstance(c, PayMana)]) for flat in flats)
    modifiers = [modifier for _, modifier in modifiers_of(analysis.board, proposal)]
    if not xs or _may_ease(candidate) or _reads_targets(tuple(modifiers)):
        return None
    orders = orders_of(analysis)
    if orders and orders.may_cheapen(proposal):
        return None
    announcement = Announcement(replace(proposal.attempt, x=large))
    prices = analysis.prices(proposal, [announcement], Choice(large), hopeful=True)
    if not prices or not all([price.total.mana.generic for price in prices]):
        return None
    aided = len(analysis.board.seen) if aids_for(prices[0].total) else 0
    least = min([price.total.mana.mana_value() for price in prices])
    return max(large - (least - mana - aided + xs - 1) // xs, 0)


@lru_cache(maxsize=4096)
def _reads_targets(terms: tuple[Term, ...]) -> bool:
    return any(isinstance(part, Aims | Targets | TargetCount) for part in walk(terms))


def candidates(candidate: Candidate) -> Iterator[int]:
    """The values of X to try, until one is found for which the play is legal."""
    least, most = least_x(candidate), stated_most(candidate)
    if most is None or least <= most:
        yield least
    if not is_monotone(candidate):
        top = ceiling(candidate)
        yield from range(least + 1, (top if most is None else min(most, top)) + 1)


def span(
    allowed: Callable[[int], bool], least: int, top: int, capped: bool, monotone: bool
) -> Span:
    """The allowed values from `least`, which is one, to `top`, past which a cap allows none."""
    if not monotone:
        found = [least, *(each for each in range(least + 1, top + 1) if allowed(each))]
        gaps = tuple(sorted(set(range(least, found[-1])) - set(found)))
        return Span(least, None if found[-1] >= top and not capped else found[-1], gaps)
    # The ceiling is most often one too many, so try just under it first.
    if top - 1 > least and allowed(top - 1):
        return Span(least, top - 1 if not allowed(top) else top if capped else None)
    low, high = least, top - 1 if top - 1 > least else top + 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if allowed(middle) else (low, middle)
    return Span(least, None if low >= top and not capped else low)


def x_span(candidate: Candidate, allowed: Callable[[int], bool], least: int) -> Span:
    top = max(ceiling(candidate), least + 1)
    try:
        most = stated_most(candidate)
    except Undecided:
        most = least
    capped = most is not None and most <= top
    found = span(
        allowed, least, most if capped and most is not None else top, capped, is_monotone(candidate)
    )
    return Span(least, most, found.gaps) if found.most is None else found
