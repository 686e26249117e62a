"""How much mana of some kinds a supply can make: at most, and for sure."""

from typing import Any

from castable.payment.problem import (
    ANY_KIND,
    FIRST_TALLY,
    GONE,
    SLOT,
    SLOT_BITS,
    Demand,
    Move,
    Pips,
    Source,
    Supply,
    Until,
    size,
)
from castable.structs import replace
from castable_models.caching import cached
from castable_models.vocabulary.footprint import CHANGEABLE, GRAVEYARD, HAND, POOL

ENDLESS = 1 << 60


@cached(4096)
def unions(masks: frozenset[int]) -> tuple[int, ...]:
    """Each union of some of the masks: the sets of kinds that Hall's condition is about."""
    found: set[int] = set()
    for mask in masks:
        found |= {mask, *[mask | union for union in found]}
    return tuple(sorted(found))


@cached(8192)
def hall_sets(pips: Pips) -> Pips:
    """Each union of the masks, and all kinds last, with how many symbols only those can pay."""
    sets = unions(frozenset([mask for mask, _ in pips]))
    found = [(union, sum(n for mask, n in pips if not mask & ~union)) for union in sets]
    return (*found, (ANY_KIND, size(pips))) if pips else ()


def made(makes: Pips, wanted: int) -> int:
    total = 0
    for mask, count in makes:
        if mask & wanted:
            total += count
    return total


def net(makes: Pips, pips: Pips, wanted: int) -> int:
    """The most that making this mana, for those symbols, adds to the mana of these kinds."""
    total = 0
    for mask, count in makes:
        if mask & wanted:
            total += count
    for mask, count in pips:
        if not mask & ~wanted:
            total -= count
    return total


def feeders(demand: Demand) -> dict[int, Move]:
    """Each place whose objects might come to meet the demand, with the move they would make."""
    found: dict[int, Move] = {}
    for move in demand.moves:
        place = move.place
        if 0 < place & SLOT < FIRST_TALLY:
            for earlier in range(place & ~SLOT, place):
                found.setdefault(earlier, move)
        found[place] = move
    return found


def within(stock: dict[int, int], place: int) -> int:
    """How many objects are in the place or might come to it, if nothing untaps."""
    if place & SLOT >= FIRST_TALLY:
        return stock.get(place, 0)
    return sum([stock.get(earlier, 0) for earlier in range(place & ~SLOT, place + 1)])


def reach(demand: Demand, stock: dict[int, int]) -> int:
    """The most that these objects could bring to the demand, in the demand's own measure."""
    total, until = 0, demand.until
    weighed = until is Until.WEIGHT or until is Until.EXACT_WEIGHT
    for place, move in feeders(demand).items():
        count = stock.get(place)
        if count and until is Until.TYPES:
            total |= move.weight
        elif count:
            total += count * max(move.weight, 0) if weighed else count
    return total.bit_count() if until is Until.TYPES else total


def untaps(demands: tuple[Demand, ...]) -> bool:
    for demand in demands:
        for move in demand.moves:
            if GONE < move.to < move.place:
                return True
    return False


def uses_up(demand: Demand) -> bool:
    """Whether each time that it is met leaves fewer objects to meet it."""
    return demand.count > 0 and all([move.to != move.place for move in demand.moves])


def changes_of(source: Source) -> int:
    """All that an activation could change, whichever objects it takes."""
    found = source.changes
    for demand in source.demands:
        for move in demand.moves:
            found |= move.changes
    return found


def _limit(source: Source) -> Demand | None:
    """The demand that best bounds how often the source can be activated."""
    first: Demand | None = None
    for demand in source.demands:
        if demand.until is Until.COUNT and uses_up(demand):
            # A limit for the turn comes last, and is tighter than whatever else the cost takes.
            if demand.purpose.own or not demand.purpose.verbs:
                return demand
            first = first or demand
    return first


def _undisturbed(plain: list[Source], supply: Supply, reads: int) -> list[Source]:
    """Those that work as reckoned when all that read go before all that change."""
    changes = 0
    for source in plain:
        changes |= changes_of(source)
    return [
        source
        for source in plain
        if not supply.reading(source.reads) & (HAND | GRAVEYARD | POOL)
        if not (supply.reading(source.reads) & changes and changes_of(source) & reads)
    ]


