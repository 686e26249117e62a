"""Every way to pay a cost from a state, up to symmetry, with no more mana abilities."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations_with_replacement, permutations, product

from castable.board.objects import GameObject
from castable.budget import spend
from castable.referee import substitutes
from castable.referee.debts import Debt, candidates, reached, shortfall
from castable.referee.pool import pay_step, spending, spendings
from castable.referee.progress import CostProgress
from castable.referee.state import PaymentState
from castable.referee.steps import Refusal, Step, TotalCost
from castable.referee.symmetry import alike, picks, splits, state_key
from castable.structs import replace
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.costs import PutCounters, RemoveCounters, Total, Use, Verb, is_exact
from castable_models.vocabulary.terms import THIS, WithId, Zone, walk

Steps = tuple[Step, ...]
Way = tuple[Steps, CostProgress]

_DELVE = -1
"""In an order of debts: the moment at which cards are delved."""


def ways(now: PaymentState, total: TotalCost, special: frozenset[Id]) -> Iterator[Way]:
    """The steps, and the progress once they are taken."""
    try:
        progress = CostProgress.of(now, total)
    except Refusal:
        return
    special |= {total.attempt.subject.id}
    special |= {term.id for term in walk(total.others) if isinstance(term, WithId)}
    seen: set[Hashable] = set()
    for steps, paid, delved in _mana_ways(progress, special):
        orders = _orders(progress.debts, delved > 0)
        for order in orders:
            for way in _in_order((steps, paid), order, delved, special):
                if len(orders) > 1:
                    key = frozenset(way[0]), state_key(way[1].now, special, {})
                    if key in seen:
                        continue
                    seen.add(key)
                yield way


def _orders(debts: Sequence[Debt], delves: bool) -> list[tuple[int, ...]]:
    """The orders worth trying. Life and {T} lose nothing by going first."""
    first, free, last = [], [_DELVE] * delves, []
    for index, debt in enumerate(debts):
        if debt.is_last:
            last.append(index)
        elif _may_depend_on_order(debt):
            free.append(index)
        else:
            first.append(index)
    return [(*first, *order, *last) for order in permutations(free)]


def _may_depend_on_order(debt: Debt) -> bool:
    if isinstance(debt.cost, Use):
        return debt.cost.objects.filter != THIS or debt.cost.verb not in (Verb.TAP, Verb.UNTAP)
    return isinstance(debt.cost, RemoveCounters | PutCounters)


def _mana_ways(
    progress: CostProgress, special: frozenset[Id]
) -> Iterator[tuple[Steps, CostProgress, int]]:
    """Each way to pay the mana part, with how many cards are still to be delved for it."""
    total, now = progress.total, progress.now
    if not total.mana.mana_value():
        yield (), progress, 0
        return
    delvable = total.mana.generic if substitutes.is_offered("delve", total) else 0
    for taps in _tap_choices(now, total, special):
        offered = tuple(substitutes.slots_of(step, total, now) for step in taps)
        for delved in range(delvable + 1):
            spend(10 + delved)
            slots = offered + (substitutes.FOR_GENERIC,) * delved
            for taken in spendings(now, total, Step("pay"), slots):
                now.charge(30 * (1 + len(taps)))
                after = spending(now, taken)
                for step in taps:
                    after = substitutes.standing_in(after, step, total)
                steps = (pay_step(taken), *taps) if taken else taps
                yield steps, replace(progress, now=after, substitutes=slots, mana_paid=True), delved


def _tap_choices(now: PaymentState, total: TotalCost, special: frozenset[Id]) -> Iterator[Steps]:
    if not any(substitutes.is_offered(do, total) for do in substitutes.RULES):
        yield ()
        return
    most = total.mana.mana_value()
    choices = []
    for group in alike(now.board.zone(YOU, Zone.BATTLEFIELD), special):
        offers = list(substitutes.offers(group[0], total))
        choices.append(
            [
                tuple(replace(step, id=obj.id) for step, obj in zip(steps, group, strict=False))
                for count in range(min(len(group), most) + 1)
                for steps in combinations_with_replacement(offers, count)
            ]
        )
    for choice in product(*choices):
        spend(1 + len(choice) // 8)
        taps = sum(choice, ())
        if len(taps) <= most and sum(s.do == "waterbend" for s in taps) <= total.waterbend:
            yield taps


def _in_order(
    way: Way, order: tuple[int, ...], delved: int, special: frozenset[Id]
) -> Iterator[Way]:
    if not order:
        yield way
        return
    steps, progress = way
    index = order[0]
    if index == _DELVE:
        choices = _delves(progress, delved, special)
    else:
        choices = _choices(progress, progress.debts[index], special)
    for choice in choices:
        paid = progress
        try:
            for step in choice:
                paid = next(paid.take(step)) if index == _DELVE else paid.toward(index, step)
        except Refusal:
            continue
        yield from _in_order((steps + choice, paid), order[1:], delved, special)


def _delves(progress: CostProgress, count: int, special: frozenset[Id]) -> Iterator[Steps]:
    graveyard = progress.now.board.zone(YOU, Zone.GRAVEYARD)
    cards = [obj for obj in graveyard if substitutes.can_stand_in("delve", obj)]
    for chosen in picks(alike(cards, special), count):
        yield tuple(Step("delve", obj.id, obj.name, "{1}") for obj in chosen)


def _choices(progress: CostProgress, debt: Debt, special: frozenset[Id]) -> Iterator[Steps]:
    """The steps that might pay all of one debt."""
    context, cost = progress.context(), debt.cost
    need = shortfall(debt, context)
    if isinstance(cost, Use):
        need = (debt.need or 0) - debt.paid if is_exact(cost) else need  # The total may be 0.
        for chosen in _objects(cost, need, alike(candidates(debt, context), special)):
            yield tuple(Step(debt.do, obj.id, obj.name) for obj in chosen)
    elif not need:
        yield ()
    elif isinstance(cost, RemoveCounters):
        objects = candidates(debt, context)
        each = [group[:1] for group in alike(objects, special)]
        for bearers in each if cost.from_one else [objects]:
            yield from _removals(bearers, cost.kind, need)
    elif isinstance(cost, PutCounters):
        for obj, *_ in alike(candidates(debt, context), special):
            yield (Step(debt.do, obj.id, obj.name, amount=need, counter=cost.kind),)
    else:
        yield (Step(debt.do, amount=need, counter=getattr(cost, "kind", None)),)


def _objects(cost: Use, need: int, groups: list[list[GameObject]]) -> Iterator[list[GameObject]]:
    if not isinstance(cost.count, Total):
        yield from picks(groups, need)
        return
    for count in range(is_exact(cost), sum(map(len, groups)) + 1):
        for chosen in picks(groups, count):
            spend(2 + len(groups))
            if reached(cost.count, tuple(chosen)) >= need:
                yield chosen


def _removals(bearers: list[GameObject], kind: str | None, need: int) -> Iterator[Steps]:
    piles = [(o, name, n) for o in bearers for name, n in o.entry.counters if kind in (None, name)]
    for split in splits(need, [count for _, _, count in piles]):
        yield tuple(
            Step("remove_counters", obj.id, obj.name, amount=amount, counter=name)
            for (obj, name, _), amount in zip(piles, split, strict=True)
            if amount
        )
