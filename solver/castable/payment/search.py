"""Branch and bound over sets of sources: exact, and quick while the choices are few.

It raises OutOfWorkError when they are not, and the problem goes on to CP-SAT.
"""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement

import msgspec

from castable.payment.bounds import aid, capacity, reserved, ruled_out, untaps
from castable.payment.options import POOL, Option, Options, twins
from castable.payment.ordering import Arrangement, arrange
from castable.payment.problem import (
    ANY_KIND,
    GONE,
    SLOT_BITS,
    Bill,
    Bills,
    Firing,
    Move,
    OutOfWorkError,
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
from castable.payment.rivals import Watch, plain
from castable.payment.scores import Scale

MAX_NODES = 30_000
MAX_NEED = 60
LEAF_NODES = 25
"""What weighing one whole payment counts for against MAX_NODES."""
TWINS_FROM = 7
"""With fewer options, finding the symmetry costs more than it saves."""
MAX_LEFTOVERS = 40

Affordable = Callable[[Supply, Bills], bool]


class _Best(msgspec.Struct):
    bill: int
    firings: list[Firing]
    aids: list[int]
    picks: Picks
    arrangement: Arrangement | None


class Search:
    def __init__(self, problem: Problem, watch: Watch, affordable: Affordable) -> None:
        self.problem = problem
        self.supply = problem.supply
        self.watch = watch
        self.affordable = affordable
        self.scale = Scale(problem)
        self.nodes = 0
        self.best: _Best | None = None
        self.bound = 1 << 1000
        have = capacity(self.supply)
        if have.cyclic or have.doubles:
            raise OutOfWorkError
        self.gains = have.gains
        self.plain = bool(problem.rivals) and plain(self.supply)

    def solve(self) -> Solution | None:
        for index, bill in enumerate(self.problem.bills):
            if not ruled_out(self.supply, bill):
                self._search(index, bill)
        best = self.best
        if best is None:
            return None
        pips = self.problem.bills[best.bill].pips
        order = best.arrangement or arrange(self.supply, best.firings, pips, best.aids)
        if order is None:
            raise OutOfWorkError
        score = self.scale.split(self.bound)
        return Solution(best.bill, order.firings, best.picks, order.spent, order.aids, score)

    def _search(self, index: int, bill: Bill) -> None:
        self.index, self.bill = index, bill
        self.need = size(bill.pips)
        if self.need > MAX_NEED or (untaps(bill.demands) and self.problem.rivals):
            raise OutOfWorkError
        options = Options(self.problem, bill, self.scale, self.watch)
        self.options, self.first_plain = options.all, options.first_plain
        self.guards = options.guards
        self.potential = options.potentials()
        self.thorough = options.thorough() or untaps(bill.demands)
        if untaps(bill.demands):
            for option in self.options:
                option.crowds = min(option.crowds, 0)
        self._prepare_bounds()
        self.stock = dict(self.supply.stock)
        for number, (_, count) in enumerate(self.supply.pool):
            self.stock[POOL - number] = count
        self.held = reserved(bill)
        self.chosen: list[Option] = []
        helped = aid(bill, self.stock, ANY_KIND) if bill.demands else 0
        slack = self.watch.after_spending(max(self.need - helped, 0))
        self._prepare_symmetry(slack)
        self.ahead = 0
        """What the objects set aside for the bill will take from the rivals."""
        for demand in (bill.card, *bill.demands):
            if demand and len(demand.moves) == 1 and demand.until is Until.COUNT:
                self.ahead += self.watch.bill_drop(demand.moves[0]) * demand.count
        for place, count in self.held.items():
            self.stock[place] = self.stock.get(place, 0) - count
        self.floor = self._demands_floor()
        self.life_left = self.supply.life - bill.life
        cost = bill.life * self.scale.life
        self._extend(0, cost, options.start, options.room, slack - self.ahead, 0, 0)

    def _prepare_bounds(self) -> None:
        """For each index, the most mana and the least cost of any option from there on."""
        self.richest, self.cheapest = [1], [self.scale.step]
        self.later: dict[int, int] = {}
        least = None
        for index in range(len(self.options) - 1, -1, -1):
            option = self.options[index]
            least = option.cost if least is None else min(least, option.cost)
            self.richest.append(max(self.richest[-1], option.net))
            self.cheapest.append(least)
            for move in option.moves if option.firing else ():
                self.later.setdefault(move.to, index)
        self.richest.reverse()
        self.cheapest.reverse()
        self.arrivals = {move.to for demand in self.bill.demands for move in demand.moves}

    def _prepare_symmetry(self, slack: int) -> None:
        self.twins: dict[int, int] = {}
        choices = len(self.options) + sum([len(demand.moves) for demand in self.bill.demands])
        if choices >= TWINS_FROM and not self.problem.avoid:
            lost = self.watch.stranded(slack)
            rivals = self.problem.rivals
            alive = [bill for at, bills in enumerate(rivals) if at not in lost for bill in bills]
            self.twins = twins(self.problem, self.bill, alive)

    def _demands_floor(self) -> int:
        scale = self.scale
        return sum(
            (demand.count if demand.until is Until.COUNT else min(demand.count, 1))
            * min(map(scale.of_pick, demand.moves), default=0)
            for demand in self.bill.demands
        )

    def _tick(self, amount: int) -> None:
        self.nodes += amount
        if self.nodes > MAX_NODES:
            raise OutOfWorkError

    def _extend(
        self, start: int, cost: int, have: int, room: int, slack: int, net: int, loss: int
    ) -> None:
        guards, scale, options = self.guards, self.scale, self.options
        if have & guards == guards and self._finish(cost, slack, net, loss) and not self.thorough:
            return
        first = max(start, self.first_plain)
        stranded = self.watch.stranded
        for index in (*range(first, len(options)), *range(start, first)):
            option = options[index]
            if (room - option.crowds) & guards != guards:
                continue
            if (have + self.potential[index]) & guards != guards:
                continue
            least = cost + option.cost + self.floor
            missing = self.need - net - option.net
            if missing > 0:
                least += -(-missing // self.richest[index]) * self.cheapest[index]
            elif not option.special:
                least -= missing * scale.floating
            if scale.stranded:
                least += len(stranded(slack - option.drop)) * scale.stranded
            if loss + option.loss >= self.life_left and not self.gains:
                least += scale.dying
            if least >= self.bound or not self._take(option, index):
                continue
            self._tick(1)
            self.chosen.append(option)
            self._extend(
                index,
                cost + option.cost,
                have + option.adds,
                room - option.crowds,
                slack - option.drop,
                net + option.net,
                loss + option.loss,
            )
            self.chosen.pop()
            self._shift(option, -1)

    def _has_free_twin(self, place: int, stock: dict[int, int]) -> bool:
        back = self.twins.get(place >> SLOT_BITS)
        while back:
            place -= back
            if stock.get(place, 0) > 0:
                return True
            back = self.twins.get(place >> SLOT_BITS)
        return False

    def _take(self, option: Option, index: int) -> bool:
        stock = self.stock
        if not option.special and option.firing:
            place = option.moves[0].place
            if stock[place] <= 0 or (self.twins and self._has_free_twin(place, stock)):
                return False
            self._shift(option, 1)
            return True
        if self.chosen.count(option) >= option.most:
            return False
        if not option.special and self._has_free_twin(option.moves[0].place, stock):
            return False
        self._shift(option, 1)
        for move in option.moves:
            # An object may be owed to a place that a later option, or the bill, will fill.
            fillable = self.later.get(move.place, GONE) >= index or (
                option.aids != GONE and move.place in self.arrivals
            )
            if stock[move.place] < 0 and not fillable:
                self._shift(option, -1)
                return False
        return True

    def _shift(self, option: Option, times: int) -> None:
        for move in option.moves:
            if option.firing:
                shift(self.stock, move, times)
            else:
                self.stock[move.place] = self.stock.get(move.place, 0) - times

    def _finish(self, cost: int, slack: int, net: int, loss: int) -> bool:
        """Meet the bill's demands in every promising way. True if the chosen options are enough."""
        stock = dict(self.stock)
        for place, count in self.held.items():
            stock[place] += count
        self.firings: list[Firing] = []
        self.aided: dict[int, list[Move]] = {}
        self.floating = size(self.supply.pool) + net - self.need
        life = self.supply.life
        for option in self.chosen:
            if option.firing:
                self.firings.append(option.firing)
                source = self.supply.sources[option.firing.source]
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
        if self.aids or loss >= self.supply.life or (self.chosen and self.chosen[0].special):
            self._tick(LEAF_NODES)
            self.arrangement = arrange(self._start(), self.firings, self.bill.pips, self.aids)
            if self.arrangement is None:
                return False
            if len(self.arrangement.aids) < len(self.aids):
                return True
        self.enough = False
        cost += self.floating * self.scale.floating
        self._meet(0, (), stock, cost, slack + self.ahead, loss)
        return self.enough or not self.bill.demands

    def _take_card(self, stock: dict[int, int]) -> bool:
        self.card_move = None
        for move in self.bill.card.moves if self.bill.card else ():
            if stock.get(move.place, 0) > 0:
                shift(stock, move)
                self.card_move = move
                break
        return (self.card_move is not None or not self.bill.card) and min(
            stock.values(), default=0
        ) >= 0

    def _start(self) -> Supply:
        if self.card_move is None:
            return self.supply
        stock = dict(self.supply.stock)
        shift(stock, self.card_move)
        return msgspec.structs.replace(self.supply, stock=stock, capacity=None)

    def _meet(
        self, at: int, picks: Picks, stock: dict[int, int], cost: int, slack: int, loss: int
    ) -> None:
        if at == 0 and self.card_move:
            slack -= self.watch.bill_drop(self.card_move)
        if at == len(self.bill.demands):
            self.enough = True
            self._weigh(picks, stock, cost, slack, loss)
            return
        demand = self.bill.demands[at]
        for picked in self._ways(at, stock, cost, slack):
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
        """Each minimal way to meet one demand that might beat the best payment, cheapest first."""
        demand, scale, watch = self.bill.demands[at], self.scale, self.watch
        moves = [move for move in demand.moves if stock.get(move.place, 0) > 0]
        usable = [move for move in moves if move.place >> SLOT_BITS not in self.problem.spared]
        if demand.until is Until.AID:
            yield tuple(self.aided.get(at, ()))
            return
        if demand.until is Until.EMPTY:
            if len(usable) == len(moves):
                yield tuple(move for move in moves for _ in range(stock[move.place]))
            return
        if demand.until is not Until.COUNT:
            usable = [move for move in usable if move.weight > 0]
        lost = watch.stranded(slack)
        priced = [
            (scale.of_pick(move), self._sole_card_of(move, stock, lost), move) for move in usable
        ]
        priced.sort(key=lambda p: (p[0] + p[1], p[2].wear, -p[2].weight.bit_count()))
        base = cost + len(lost) * scale.stranded
        left = dict(stock)

        def grow(
            start: int, picked: tuple[Move, ...], got: int, spent: int, cards: int, slack: int
        ) -> Iterator[tuple[Move, ...]]:
            done = got.bit_count() if demand.until is Until.TYPES else got
            if done >= demand.count:
                yield picked
                return
            to_go = demand.count - done if demand.until is Until.COUNT else 1
            for index in range(start, len(priced)):
                price, strands, move = priced[index]
                if base + spent + cards + to_go * (price + strands) >= self.bound:
                    self.enough = self.enough or self._is_sure(at, usable, stock)
                    return
                if left[move.place] <= 0 or self._has_free_twin(move.place, left):
                    continue
                more = got | move.weight if demand.until is Until.TYPES else got + move.weight
                after = slack - watch.bill_drop(move)
                least = cost + spent + price + len(watch.stranded(after)) * scale.stranded
                if more == got or least >= self.bound:
                    continue
                self._tick(1)
                left[move.place] -= 1
                yield from grow(index, (*picked, move), more, spent + price, cards + strands, after)
                left[move.place] += 1

        if demand.count > MAX_NEED:
            raise OutOfWorkError
        yield from grow(0, (), 0, 0, 0, slack)

    def _is_sure(self, at: int, usable: list[Move], stock: dict[int, int]) -> bool:
        """Whether the last demand could be met, though no better than the best payment does."""
        demand = self.bill.demands[at]
        last = at == len(self.bill.demands) - 1 and demand.until is Until.COUNT
        return last and sum([stock[move.place] for move in usable]) >= demand.count

    def _sole_card_of(self, move: Move, stock: dict[int, int], lost: tuple[int, ...]) -> int:
        """The price of the rivals that this move strands by taking their only card."""
        if stock[move.place] > 1 or move.to == move.place:
            return 0
        owners = self.watch.sole_cards.get(move.place, ())
        return sum([rival not in lost for rival in owners]) * self.scale.stranded

    def _weigh(self, picks: Picks, stock: dict[int, int], cost: int, slack: int, loss: int) -> None:
        if loss >= self.life_left:
            cost += self.scale.dying
        lost = self.watch.stranded(slack)
        if cost + len(lost) * self.scale.stranded >= self.bound or self._is_avoided(picks):
            return
        for order, count in self._outcomes(stock, self.life_left - loss, lost):
            if cost + count * self.scale.stranded < self.bound:
                self.bound = cost + count * self.scale.stranded
                self.best = _Best(self.index, self.firings, self.aids, picks, order)
            if count == len(lost):
                break

    def _is_avoided(self, picks: Picks) -> bool:
        if not self.problem.avoid:
            return False
        usage = Solution(self.index, tuple(self.firings), picks, ()).usage()
        return any(
            bill == self.index and all(usage.get(key, 0) >= n for key, n in other.items())
            for bill, other in self.problem.avoid
        )

    def _outcomes(
        self, stock: dict[int, int], life: int, lost: tuple[int, ...]
    ) -> Iterator[tuple[Arrangement | None, int]]:
        """For each choice of what is left floating, the arrangement and how many it strands."""
        rivals = [bills for at, bills in enumerate(self.problem.rivals) if at not in lost]
        if self.plain and not self.floating and life > capacity(self.supply).sure_loss:
            rivals = [bills for bills in rivals if any(b.demands or b.life for b in bills)]
        if not rivals:
            yield self.arrangement, len(lost)
            return
        for order, leftover in self._leftovers():
            self._tick(LEAF_NODES)
            after = Supply(self.supply.sources, stock, leftover, life)
            yield order, len(lost) + sum([not self.affordable(after, bills) for bills in rivals])

    def _leftovers(self) -> Iterator[tuple[Arrangement | None, Pips]]:
        if not self.floating:
            yield self.arrangement, ()
            return
        possible = 0
        for makes in (
            self.supply.pool,
            *(self.supply.sources[f.source].makes for f in self.firings),
        ):
            for mask, _ in makes:
                possible |= mask
        for number, left in enumerate(
            combinations_with_replacement(kinds(possible), self.floating)
        ):
            if number > MAX_LEFTOVERS:
                raise OutOfWorkError
            leftover = tuple((kind, left.count(kind)) for kind in dict.fromkeys(left))
            order = arrange(self._start(), self.firings, self.bill.pips, self.aids, leftover)
            if order:
                yield order, leftover
