"""The payments of one bill that leave different things for later plays.

This is the search with no bound on cost. What prunes it is dominance: of two interchangeable
sources, the one whose useful types are all among the other's goes first, since whatever it could
pay later the other can too; and objects that are worth nothing go before any others.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import combinations_with_replacement, product, takewhile
from operator import add, ge

from castable.budget import WORK, OutOfWorkError, Share, spend
from castable.payment.fast.finishing import Finisher, Incumbent
from castable.payment.fast.options import Option, options_of
from castable.payment.fast.picker import Picker
from castable.payment.fast.search import ManaSearch
from castable.payment.fast.stranding import LARGEST
from castable.payment.matching import match
from castable.payment.objective import Level, Objective, Ranking, in_order
from castable.payment.problem import (
    FIRST_KIND,
    MAY_FLOAT,
    TYPES,
    Activation,
    Arrangement,
    Bill,
    Demand,
    Picks,
    Pips,
    Problem,
    Solution,
    Source,
    Supply,
    Taken,
    Until,
    kinds,
    shift,
    size,
    summed,
)
from castable.structs import MutableStruct, ValueStruct, replace

_RANKING = Ranking(in_order(Level.GIVEN_UP, Level.LIFE, Level.VALUES, Level.STEPS))
_WORK_PER_BREADTH = 5000
_RESTRICTED = -1 << (FIRST_KIND + 2 * TYPES)


class LaterUse(ValueStruct):
    """What later plays can tell apart."""

    interchangeable: frozenset[Source]
    """Plain sources that are good for nothing but their mana."""
    types: int
    """A bit for each of WUBRGC that some cost asks for."""
    worth: Callable[[int], int]
    """What is lost with an object from a place. Those worth 0 are all alike."""
    minds_kinds: bool = False
    """Floating mana differs by more than those types."""

    def useful(self, mask: int) -> int:
        """The types that matter among those of an unrestricted mana, snow or not."""
        types = mask >> FIRST_KIND
        return (types | types >> TYPES) & self.types


class _ManaPaid(MutableStruct):
    """One way to pay a bill's mana, with its other demands still to meet."""

    mana: Arrangement
    substituted: dict[Demand, Taken]
    stock: dict[int, int]
    life: int
    cost: int


