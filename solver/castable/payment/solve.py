"""The front door: counting, then the search, then the constraint model.

Each answers when it can prove the answer, and otherwise passes the problem on.
"""

import sys
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from importlib import import_module
from typing import Literal

from castable.budget import OutOfWorkError, Share, is_in_grace, spend
from castable.payment.capacity import capacity, remainder
from castable.payment.fast.bounds import (
    ruled_out,
    within_reach,
    within_reach_of_converters,
)
from castable.payment.fast.finishing import Incumbent
from castable.payment.fast.search import search
from castable.payment.listing import ModelListing
from castable.payment.model.names import Names
from castable.payment.objective import NEVER
from castable.payment.problem import (
    Bill,
    Bills,
    Problem,
    SoftBills,
    Solution,
    Supply,
    Usage,
    summed,
)
from castable.payment.waiting import waited_for
from castable.structs import replace

Engine = Literal["auto", "cp-sat"]
ENGINE: ContextVar[Engine] = ContextVar("engine", default="auto")
"""The engine that the caller chose for the question in hand."""

_SEARCH_SHARE = 40_000
"""The work after which a problem is not plain: compiled, about as long as the model takes."""
_NEAR_THE_BOUND = 3
"""How many values of X, down from the most that counting allows, are searched before the model."""
BEYOND_ANY_POSITION = 1 << 40
"""An X that is larger than any number in a position."""
_MODEL = "castable.payment.model.solver"


class Payer:
    """Its methods raise OutOfWorkError when the budget ends before they can tell."""

    def __init__(self, engine: Engine = "auto") -> None:
        self.engine = ENGINE.get() if engine == "auto" else engine
        self.answered: dict[str, int] = {}
        """How many questions each tier settled."""

    def count(self, tier: str, questions: int = 1) -> None:
        self.answered[tier] = self.answered.get(tier, 0) + questions

    def counted(self, supply: Supply, bills: Bills) -> bool | Bills:
        """The verdict if counting gives it, or else the bills that counting leaves open."""
        if self.engine != "auto":
            return bills or False
        spend(10 * len(bills))
        for bill in bills:
            if within_reach(supply, bill):
                self.count("counting")
                return True
        bills = tuple([bill for bill in bills if not ruled_out(supply, bill)])
        paid = any([within_reach_of_converters(supply, bill) for bill in bills])
        if paid or not bills:
            self.count("counting")
        return paid or bills or False

    def affordable(self, supply: Supply, bills: Bills) -> bool:
        counted = self.counted(supply, bills)
        return counted if isinstance(counted, bool) else bool(self.best(Problem(supply, counted)))

    def best(self, problem: Problem) -> Solution | None:
        if not problem.bills or not all(problem.keep):
            return None
        may_count = self.engine == "auto" and not problem.objective
        if may_count and all([ruled_out(problem.supply, bill) for bill in problem.bills]):
            return None
        is_settled, known = self._searched(problem)
        if is_settled:
            return known
        try:
            _load_model()
        except OutOfWorkError:
            if known is None:
                raise
            return replace(known, optimal=False)
        from castable.payment.model.solver import solve

        self.count("cp-sat")
        return solve(problem, self.affordable, known)

    def _searched(self, problem: Problem) -> tuple[bool, Solution | None]:
        """Whether the search settles the problem, and the best payment that it finds."""
        kept = len(problem.keep)
        if kept and capacity(problem.supply).layout.needs_priority:
            kept += 1
        if self.engine != "auto" or kept > 1:
            return False, None
        incumbent = Incumbent(_keeping_as_other(problem), self.affordable)
        try:
            with Share(_SEARCH_SHARE):
                is_settled = search(incumbent)
        except OutOfWorkError:
            is_settled = False
        if is_settled:
            self.count("search")
            return True, incumbent.solution
        return bool(incumbent.solution and not problem.objective), incumbent.solution

    def every(self, problem: Problem) -> Iterator[Solution]:
        """Each minimal payment once, up to symmetry, best first."""
        if first := self.best(problem):
            yield first
            yield from self.after(problem, first)

    def after(self, problem: Problem, first: Solution) -> Iterator[Solution]:
        """The same without the best, which is known."""
        known: list[tuple[int, Usage]] = [(first.bill, first.usage())]
        while solution := self.best(replace(problem, avoid=tuple(known))):
            yield solution
            known.append((solution.bill, solution.usage()))

    def largest_x(self, problem: Problem, most: int) -> int | None:
        """How far, up to `most`, the X of the bills can be raised if order is no obstacle.

        None if they cannot be paid even as they are.
        """
        supply = problem.supply
        # Life that is paid is lost, so to survive is to have one less to pay with.
        have = remainder(supply, supply.stock, supply.pool, supply.life - problem.must_survive)
        bounds = [(most_raised(have, bill, most), bill) for bill in problem.bills]
        most = max([bound for bound, _ in bounds], default=-1)
        if most < 0:
            return None
        for _ in range(_NEAR_THE_BOUND if self.engine == "auto" and not problem.keep else 0):
            top = tuple([raised(bill, most) for bound, bill in bounds if bound >= most])
            if not (problem.spared or problem.must_survive) and self.counted(supply, top) is True:
                return most
            is_settled, solution = self._searched(replace(problem, bills=top))
            if not is_settled:
                break
            if solution or not most:
                return most if solution else None
            most -= 1
        _load_model()
        from castable.payment.model.solver import largest_x

        self.count("cp-sat")
        return largest_x(problem, most)

    def listing(self, problem: Problem, names: Names, rank_names: Sequence[str]) -> ModelListing:
        """The constraint model that proves the problem's answer, written out."""
        _load_model()
        from castable.payment.model.listing import listing

        return listing(problem, self.affordable, names, rank_names)

    def loop(self, supply: Supply, bill: Bill, survive: bool) -> Solution | None:
        """The start of a loop that pays for any X of the bill (CR 733.2a), if there is one."""
        assert bill.growth
        steps = zip(bill.demands, bill.growth.counts, strict=True)
        demands = tuple([replace(demand, count=step) for demand, step in steps if step])
        one_more = Bill(bill.growth.pips, bill.growth.life, demands, repeats=True)
        rounds = ((one_more,), (replace(bill, growth=None),))
        return self.best(Problem(supply, (Bill(()),), keep=rounds, must_survive=survive))