class PlainMana:
    """What some plain sources make, by the home of their objects."""

    def __init__(self, sources: list[Source]) -> None:
        self.makes: dict[int, Pips] = {}
        """One thing that an object can make."""
        self.is_whole = True
        """No object has another thing to make."""
        self.losses: dict[int, int] = {}
        self.changes = 0
        self.pays_life = False
        for source in sources:
            home, makes = source.home, source.makes
            self.changes |= source.changes | source.demands[0].moves[0].changes
            if source.life or source.damage:
                self.losses[home] = max(self.losses.get(home, 0), source.life + source.damage)
                self.pays_life = self.pays_life or source.life > 0
            known = self.makes.setdefault(home, makes)
            if known is not makes and size(known) == 1 == size(makes):
                self.makes[home] = ((known[0][0] | makes[0][0], 1),)
            elif known is not makes:
                self.makes[home], self.is_whole = max(known, makes, key=size), False

    def loss(self, stock: dict[int, int]) -> int:
        """The most life that these objects cost, if all are used."""
        total = 0
        for home, loss in self.losses.items():
            total += loss * stock.get(home, 0)
        return total

    def mana(self, stock: dict[int, int], pool: Pips) -> Pips:
        """All that these objects make, after the pool."""
        found = list(pool)
        for home, makes in self.makes.items():
            if objects := stock.get(home):
                for mask, count in makes:
                    found.append((mask, count * objects))
        return tuple(found)


