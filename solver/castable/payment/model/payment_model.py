"""One problem as one CP-SAT model: its variables, constraints and objective."""

from collections.abc import Collection

from ortools.sat.python import cp_model

from castable.budget import OutOfWorkError
from castable.payment.capacity import capacity, remainder, while_casting
from castable.payment.model.constraints import Holdings, PlayConstraints, WishConstraints, total
from castable.payment.model.feeding import feeding_order, needs_no_order, startable
from castable.payment.model.names import Names
from castable.payment.model.objective import ObjectiveTerms, Sum, combined
from castable.payment.model.reading import SolutionReader
from castable.payment.model.running import run
from castable.payment.model.variables import Linear, Variables
from castable.payment.objective import RANK_BITS
from castable.payment.problem import Bills, Problem, SoftBills, Solution, Source, Supply
from castable.structs import replace


class PaymentModel:
    """With no `passes` it is the relaxation; with some, each source has that many turns."""

    def __init__(
        self,
        problem: Problem,
        passes: int = 0,
        copied: Collection[SoftBills] = (),
        names: Names | None = None,
        most_raised: int = 0,
        rounds: int = 0,
    ) -> None:
        """The other plays that are `copied` get a payment of their own from what is left."""
        self.problem, self.passes, self.model = problem, passes, cp_model.CpModel()
        self.variables = Variables(self.model, problem, names or Names(), most_raised, rounds)
        supply = problem.supply
        stages = self._stages(supply)
        self.plays = [self._play("", problem.bills, 1, stages, Holdings.of(supply))]
        for number, bills in enumerate(problem.keep, 1):
            prefix = f"kept play {number}: "
            self.plays.append(self._play(prefix, bills, 1, stages, self.plays[-1].now))
        main = self.main = self.plays[0]
        wishes = WishConstraints(self.variables, main.play, main.now)
        wishes.spared_objects_are_not_used(problem.spared)
        wishes.barred_sources_are_not_used(problem.barred)
        wishes.known_payments_are_avoided(problem.avoid)
        if problem.must_survive:
            wishes.you_survive()
        self.kept: dict[SoftBills, Linear] = {}
        later = self.later = while_casting(supply)
        capacity(later)
        for other in problem.others:
            kept = self.kept[other] = self.model.new_bool_var(f"afterwards: {other.name}")
            wishes.enough_is_left_for(other, kept, later)
            if other in copied:
                self._play(f"{other.name}: ", other.bills, kept, self._stages(later), main.now)
        self.ranks: list[Sum] = []
        self.wear: Sum = (0, 0)
        if problem.objective:
            self._state_objective(ObjectiveTerms(self.variables, main.play, problem.objective))
        self.reader: SolutionReader | None = None
        self.optimal = True

    def _stages(self, supply: Supply) -> list[list[Source]]:
        memo = capacity(supply).memo
        sources: list[Source] = memo.get(startable) or memo.setdefault(startable, startable(supply))
        if not self.passes:
            return [sources]
        first = [source for source in sources if needs_no_order(source, supply)]
        order = feeding_order([source for source in sources if source not in first])
        return [first, *([source] for source in order * self.passes)]

    def _play(
        self, prefix: str, bills: Bills, paid: Linear, stages: list[list[Source]], opening: Holdings
    ) -> PlayConstraints:
        play = self.variables.play(prefix, bills, paid, stages)
        constraints = PlayConstraints(self.variables, play, opening, ordered=self.passes > 0)
        if bills and bills[0].repeats:
            constraints.nothing_is_used_up(self.problem.must_survive)
        return constraints

    def _state_objective(self, terms: ObjectiveTerms) -> None:
        terms.dying(self.main.now)
        terms.activations()
        terms.costs()
        terms.floating_mana(self.main.now)
        for other, kept in self.kept.items():
            terms.stranded(other, kept)
        for bonus in self.problem.bonuses:
            terms.missed_bonus(bonus)
        self.ranks, self.wear = terms.ranks(), terms.wear()

    def no_worse_than(self, cost: int) -> None:
        """Tell it of a payment at this cost. The leading ranks that are zero there are settled."""
        assert self.problem.objective
        for at, limit in enumerate(self.problem.objective.split(cost)):
            expression, most = self.ranks[at]
            self.model.add(expression <= limit)
            self.ranks[at] = (expression, min(most, limit)) if limit else (0, 0)
            if limit:
                return

    def raise_x(self) -> None:
        """Make the largest X the objective."""
        raised = total(cost.raised for cost in self.main.play.costs)
        self.ranks = [(self.variables.most_raised - raised, self.variables.most_raised)]

    def objectives(self) -> list[Linear]:
        """The objective of each solve in turn. Ties are broken in the last, if that is free."""
        rounds, with_ties = combined(self.ranks), combined([*self.ranks, self.wear])
        return with_ties if len(with_ties) == len(rounds) or not self._has_worth() else rounds

    def _has_worth(self) -> bool:
        return bool(self.problem.objective and self.problem.objective.appraiser)

    def optimise(self) -> bool:
        """False if it is proved that there is no solution. A later round can only improve one."""
        for objective in self.objectives():
            if not isinstance(objective, int):
                self.model.minimize(objective)
            try:
                status, solver = run(self.model)
            except OutOfWorkError:
                status = cp_model.UNKNOWN
            if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                if self.reader is None and status == cp_model.INFEASIBLE:
                    return False
                if self.reader is None:
                    raise OutOfWorkError
                self.optimal = False
                break
            self.reader = SolutionReader(solver)
            if status == cp_model.FEASIBLE:
                self.optimal = False
                break
            self.model.add(objective <= self.reader.value(objective))
        return True

    def cost(self) -> int:
        assert self.reader
        cost = 0
        for expression, _ in self.ranks:
            cost = (cost << RANK_BITS) + self.reader.value(expression)
        return cost

    def solution(self) -> Solution | None:
        """The payment, or None if the activations of a play in it have no workable order."""
        assert self.reader
        found = []
        for each in self.plays:
            opening = self.supply_at(each.opening, self.problem.supply)
            solution = self.reader.payment(each, opening, bool(self.problem.bonuses))
            if solution is None:
                return None
            found.append(solution)
        missed = tuple([other for other, kept in self.kept.items() if not self.reader.value(kept)])
        mana = replace(found[0].mana, sure=all([each.mana.sure for each in found]))
        return replace(found[0], mana=mana, cost=self.cost(), optimal=False, missed=missed)

    def supply_at(self, holdings: Holdings, sources: Supply) -> Supply:
        """What the solution has at that moment, with these sources."""
        assert self.reader
        value = self.reader.value
        stock = {place: value(amount) for place, amount in holdings.stock.items()}
        return remainder(sources, stock, self.reader.pool(holdings), value(holdings.life))
