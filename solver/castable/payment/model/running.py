"""Runs CP-SAT within the budget, on a thread of its own so that Ctrl-C is heard at once."""

from ortools.sat.python import cp_model

from castable.budget import current, spend
from castable.payment.waiting import waited_for

_WORK_PER_DETERMINISTIC_SECOND = 2_500_000
_WORK_TO_START, _WORK_PER_CONSTRAINT = 1_500, 60
_KEPT_BACK = 0.2
"""The part of the budget that a solve leaves for reading and checking its answer."""


def run(model: cp_model.CpModel) -> tuple[cp_model.CpSolverStatus, cp_model.CpSolver]:
    """Solves the model. Raises RuntimeError if it is invalid, which is a fault of ours."""
    spend(_WORK_TO_START + _WORK_PER_CONSTRAINT * len(model.proto.constraints))
    budget, solver = current(), cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.max_deterministic_time = (
        budget.work * (1 - _KEPT_BACK) / _WORK_PER_DETERMINISTIC_SECOND
    )
    parameters.max_time_in_seconds = max(budget.seconds_left(), 0) * (1 - _KEPT_BACK)
    parameters.linearization_level = 2
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.max_presolve_iterations = 1
    parameters.catch_sigint_signal = False
    status = waited_for(lambda: solver.solve(model), solver.stop_search)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"the constraint model is invalid: {model.validate()}")
    budget.work -= solver.deterministic_time * _WORK_PER_DETERMINISTIC_SECOND
    return status, solver