def raised(bill: Bill, more: int) -> Bill:
    """The bill with an X that is so much higher."""
    growth = bill.growth
    if growth is None:
        return bill
    steps = zip(bill.demands, growth.counts, strict=True)
    return replace(
        bill,
        pips=summed(bill.pips, growth.pips, more),
        life=bill.life + more * growth.life,
        demands=tuple([replace(d, count=d.count + more * n) if n else d for d, n in steps]),
        growth=None,
    )


def most_raised(supply: Supply, bill: Bill, most: int) -> int:
    """How far, up to `most`, counting allows the bill's X to be raised; -1 if not even by 0."""
    if not ruled_out(supply, raised(bill, most)):
        return most
    low, high, step = -1, most, 1
    while low + step < high and not ruled_out(supply, raised(bill, low + step)):
        low, step = low + step, step * 2
    high = min(high, low + step)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if ruled_out(supply, raised(bill, middle)) else (middle, high)
    return low


def _keeping_as_other(problem: Problem) -> Problem:
    """To the search, a single play to keep is another play that no payment may strand."""
    if not problem.keep:
        return problem
    return replace(problem, others=(SoftBills(problem.keep[0], NEVER), *problem.others), keep=())


def _load_model() -> None:
    """Importing OR-Tools takes longer than most whole answers, and than a short time limit."""
    module = sys.modules.get(_MODEL)
    if module is None or not hasattr(module, "largest_x"):
        if is_in_grace():  # It would not end in time, and its libraries hold up other threads.
            raise OutOfWorkError
        waited_for(lambda: import_module(_MODEL))
