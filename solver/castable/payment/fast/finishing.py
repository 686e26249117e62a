"""The leaves of the search: given the mana, meets the bill's other demands and weighs the whole."""

from collections.abc import Callable, Iterator

from castable.budget import spend
from castable.payment.capacity import capacity, made, remainder, while_casting, within
from castable.payment.fast.bounds import clash
from castable.payment.fast.options import Option
from castable.payment.fast.picker import Picker
from castable.payment.fast.stranding import StrandingBound
from castable.payment.fast.symmetry import twins
from castable.payment.objective import NEVER, PLAIN
from castable.payment.ordering import arrange
from castable.payment.problem import (
    SLOT,
    SLOT_BITS,
    TAPPED,
    Activation,
    Arrangement,
    Bill,
    Bills,
    Demand,
    Picks,
    Pips,
    Problem,
    Solution,
    Supply,
    Taken,
    Until,
    kinds,
    shift,
    size,
    summed,
    usage_of,
)
from castable.referee.symmetry import splits

_LEAF_WORK = 15
_REMEMBERED = 500
"""How many remainders one supply keeps."""
_NOTHING_LEFT: tuple[Pips, ...] = ((),)

Affordable = Callable[[Supply, Bills], bool]


class Incumbent:
    """The best payment so far, over all of a problem's bills."""

    def __init__(self, problem: Problem, affordable: Affordable) -> None:
        self.problem, self.affordable = problem, affordable
        self.objective = problem.objective or PLAIN
        self.bound = StrandingBound(problem)
        self.of_dying = NEVER if problem.must_survive else self.objective.dying
        self.cost = NEVER
        """What a payment has to beat."""
        self.solution: Solution | None = None
        self.takes_any = not problem.must_survive and self.bound.highest_penalty < NEVER
        """There is nothing to beat yet, and no penalty rules a payment out."""

    def accept(self, solution: Solution) -> None:
        self.solution, self.takes_any = solution, False
        self.cost = solution.cost if self.problem.objective else 0


