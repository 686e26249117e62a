"""The values that X, or a repeatable cost's count, may take."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from castable.board.context import Undecided
from castable.board.evaluate import value
from castable.board.mana import yields
from castable.payment.capacity import ENDLESS, capacity
from castable.payment.problem import ANY_KIND
from castable.pricing.purse import aids_for
from castable.pricing.total import choices, modifiers_of
from castable.proposals.proposal import Announcement
from castable.rulings.case import Case
from castable.rulings.detours import detours_of
from castable.rulings.inquiry import Choice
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


def least_x(case: Case) -> int:
    rule = case.proposal.x_rule
    return max(0, value(rule.least, case.inquiry.context(case.proposal))) if rule else 0


def stated_most(case: Case) -> int | None:
    rule = case.proposal.x_rule
    if rule is None or rule.most is None:
        return None
    return value(rule.most, case.inquiry.context(case.proposal))


def is_monotone(case: Case) -> bool:
    """Whether a larger X can only be harder, so that the possible values have no gaps."""
    return not (case.proposal.minds_x or _may_ease(case))


def only_dearer(case: Case) -> bool:
    """Whether a larger X costs at least as much, whatever modes and targets it opens up."""
    proposal, board = case.proposal, case.inquiry.board
    modes = proposal.targeting.modes.modes if proposal.targeting.modes else ()
    if _may_ease(case) or any(mode.cost for mode in modes) or _reads_targets(proposal.costs):
        return False
    varies = board.statics(AdditionalCost) or modifiers_of(board, proposal)
    return not varies and detours_of(case.inquiry) is None


def _may_ease(case: Case) -> bool:
    """CR 202.3e: X adds to mana value, which may earn a discount, convoke or restricted mana."""
    proposal, board = case.proposal, case.inquiry.board
    if any(_x_picks_objects(cost) for cost in proposal.costs):
        return True
    rules: list[Term] = [modifier for _, modifier in modifiers_of(board, proposal)]
    if proposal.attempt.action == "cast":
        labelled = [mana for _, mana in case.inquiry.till.purse.labels.values()]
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


def ceiling(case: Case, for_x: bool = True) -> int:
    """A value so large that only a loop, or a cost that does not grow with it, can allow it."""
    inquiry = case.inquiry
    board, till = inquiry.board, inquiry.till
    you, permanents = board.state.players[YOU], board.objects(Zone.BATTLEFIELD)
    mana = capacity(till.supply).most(ANY_KIND)
    detours = detours_of(inquiry)
    if mana >= ENDLESS or (detours and detours.may_gain and detours.bear_on(case.proposal)):
        from castable.payment.feeding import one_round  # It needs networkx.

        mana = one_round(till.supply) + _BEYOND
    for obj, ability in till.sources.left_out:
        made = [len(each.mana) for each in yields(board, obj, ability)]
        mana += max(made, default=0) * len(till.inventory.group_of(obj).members)
    tallies = (you.counters, *(obj.entry.counters for obj in permanents))
    counters = sum([count for tally in tallies for _, count in tally])
    power = sum([max(obj.traits.power or 0, 0) for obj in permanents])
    top = mana + len(board.seen) + counters + power + _GREATEST_MANA_VALUE
    top += max(you.life, you.library_size or 0)
    by_mana = _most_by_mana(case, top, mana) if for_x else None
    return top if by_mana is None else min(top, by_mana + 1)


def _most_by_mana(case: Case, large: int, mana: int) -> int | None:
    """The X that this much mana could pay for, where the price rises evenly with X."""
    inquiry, proposal = case.inquiry, case.proposal
    flats = choices(proposal.costs)
    xs = min(sum([c.mana.xs for c in flat if isinstance(c, PayMana)]) for flat in flats)
    modifiers = [modifier for _, modifier in modifiers_of(inquiry.board, proposal)]
    if not xs or _may_ease(case) or _reads_targets(tuple(modifiers)):
        return None
    detours = detours_of(inquiry)
    if detours and detours.may_cheapen(proposal):
        return None
    announcement = Announcement(replace(proposal.attempt, x=large))
    prices = inquiry.prices(proposal, [announcement], Choice(large), hopeful=True)
    if not prices or not all([price.total.mana.generic for price in prices]):
        return None
    aided = len(inquiry.board.seen) if aids_for(prices[0].total) else 0
    least = min([price.total.mana.mana_value() for price in prices])
    return max(large - (least - mana - aided + xs - 1) // xs, 0)


@lru_cache(maxsize=4096)
def _reads_targets(terms: tuple[Term, ...]) -> bool:
    return any(isinstance(part, Aims | Targets | TargetCount) for part in walk(terms))


def candidates(case: Case) -> Iterator[int]:
    """The values of X to try, until one is found for which the play is legal."""
    least, most = least_x(case), stated_most(case)
    if most is None or least <= most:
        yield least
    if not is_monotone(case):
        top = ceiling(case)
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


def x_span(case: Case, allowed: Callable[[int], bool], least: int) -> Span:
    top = max(ceiling(case), least + 1)
    try:
        most = stated_most(case)
    except Undecided:
        most = least
    capped = most is not None and most <= top
    found = span(
        allowed, least, most if capped and most is not None else top, capped, is_monotone(case)
    )
    return Span(least, most, found.gaps) if found.most is None else found
