"""Finds groups that differ only in ways that one problem cannot see, such as two dual lands."""

from collections.abc import Hashable
from typing import Any

from castable.payment.problem import GONE, SLOT, SLOT_BITS, Bill, Move, Problem, size


def twins(problem: Problem, bill: Bill, other_plays: list[Bill]) -> dict[int, int]:
    """For each group, the first group that it is interchangeable with."""
    sources = problem.supply.sources
    masks = {mask for bills in ([bill], other_plays) for each in bills for mask, _ in each.pips}
    masks.update(mask for source in sources for mask, _ in source.pips)
    roles: dict[int, list[Any]] = {}

    def note(owner: Hashable, move: Move) -> None:
        to = move.to & SLOT if move.to != GONE else GONE
        prices = move.given_up, move.useful, move.damage, move.wear, problem.worth.get(move.place)
        role = owner, move.place & SLOT, to, move.weight, prices
        roles.setdefault(move.place >> SLOT_BITS, []).append(role)

    for source in sources:
        if source.home != GONE and len(source.demands) == 1:
            makes: Hashable = source.makes
            if size(source.makes) == 1 and not source.pips:
                makes = tuple([bool(source.makes[0][0] & mask) for mask in masks])
            effect = makes, source.pips, source.life, source.damage, source.gain
            note(effect, source.demands[0].moves[0])
        else:
            for place in source.needs:
                note(source, Move(place, place))
            for demand in source.demands:
                for move in demand.moves:
                    note(demand, move)
    for each in (bill, *other_plays):
        for wanted in (each.card, *each.demands):
            for move in wanted.moves if wanted else ():
                note(wanted, move)
    first: dict[Hashable, int] = {}
    return {
        group: first.setdefault(tuple(role), group)
        for group, role in roles.items()
        if group not in problem.spared
    }


def earlier_twins(places: list[int], roles: list[Hashable], of: dict[int, int]) -> list[list[int]]:
    """For each place in a list, those before it that would do just as well in the same role."""
    seen: dict[Hashable, list[int]] = {}
    found = []
    for place, role in zip(places, roles, strict=True):
        group = place >> SLOT_BITS
        before = seen.setdefault((of.get(group, group), place & SLOT, role), [])
        found.append(before[::-1])
        before.append(place)
    return found
