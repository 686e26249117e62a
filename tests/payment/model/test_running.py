"""What becomes of each answer that CP-SAT can give."""

import pytest
from ortools.sat.python import cp_model

from castable.budget import OutOfWorkError
from castable.payment.model import payment_model
from castable.payment.model.payment_model import PaymentModel
from castable.payment.model.running import run
from castable.payment.objective import PLAIN
from castable.payment.problem import Bill, Problem
from castable.payment.solve import Payer
from tests.payment.numbers import ANY, G, lands, supply

PROBLEM = Problem(supply(lands(2, G), lands(2, G, damage=1)), (Bill(((ANY, 3),)),), PLAIN)


def test_an_invalid_model_is_an_internal_error_and_no_verdict():
    model = cp_model.CpModel()
    model.new_int_var(1, 0, "empty")
    with pytest.raises(RuntimeError, match="the constraint model is invalid"):
        run(model)


@pytest.mark.parametrize("status", [cp_model.INFEASIBLE, cp_model.UNKNOWN])
def test_a_later_round_never_discards_a_payment(monkeypatch, status):
    answers = iter([run, lambda _: (status, None)])
    monkeypatch.setattr(payment_model, "run", lambda model: next(answers)(model))
    monkeypatch.setattr(PaymentModel, "objectives", lambda self: [each for each, _ in self.ranks])
    solution = Payer("cp-sat").best(PROBLEM)
    assert sum(each.times for each in solution.mana.activations) >= 3
    assert not solution.optimal
    assert next(answers, None) is None


def test_a_solve_that_is_cut_short_does_not_say_that_there_is_no_payment(monkeypatch):
    monkeypatch.setattr(payment_model, "run", lambda _: (cp_model.UNKNOWN, None))
    with pytest.raises(OutOfWorkError):
        Payer("cp-sat").best(PROBLEM)


def test_numbers_beyond_64_bits_are_a_limit_and_no_invalid_model():
    vast = supply((1, ((G, 1 << 70),), {}))
    with pytest.raises(OutOfWorkError):
        Payer("cp-sat").best(Problem(vast, PROBLEM.bills))
