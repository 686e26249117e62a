"""The front door: each tier answers when it can prove the answer, or else passes it on."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import msgspec

from castable.budget import OutOfWorkError
from castable.payment.fast import flow, search
from castable.payment.fast.bounds import ruled_out, within_reach, within_reach_of_converters
from castable.payment.fast.finishing import Budget
from castable.payment.fast.stranding import StrandingBound
from castable.payment.problem import Bills, Level, Problem, Solution, Supply, Usage

Engine = Literal["auto", "cp-sat"]

_SEARCH_WORK = 400
"""What setting up a rival's own search takes from the budget."""


class Payer:
    """Its methods raise OutOfWorkError when even CP-SAT cannot tell."""

    def __init__(self, engine: Engine = "auto") -> None:
        self.engine = engine
        self.answered: Counter[str] = Counter()
        """How many questions each tier settled."""

    def affordable(self, supply: Supply, bills: Bills) -> bool:
        tier, answer = self._affordable(supply, bills)
        self.answered[tier] += 1
        return answer

    def _affordable(self, supply: Supply, bills: Bills) -> tuple[str, bool]:
        if self.engine == "auto":
            counted = _by_counting(supply, bills)
            if isinstance(counted, bool):
                return "matching" if counted else "bounds", counted
            bills = counted
        tier, solution = self._solve(Problem(supply, bills, levels=()))
        return tier, solution is not None

    def best(self, problem: Problem) -> Solution | None:
        tier, solution = self._solve(problem)
        self.answered[tier] += 1
        return solution

    def _solve(self, problem: Problem) -> tuple[str, Solution | None]:
        if not problem.bills:
            return "bounds", None
        if self.engine == "auto" and not problem.keep and Level.COLORS_MISSED not in problem.levels:
            with suppress(OutOfWorkError):
                watch = StrandingBound(problem.supply, problem.other_plays)
                if flow.applies(problem, watch):
                    return "flow", flow.solve(problem, watch)
                return "search", search.solve(problem, watch, _other_play_check, Budget())
        from castable.payment.model import solver as cpsat  # It is slow to import.

        return "cp-sat", cpsat.solve(problem)

    def every(self, problem: Problem) -> Iterator[Solution]:
        """Each minimal payment once, up to symmetry, best first."""
        known: list[tuple[int, Usage]] = []
        while solution := self.best(msgspec.structs.replace(problem, avoid=tuple(known))):
            known.append((solution.bill, solution.usage()))
            yield solution


def _by_counting(supply: Supply, bills: Bills) -> bool | Bills:
    """The verdict, or else the bills that counting leaves open."""
    for bill in bills:
        if within_reach(supply, bill):
            return True
    bills = tuple([bill for bill in bills if not ruled_out(supply, bill)])
    for bill in bills:
        if within_reach_of_converters(supply, bill):
            return True
    return bills or False


def _other_play_check(supply: Supply, bills: Bills, budget: Budget) -> bool:
    counted = _by_counting(supply, bills)
    if isinstance(counted, bool):
        return counted
    budget.spend(_SEARCH_WORK)
    problem = Problem(supply, counted, levels=())
    return search.solve(problem, StrandingBound(supply, ()), _other_play_check, budget) is not None
