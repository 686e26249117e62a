"""The leaves of the search: given the mana, meets the bill's other demands and weighs the whole."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import partial, reduce
from itertools import combinations_with_replacement, islice
from operator import or_

from castable.budget import OutOfWorkError
from castable.payment.fast.capacity import capacity, made, remainder
from castable.payment.fast.options import Option
from castable.payment.fast.ordering import Arrangement, arrange
from castable.payment.fast.scores import Scale
from castable.payment.fast.stranding import StrandingBound
from castable.payment.fast.symmetry import earlier_twins
from castable.payment.problem import (
    GONE,
    SLOT_BITS,
    Activation,
    Bill,
    Bills,
    Demand,
    Move,
    Picks,
    Pips,
    Problem,
    Solution,
    Supply,
    Until,
    kinds,
    shift,
    size,
)

MAX_WORK = 120_000
"""In options looked at. It takes about as long as CP-SAT does to start on a problem with rivals."""
LEAF_WORK = 30
ORDER_WORK = 200
MAX_PICKS = 60


class Budget:
    """Shared by a search and those that it starts for its rivals."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = MAX_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWorkError


RivalCheck = Callable[[Supply, Bills, Budget], bool]


class Incumbent:
    """The best payment so far, over all of a problem's bills."""

    def __init__(
        self,
        problem: Problem,
        scale: Scale,
        watch: StrandingBound,
        check: RivalCheck,
        budget: Budget,
    ) -> None:
        self.problem, self.scale, self.watch = problem, scale, watch
        self.check, self.budget = check, budget
        self.cost = 1 << 500
        self.bill = GONE
        self.activations: list[Activation] = []
        self.aids: list[int] = []
        self.picks: Picks = ()
        self.arrangement: Arrangement | None = None
        self.deferred: list[tuple[int, Callable[[], None]]] = []
        """Leaves not yet fully weighed, each with the least that it could cost."""

    def catch_up(self) -> None:
        for least, weigh in sorted(self.deferred, key=lambda leaf: leaf[0]):
            if least < self.cost:
                weigh()


