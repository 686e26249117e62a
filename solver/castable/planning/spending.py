"""The payments for one bill that leave different things for later plays.

Symbols are paid one at a time. Of two plain sources that can pay one, a source whose colours are
all among the other's is used first, since whatever it could pay later the other can too.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, islice, product
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from castable.payment.problem import (
    FIRST_KIND,
    GONE,
    TYPES,
    Activation,
    Arrangement,
    Bill,
    Demand,
    Move,
    Solution,
    Source,
    Supply,
    Until,
    kinds,
    shift,
)
from castable.referee.symmetry import picks

MOST_PARTWAY = 300
"""Different part payments carried from one symbol to the next."""
MOST_WORK = 8000
"""Part payments looked at for one play. Past this, only the first is carried on."""
MOST_NESTED = 3
"""Mana abilities that pay for one another."""
_TYPE_BITS = (1 << TYPES) - 1

T = TypeVar("T")
Worth = Callable[[Move], int]
"""What is lost with the object that a move takes. Those worth 0 are all alike, and go first."""


Picks = tuple[tuple[Move, ...], ...]


def _counted(things: Sequence[T]) -> tuple[tuple[T, int], ...]:
    return tuple(Counter(things).items())


class Partway(msgspec.Struct, frozen=True, eq=False):
    stock: dict[int, int]
    pool: tuple[int, ...]
    life: int
    activations: tuple[Activation, ...] = ()
    spent: tuple[int, ...] = ()
    aids: tuple[tuple[int, Move, int], ...] = ()
    """Each with the index of its demand, and of the pip that it pays."""
    given_up: int = 0

    def key(self) -> object:
        return frozenset([pair for pair in self.stock.items() if pair[1]]), self.pool, self.life


class Spender:
    def __init__(
        self, supply: Supply, plain: set[int], colors: int, worth: Worth, breadth: int
    ) -> None:
        """`plain` are the sources that are good for nothing but their mana, and `colors` has a bit
        for each type that some cost asks for. `breadth` bounds the choices of objects."""
        self.supply, self.plain, self.colors = supply, plain, colors
        self.worth, self.breadth = worth, breadth
        self.cut_short = False
        self.work = 0
        pool = tuple(sorted(kind for kind, count in supply.pool for _ in range(count)))
        self._start = Partway(supply.stock, pool, supply.life)

    def solutions(self, index: int, bill: Bill) -> Iterator[Solution]:
        start = self._start
        if bill.card:
            start = replace(start, stock=_after(start.stock, bill.card.moves[:1]))
        aids = [(at, d) for at, d in enumerate(bill.demands) if d.until is Until.SUBSTITUTE]
        pips = sorted(enumerate(bill.pips), key=lambda each: each[1][0].bit_count())
        ways = [start]
        for pip, (mask, count) in pips:
            for _ in range(count):
                ways = self._distinct(
                    [new for way in ways for new in self._pay(way, mask, 0, aids, pip)]
                )
        for way in sorted(ways, key=lambda way: (way.given_up, -way.life)):
            if way.life > bill.life or not bill.life:
                for chosen in self._meet(bill.demands, way.stock):
                    yield _solution(index, bill, way, chosen)

    def activations(self, index: int) -> Iterator[Solution]:
        """Each way to activate one source for its own sake."""
        for way in self._distinct(list(self._fire(self._start, index, 0, 0))):
            yield Solution(0, Arrangement(way.activations, (), (), _counted(way.pool), False), ())

    def _distinct(self, ways: list[Partway]) -> list[Partway]:
        self.work += len(ways)
        if self.work > MOST_WORK:
            self.cut_short = True
            return ways[:1]
        if len(ways) < 2:
            return ways
        found: dict[object, Partway] = {}
        for way in ways:
            found.setdefault(way.key(), way)
        self.cut_short |= len(found) > MOST_PARTWAY
        return list(islice(found.values(), MOST_PARTWAY))

    def _rank(self, mask: int) -> int:
        """The types that matter among those of an unrestricted mana, snow or not."""
        types = mask >> FIRST_KIND
        return (types | types >> TYPES) & _TYPE_BITS & self.colors

    def _pay(
        self,
        way: Partway,
        mask: int,
        depth: int,
        aids: Sequence[tuple[int, Demand]] = (),
        pip: int = 0,
    ) -> Iterator[Partway]:
        """Each way to pay one symbol."""
        ranked: dict[int, tuple[int | None, int]] = {}
        others: list[tuple[int | None, int]] = []
        for kind in dict.fromkeys(way.pool):
            if kind & mask and kind >> FIRST_KIND + 2 * TYPES == 0 and self.plain:
                ranked.setdefault(self._rank(kind), (None, kind))
            elif kind & mask:
                others.append((None, kind))
        for index, source in enumerate(self.supply.sources):
            if source.home == GONE or way.stock.get(source.home):
                for made, _ in source.makes:
                    if made & mask and index in self.plain:
                        ranked.setdefault(self._rank(made), (index, made & mask))
                    elif made & mask and not source.doubles:
                        others.append((index, made & mask))
        least = [
            each
            for rank, each in ranked.items()
            if not any(r != rank and r & rank == r for r in ranked)
        ]
        for at, wanted in least + others:
            if at is None:
                yield _spending(way, wanted)
            elif depth < MOST_NESTED or not self.supply.sources[at].pips:
                yield from self._fire(way, at, wanted & -wanted, depth)
        for at, demand in aids:
            fitting = [m for m in demand.moves if m.weight & mask and way.stock.get(m.place)]
            for move in [move for move in fitting if not self.worth(move)][:1] or fitting:
                yield replace(
                    way, stock=_after(way.stock, (move,)), aids=(*way.aids, (at, move, pip))
                )

    def _fire(self, way: Partway, index: int, kind: int, depth: int) -> Iterator[Partway]:
        """Activate a source, and spend one mana of this kind from it unless `kind` is 0."""
        source = self.supply.sources[index]
        life = way.life - source.life - source.damage + source.gain
        if (life <= 0 and life < way.life) or way.life < source.life:
            return
        if source.needs and not any(way.stock.get(place) for place in source.needs):
            return
        free = dict(way.stock) if way.aids else way.stock
        for _, aid, _ in way.aids:  # CR 601.2g-h: what convokes must outlast the mana abilities.
            if aid.to != GONE:
                free[aid.to] -= 1
        for chosen in self._meet(source.demands, free):
            moves = [move for each in chosen for move in each]
            lost = sum([move.given_up for move in moves])
            hurt = sum([move.damage for move in moves])
            paid = [
                Partway(
                    _after(way.stock, moves),
                    way.pool,
                    life - hurt,
                    way.activations,
                    (),
                    way.aids,
                    way.given_up + lost,
                )
            ]
            for mask, count in source.pips:
                for _ in range(count):
                    paid = self._distinct(
                        [new for each in paid for new in self._pay(each, mask, depth + 1)]
                    )
            for each, made in product(paid, self._made(source, kind)):
                activation = Activation(
                    source,
                    tuple(map(_counted, chosen)),
                    1,
                    (_counted(each.spent),),
                    (_counted(made),),
                )
                pool = tuple(sorted(each.pool + made))
                fired = replace(
                    each, pool=pool, activations=(*each.activations, activation), spent=way.spent
                )
                if not (source.pips and kind and kind in each.spent and len(made) == 1):
                    yield _spending(fired, kind) if kind else fired

    def _made(self, source: Source, kind: int) -> list[tuple[int, ...]]:
        """The kinds that it can make, with this one among them."""
        if len(source.makes) == 1 and source.makes[0][1] == 1 and kind:
            return [(kind,)]
        lots = []
        for mask, count in source.makes:
            useful = [each for each in kinds(mask) if each == kind or self._is_named(each)]
            lots.append(list(combinations_with_replacement(useful or kinds(mask)[:1], count)))
        found = [sum(choice, ()) for choice in product(*lots)]
        return [made for made in found if not kind or kind in made]

    def _is_named(self, kind: int) -> bool:
        return bool(self.colors >> (kind.bit_length() - 1 - FIRST_KIND) % TYPES & 1)

    def _meet(self, demands: tuple[Demand, ...], stock: dict[int, int]) -> Iterator[Picks]:
        if not demands:
            yield ()
            return
        options = list(islice(self._choices(demands[0], stock), self.breadth + 1))
        self.cut_short |= len(options) > self.breadth
        for chosen in options[: self.breadth]:
            left = _after(stock, chosen) if demands[1:] else stock
            for rest in self._meet(demands[1:], left):
                yield (chosen, *rest)

    def _choices(self, demand: Demand, stock: dict[int, int]) -> Iterator[tuple[Move, ...]]:
        """The objects that are worth least come first."""
        if demand.until is Until.SUBSTITUTE:
            return iter([()])
        lots = [[move] * held for move in demand.moves if (held := stock.get(move.place, 0)) > 0]
        if demand.until is Until.EMPTY:
            return iter([tuple([move for lot in lots for move in lot])])
        if len(lots) > 1:
            lots.sort(key=lambda lot: self.worth(lot[0]))
        if demand.until is not Until.COUNT:
            return _enough(demand, lots)
        blanks = [m for lot in lots if len(lots) > 1 and not self.worth(lot[0]) for m in lot]
        first = tuple(blanks[: demand.count])
        rest = [lot for lot in lots if not blanks or self.worth(lot[0])]
        return (first + tuple(more) for more in picks(rest, demand.count - len(first)))


def _enough(demand: Demand, lots: list[list[Move]]) -> Iterator[tuple[Move, ...]]:
    """Each set that reaches a total, and would not without any one of its objects."""

    def total(moves: Sequence[Move]) -> int:
        if demand.until is Until.WEIGHT:
            return sum(move.weight for move in moves)
        types = 0
        for move in moves:
            types |= move.weight
        return types.bit_count()

    def grow(chosen: tuple[Move, ...], start: int) -> Iterator[tuple[Move, ...]]:
        if total(chosen) >= demand.count:
            if all(
                total(chosen[:at] + chosen[at + 1 :]) < demand.count for at in range(len(chosen))
            ):
                yield chosen
            return
        for at in range(start, len(moves)):
            twin = at > start and moves[at] is moves[at - 1]
            helps = not twin and total((*chosen, moves[at])) > total(chosen)
            if helps and total((*chosen, *moves[at:])) >= demand.count:
                yield from grow((*chosen, moves[at]), at + 1)

    moves = [move for lot in lots for move in lot if move.weight > 0]
    return grow((), 0)


def _after(stock: dict[int, int], moves: Sequence[Move]) -> dict[int, int]:
    stock = dict(stock)
    for move in moves:
        shift(stock, move)
    return stock


def _spending(way: Partway, kind: int) -> Partway:
    at = way.pool.index(kind)
    return replace(way, pool=way.pool[:at] + way.pool[at + 1 :], spent=(*way.spent, kind))


def _solution(index: int, bill: Bill, way: Partway, chosen: Picks) -> Solution:
    picks = tuple(
        _counted(
            [move for of, move, _ in way.aids if of == at] if d.until is Until.SUBSTITUTE else moves
        )
        for at, (d, moves) in enumerate(zip(bill.demands, chosen, strict=True))
    )
    substitutes = tuple([(move.weight, bill.pips[pip][0], 1) for _, move, pip in way.aids])
    mana = Arrangement(way.activations, _counted(way.spent), substitutes, _counted(way.pool), False)
    return Solution(index, mana, picks)
