"""Verdicts by counting: Hall's condition on a relaxation, and on a restriction.

For every union of a bill's masks, there must be as much mana of those kinds as the symbols inside
it ask for. If an overestimate of the sources fails that, no payment exists. If the sources that
need nothing but themselves pass it, one does.
"""

from functools import lru_cache

from castable.payment.problem import (
    ANY_KIND,
    FIRST_TALLY,
    GONE,
    SLOT,
    Bill,
    Demand,
    Move,
    Pips,
    Source,
    Supply,
    Until,
    size,
)

ENDLESS = 1 << 30


@lru_cache(maxsize=4096)
def hall_sets(pips: Pips) -> Pips:
    """Each union of the masks, with how many symbols only those kinds can pay."""
    unions: set[int] = set()
    for mask, _ in pips:
        unions |= {mask, *(mask | union for union in unions)}
    found = [(union, sum(n for mask, n in pips if not mask & ~union)) for union in sorted(unions)]
    return (*found, (ANY_KIND, size(pips))) if pips else ()


def made(makes: Pips, wanted: int) -> int:
    return sum([count for mask, count in makes if mask & wanted])


def net(source: Source, wanted: int) -> int:
    """The most that one activation adds to the mana of these kinds."""
    total = 0
    for mask, count in source.makes:
        if mask & wanted:
            total += count
    for mask, count in source.pips:
        if not mask & ~wanted:
            total -= count
    return total


def feeders(demand: Demand) -> dict[int, Move]:
    """Each place whose objects might come to meet the demand, with the move that they would make."""
    found: dict[int, Move] = {}
    for move in demand.moves:
        slot = move.place & SLOT
        for place in range(move.place - slot, move.place) if slot < FIRST_TALLY else ():
            found.setdefault(place, move)
        found[move.place] = move
    return found


def reach(demand: Demand, stock: dict[int, int]) -> int:
    """The most that these objects could bring to the demand, in the demand's own measure."""
    held = [(stock[place], move) for place, move in feeders(demand).items() if stock.get(place)]
    if demand.until is Until.WEIGHT:
        return sum(count * max(move.weight, 0) for count, move in held)
    if demand.until is Until.TYPES:
        types = 0
        for _, move in held:
            types |= move.weight
        return types.bit_count()
    return sum(count for count, _ in held)


def untaps(demands: tuple[Demand, ...]) -> bool:
    for demand in demands:
        for move in demand.moves:
            if GONE < move.to < move.place:
                return True
    return False


class Capacity:
    """What a supply can make at most, and what it can make for sure."""

    def __init__(self, supply: Supply) -> None:
        self.stock = stock = supply.stock
        self.pool = supply.pool
        self.homes: dict[int, list[Source]] = {}
        self.loose: list[tuple[Source, int]] = []
        self.cyclic = self.doubles = False
        self.gains = False
        for source in supply.sources:
            if source.home == GONE:
                self.loose.append((source, most_firings(source, stock)))
            elif stock.get(source.home):
                self.homes.setdefault(source.home, []).append(source)
            self.cyclic = self.cyclic or untaps(source.demands)
            self.doubles = self.doubles or source.doubles
            self.gains = self.gains or source.gain > 0
        self.sure_makes: dict[int, Pips] = {}
        self.sure_loss = 0
        self.pays_life = False
        for home, sources in self.homes.items():
            self._rely_on(home, sources)
        self._most: dict[int, int] = {}
        self._sure: dict[int, int] = {}

    def _rely_on(self, home: int, sources: list[Source]) -> None:
        best: Pips = ()
        most = singles = loss = 0
        for source in sources:
            if source.pips or len(source.demands) > 1:
                continue
            amount = size(source.makes)
            if amount == 1:
                singles |= source.makes[0][0]
            elif amount > most:
                best, most = source.makes, amount
            if source.life or source.damage:
                loss = max(loss, source.life + source.damage)
                self.pays_life = self.pays_life or source.life > 0
        if best or singles:
            self.sure_makes[home] = best or ((singles, 1),)
            self.sure_loss += loss * self.stock[home]

    def each(self, home: int, wanted: int) -> int:
        """The most that one object of this place adds."""
        best = 0
        for source in self.homes.get(home, ()):
            best = max(best, net(source, wanted))
        return best

    def most(self, wanted: int) -> int:
        total = self._most.get(wanted)
        if total is None:
            total = made(self.pool, wanted)
            for home in self.homes:
                total += self.stock[home] * self.each(home, wanted)
            for source, times in self.loose:
                total += times * max(net(source, wanted), 0)
            if self.cyclic or self.doubles:
                total = ENDLESS
            self._most[wanted] = total
        return total

    def sure(self, wanted: int) -> int:
        total = self._sure.get(wanted)
        if total is None:
            total = made(self.pool, wanted) if self.pool else 0
            stock = self.stock
            for home, makes in self.sure_makes.items():
                for mask, count in makes:
                    if mask & wanted:
                        total += count * stock[home]
            self._sure[wanted] = total
        return total