class Alternatives:
    """Lists the payments from one supply.

    It tries `breadth` choices of objects for a demand, and works on the mana in proportion.
    """

    def __init__(self, supply: Supply, later: LaterUse, breadth: int, must_survive: bool) -> None:
        self.supply, self.later, self.breadth = supply, later, breadth
        self.must_survive = must_survive
        self.objective = Objective(_RANKING, values=later.worth)
        self.options = [
            option
            for giving_up in (False, True)
            for option in options_of(supply, self.objective, giving_up).found
        ]
        self.searched = {each.activation.source.origin for each in self.options if each.activation}
        """No listed payment uses any other source: its caller has to activate those first."""
        self.cut_short = False
        """Some payments were not listed, for want of work or breadth."""

    def payments(self, bill: Bill) -> Iterator[Solution]:
        """Those that no other dominates, with the least given up first."""
        problem = Problem(self.supply, (bill,), self.objective, must_survive=self.must_survive)
        collector = _Collector(Incumbent(problem, lambda *_: True), bill)
        sources = self._interchangeable(bill)
        if max(size(bill.pips), size(self.supply.pool)) >= LARGEST:
            self.cut_short = True
            return
        with Share(min(self.breadth * _WORK_PER_BREADTH, WORK // 15)):
            try:
                options = self.options if bill.pips else []
                _UnboundedSearch(collector, options, self.later, sources).run()
            except OutOfWorkError:
                self.cut_short = True
        for paid in _undominated(collector.found, self.later, sources):
            for picks in self._picks(collector, paid, collector.demands, paid.stock):
                yield Solution(0, paid.mana, picks[len(picks) - len(bill.demands) :])

    def activations(self, source: Source) -> Iterator[Solution]:
        """Each way to activate one source for its own sake, as the payment of an empty bill."""
        if source.needs and not any([self.supply.stock.get(place) for place in source.needs]):
            return
        for paid in self.payments(Bill(source.pips, source.life, source.demands)):
            mana = paid.mana
            for made in product(*[self._kinds(mask, count) for mask, count in source.makes]):
                last = Activation(source, paid.picks, 1, (mana.spent,), made)
                left = summed(mana.left, sum(made, ()))
                yield Solution(0, Arrangement((*mana.activations, last), (), (), left, False), ())

    def _kinds(self, mask: int, count: int) -> list[Pips]:
        """Each choice of useful kinds for one lot of mana."""
        useful = [kind for kind in kinds(mask) if self.later.useful(_unrestricted(kind))]
        if len(useful) < 2:
            return [((useful[0] if useful else mask & -mask, count),)]
        spend(count)
        found = []
        for chosen in combinations_with_replacement(useful, count):
            spend(2 + count)
            found.append(tuple(Counter(chosen).items()))
        return found

    def _interchangeable(self, bill: Bill) -> list[Source]:
        """Without those whose object another part of the payment could take only while unused."""
        sources = [each for each in self.supply.sources if each in self.later.interchangeable]
        others = [d for each in self.supply.sources if not each.is_plain for d in each.demands]
        for demand in (*bill.demands, *others):
            places = {move.place for move in demand.moves}
            sources = [
                each
                for each in sources
                if each.home not in places or each.demands[0].moves[0].to in places
            ]
        return sources

    def _picks(
        self,
        collector: "_Collector",
        paid: _ManaPaid,
        demands: tuple[Demand, ...],
        stock: dict[int, int],
    ) -> Iterator[Picks]:
        """Each way to meet the demands, one after another."""
        if not demands:
            yield ()
            return
        demand = demands[0]
        if demand.until is Until.SUBSTITUTE:
            ways = iter([paid.substituted.get(demand, ())])
        else:
            ways = self._choices(collector, demand, stock)
        for number, taken in enumerate(ways):
            if number == self.breadth:
                self.cut_short = True
                return
            if all([stock.get(move.place, 0) >= count for move, count in taken]):
                left = dict(stock)
                for move, count in taken:
                    shift(left, move, count)
                for rest in self._picks(collector, paid, demands[1:], left):
                    yield (taken, *rest)

    def _choices(
        self, collector: "_Collector", demand: Demand, stock: dict[int, int]
    ) -> Iterator[Taken]:
        """The objects that are worth least come first."""
        moves = [move for move in demand.moves if stock.get(move.place, 0) > 0]
        if demand.until is Until.EMPTY:
            return iter([tuple([(move, stock[move.place]) for move in moves])])
        first: Taken = ()
        if demand.until is Until.COUNT:
            blanks = [m for m in moves if len(moves) == 1 or not self.later.worth(m.place)]
            moves, missing = [move for move in moves if move not in blanks], demand.count
            for move in blanks:
                if count := min(missing, stock[move.place]):
                    first, missing = (*first, (move, count)), missing - count
            if not missing:
                return iter([first])
            demand = replace(demand, count=missing)
        picker = Picker(collector, demand, moves, stock, 0, collector.slack)
        return map(partial(add, first), picker.ways())


def _unrestricted(kind: int) -> int:
    return 1 << (FIRST_KIND + (kind.bit_length() - 1 - FIRST_KIND) % TYPES)


class _Collector(Finisher):
    """Keeps each way to pay the mana, and weighs none."""

    def __init__(self, best: Incumbent, bill: Bill) -> None:
        super().__init__(best, 0, bill, 0)
        self.weighs = False
        self.found: list[_ManaPaid] = []

    def twins(self) -> dict[int, int]:
        """Groups that this bill cannot tell apart may still differ to a later one."""
        return {}

    def _may_be_left(self) -> Pips:
        """Only what is over from a source that makes several mana."""
        made = [(m, n * each.times) for each in self.activations for m, n in _over(each.source)]
        return (*self.supply.pool, *made)

    def _meet(
        self, at: int, picks: Picks, stock: dict[int, int], cost: int, slack: int, life: int
    ) -> None:
        over = sum([each.times * (size(each.source.makes) - 1) for each in self.activations])
        needed = self.floats <= size(self.supply.pool) + over
        if needed and (life > 0 or not self.best.problem.must_survive):
            for left in self._each_left():
                mana = self._arranged(left)
                assert mana
                if not (left and any([_floats_whole(a, left) for a in mana.activations])):
                    self.found.append(_ManaPaid(mana, self.substituted, stock, life, cost))


def _over(source: Source) -> Pips:
    """What may be left of its mana once some is spent."""
    makes = source.makes
    return makes if len(makes) != 1 else summed(makes, ((makes[0][0], -1),))


def _floats_whole(activation: Activation, left: Pips) -> bool:
    """Whether all the mana of one of its times is left, so that it might as well have waited."""
    spare = dict(summed(left, ()))
    for (_, need), lot in zip(activation.source.makes, activation.made, strict=True):
        for kind, count in lot:
            taken = min(need, count, spare.get(kind, 0))
            need, spare[kind] = need - taken, spare.get(kind, 0) - taken
        if need:
            return False
    return True


class _UnboundedSearch(ManaSearch):
    """Finds every set of options that pays the mana, but for most of the dominated ones."""

    def __init__(
        self, collector: _Collector, options: list[Option], later: LaterUse, sources: list[Source]
    ) -> None:
        self.later = later
        self.useful = {s: later.useful(s.makes[0][0]) for s in sources if len(s.makes) == 1}
        super().__init__(collector, options)
        self.before: dict[Option, list[Option]] = {}
        """For each option, the earlier ones that are used first wherever they would do."""
        ranked: list[tuple[Option, int]] = []
        blanks: list[Option] = []
        for option in self.units:
            if option.activation is None:
                self.before[option] = [each for each in blanks if each.demand == option.demand]
                blanks += [] if later.worth(option.moves[0][0].place) else [option]
            elif (types := self.useful.get(option.activation.source)) is not None:
                self.before[option] = [each for each, fewer in ranked if not fewer & ~types]
                ranked.append((option, types))
        self.firsts = [option.makes[0][0] for option, _ in ranked]

    def _preference(self, option: Option) -> tuple[int, ...]:
        types = self.useful.get(option.activation.source) if option.activation else None
        usual = super()._preference(option)
        return (1, *usual) if types is None else (0, types.bit_count(), *usual)

    def _floatable(self) -> dict[Option, Pips]:
        """Only what is over from a source that makes several mana."""
        found = {}
        for option in self.options:
            if option.activation and (over := _over(option.activation.source)):
                marked = tuple([(mask | MAY_FLOAT, count) for mask, count in over])
                found[option] = summed(option.makes, over, -1) + marked
        return found

    def _amounts_to_float(self, need: int, floatable: dict[Option, Pips]) -> Iterator[int]:
        """Each activation pays for a symbol, so few symbols leave little over."""
        symbols = size(self.bill.pips) + sum([size(o.pips) * self._most(o) for o in self.leading])
        most = size(self.pool)
        for option in sorted(floatable, key=lambda each: -size(each.makes)):
            times = min(symbols, self._most(option))
            most, symbols = most + times * (size(option.makes) - 1), symbols - times
        return takewhile(lambda floats: floats <= most, super()._amounts_to_float(need, floatable))

    def _passed_over(self, option: Option) -> int:
        """The kinds that its unused forerunners make."""
        mask, stock = 0, self.stock
        for each in self.before.get(option, ()):
            if stock.get(each.moves[0][0].place, 0) > 0:
                mask |= each.makes[0][0]
        return mask

    def _available(self, option: Option, index: int) -> int:
        """Ahead of its turn, an option pays only symbols that those passed over cannot."""
        most = super()._available(option, index)
        if not (most and (passed := self._passed_over(option))):
            return most
        symbols = [*self.bill.pips]
        symbols += [(mask, n * times) for each, times in self.chosen for mask, n in each.pips]
        own = sum([n for mask, n in symbols if mask & option.makes[0][0] and not mask & passed])
        if own and option.activation:
            picky = sum([n for mask, n in symbols if not all([mask & m for m in self.firsts])])
            early = [n for each, n in self.chosen if each.activation and self._passed_over(each)]
            own = min(own, picky - sum(early))
        return min(most, own)


def _undominated(found: list[_ManaPaid], later: LaterUse, sources: list[Source]) -> list[_ManaPaid]:
    """Without each that leaves just what another does, or that with fewer types of mana."""
    if len(found) < 2:
        return found
    found.sort(key=lambda paid: paid.cost)
    ignored = {place for s in sources for place in (s.home, s.demands[0].moves[0].to)}
    rivals: dict[Hashable, dict[frozenset[tuple[int, int]], _ManaPaid]] = {}
    for paid in found:
        lots = [(m, n * paid.stock.get(s.home, 0)) for s in sources for m, n in s.makes]
        apart: Pips = ()
        for kind, count in paid.mana.left:
            if later.minds_kinds or kind & _RESTRICTED:
                apart += ((kind, count),)
            else:
                lots.append((kind, count))
        stock = [pair for pair in paid.stock.items() if pair[1] and pair[0] not in ignored]
        rest = frozenset(stock), frozenset(apart), paid.life, tuple(paid.substituted.values())
        mana = summed(tuple([(later.useful(mask), count) for mask, count in lots]), ())
        rivals.setdefault(rest, {}).setdefault(frozenset(mana), paid)
    kept: set[_ManaPaid] = set()
    for alike in rivals.values():
        best: list[tuple[list[int], Pips]] = []
        for totals, mana in sorted([(_totals(each), tuple(each)) for each in alike], reverse=True):
            spend(5 + len(best))
            if not any(all(map(ge, more, totals)) and _covers(it, mana) for more, it in best):
                best.append((totals, mana))
                kept.add(alike[frozenset(mana)])
    return [paid for paid in found if paid in kept]


def _totals(mana: frozenset[tuple[int, int]]) -> list[int]:
    """How much there is, and how much can be of each type. Mana that covers it has no less."""
    each = [sum([count for types, count in mana if types >> at & 1]) for at in range(TYPES)]
    return [sum([count for _, count in mana]), *each]


def _covers(mana: Pips, other: Pips) -> bool:
    """Whether each of the other mana has one of its own here with all its types."""
    masks = [
        (sum([1 << at for at, (fewer, _) in enumerate(other) if not fewer & ~types]), count, 0)
        for types, count in mana
    ]
    return match(masks, [(1 << at, count, 1) for at, (_, count) in enumerate(other)]) is not None
