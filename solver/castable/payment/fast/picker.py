"""Picks the objects for one demand of a bill, once its mana is paid."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from castable.budget import spend
from castable.payment.fast.symmetry import earlier_twins
from castable.payment.objective import NEVER
from castable.payment.problem import Demand, Move, Taken, Until

if TYPE_CHECKING:
    from castable.payment.fast.finishing import Finisher


class Picker:
    """Each minimal way to meet one demand that might beat the best payment, cheapest first."""

    def __init__(
        self,
        finisher: "Finisher",
        demand: Demand,
        moves: list[Move],
        stock: dict[int, int],
        cost: int,
        slack: int,
    ) -> None:
        self.finisher, self.best, self.bound = finisher, finisher.best, finisher.bound
        self.demand, self.left, self.cost, self.slack = demand, dict(stock), cost, slack
        self.stranded = self.bound.penalty(slack)
        owners = self._sole_cards() if self.bound.others else {}
        priced = [
            (
                finisher.objective.of_pick(demand.purpose, move),
                owners.get(move.place, 0)
                if stock[move.place] == 1 and move.to != move.place
                else 0,
                move,
            )
            for move in moves
            if move.weight > 0 or demand.until is Until.EXACT_WEIGHT
        ]
        last = finisher.bill.last
        priced.sort(key=lambda p: (p[0] + p[1], p[2].place in last, p[2].wear, -self._heft(p[2])))
        self.priced = priced
        self.twins: list[list[int]] = [[] for _ in priced]
        self.nodes = 0
        spend(3 * len(priced))

    def _sole_cards(self) -> dict[int, int]:
        """For each place, the penalty for the other plays whose card can come only from there."""
        found: dict[int, int] = {}
        for at, other in enumerate(self.bound.others):
            card = other.bills[0].card if other.bills else None
            if card and len(card.moves) == 1 and not self.bound.is_lost(at, self.slack):
                found[card.moves[0].place] = found.get(card.moves[0].place, 0) + other.penalty
        return found

    def _heft(self, move: Move) -> int:
        return move.weight.bit_count() if self.demand.until is Until.TYPES else move.weight

    def ways(self) -> Iterator[Taken]:
        return self._grow(0, (), 0, 0, 0, self.slack)

    def _grow(
        self, start: int, taken: Taken, got: int, spent: int, cards: int, slack: int
    ) -> Iterator[Taken]:
        until, best, left = self.demand.until, self.best, self.left
        missing = self.demand.count - (got.bit_count() if until is Until.TYPES else got)
        if missing <= 0 and (taken or until is not Until.EXACT_WEIGHT):
            yield taken
            return
        for index in range(start, len(self.priced)):
            self._count_node()
            price, strands, move = self.priced[index]
            with_cards, without = self._cheapest(index, missing)
            if self.cost + self.stranded + spent + cards + with_cards >= best.cost:
                return
            if any([left[place] > 0 for place in self.twins[index]]):
                continue
            for count in range(min(left[move.place], self._most(move, got, missing)), 0, -1):
                spend(2)
                after = slack - count * self.bound.drop(move)
                least = self.cost + spent + max(without, count * price)
                if least + self.finisher.stranded(after) >= best.cost:
                    continue
                more = got | move.weight if until is Until.TYPES else got + count * move.weight
                left[move.place] -= count
                picked = (*taken, (move, count))
                yield from self._grow(
                    index + 1, picked, more, spent + count * price, cards + strands, after
                )
                left[move.place] += count
                if self.cost + self.stranded + spent + cards + with_cards >= best.cost:
                    return

    def _most(self, move: Move, got: int, missing: int) -> int:
        """How many of these objects could be of use."""
        if self.demand.until is Until.TYPES:
            return int(bool(move.weight & ~got))
        if self.demand.until is Until.EXACT_WEIGHT:
            return missing // move.weight if move.weight else int(not missing)
        return -(-missing // move.weight)

    def _cheapest(self, start: int, missing: int) -> tuple[int, int]:
        """The least that the rest costs: with the plays whose cards go, and without them."""
        if self.demand.until is not Until.COUNT:
            missing = 1
        with_cards, to_go, lowest = 0, missing, NEVER
        for price, strands, move in self.priced[start:]:
            count = min(to_go, self.left[move.place])
            with_cards, to_go = with_cards + count * (price + strands), to_go - count
            lowest = min(lowest, price)
        return (NEVER if to_go else with_cards), missing * lowest

    def _count_node(self) -> None:
        spend(2 + len(self.priced) // 4)
        self.nodes += 1
        if self.nodes == 3 * self.demand.count + 10:
            places = [move.place for _, _, move in self.priced]
            self.twins = earlier_twins(places, [None] * len(places), self.finisher.twins())