class Finisher:
    def __init__(self, best: Incumbent, index: int, bill: Bill, twins: dict[int, int]) -> None:
        self.best, self.index, self.bill, self.twins = best, index, bill, twins
        self.problem, self.supply = best.problem, best.problem.supply
        self.scale, self.watch = best.scale, best.watch

    def finish(
        self,
        chosen: list[Option],
        stock: dict[int, int],
        cost: int,
        slack: int,
        extra: int,
        loss: int,
    ) -> bool:
        """Meet the demands in every promising way. True if the chosen options are enough."""
        supply = self.supply
        self.best.budget.spend(LEAF_WORK)
        self.activations: list[Activation] = []
        self.aided: dict[int, list[Move]] = {}
        self.floating = size(supply.pool) + extra if supply.pool else extra
        life = supply.life
        for option in chosen:
            if option.activation:
                self.activations.append(option.activation)
                source = supply.sources[option.activation.source]
                life += source.gain - source.life - source.damage
                loss -= source.gain
            elif option.aids != GONE:
                self.aided.setdefault(option.aids, []).append(option.moves[0])
                stock[option.moves[0].place] += 1
            else:
                self.floating -= 1
        self.aids = [move.weight for _, moves in sorted(self.aided.items()) for move in moves]
        if (self.bill.life and life < self.bill.life) or not self._take_card(stock):
            return False
        self.arrangement = None
        if self.aids or loss >= supply.life or (chosen and chosen[0].special):
            self.arrangement = self._arrange(())
            if self.arrangement is None:
                return False
            if len(self.arrangement.aids) < len(self.aids):
                return True
        if self.card:
            slack -= self.watch.bill_drop(self.card)
        self.enough = not self.bill.demands
        self._meet(0, (), stock, cost + self.floating * self.scale.floating, slack, loss)
        return self.enough

    def _take_card(self, stock: dict[int, int]) -> bool:
        self.card = None
        for move in self.bill.card.moves if self.bill.card else ():
            if move.to == move.place and self.supply.stock.get(move.place):
                return min(stock.values(), default=0) >= 0
            if move.to != move.place and stock.get(move.place, 0) > 0:
                shift(stock, move)
                self.card = move
                break
        found = self.card is not None or not self.bill.card
        return found and min(stock.values(), default=0) >= 0

    def _arrange(self, leftover: Pips) -> Arrangement | None:
        self.best.budget.spend(ORDER_WORK + len(self.activations) ** 3)
        start = self.supply
        if self.card:
            start = Supply(start.sources, dict(start.stock), start.pool, start.life)
            shift(start.stock, self.card)
        return arrange(start, self.activations, self.bill.pips, self.aids, leftover)

    def _meet(
        self, at: int, picks: Picks, stock: dict[int, int], cost: int, slack: int, loss: int
    ) -> None:
        if at == len(self.bill.demands):
            self.enough = True
            self._weigh(picks, stock, cost, slack, loss)
            return
        demand = self.bill.demands[at]
        for picked in self._ways(at, stock, cost, slack):
            self.best.budget.spend(LEAF_WORK)
            after, more, drop, hurt = dict(stock), 0, 0, 0
            for move in picked:
                after[move.place] = after.get(move.place, 0) - 1
            if picked and min([after[move.place] for move in picked]) < 0:
                continue
            for move in picked:
                if move.to != GONE:
                    after[move.to] = after.get(move.to, 0) + 1
                if demand.until is not Until.AID:
                    more += self.scale.of_pick(move)
                    drop += self.watch.bill_drop(move)
                    hurt += move.damage
            self._meet(at + 1, (*picks, picked), after, cost + more, slack - drop, loss + hurt)

    def _ways(
        self, at: int, stock: dict[int, int], cost: int, slack: int
    ) -> Iterator[tuple[Move, ...]]:
        demand = self.bill.demands[at]
        if demand.until is Until.AID:
            return iter([tuple(self.aided.get(at, ()))])
        moves = [move for move in demand.moves if stock.get(move.place, 0) > 0]
        usable = [move for move in moves if move.place >> SLOT_BITS not in self.problem.spared]
        if demand.until is Until.EMPTY:
            everything = tuple(move for move in moves for _ in range(stock[move.place]))
            return iter([everything] if len(usable) == len(moves) else [])
        if demand.until is Until.COUNT and len(usable) == 1:
            return iter([(usable[0],) * demand.count])
        if demand.count > MAX_PICKS:
            raise OutOfWorkError
        if at == len(self.bill.demands) - 1 and demand.until is Until.COUNT:
            self.enough |= sum([stock[move.place] for move in usable]) >= demand.count
        return _Picker(self, demand, [m for m in usable if m.weight > 0], stock, cost, slack).all()

    def _weigh(self, picks: Picks, stock: dict[int, int], cost: int, slack: int, loss: int) -> None:
        best, life = self.best, self.supply.life - self.bill.life - loss
        if life <= 0:
            cost += self.scale.dying
        lost = self.watch.stranded(slack)
        if cost + len(lost) * self.scale.stranded >= best.cost or self._is_avoided(picks):
            return
        lost, open_ = self._undecided(stock, life, lost)
        cost += len(lost) * self.scale.stranded
        if not (open_ and self.floating):
            self._judge(cost, picks, stock, life, open_, [(self.arrangement, ())])
            return
        # What is left floating has many choices. One gives a bound; the rest can wait for better.
        leaf = copy(self)
        leftovers = leaf._leftovers()
        judge = partial(leaf._judge, cost, picks, stock, life, open_)
        judge(islice(leftovers, 1))
        best.deferred.append((cost, partial(judge, leftovers)))

    def _judge(
        self,
        cost: int,
        picks: Picks,
        stock: dict[int, int],
        life: int,
        other_plays: list[Bills],
        outcomes: Iterable[tuple[Arrangement | None, Pips]],
    ) -> None:
        best = self.best
        for order, leftover in outcomes:
            total = cost
            after = remainder(self.supply, stock, leftover, life) if other_plays else self.supply
            for bills in other_plays:
                if total < best.cost and not best.check(after, bills, best.budget):
                    total += self.scale.stranded
            if total < best.cost:
                best.cost, best.bill, best.arrangement = total, self.index, order
                best.activations, best.aids, best.picks = self.activations, self.aids, picks
            if best.cost <= cost:
                return

    def _undecided(
        self, stock: dict[int, int], life: int, lost: tuple[int, ...]
    ) -> tuple[tuple[int, ...], list[Bills]]:
        """The rivals that are surely lost, and the bills of those that counting does not decide."""
        other_plays, have = self.problem.other_plays, capacity(self.supply)
        if len(lost) == len(other_plays):
            return lost, []
        if self.floating or self.supply.pool or not have.layout.exact or life <= have.sure_loss:
            return lost, [bills for at, bills in enumerate(other_plays) if at not in lost]
        slack = self.watch.slack
        for home, drop in self.watch.by_home.items():
            slack -= drop * (self.supply.stock.get(home, 0) - stock.get(home, 0))
        lost = tuple({*lost, *self.watch.stranded(slack)})
        return lost, [
            bills
            for at, bills in enumerate(other_plays)
            if at not in lost
            and (len(bills) > 1 or bills[0].demands or bills[0].life or self._is_source(bills[0]))
        ]

    def _is_source(self, bill: Bill) -> bool:
        """Whether the card to be played is itself a mana source, which counting takes twice."""
        return bill.card is not None and bill.card.moves[0].place in self.watch.by_home

    def _is_avoided(self, picks: Picks) -> bool:
        if not self.problem.avoid:
            return False
        usage = Solution(self.index, tuple(self.activations), picks, ()).usage()
        return any(
            bill == self.index and all(usage.get(key, 0) >= n for key, n in other.items())
            for bill, other in self.problem.avoid
        )

    def _leftovers(self) -> Iterator[tuple[Arrangement | None, Pips]]:
        """Each choice of what is left floating."""
        lots = [*self.supply.pool]
        lots += [lot for each in self.activations for lot in self.supply.sources[each.source].makes]
        first = self.arrangement or self._arrange(())
        if first is None:
            return
        left = Counter(dict(self.supply.pool))
        left.update([kind for activation in first.activations for kind in activation.made])
        left.subtract(
            [*first.spent, *(kind for activation in first.activations for kind in activation.spent)]
        )
        yield first, tuple((+left).items())
        possible = reduce(or_, [mask for mask, _ in lots])
        for choice in combinations_with_replacement(kinds(possible), self.floating):
            self.best.budget.spend(LEAF_WORK)
            leftover = tuple(Counter(choice).items())
            plausible = all(count <= made(tuple(lots), kind) for kind, count in leftover)
            if plausible and (order := self._arrange(leftover)):
                yield order, leftover


