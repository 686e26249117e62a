"""Verdicts by counting: Hall's condition on a relaxation, and on a restriction.

For every union of a bill's masks, there must be as much mana of those kinds as the symbols inside
it ask for. If an overestimate of the sources fails that, no payment exists. If sources that need
no particular order pass it, one does.
"""

from castable.payment.fast.capacity import (
    Capacity,
    capacity,
    feeders,
    hall_sets,
    made,
    net,
    reach,
    untaps,
)
from castable.payment.fast.matching import Lot, match
from castable.payment.problem import (
    ANY_KIND,
    GONE,
    SLOT,
    Bill,
    Demand,
    Pips,
    Source,
    Supply,
    Until,
)

MAX_CONVERTERS = 8


def reserved(bill: Bill) -> dict[int, int]:
    """Objects that every payment must leave where they are until the bill takes them."""
    held: dict[int, int] = {}
    for demand in (bill.card, *bill.demands):
        if demand and demand.until is Until.COUNT and len(demand.moves) == 1:
            move = demand.moves[0]
            if move.to != move.place and (demand is bill.card or not move.place & SLOT):
                held[move.place] = held.get(move.place, 0) + demand.count
    return held


def aid(bill: Bill, stock: dict[int, int], wanted: int) -> int:
    """The most symbols of these kinds that convoke and its kin could pay."""
    total = 0
    for demand in bill.demands:
        if demand.until is Until.AID:
            for place, move in feeders(demand).items():
                if move.weight & wanted:
                    total += stock.get(place, 0)
    return total


def _has_card(bill: Bill, stock: dict[int, int]) -> bool:
    if bill.card is None:
        return True
    for move in bill.card.moves:
        if stock.get(move.place):
            return True
    return False


def ruled_out(supply: Supply, bill: Bill) -> bool:
    """True only if no payment exists."""
    have, stock = capacity(supply), supply.stock
    if bill.life and bill.life > supply.life and not have.layout.gains:  # CR 119.4
        return True
    if not _has_card(bill, stock):
        return True
    if not bill.demands:
        for wanted, need in hall_sets(bill.pips):
            if have.most(wanted) < need:
                return True
        return False
    if bill.card and len(bill.card.moves) == 1:
        stock = {**stock, bill.card.moves[0].place: stock[bill.card.moves[0].place] - 1}
    if have.layout.cyclic or untaps(bill.demands):
        return any(not demand.moves and demand.count for demand in bill.demands)
    for demand in bill.demands:
        if reach(demand, stock) < demand.count:
            return True
    held = reserved(bill)
    for wanted, need in hall_sets(bill.pips):
        each = have.layout.each(wanted)
        lost = sum([count * each.get(place, 0) for place, count in held.items()])
        if have.most(wanted) - lost + aid(bill, stock, wanted) < need:
            return True
    return False


def within_reach(supply: Supply, bill: Bill) -> bool:
    """True only if a payment exists."""
    have = capacity(supply)
    layout = have.layout
    if (bill.life or layout.pays_life) and supply.life < have.sure_loss + bill.life:
        return False
    if not _has_card(bill, supply.stock):
        return False
    if not bill.demands and not (bill.card and bill.card.moves[0].place in layout.homes):
        for wanted, need in hall_sets(bill.pips):
            if have.sure(wanted) < need:
                return False
        return True
    taken = _set_aside(bill, have)
    if taken is None:
        return False
    spare = _idle_aids(bill, have, taken)
    for wanted, need in hall_sets(bill.pips):
        lost = sum([n * made(layout.sure_makes.get(p, ()), wanted) for p, n in taken.items()])
        if have.sure(wanted) - lost + made(spare, wanted) < need:
            return False
    return True


def within_reach_of_converters(supply: Supply, bill: Bill) -> bool:
    """The same, with Signets and filter lands that the plain sources start."""
    have = capacity(supply)
    layout = have.layout
    if layout.exact or supply.life < have.sure_loss + bill.life:
        return False
    taken = _set_aside(bill, have)
    if taken is None:
        return False
    left = {home: supply.stock.get(home, 0) - taken.get(home, 0) for home in layout.homes}
    converters = [
        source
        for home, sources in layout.homes.items()
        for source in sources
        if left[home] > 0 and source.pips and len(source.demands) == 1
        if not (source.life or source.damage) and net(source, ANY_KIND) >= 0
    ]
    gainful = {
        s.home: s for s in converters if net(s, ANY_KIND) and s.home not in layout.sure_makes
    }
    base = list(gainful.values())
    tries = [base, *([*base, s] for s in converters if s.home not in gainful)]
    aids = (*supply.pool, *_idle_aids(bill, have, taken))
    return any(
        chosen and _starts(chosen, left, layout.sure_makes, aids, bill.pips)
        for chosen in tries[:MAX_CONVERTERS]
    )


def _starts(
    chosen: list[Source], left: dict[int, int], sure: dict[int, Pips], extra: Pips, pips: Pips
) -> bool:
    busy = [source.home for source in chosen]
    mana: list[Lot] = [(mask, count, 0) for mask, count in extra]
    for home, makes in sure.items():
        mana += [(mask, count * (left[home] - (home in busy)), 0) for mask, count in makes]
    symbols: list[Lot] = [(mask, count, len(chosen) + 1) for mask, count in pips]
    for when, source in enumerate(chosen, 1):
        symbols += [(mask, count, when) for mask, count in source.pips]
        mana += [(mask, count, when) for mask, count in source.makes]
    return match(mana, symbols) is not None


def _idle_aids(bill: Bill, have: Capacity, taken: dict[int, int]) -> Pips:
    """Those that are no mana source and pay no other cost."""
    aids: dict[int, int] = {}
    for demand in bill.demands:
        for move in demand.moves if demand.until is Until.AID else ():
            if move.place not in have.layout.homes:
                aids[move.place] = aids.get(move.place, 0) | move.weight
    return tuple([(mask, have.stock.get(p, 0) - taken.get(p, 0)) for p, mask in aids.items()])


def _set_aside(bill: Bill, have: Capacity) -> dict[int, int] | None:
    """The objects, by place, that meet the bill's demands and do nothing else; sources last."""
    taken: dict[int, int] = {}
    arrived: dict[int, int] = {}
    for demand in (bill.card, *bill.demands):
        if demand and demand.until is not Until.AID and not _meet(demand, have, taken, arrived):
            return None
    return taken


def _meet(demand: Demand, have: Capacity, taken: dict[int, int], arrived: dict[int, int]) -> bool:
    got = types = 0
    moves, homes, until = demand.moves, have.layout.homes, demand.until
    if len(moves) > 1:
        moves = tuple(sorted(moves, key=lambda move: move.place in homes))
    leaving: list[int] = []
    for move in moves:
        place = move.place
        while got < demand.count or until is Until.EMPTY:
            if until is Until.TYPES and not move.weight & ~types:
                break
            if until is Until.WEIGHT and move.weight <= 0:
                break
            if arrived.get(place):
                arrived[place] -= 1
            elif have.stock.get(place, 0) > taken.get(place, 0):
                taken[place] = taken.get(place, 0) + 1
            else:
                break
            types |= move.weight
            got = types.bit_count() if until is Until.TYPES else got + move.weight
            leaving.append(move.to)
    for place in leaving:
        if place != GONE:
            arrived[place] = arrived.get(place, 0) + 1
    return got >= demand.count
