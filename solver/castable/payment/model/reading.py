"""Reads a payment off the values that CP-SAT has given the variables."""

from collections.abc import Iterable
from typing import TypeVar

from ortools.sat.python.cp_model import CpSolver

from castable.payment.heap import Heap
from castable.payment.model.constraints import Holdings, PlayConstraints
from castable.payment.model.variables import ActivationVars, Flows, Linear, StageVars, TakenVars
from castable.payment.ordering import arrange, is_sure
from castable.payment.problem import (
    Activation,
    Arrangement,
    Picks,
    Pips,
    Solution,
    Source,
    Supply,
    Taken,
    Until,
    summed,
)
from castable.structs import replace

T = TypeVar("T")


class SolutionReader:
    def __init__(self, solver: CpSolver) -> None:
        self.solver = solver

    def value(self, amount: Linear) -> int:
        return amount if isinstance(amount, int) else int(self.solver.value(amount))

    def _counted(self, pairs: Iterable[tuple[T, Linear]]) -> tuple[tuple[T, int], ...]:
        return tuple([(thing, n) for thing, amount in pairs if (n := self.value(amount))])

    def pool(self, holdings: Holdings) -> Pips:
        return self._counted(holdings.pool.items())

    def payment(
        self, play: PlayConstraints, opening: Supply, kinds_matter: bool
    ) -> Solution | None:
        """None if its activations have no workable order."""
        index = next(at for at, cost in enumerate(play.play.costs) if self.value(cost.chosen))
        cost = play.play.costs[index]
        bill, left = cost.bill, self.pool(play.now)
        picks = tuple([self._counted(taken) for taken in cost.taken])
        spent = self._counted(pair for flows in cost.spent.values() for pair in flows)
        substitutes = tuple(
            [(m, pip, n) for m, pip, each in cost.substitutes if (n := self.value(each))]
        )
        if play.ordered:
            order = tuple([each for stage in play.play.stages for each in self._in_order(stage)])
            mana = Arrangement(order, spent, substitutes, left, is_sure(opening, bill, order))
            return Solution(index, mana, picks)
        pips = summed(bill.pips, tuple([(pip, n) for _, pip, n in substitutes]), -1)
        activations = [run for each in play.play.activations() for run in self._runs(each)]
        found = arrange(
            opening, replace(bill, pips=spent if kinds_matter else pips), activations, (), left
        )
        return Solution(index, replace(found, substitutes=substitutes), picks) if found else None

    def _in_order(self, stage: StageVars) -> list[Activation]:
        """The activations of a stage whose order and kinds the model has settled."""
        spent, made = self._heaps(stage.spent), self._heaps(stage.made)
        found = []
        for run in (run for each in stage.activations for run in self._runs(each)):
            source = run.source
            costs = tuple([spent[mask].take(count * run.times) for mask, count in source.pips])
            makes = tuple([made[mask].take(count * run.times) for mask, count in source.makes])
            if source.doubles:
                doubled = self._counted(stage.doubled)
                source, makes = replace(source, makes=doubled), tuple([(lot,) for lot in doubled])
            found.append(Activation(source, run.picks, run.times, costs, makes))
        return found

    def _heaps(self, flows: Flows) -> dict[int, Heap[int]]:
        return {mask: Heap(self._counted(parts)) for mask, parts in flows.items()}

    def _runs(self, each: ActivationVars) -> list[Activation]:
        """The source's activations, those with the same picks together."""
        times, raised = self.value(each.times), self.value(each.raised)
        if not times:
            return []
        heaps = [Heap(self._own_source_last(each.source, taken)) for taken in each.taken]
        runs = []
        while times:
            source = each.source.raised(raised)
            counts = [
                demand.count if demand.until is Until.COUNT else sum([n for _, n in heap.lots])
                for demand, heap in zip(source.demands, heaps, strict=True)
            ]
            uneven = any(
                [
                    n and d.until is not Until.COUNT
                    for d, n in zip(source.demands, counts, strict=True)
                ]
            )
            alike = [heap.alike(n) for heap, n in zip(heaps, counts, strict=True) if n]
            run = 1 if raised or uneven else min([times, *alike])
            picks: Picks = tuple(
                tuple([(move, n // run) for move, n in heap.take(count * run)])
                for heap, count in zip(heaps, counts, strict=True)
            )
            runs.append(Activation(source, picks, run))
            times, raised = times - run, 0
        return runs

    def _own_source_last(self, source: Source, taken: TakenVars) -> Taken:
        return tuple(sorted(self._counted(taken), key=lambda pair: pair[0].place in source.needs))
