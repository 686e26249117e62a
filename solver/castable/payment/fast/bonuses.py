"""Bonuses for the mana spent, as narrower symbols: to earn adamant is to pay three with red."""

from castable.budget import spend
from castable.payment.capacity import Capacity, hall_sets
from castable.payment.problem import SUBSTITUTES, Bonus, Pips, summed
from castable.referee.symmetry import splits


def narrowings(pips: Pips, bonuses: tuple[Bonus, ...], have: Capacity) -> list[tuple[Pips, int]]:
    """Each way to pay the symbols that earns some of the bonuses, with the others' penalty."""
    if not bonuses:
        return [(pips, 0)]
    found = {pips: 0}
    for bonus in bonuses:
        before, found = found, {}
        for symbols, penalty in before.items():
            ways = [(way, penalty) for way in _earning(symbols, bonus) if _is_possible(way, have)]
            spend(5 + 10 * len(ways))
            for way, missed in (*ways, (symbols, penalty + bonus.penalty)):
                found[way] = min(missed, found.get(way, missed))
    return sorted(found.items(), key=lambda pair: pair[1])


def _earning(pips: Pips, bonus: Bonus) -> list[Pips]:
    short = bonus.at_least - sum([count for mask, count in pips if not mask & ~bonus.mask])
    if short <= 0:
        return [pips]
    lots = [(mask, count) for mask, count in pips if mask & bonus.mask and mask & ~bonus.mask]
    found = []
    for split in splits(short, [count for _, count in lots]):
        changes = [
            change
            for (mask, _), count in zip(lots, split, strict=True)
            for change in ((mask, -count), (mask & bonus.mask, count))
        ]
        found.append(tuple(sorted(summed(pips, tuple(changes)))))
    return found


def _is_possible(pips: Pips, have: Capacity) -> bool:
    return all([wanted & SUBSTITUTES or have.most(wanted) >= n for wanted, n in hall_sets(pips)])
