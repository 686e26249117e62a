"""No fixed number of tries turns into a "no"."""

from itertools import count

from castable.budget import OutOfWorkError
from castable.legality import order_analysis
from tests.api.asking import is_illegal, on, paid, play, plays, position, spell
from tests.legality.boards import CHANNEL
from tests.referee.tables import custom

STILL = custom("Still", "Artifact", "{12}: Add {R}.")


def test_a_source_may_be_used_far_more_often_than_the_cost_has_symbols():
    assert paid(position([CHANNEL, STILL], [spell("{R}")], life=13)).life == 12
    assert is_illegal(position([CHANNEL, STILL], [spell("{R}")], life=11))


def test_a_loop_goes_round_as_often_as_it_must():
    engine = custom("Engine", "Artifact", "{C}: Add {C}{C}.")
    still = custom("Still", "Artifact", "{40}: Add {R}.")
    payment = paid(position(["Wastes", engine, still], [spell("{R}")]))
    assert sum(step.card == "Engine" for step in payment.steps) == 39
    assert is_illegal(position(["Wastes", engine, still], [spell("{R}{G}")]))


def test_an_unbounded_x_is_as_large_as_its_target_asks():
    engine = custom("Engine", "Artifact", "{C}: Add {C}{C}.")
    giant = custom("Giant", "Creature", "", "{15}{G}")
    blast = spell("{X}", "Destroy target creature with power X or less.")
    at = position(
        ["Wastes", engine],
        [blast],
        [giant],
        opponent=["Ornithopter", on("Giant", id="g", power=30)],
    )
    assert play(at).x.max is None
    assert play(at).pay(targets=["g"]).x == 30


def test_a_play_that_one_side_effect_allows_is_listed_when_the_work_runs_out(monkeypatch):
    """The two side effects together would leave too few creatures."""
    text = "Cast this spell only if you control exactly two creatures."
    at = position(
        ["Ashnod's Altar", "Ornithopter", "Grizzly Bears", "Hill Giant"], [spell("{1}", text)]
    )
    assert play(at)
    calls = count()

    def spend(_):
        if not next(calls):
            raise OutOfWorkError

    monkeypatch.setattr(order_analysis, "spend", spend)
    assert plays(at)
