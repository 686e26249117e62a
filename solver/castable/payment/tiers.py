"""The front door: each tier answers when it can prove the answer, and else passes the problem on."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import msgspec

from castable.payment import flow
from castable.payment.bounds import ruled_out, within_reach
from castable.payment.problem import Bills, Level, OutOfWorkError, Problem, Solution, Supply, Usage
from castable.payment.rivals import Watch
from castable.payment.search import Search

Engine = Literal["auto", "cp-sat"]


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
            for bill in bills:
                if within_reach(supply, bill):
                    return "matching", True
            bills = tuple([bill for bill in bills if not ruled_out(supply, bill)])
        if not bills:
            return "bounds", False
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
                watch = Watch(problem.supply, problem.rivals)
                if flow.applies(problem, watch):
                    return "flow", flow.solve(problem, watch)
                return "search", Search(problem, watch, self._rival_affordable).solve()
        from castable.payment import cpsat  # Importing it takes longer than most whole answers.

        return "cp-sat", cpsat.solve(problem)

    def _rival_affordable(self, supply: Supply, bills: Bills) -> bool:
        return self._affordable(supply, bills)[1]

    def every(self, problem: Problem) -> Iterator[Solution]:
        """Each minimal payment once, up to symmetry, best first."""
        known: list[tuple[int, Usage]] = []
        while solution := self.best(msgspec.structs.replace(problem, avoid=tuple(known))):
            known.append((solution.bill, solution.usage()))
            yield solution