class Layout:
    """What the sources can do, however many of each object are left."""

    def __init__(self, supply: Supply) -> None:
        self.sources, self._stock = supply.sources, supply.stock
        self.cyclic = self.doubles = self.gains = self.needs_priority = False
        self.reads, self.changes = supply.reads, 0
        self.kinds = 0
        """All that the sources can make."""
        self.groups: set[int] = set()
        """Those whose objects the sources can take."""
        plain = []
        for source in self.sources:
            if source.reads:
                self.reads |= supply.reading(source.reads)
            self.changes |= source.changes
            for demand in source.demands:
                for move in demand.moves:
                    self.changes |= move.changes
                    self.groups.add(move.place >> SLOT_BITS)
                    self.cyclic = self.cyclic or GONE < move.to < move.place
            for mask, _ in source.makes + source.growth.makes if source.growth else source.makes:
                self.kinds |= mask
            self.gains = self.gains or source.gain > 0
            if source.needs_priority:
                self.needs_priority = True
            elif source.is_plain:
                plain.append(source)
            self.doubles = self.doubles or source.doubles
        sure = _undisturbed(plain, supply, self.reads) if self.reads & CHANGEABLE else plain
        self.plain = PlainMana(plain)
        self.sure = self.plain if len(sure) == len(plain) else PlainMana(sure)
        """The part of it that works as reckoned in some order."""
        self.exact = self.plain.is_whole and len(plain) == len(self.sources)
        """Whether the plain mana is all that there is, so that Hall's condition alone decides."""
        self._limits: dict[Source, Demand | None] = {}
        self._fills: frozenset[int] | None = None
        self._emptied: frozenset[int] | None = None
        self._values: dict[int, tuple[dict[int, int], list[Source]]] = {}
        self.memo: dict[object, Any] = {}
        """What the search has worked out from the sources alone."""

    @property
    def fills(self) -> frozenset[int]:
        """The places that the sources can move objects to."""
        if self._fills is None:
            demands = [demand for source in self.sources for demand in source.demands]
            self._fills = frozenset([move.to for demand in demands for move in demand.moves])
        return self._fills

    @property
    def emptied(self) -> frozenset[int]:
        """The places that every source which needs priority leaves empty, such as the hand."""
        if self._emptied is None:
            self._emptied = self._work_out_emptied()
        return self._emptied

    def _work_out_emptied(self) -> frozenset[int]:
        places = [
            frozenset([m.place for d in source.demands if d.until is Until.EMPTY for m in d.moves])
            for source in self.sources
            if source.needs_priority
        ]
        return frozenset.intersection(*places) - self.fills if places else frozenset()

    def values(self, wanted: int) -> tuple[dict[int, int], list[Source]]:
        """The most mana of these kinds that one object in each place can yet be turned into.

        With it come the sources that add such mana and use up no object.
        """
        found = self._values.get(wanted)
        if found is None:
            found = self._values[wanted] = self._work_out_values(wanted)
        return found

    def _work_out_values(self, wanted: int) -> tuple[dict[int, int], list[Source]]:
        values: dict[int, int] = {}
        endless: list[Source] = []
        chained: list[tuple[int, int, int]] = []
        for source in self.sources:
            gain = net(source.makes, source.pips, wanted)
            if self.exact:
                values[source.home] = max(gain, values.get(source.home, 0))
                continue
            if gain <= 0 and not source.growth:
                continue
            for demand, each in self._charges(source, gain, wanted):
                if demand is None:
                    endless.append(source)
                else:
                    for move in demand.moves:
                        chained.append((move.place, move.to, each))
        # Later slots first, since an object can go on from where one activation leaves it.
        chained.sort()
        for place, to, each in reversed(chained):
            value = each + values.get(to, 0)
            first = place & ~SLOT if place & SLOT < FIRST_TALLY else place
            for earlier in range(first, place + 1):
                if value > values.get(earlier, 0):
                    values[earlier] = value
        return values, endless

    def _charges(self, source: Source, gain: int, wanted: int) -> list[tuple[Demand | None, int]]:
        """The demands that limit the source, each with what it gains for one object taken."""
        charges: list[tuple[Demand | None, int]] = []
        growth = source.growth
        if growth and (more := net(growth.makes, growth.pips, wanted)) > 0:
            steps = [pair for pair in zip(source.demands, growth.counts, strict=True) if pair[1]]
            if not steps:
                return [(None, more)]
            demand, step = steps[0]
            if uses_up(demand):
                each = -(-more // step)
                charges.append((demand, each))
                gain -= each * demand.count
            else:
                gain += more * max(reach(demand, self._stock) - demand.count, 0) // step
        if gain > 0:
            if source not in self._limits:
                self._limits[source] = _limit(source)
            limit = self._limits[source]
            charges.append((limit, -(-gain // limit.count) if limit else gain))
        return charges


class Capacity:
    __slots__ = ("_most", "_sure", "kinds", "layout", "life", "memo", "pool", "stock", "sure_loss")

    def __init__(self, supply: Supply, layout: Layout) -> None:
        self.layout, self.stock, self.pool, self.life = (
            layout,
            supply.stock,
            supply.pool,
            supply.life,
        )
        self.kinds = layout.kinds
        """All that there can be, with those in the pool."""
        for mask, _ in self.pool:
            self.kinds |= mask
        self.sure_loss = layout.sure.loss(self.stock)
        self.memo: dict[object, Any] = {}
        """What the search has worked out from this supply alone."""
        self._most: dict[int, int] = {}
        self._sure: dict[int, int] = {}

    def most(self, wanted: int) -> int:
        total = self._most.get(wanted)
        if total is None:
            values, endless = self.layout.values(wanted)
            total, stock = made(self.pool, wanted), self.stock
            for place, value in values.items():
                total += stock.get(place, 0) * value
            if endless:
                total += self.without_objects(wanted)
            if (total or values) and (self.layout.cyclic or self.layout.doubles):
                total = ENDLESS
            self._most[wanted] = total
        return total

    def without_objects(self, wanted: int) -> int:
        """The most that the sources which use up no object can add."""
        total = 0
        for source in self.layout.values(wanted)[1]:
            each = ENDLESS if source.growth else net(source.makes, source.pips, wanted)
            total += each * self.most_activations(source)
        return total

    def sure(self, wanted: int) -> int:
        total = self._sure.get(wanted)
        if total is None:
            total, stock = made(self.pool, wanted), self.stock
            for home, makes in self.layout.sure.makes.items():
                for mask, count in makes:
                    if mask & wanted:
                        total += count * stock.get(home, 0)
            self._sure[wanted] = total
        return total

    def most_activations(self, source: Source) -> int:
        """How often it can be activated if nothing untaps."""
        times = self._by_objects(source)
        return min(times, max(self.most_life(), 0) // source.life) if source.life else times

    def most_life(self) -> int:
        """The life that there can be to pay with."""
        gainers = [each for each in self.layout.sources if each.gain] if self.layout.gains else ()
        return self.life + sum([each.gain * self._by_objects(each) for each in gainers])

    def _by_objects(self, source: Source) -> int:
        times, stock = ENDLESS, self.stock
        if source.needs and not any([stock.get(place) for place in source.needs]):
            return 0
        for demand in source.demands:
            enough = reach(demand, stock) // demand.count if demand.count else ENDLESS
            if not enough or uses_up(demand):
                times = min(times, enough)
        return times


def capacity(supply: Supply) -> Capacity:
    found = supply.capacity
    if found is None:
        found = supply.capacity = Capacity(supply, Layout(supply))
    return found


def at_hand(source: Source, supply: Supply) -> Source | None:
    """The source without the objects that only an earlier play could bring; None if too few."""
    have, stock = capacity(supply), supply.stock
    demands = []
    for demand in source.demands:
        moves = [m for m in demand.moves if stock.get(m.place) or m.place in have.layout.fills]
        same = len(moves) == len(demand.moves)
        demands.append(demand if same else replace(demand, moves=tuple(moves)))
    if tuple(demands) != source.demands:
        source = replace(source, demands=tuple(demands))
    return source if have.layout.cyclic or have.most_activations(source) else None


def remainder(supply: Supply, stock: dict[int, int], pool: Pips, life: int) -> Supply:
    """The same sources, with only this much left."""
    left = Supply(supply.sources, stock, pool, life, supply.reads, supply.traits_read)
    left.capacity = Capacity(left, capacity(supply).layout)
    return left


def leaving_card(supply: Supply, card: Demand | None) -> Supply:
    """The supply without the sources that would discard the card before it is played (CR 304.5)."""
    layout = capacity(supply).layout
    if layout.needs_priority and card and all([m.place in layout.emptied for m in card.moves]):
        return while_casting(supply)
    return supply


def while_casting(supply: Supply) -> Supply:
    """The supply without the sources that need priority."""
    have = capacity(supply)
    if not have.layout.needs_priority:
        return supply
    found: Supply | None = have.memo.get(while_casting)
    if found is None:
        sources = tuple([each for each in supply.sources if not each.needs_priority])
        found = have.memo[while_casting] = supply.with_only(sources)
    return found