class Finisher:
    def __init__(self, best: Incumbent, index: int, bill: Bill, penalty: int) -> None:
        """`penalty` is for the bonuses that this way to pay the bill misses."""
        self.best, self.index, self.bill = best, index, bill
        self.supply, self.objective, self.bound = best.problem.supply, best.objective, best.bound
        self.fixed = penalty + bill.life * self.objective.life
        """What every payment of the bill costs."""
        self.slack = self.bound.slack
        self.stock = dict(self.supply.stock)
        """Without the objects that have to stay where they are for the bill to take."""
        self.demands = bill.demands
        """Those to meet once the mana is made."""
        if bill.card:
            self._take_card(bill.card)
        self._open: list[Demand] = []
        self._reserved: list[tuple[int, int]] = []
        for demand in self.demands:
            if _is_forced(demand):
                self._charge(demand)
                if self._is_reserved(demand):
                    self._reserved.append((demand.moves[0].place, demand.count))
                    self.stock[demand.moves[0].place] -= demand.count
            elif demand.until is not Until.SUBSTITUTE:
                self._open.append(demand)
        self._possible = self._left_at_best() if self.bound.guards else 0
        """The guards of other bills, but those that no payment of this one leaves the mana for."""
        self.stranded_anyway = self.bound.penalty(self._possible)
        """The penalty for the other plays that every payment of the bill strands."""
        self.weighs = True
        """Only the best payment is wanted."""
        self._picks_lose: list[int] = []
        self._stranded: dict[int, int] = {}
        self._misses: dict[int, int] = {}
        self._twins: dict[int, int] | None = None
        self._floors: dict[Demand, int] = {}

    def _take_card(self, card: Demand) -> None:
        """Take the play's card at once, unless there is a choice or it has yet to arrive."""
        moves = card.moves
        if len(moves) == 1 and moves[0].to != moves[0].place and self.stock.get(moves[0].place):
            self._charge(card)
            shift(self.stock, moves[0])
        elif any([move.to == move.place for move in moves]):  # It only has to be there.
            if not any([self.stock.get(move.place) for move in moves]):
                self.fixed = NEVER
        else:
            self.demands = (card, *self.demands)

    def _charge(self, forced: Demand) -> None:
        move = forced.moves[0]
        self.fixed += forced.count * self.objective.of_pick(forced.purpose, move)
        self.slack -= forced.count * self.bound.drop(move)

    def _left_at_best(self) -> int:
        """The guards that are left once the mana is gone that every payment has to spend."""
        bound, bill = self.bound, self.bill
        if not (bill.demands and bill.has_substitutes()):
            return bound.guards & (self.slack - bound.of_symbols(bill.pips))
        need = size(bill.pips)
        for demand in bill.demands:
            if demand.until is Until.SUBSTITUTE:
                need -= sum([within(self.supply.stock, move.place) for move in demand.moves])
        return bound.guards & (self.slack - max(need, 0) * bound.any_mana)

    def floor(self, options: list[Option] | None) -> int:
        """The least that the bill costs beyond its mana, with these options or with any."""
        if not self._open:
            return self.fixed
        filled = {move.to for demand in self.demands for move in demand.moves}
        if options is None:
            filled |= capacity(self.supply).layout.fills
        else:
            filled.update([move.to for option in options for move, _ in option.moves])
        self._floors = {demand: self._floor_of(demand, filled) for demand in self._open}
        return self.fixed + sum(self._floors.values())

    def _floor_of(self, demand: Demand, filled: set[int]) -> int:
        stock, cost = self.supply.stock, 0
        missing = demand.count if demand.until is Until.COUNT else min(demand.count, 1)
        priced = [
            (self.objective.of_pick(demand.purpose, move), move.place)
            for move in demand.moves
            if stock.get(move.place) or move.place in filled
        ]
        spend(2 * len(priced))
        for price, place in sorted(priced):
            if missing:
                count = min(missing, within(stock, place if place & SLOT else place | TAPPED))
                cost, missing = cost + count * price, missing - count
        return NEVER if missing else cost

    def least(self) -> int:
        """The least that any payment of the bill costs, apart from its mana."""
        floors = self._floors
        least, self._floors = self.floor(None), floors
        return least + self.stranded_anyway

    def stranded(self, slack: int) -> int:
        """The least penalty for the other plays, once the fields are down to this."""
        slack &= self._possible
        if not self._picks_lose:
            return self.bound.penalty(slack)
        penalty = self._stranded.get(slack)
        if penalty is None:
            penalties = [self.bound.penalty(slack & ~lost) for lost in self._picks_lose]
            penalty = self._stranded[slack] = min(penalties)
        return penalty

    def look_ahead(self) -> None:
        """Count on the loss from a demand that costs other plays whichever object it takes."""
        bound, stock = self.bound, dict(self.stock)
        for place, count in self._reserved:
            stock[place] += count
        for demand in self._open:
            if demand.until is Until.COUNT and demand.count and not self._picks_lose:
                moves = [move for move in demand.moves if within(stock, move.place)]
                spend(2 * len(moves))
                losses = {bound.cleared(bound.slack - bound.drop(move)) for move in moves}
                if 0 not in losses:
                    self._picks_lose = list(losses)

    def _is_reserved(self, demand: Demand) -> bool:
        move = demand.moves[0]
        refilled = any([each.to == move.place for d in self.demands for each in d.moves])
        refilled = refilled or move.place in capacity(self.supply).layout.fills
        substitutes = [d for d in self.demands if d.until is Until.SUBSTITUTE]
        used_again = any([each.place == move.to for d in substitutes for each in d.moves])
        return not (refilled or used_again) and move.place in self.supply.stock

    def is_filled_before(self, place: int, demand: int) -> bool:
        """Whether a demand of the bill that is met before this one can move objects there."""
        return any([m.to == place for each in self.bill.demands[:demand] for m in each.moves])

    def twins(self) -> dict[int, int]:
        if self._twins is None:
            problem = self.best.problem
            others = [bill for other in problem.others for bill in other.bills]
            found = (
                {}
                if problem.avoid or problem.barred
                else twins(problem, self.objective, self.bill, others)
            )
            self._twins = found
        return self._twins

    def finish(
        self,
        chosen: list[tuple[Option, int]],
        stock: dict[int, int],
        cost: int,
        slack: int,
        floats: int,
    ) -> None:
        """Meet the demands in every promising way, after these options, which pay the mana."""
        spend(_LEAF_WORK + len(stock) // 8)
        stock, life = dict(stock) if self.demands or not self.weighs else stock, self.supply.life
        for place, count in self._reserved:
            stock[place] += count
        self.activations: list[Activation] = []
        self.substituted: dict[Demand, Taken] = {}
        loss, self._feeds = 0, False
        for option, times in chosen:
            loss += times * option.loss
            self._feeds = self._feeds or bool(option.pips)
            if each := option.activation:
                self.activations.append(
                    each if times == 1 else Activation(each.source, each.picks, times)
                )
                life -= times * (each.source.life + each.source.damage - each.source.gain)
            else:
                demand, move = self.bill.demands[option.demand], option.moves[0][0]
                self.substituted[demand] = (*self.substituted.get(demand, ()), (move, times))
                stock[move.place] += times
        if self.bill.life and life < self.bill.life:  # CR 119.4
            return
        if any(count < 0 for count in stock.values()):
            return
        self.floats = floats
        self._arrangements: dict[Pips | int, Arrangement | None] = {}
        self._meet(0, (), stock, cost + self.fixed, slack, self.supply.life - self.bill.life - loss)

    def _meet(
        self, at: int, picks: Picks, stock: dict[int, int], cost: int, slack: int, life: int
    ) -> None:
        if at == len(self.demands):
            self._weigh(picks[len(picks) - len(self.bill.demands) :], stock, cost, slack, life)
            return
        demand = self.demands[at]
        counted = demand not in self._floors
        for taken in self._ways(at, stock, cost, slack):
            spend(_LEAF_WORK)
            after, dearer, less, left = dict(stock) if not counted else stock, cost, slack, life
            if any([after.get(move.place, 0) < count for move, count in taken]):
                continue
            for move, count in taken:
                shift(after, move, count)
                left -= 0 if demand.until is Until.SUBSTITUTE else count * move.damage
                if not counted:
                    dearer += count * self.objective.of_pick(demand.purpose, move)
                    less -= count * self.bound.drop(move)
            self._meet(at + 1, (*picks, taken), after, dearer, less, left)

    def _ways(self, at: int, stock: dict[int, int], cost: int, slack: int) -> Iterator[Taken]:
        demand, spared = self.demands[at], self.best.problem.spared
        if demand.until is Until.SUBSTITUTE:
            return iter([self.substituted.get(demand, ())])
        moves = usable = [move for move in demand.moves if stock.get(move.place, 0) > 0]
        if spared and demand is not self.bill.card:
            usable = [move for move in moves if move.place >> SLOT_BITS not in spared]
        if demand.until is Until.EMPTY:
            everything = tuple([(move, stock[move.place]) for move in moves])
            return iter([everything] if len(usable) == len(moves) else [])
        if demand.until is Until.COUNT and len(usable) == 1 and demand.count:
            return iter([((usable[0], demand.count),)])
        later = sum([self._floors.get(each, 0) for each in self.demands[at + 1 :]])
        return Picker(self, demand, usable, stock, cost + later, slack).ways()

    def _weigh(self, picks: Picks, stock: dict[int, int], cost: int, slack: int, life: int) -> None:
        best, bound = self.best, self.bound
        if life <= 0:
            cost += best.of_dying
        hoped = slack & self._possible
        cost += bound.penalty(hoped)
        if cost >= best.cost or (best.problem.avoid and self._is_avoided(picks)):
            return
        # With nothing floating and no mana to feed, the order matters only to a payment that wins.
        for left in self._each_left() if self.floats or self._feeds else _NOTHING_LEFT:
            lost, unsettled = bound.sorted_out(hoped, stock, left, life)
            total, missed = cost, list(lost)
            if unsettled:
                after = self._after(stock, left, life)
                for at in unsettled:
                    if total < best.cost and not self._can_pay(after, bound.others[at].bills):
                        total += bound.others[at].penalty
                        missed.append(at)
            if total < best.cost and (mana := self._arranged(left)):
                stranded = tuple([bound.others[at] for at in missed])
                best.accept(Solution(self.index, mana, picks, total, True, stranded))
            for at in missed:
                self._note_miss(at, at not in lost)
            if best.cost <= cost:
                return

    def _after(self, stock: dict[int, int], left: Pips, life: int) -> Supply:
        """What a payment leaves. Those that leave the same share it, and so its verdicts."""
        memo = self.bound.have.memo
        key = frozenset([pair for pair in stock.items() if pair[1]]), left, life
        after: Supply | None = memo.get(key)
        if after is None:
            after = remainder(while_casting(self.supply), dict(stock), left, life)
            if len(memo) < _REMEMBERED:
                memo[key] = after
        return after

    def _can_pay(self, supply: Supply, bills: Bills) -> bool:
        memo = capacity(supply).memo
        verdict: bool | None = memo.get(bills)
        if verdict is None:
            verdict = memo[bills] = self.best.affordable(supply, bills)
        return verdict

    def _note_miss(self, at: int, is_surprise: bool) -> None:
        """Find out whether every payment strands this other play, as one just did.

        Counting is tried at once, and a search if the fields have twice failed to foresee it.
        """
        bound, bill = self.bound, self.bill
        if bound.is_lost(at, self._possible):
            return
        before = self._misses.get(at)
        surprises = self._misses[at] = (before or 0) + is_surprise
        searches = is_surprise and surprises == 2 and not (bill.demands or bound.have.layout.exact)
        for other in bound.others[at].bills:
            clashes = before is None and clash(bound.have, bill, other)
            if searches and other.pips and not other.has_substitutes():
                both = Bill(summed(bill.pips, other.pips))
                clashes = not self.best.affordable(self.supply, (both,))
            if clashes:
                self._possible &= ~bound.own_guard(other)
                self.stranded_anyway = bound.penalty(self._possible)

    def _is_avoided(self, picks: Picks) -> bool:
        usage = usage_of(self.activations, picks)
        return any(
            bill == self.index and all(usage.get(key, 0) >= n for key, n in other.items())
            for bill, other in self.best.problem.avoid
        )

    def _each_left(self) -> Iterator[Pips]:
        """Each choice of the kinds that are left floating for which there is an order.

        Each order is worked out once for all the picks that follow the same mana.
        """
        first = self._arranged(self.floats)
        if first is None:
            return
        self._arrangements[first.left] = first
        yield first.left
        if not self.floats:
            return
        lots = self._may_be_left()
        possible = sorted({kind for mask, _ in lots for kind in kinds(mask)})
        for split in splits(self.floats, [made(lots, kind) for kind in possible]):
            left = tuple([pair for pair in zip(possible, split, strict=True) if pair[1]])
            if set(left) != set(first.left) and self._arranged(left):
                yield left

    def _arranged(self, left: Pips | int) -> Arrangement | None:
        known = self._arrangements
        if left not in known:
            taken = self.substituted.values()
            substitutes = tuple([(m.weight, n) for each in taken for m, n in each])
            known[left] = arrange(self.supply, self.bill, self.activations, substitutes, left)
        return known[left]

    def _may_be_left(self) -> Pips:
        """The mana that what floats is taken from."""
        lots = [(m, n * each.times) for each in self.activations for m, n in each.source.makes]
        return (*self.supply.pool, *lots)


def _is_forced(demand: Demand) -> bool:
    return demand.until is Until.COUNT and len(demand.moves) == 1
