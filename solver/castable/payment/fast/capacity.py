"""How much mana of some kinds a supply can make: at most, and for sure."""

from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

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
    """Each union of the masks, and all kinds last, with how many symbols only those can pay."""
    unions: set[int] = set()
    for mask, _ in pips:
        unions |= {mask, *(mask | union for union in unions)}
    found = [(union, sum(n for mask, n in pips if not mask & ~union)) for union in sorted(unions)]
    return (*found, (ANY_KIND, size(pips))) if pips else ()


def made(makes: Pips, wanted: int) -> int:
    total = 0
    for mask, count in makes:
        if mask & wanted:
            total += count
    return total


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
    """Each place whose objects might come to meet the demand, with the move they would make."""
    found: dict[int, Move] = {}
    for move in demand.moves:
        place = move.place
        if place & SLOT < FIRST_TALLY:
            for earlier in range(place & ~SLOT, place):
                found.setdefault(earlier, move)
        found[place] = move
    return found


def reach(demand: Demand, stock: dict[int, int]) -> int:
    """The most that these objects could bring to the demand, in the demand's own measure."""
    total, until = 0, demand.until
    for place, move in feeders(demand).items():
        count = stock.get(place)
        if count and until is Until.TYPES:
            total |= move.weight
        elif count:
            total += count * max(move.weight, 0) if until is Until.WEIGHT else count
    return total.bit_count() if until is Until.TYPES else total


def untaps(demands: tuple[Demand, ...]) -> bool:
    for demand in demands:
        for move in demand.moves:
            if GONE < move.to < move.place:
                return True
    return False


def most_activations(source: Source, stock: dict[int, int]) -> int:
    """How often it can be activated if nothing untaps."""
    times = ENDLESS
    if source.needs and not any(stock.get(place) for place in source.needs):
        return 0
    for demand in source.demands:
        enough = reach(demand, stock) // demand.count
        if not enough or all(move.to != move.place for move in demand.moves):
            times = min(times, enough)
    return times


class Layout:
    """What the sources can do, however many of each object are left."""

    def __init__(self, sources: tuple[Source, ...]) -> None:
        self.homes: dict[int, list[Source]] = {}
        self.loose: list[Source] = []
        self.cyclic = self.doubles = self.gains = self.pays_life = False
        self.sure_makes: dict[int, Pips] = {}
        """For each home, one thing that its objects can make with nothing but themselves."""
        self.sure_loss: dict[int, int] = {}
        self.exact = True
        """Whether `sure_makes` is all that there is, so that Hall's condition alone decides."""
        for source in sources:
            if source.home == GONE:
                self.loose.append(source)
            else:
                self.homes.setdefault(source.home, []).append(source)
            if source.home == GONE or source.pips or len(source.demands) > 1:
                self.exact = False
            self.cyclic = self.cyclic or untaps(source.demands)
            self.doubles = self.doubles or source.doubles
            self.gains = self.gains or source.gain > 0
        for home, options in self.homes.items():
            self._rely_on(home, options)
        self._each: dict[int, dict[int, int]] = {}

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
        if best and len(sources) > 1:
            self.exact = False
        if loss:
            self.sure_loss[home] = loss

    @cached_property
    def fills(self) -> frozenset[int]:
        """The places that the sources can move objects to."""
        sources = [*self.loose, *(each for at_home in self.homes.values() for each in at_home)]
        return frozenset([m.to for s in sources for demand in s.demands for m in demand.moves])

    def each(self, wanted: int) -> dict[int, int]:
        """For each home, the most that one of its objects adds."""
        found = self._each.get(wanted)
        if found is None:
            found = {}
            for home, sources in self.homes.items():
                best = 0
                for source in sources:
                    gain = net(source, wanted)
                    if gain > best:
                        best = gain
                found[home] = best
            self._each[wanted] = found
        return found


class Capacity:
    __slots__ = ("_most", "_sure", "fields", "layout", "loose", "pool", "stock", "sure_loss")

    def __init__(self, supply: Supply, layout: Layout) -> None:
        self.layout, self.stock, self.pool = layout, supply.stock, supply.pool
        self.loose = [(source, most_activations(source, self.stock)) for source in layout.loose]
        self.sure_loss = 0
        for home, loss in layout.sure_loss.items():
            self.sure_loss += loss * self.stock.get(home, 0)
        self.fields: dict[Bill, Any] = {}
        """Kept here by `rivals.Watch`, since each play of a position has much the same rivals."""
        self._most: dict[int, int] = {}
        self._sure: dict[int, int] = {}

    def most(self, wanted: int) -> int:
        total = self._most.get(wanted)
        if total is None:
            total, stock = made(self.pool, wanted), self.stock
            for home, gain in self.layout.each(wanted).items():
                total += stock.get(home, 0) * gain
            for source, times in self.loose:
                total += times * max(net(source, wanted), 0)
            if self.layout.cyclic or self.layout.doubles:
                total = ENDLESS
            self._most[wanted] = total
        return total

    def sure(self, wanted: int) -> int:
        total = self._sure.get(wanted)
        if total is None:
            total, stock = made(self.pool, wanted), self.stock
            for home, makes in self.layout.sure_makes.items():
                for mask, count in makes:
                    if mask & wanted:
                        total += count * stock.get(home, 0)
            self._sure[wanted] = total
        return total


def capacity(supply: Supply) -> Capacity:
    found: Capacity | None = supply.capacity
    if found is None:
        found = supply.capacity = Capacity(supply, Layout(supply.sources))
    return found


def at_hand(source: Source, supply: Supply) -> Source | None:
    """The source without the objects that only an earlier play could bring; None if too few."""
    layout, stock = capacity(supply).layout, supply.stock
    demands = []
    for demand in source.demands:
        moves = [m for m in demand.moves if stock.get(m.place) or m.place in layout.fills]
        same = len(moves) == len(demand.moves)
        demands.append(demand if same else replace(demand, moves=tuple(moves)))
    if tuple(demands) != source.demands:
        source = replace(source, demands=tuple(demands))
    return source if layout.cyclic or most_activations(source, stock) else None


def remainder(supply: Supply, stock: dict[int, int], pool: Pips, life: int) -> Supply:
    """The same sources, with only this much left."""
    left = Supply(supply.sources, stock, pool, life)
    left.capacity = Capacity(left, capacity(supply).layout)
    return left
