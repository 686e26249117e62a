"""Finds groups that differ only in ways that one problem cannot see, such as two dual lands."""

from collections.abc import Hashable, Sequence

from castable.budget import spend
from castable.payment.objective import Objective
from castable.payment.problem import GONE, SLOT, SLOT_BITS, Bill, Move, Problem, Purpose, size


def twins(problem: Problem, objective: Objective, bill: Bill, others: list[Bill]) -> dict[int, int]:
    """For each group, the first group that it is interchangeable with."""
    sources = problem.supply.sources
    masks = {mask for each in (bill, *others) for mask, _ in each.pips}
    masks.update(mask for source in sources for mask, _ in source.pips)
    roles: dict[int, list[Hashable]] = {}

    def note(owner: Hashable, purpose: Purpose | None, move: Move) -> None:
        to = move.to & SLOT if move.to != GONE else GONE
        cost = objective.of_pick(purpose, move) if purpose else 0
        role = owner, move.place & SLOT, to, move.weight, move.damage, move.wear, cost
        roles.setdefault(move.place >> SLOT_BITS, []).append((role, move in bill.prerequisite))

    for source in sources:
        if source.is_plain and source not in bill.prerequisite:
            makes: Hashable = source.makes
            if size(source.makes) == 1 and not source.gain:
                makes = tuple([bool(source.makes[0][0] & mask) for mask in masks])
            effect = makes, source.life, source.damage, source.gain, objective.of_source(source)
            note(effect, source.demands[0].purpose, source.demands[0].moves[0])
            continue
        for place in source.needs:
            note(source, None, Move(place, place))
        for demand in source.demands:
            for move in demand.moves:
                note(demand, demand.purpose, move)
    for each in (bill, *others):
        for wanted in (each.card, *each.demands):
            for move in wanted.moves if wanted else ():
                note(wanted, wanted.purpose if wanted and each is bill else None, move)
    spend(sum(map(len, roles.values())))
    first: dict[Hashable, int] = {}
    return {
        group: first.setdefault(tuple(role), group)
        for group, role in roles.items()
        if group not in problem.spared
    }


def earlier_twins(
    places: list[int], roles: Sequence[Hashable], of: dict[int, int]
) -> list[list[int]]:
    """For each place in a list, those before it that would do just as well in the same role."""
    seen: dict[Hashable, list[int]] = {}
    found = []
    for place, role in zip(places, roles, strict=True):
        group = place >> SLOT_BITS
        before = seen.setdefault((of.get(group, group), place & SLOT, role), [])
        found.append([earlier for earlier in reversed(before) if earlier != place])
        before.append(place)
    return found
