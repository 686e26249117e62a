"""The values that X, or a repeatable cost's count, may take."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import msgspec

from castable.board.context import Undecided
from castable.board.evaluate import value
from castable.payment.capacity import ENDLESS, capacity
from castable.payment.problem import ANY_KIND
from castable.pricing.total import choices, modifiers_of
from castable.questions.case import Case
from castable_models.position.state import YOU
from castable_models.vocabulary.costs import Cost, PayMana, Use
from castable_models.vocabulary.terms import Parity, StatIs, StatOf, Term, X, Zone, walk

_BEYOND = 12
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
    proposal = case.proposal
    if proposal.minds_x or any(_x_picks_objects(cost) for cost in proposal.costs):
        return False
    return not any(_reads_x(modifier) for _, modifier in modifiers_of(case.inquiry.board, proposal))


@lru_cache(maxsize=4096)
def _x_picks_objects(cost: Cost) -> bool:
    return any(isinstance(part, Use) and X() in walk(part.objects) for part in walk(cost))


@lru_cache(maxsize=4096)
def _reads_x(term: Term) -> bool:
    return any(
        isinstance(part, X | Parity)
        or (isinstance(part, StatIs | StatOf) and part.stat == "mana_value")
        for part in walk(term)
    )


def ceiling(case: Case, for_x: bool = True) -> int:
    """A value so large that only a loop, or a cost that does not grow with it, can allow it."""
    inquiry, proposal = case.inquiry, case.proposal
    till, you = inquiry.till, inquiry.board.state.players[YOU]
    mana = capacity(till.supply).most(ANY_KIND)
    if mana >= ENDLESS or till.sources.moving or till.sources.left_out:
        from castable.payment.feeding import one_round

        mana = one_round(till.supply) + _BEYOND * sum(
            len(till.inventory.group_of(obj).members) for obj, _ in till.sources.left_out
        )
    objects = len(inquiry.board.seen)
    xs = min(
        sum(c.mana.xs for c in flat if isinstance(c, PayMana)) for flat in choices(proposal.costs)
    )
    keywords = proposal.attempt.subject.traits.keywords
    helped = modifiers_of(inquiry.board, proposal) or not keywords.isdisjoint(
        ("convoke", "improvise", "delve")
    )
    if for_x and xs and not helped and all(isinstance(cost, PayMana) for cost in proposal.costs):
        return mana // xs + (_BEYOND if capacity(till.supply).most(ANY_KIND) >= ENDLESS else 1)
    permanents = inquiry.board.objects(Zone.BATTLEFIELD)
    counters = sum(
        n for held in (you.counters, *(o.entry.counters for o in permanents)) for _, n in held
    )
    power = sum(max(obj.traits.power or 0, 0) for obj in permanents) if helped or not xs else 0
    life = 0 if xs and not helped else max(you.life, you.library_size or 0)
    return mana + objects + counters + power + life + _GREATEST_MANA_VALUE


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
    low, high = least, top + 1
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