class _Picker:
    """Each minimal way to meet one demand that might beat the best payment, cheapest first."""

    def __init__(
        self,
        finisher: Finisher,
        demand: Demand,
        moves: list[Move],
        stock: dict[int, int],
        cost: int,
        slack: int,
    ) -> None:
        self.best, self.scale, self.watch = finisher.best, finisher.scale, finisher.watch
        self.demand, self.left, self.cost, self.slack = demand, dict(stock), cost, slack
        lost = self.watch.stranded(slack)
        self.floor = cost + len(lost) * self.scale.stranded
        priced = [(self.scale.of_pick(move), self._strands(move, lost), move) for move in moves]
        last = finisher.bill.last
        priced.sort(key=lambda p: (p[0] + p[1], p[2].place in last, p[2].wear, -self._heft(p[2])))
        self.priced = priced
        places = [move.place for _, _, move in priced]
        self.twins = earlier_twins(places, [None] * len(places), finisher.twins)

    def _heft(self, move: Move) -> int:
        return move.weight.bit_count() if self.demand.until is Until.TYPES else move.weight

    def _strands(self, move: Move, lost: tuple[int, ...]) -> int:
        """The price of the rivals that this move strands by taking their only card."""
        if self.left[move.place] > 1 or move.to == move.place:
            return 0
        owners = self.watch.sole_cards.get(move.place, ())
        return sum([other_play not in lost for other_play in owners]) * self.scale.stranded

    def all(self) -> Iterator[tuple[Move, ...]]:
        return self._grow(0, (), 0, 0, 0, self.slack)

    def _grow(
        self, start: int, picked: tuple[Move, ...], got: int, spent: int, cards: int, slack: int
    ) -> Iterator[tuple[Move, ...]]:
        until, best, left = self.demand.until, self.best, self.left
        missing = self.demand.count - (got.bit_count() if until is Until.TYPES else got)
        if missing <= 0:
            yield picked
            return
        to_go = missing if until is Until.COUNT else 1
        for index in range(start, len(self.priced)):
            price, strands, move = self.priced[index]
            if self.floor + spent + cards + to_go * (price + strands) >= best.cost:
                return
            best.budget.spend(2)
            if left[move.place] <= 0 or any(left[place] > 0 for place in self.twins[index]):
                continue
            more = got | move.weight if until is Until.TYPES else got + move.weight
            after = slack - self.watch.bill_drop(move)
            least = (
                self.cost + spent + price + len(self.watch.stranded(after)) * self.scale.stranded
            )
            if more != got and least < best.cost:
                left[move.place] -= 1
                yield from self._grow(
                    index, (*picked, move), more, spent + price, cards + strands, after
                )
                left[move.place] += 1
