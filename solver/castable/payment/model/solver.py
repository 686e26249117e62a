"""Solves a problem with the constraint model, adding to it only what an answer shows it lacks.

The first model lets all activations happen at once, and holds other plays only to Hall's condition.
If its answer has no workable order, the order is put in; if it strands a play that it counts as
kept, that play gets a payment of its own. An answer that needs neither is the best.
If it has no answer only for want of rounds of a loop, it is given more, until the budget ends.
"""

from collections import Counter
from math import inf

from castable.budget import WORK, OutOfWorkError, Share
from castable.payment.capacity import capacity
from castable.payment.fast.finishing import Affordable
from castable.payment.model.feeding import needs_no_order
from castable.payment.model.payment_model import PaymentModel
from castable.payment.objective import NEVER
from castable.payment.problem import GONE, Problem, SoftBills, Solution
from castable.structs import replace

_TO_BETTER = WORK // 3
"""The work for a solve that can only better a payment, or prove it the best."""


def solve(
    problem: Problem, affordable: Affordable, known: Solution | None = None
) -> Solution | None:
    """The best payment, which is no worse than one already `known`; None if there is none."""
    refinement = Refinement(problem, affordable, known)
    try:
        refinement.run()
    except OutOfWorkError:
        if refinement.best is None:
            raise
    best = refinement.best
    return best and replace(best, optimal=best.cost <= refinement.least)


class Refinement:
    def __init__(self, problem: Problem, affordable: Affordable, known: Solution | None) -> None:
        self.problem, self.affordable, self.best = problem, affordable, known
        self.least = 0
        """What no payment can cost less than."""
        self.passes = self.rounds = 0
        self.copied: list[SoftBills] = []

    def run(self) -> None:
        """Leaves `best` as None only if there is no payment."""
        while (model := self._refine()) and self._may_need_more_rounds(model):
            self.rounds = 4 * model.variables.rounds

    def _may_need_more_rounds(self, model: PaymentModel) -> bool:
        """Not if the sums fail even with more rounds than any question could write out."""
        if not model.variables.is_capped:
            return False
        problem = replace(self.problem, objective=None, others=(), bonuses=())
        passes = model.passes if capacity(problem.supply).layout.doubles else 0
        return PaymentModel(problem, passes, rounds=WORK + model.variables.rounds).optimise()

    def _refine(self) -> PaymentModel | None:
        """Ends when the best payment is proved, or more passes have stopped improving it.

        Returns the last model if there is no payment in so many rounds.
        """
        self.passes = 2 if capacity(self.problem.supply).layout.doubles else 0
        cost_with_fewer_passes = NEVER
        while self.best is None or self.best.cost > self.least:
            model = PaymentModel(self.problem, self.passes, self.copied, rounds=self.rounds)
            is_complete = not self.passes or self.passes >= _passes_needed(model)
            if self.best and self.problem.objective:
                model.no_worse_than(self.best.cost)
            with Share(_TO_BETTER if self.best else inf):
                is_solved = model.optimise()
            if is_solved:
                if is_complete and model.optimal:
                    self.least = model.cost()
                if self._take(model):
                    continue
                if not model.optimal and self.best:
                    break
            elif is_complete:
                if self.best and not self.passes:
                    raise RuntimeError("the constraint model rules out a payment that was found")
                break
            cost = self.best.cost if self.best else NEVER
            if self.passes and (is_complete or cost_with_fewer_passes == cost < NEVER):
                break
            cost_with_fewer_passes = cost if self.passes else NEVER
            self.passes = max(2, 2 * self.passes)
        return None if self.best else model

    def _take(self, model: PaymentModel) -> bool:
        """Keep the model's payment if it is the best yet. True if other plays are now copied."""
        solution = model.solution()
        if solution is None:
            return False
        open_ = [other for other in self.problem.others if other not in solution.missed]
        if self.best is None:  # It is a payment, whatever it turns out to strand.
            self.best = replace(solution, cost=solution.cost + sum([o.penalty for o in open_]))
        after = model.supply_at(model.main.now, model.later)
        stranded = [other for other in open_ if not self.affordable(after, other.bills)]
        cost = solution.cost + sum([other.penalty for other in stranded])
        if cost <= self.best.cost:
            self.best = replace(solution, cost=cost, missed=(*solution.missed, *stranded))
        fresh = [other for other in stranded if other not in self.copied]
        self.copied += fresh
        return bool(fresh)


def _passes_needed(model: PaymentModel) -> int:
    """Enough passes for any order: one more than the activations whose place in it matters."""
    supply = model.problem.supply
    by_home: Counter[object] = Counter()
    for source in supply.sources:
        if not needs_no_order(source, supply) and not (source.is_plain and not source.life):
            key = source.home if source.home != GONE else source
            by_home[key] = max(by_home[key], model.variables.most_times(source))
    return by_home.total() + 1


def largest_x(problem: Problem, most: int) -> int | None:
    """How far, up to `most`, the X of the bills can be raised if order is no obstacle."""
    passes = 2 if capacity(problem.supply).layout.doubles else 0
    model = PaymentModel(problem, passes, most_raised=most)
    model.raise_x()
    return most - model.cost() if model.optimise() else None
