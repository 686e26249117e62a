"""A problem's constraint model in words, and in CP-SAT's own format."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ortools.sat.python import cp_model

from castable.budget import OutOfWorkError, spend
from castable.payment.fast.finishing import Affordable
from castable.payment.listing import Constraint, ModelListing, RankOfObjective, Variable
from castable.payment.model.names import Names
from castable.payment.model.objective import combined
from castable.payment.model.payment_model import PaymentModel
from castable.payment.model.running import run
from castable.payment.model.solver import Refinement
from castable.payment.model.variables import Linear
from castable.payment.problem import Problem

_UNBOUNDED = 1 << 62


class _WatchedRefinement(Refinement):
    """Remembers the passes of the last model that had a solution."""

    solved_with: int | None = None

    def _take(self, model: PaymentModel) -> bool:
        self.solved_with = model.passes
        return super()._take(model)


def listing(
    problem: Problem, affordable: Affordable, names: Names, rank_names: Sequence[str]
) -> ModelListing:
    """The model with all that refinement adds to it, and one of its best solutions."""
    refinement = _WatchedRefinement(problem, affordable, None)
    refinement.run()
    passes = refinement.solved_with if refinement.best else refinement.passes
    built = PaymentModel(problem, passes or 0, refinement.copied, names, rounds=refinement.rounds)
    model = built.model
    words = _Words(model)
    ranks = [words.expression(expression) for expression, _ in built.ranks]
    solver = _solved(built)
    variables = [
        Variable(
            name, min(each.domain), max(each.domain), _value(solver, model, at) if solver else None
        )
        for at, (name, each) in enumerate(zip(words.names, model.proto.variables, strict=True))
    ]
    objective = [
        RankOfObjective(name, text, int(solver.value(expression)) if solver else None)
        for name, text, (expression, _) in zip(rank_names, ranks, built.ranks, strict=True)
    ]
    return ModelListing(
        variables=tuple(variables),
        constraints=tuple(map(words.constraint, model.proto.constraints)),
        objective=tuple(objective),
        optimum=round(solver.objective_value) if solver else None,
        proto=str(model.proto),
    )


def _value(solver: cp_model.CpSolver, model: cp_model.CpModel, index: int) -> int:
    return int(solver.value(model.get_int_var_from_proto_index(index)))


def _solved(built: PaymentModel) -> cp_model.CpSolver | None:
    """Gives the model a single objective and solves it; None if it is infeasible.

    Ranks that do not fit in one integer with the last become constraints at their best values.
    """
    model, rounds = built.model, combined(built.ranks)
    for number, objective in enumerate(rounds, 1):
        model.minimize(objective)
        status, solver = run(model)
        if status == cp_model.INFEASIBLE:
            return None
        if status != cp_model.OPTIMAL:
            raise OutOfWorkError
        if number < len(rounds):
            best = solver.value(objective)
            model.add(objective <= best).with_name("the leading ranks are at their best")
    return solver


class _Words:
    """Writes out parts of a model. It gives each variable a name that no other has."""

    def __init__(self, model: cp_model.CpModel) -> None:
        self.model = model
        self.names: list[str] = []
        seen: Counter[str] = Counter()
        for variable in model.proto.variables:
            seen[variable.name] += 1
            if seen[variable.name] > 1:
                variable.name += f" #{seen[variable.name]}"
            self.names.append(variable.name)

    def expression(self, expression: Linear) -> str:
        self.model.minimize(expression)  # OR-Tools flattens it on the way into the model.
        flat = self.model.proto.objective
        terms = list(zip(flat.vars, flat.coeffs, strict=True))
        return self._sum([t for t in terms if t[1]], round(flat.offset))

    def constraint(self, constraint: Any) -> Constraint:
        spend(20)
        conditions = [
            f"[{self.names[at]}]" if at >= 0 else f"not [{self.names[-at - 1]}]"
            for at in constraint.enforcement_literal
        ]
        text = self._linear(constraint.linear) if constraint.has_linear() else "false"
        text = f"if {' and '.join(conditions)}: {text}" if conditions else text
        return Constraint(constraint.name, text)

    def _linear(self, linear: Any) -> str:
        """With every coefficient positive, on whichever side that puts it."""
        low, high = linear.domain
        terms = list(zip(linear.vars, linear.coeffs, strict=True))
        left, right = [t for t in terms if t[1] > 0], [(at, -n) for at, n in terms if n < 0]
        if low != high and high < _UNBOUNDED:
            sign, bound = "<=", high
        else:
            sign, bound = "=" if low == high else ">=", low
        if not left:
            left, right, bound = right, [], -bound
            sign = {"<=": ">=", ">=": "<="}.get(sign, sign)
        return f"{self._sum(left)} {sign} {self._sum(right, bound)}"

    def _sum(self, terms: Iterable[tuple[int, int]], constant: int = 0) -> str:
        text = " ".join(self._signed(terms, constant))
        return text.removeprefix("+ ") or "0"

    def _signed(self, terms: Iterable[tuple[int, int]], constant: int) -> Iterator[str]:
        parts = [(n, f"[{self.names[at]}]") for at, n in terms] + [(constant, "")]
        for n, name in sorted(parts, key=lambda part: part[0] < 0):
            if n:
                size = "" if abs(n) == 1 and name else str(abs(n))
                yield " ".join(filter(None, ("+" if n > 0 else "-", size, name)))


def save(proto: str, path: str) -> bool:
    """Writes the model as text if the path ends in `txt`, else in binary. False if it cannot."""
    model = cp_model.CpModel()
    model.proto.parse_text_format(proto)
    return bool(model.export_to_file(path))
