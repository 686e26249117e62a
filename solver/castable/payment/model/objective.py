"""The objective of the constraint model: one term for each thing that a payment costs."""

from castable.payment.model.constraints import Holdings, ModelPart, total
from castable.payment.model.variables import Linear, PlayVars, Variables
from castable.payment.objective import Objective
from castable.payment.problem import Bonus, SoftBills

_LARGEST_OBJECTIVE = 1 << 36
"""Ranks are weighed together in one solve as long as their sum stays below this."""
_LAST_WEAR = 4

Sum = tuple[Linear, int]
"""An expression, and a number that it cannot exceed."""


class ObjectiveTerms(ModelPart):
    def __init__(self, variables: Variables, play: PlayVars, objective: Objective) -> None:
        super().__init__(variables)
        self.play, self.objective = play, objective
        self.terms: list[tuple[int, Linear, int]] = []
        """What one unit costs, how many units there are, and the most that there can be."""
        self.objects = sum(variables.supply.stock.values())
        if variables.have.layout.cyclic:
            self.objects += variables.rounds

    def dying(self, left: Holdings) -> None:
        """CR 704.5a."""
        if self.objective.dying:
            dies = (
                int(left.life < 1) if type(left.life) is int else self.model.new_bool_var("you die")
            )
            self.require(left.life >= 1, "you die at 0 life", when=1 - dies)
            self.terms.append((self.objective.dying, dies, 1))

    def activations(self) -> None:
        """The step, life and worth of each mana ability, and the objects that pay for it."""
        for each in self.play.activations():
            source, most = each.source, self.variables.most_times(each.source)
            self.terms.append((self.objective.of_source(source), each.times, most))
            if source.growth and source.growth.life:
                life = source.growth.life * self.objective.life
                self.terms.append((life, each.raised, self.variables.mana))
            for demand, taken in zip(source.demands, each.taken, strict=True):
                for move, amount in taken:
                    cost = self.objective.of_move(demand.purpose, move)
                    self.terms.append((cost, amount, self._most(amount, most * demand.count)))

    def costs(self) -> None:
        """The life and the objects that the play's own costs take."""
        for cost in self.play.costs:
            self.terms.append((cost.bill.life * self.objective.life, cost.chosen, 1))
            for demand, taken in zip(cost.bill.demands, cost.taken, strict=True):
                for move, amount in taken:
                    each = self.objective.of_pick(demand.purpose, move)
                    self.terms.append((each, amount, self._most(amount, demand.count)))

    def _most(self, amount: Linear, otherwise: int) -> int:
        domain = getattr(amount, "domain", None)
        return int(domain.max()) if domain else max(otherwise, 0 if otherwise else self.objects)

    def floating_mana(self, left: Holdings) -> None:
        self.terms.append((self.objective.floating, total(left.pool.values()), self.variables.mana))

    def stranded(self, other: SoftBills, kept: Linear) -> None:
        self.terms.append((other.penalty, 1 - kept, 1))

    def missed_bonus(self, bonus: Bonus) -> None:
        """CR 601.2h: only the mana spent on the play itself counts."""
        name = f"at least {bonus.at_least} {self.names.mana(bonus.mask)} is spent"
        flows = [
            pair for cost in self.play.costs for parts in cost.spent.values() for pair in parts
        ]
        earned = self.model.new_bool_var(name)
        spent = total(amount for kind, amount in flows if kind & bonus.mask)
        self.require(spent >= bonus.at_least * earned, name)
        self.terms.append((bonus.penalty, 1 - earned, 1))

    def ranks(self) -> list[Sum]:
        """The objective's ranks, most important first."""
        split = [(self.objective.split(cost), n, most) for cost, n, most in self.terms if cost]
        return [
            (
                total(costs[at] * amount for costs, amount, _ in split if costs[at]),
                sum([costs[at] * most for costs, _, most in split]),
            )
            for at in range(len(self.objective.ranks))
        ]

    def wear(self) -> Sum:
        """What breaks ties: lands go before creatures, graveyard cards and counters."""
        last = {place for cost in self.play.costs for place in cost.bill.last}
        wears = [(m.wear + _LAST_WEAR * (m.place in last), n) for _, m, n in self.play.moves()]
        return total(each * n for each, n in wears if each), 3 * _LAST_WEAR * self.objects


def combined(ranks: list[Sum]) -> list[Linear]:
    """Weighted sums that keep the ranks' order, as few as fit in the solver's integers."""
    rounds: list[Linear] = []
    objective: Linear = 0
    span = 1
    for expression, most in ranks:
        if isinstance(expression, int):
            continue
        if span * (most + 1) > _LARGEST_OBJECTIVE and span > 1:
            rounds.append(objective)
            objective, span = 0, 1
        objective = objective * (most + 1) + expression
        span *= most + 1
    return [*rounds, objective]
