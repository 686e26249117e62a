"""A constraint model written out, as plain data that needs no OR-Tools."""

import msgspec


class Variable(msgspec.Struct, frozen=True):
    name: str
    min: int
    max: int
    value: int | None
    """In one best solution; None if there is no solution."""


class Constraint(msgspec.Struct, frozen=True):
    rule: str
    text: str
    """An equation or inequality, with each variable's name in square brackets."""


class RankOfObjective(msgspec.Struct, frozen=True):
    name: str
    text: str
    value: int | None


class ModelListing(msgspec.Struct, frozen=True):
    variables: tuple[Variable, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    objective: tuple[RankOfObjective, ...] = ()
    """What is minimised, most important first."""
    optimum: int | None = None
    """The least value of the one weighted sum that CP-SAT is given; None if it is infeasible."""
    proto: str | None = None
    """The model in CP-SAT's text format."""