def capacity(supply: Supply) -> Capacity:
    found: Capacity | None = supply.capacity
    if found is None:
        found = supply.capacity = Capacity(supply)
    return found


def most_firings(source: Source, stock: dict[int, int]) -> int:
    """How often it can be activated if nothing untaps."""
    times = ENDLESS
    if source.needs and not any(stock.get(place) for place in source.needs):
        return 0
    for demand in source.demands:
        enough = reach(demand, stock) // demand.count
        if not enough or all(move.to != move.place for move in demand.moves):
            times = min(times, enough)
    return times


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
    return sum(
        stock.get(place, 0)
        for demand in bill.demands
        if demand.until is Until.AID
        for place, move in feeders(demand).items()
        if move.weight & wanted
    )


def ruled_out(supply: Supply, bill: Bill) -> bool:
    """True only if no payment exists."""
    have = capacity(supply)
    if bill.life and bill.life > supply.life and not have.gains:  # CR 119.4
        return True
    if not bill.demands:
        if bill.card and not reach(bill.card, supply.stock):
            return True
        return any(have.most(wanted) < need for wanted, need in hall_sets(bill.pips))
    stock = supply.stock
    if bill.card:
        if not reach(bill.card, stock):
            return True
        if len(bill.card.moves) == 1:
            stock = {**stock, bill.card.moves[0].place: stock[bill.card.moves[0].place] - 1}
    if have.cyclic or untaps(bill.demands):
        return any(not demand.moves and demand.count for demand in bill.demands)
    if any(reach(demand, stock) < demand.count for demand in bill.demands):
        return True
    held = reserved(bill)
    for wanted, need in hall_sets(bill.pips):
        lost = sum([count * have.each(place, wanted) for place, count in held.items()])
        if have.most(wanted) - lost + aid(bill, stock, wanted) < need:
            return True
    return False


def within_reach(supply: Supply, bill: Bill) -> bool:
    """True only if a payment exists."""
    have = capacity(supply)
    if (bill.life or have.pays_life) and supply.life < have.sure_loss + bill.life:
        return False
    if not bill.demands and not (bill.card and bill.card.moves[0].place in have.sure_makes):
        if bill.card and not any(supply.stock.get(move.place) for move in bill.card.moves):
            return False
        return all(have.sure(wanted) >= need for wanted, need in hall_sets(bill.pips))
    taken: dict[int, int] = {}
    for demand in (bill.card, *bill.demands):
        if demand and not _set_aside(demand, have, taken):
            return False
    aids: dict[int, int] = {}
    for demand in bill.demands:
        for move in demand.moves if demand.until is Until.AID else ():
            if move.place not in have.sure_makes:
                aids[move.place] = aids.get(move.place, 0) | move.weight
    spare = tuple((mask, supply.stock.get(p, 0) - taken.get(p, 0)) for p, mask in aids.items())
    for wanted, need in hall_sets(bill.pips):
        lost = sum([n * made(have.sure_makes.get(p, ()), wanted) for p, n in taken.items()])
        if have.sure(wanted) - lost + made(spare, wanted) < need:
            return False
    return True


def _set_aside(demand: Demand, have: Capacity, taken: dict[int, int]) -> bool:
    """Meet the demand with objects that do nothing else, mana sources last."""
    if demand.until is Until.AID:
        return True
    got = types = 0
    moves = demand.moves
    if len(moves) > 1:
        moves = tuple(sorted(moves, key=lambda move: move.place in have.sure_makes))
    for move in moves:
        left = have.stock.get(move.place, 0) - taken.get(move.place, 0)
        while left > 0 and (got < demand.count or demand.until is Until.EMPTY):
            if demand.until is Until.TYPES:
                if not move.weight & ~types:
                    break
                types |= move.weight
                got = types.bit_count()
            elif demand.until is Until.WEIGHT:
                if move.weight <= 0:
                    break
                got += move.weight
            else:
                got += 1
            left -= 1
            taken[move.place] = taken.get(move.place, 0) + 1
    return got >= demand.count
