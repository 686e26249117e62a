"""`time_limit` and `engine`. The clock is a fake, which moves on each time that it is read."""

import itertools
import pickle

import pytest

import castable
from castable import budget
from castable.api.answers import pay_answer
from castable.api.settings import QuestionSettings
from castable.payment.solve import Payer
from tests.api.asking import checked, extra, position, spell

TICK = 0.001
LIMITS = [TICK * 2**power for power in range(-1, 12)]
LANDS = ["Dimir Signet", "Izzet Signet", "2 Island", "Ancient Tomb", "Treasure", "Hill Giant"]


@pytest.fixture(autouse=True)
def _fake_clock(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(budget, "monotonic", lambda: next(ticks) * TICK)
    # The wait for CP-SAT is by the real clock, so it gets no say.
    monkeypatch.setattr("castable.payment.model.running.waited_for", lambda call, _: call())
    monkeypatch.setattr("castable.payment.solve._load_model", lambda: None)


def busy():
    hand = [extra("{2}{B}{R}", "sacrifice a creature"), "Blaze", spell("{9}{B}", name="Dear")]
    return position(LANDS, [*hand, "Opt", spell("{S}", name="Beyond the quick check")])


def test_a_time_limit_loses_no_play_and_gives_no_wrong_one():
    at, seen = busy(), set()
    full = {play.key: play for play in castable.legal_plays(at)}
    for limit in LIMITS:
        plays = {play.key: play for play in castable.legal_plays(at, time_limit=limit)}
        assert plays.keys() >= full.keys()
        for key, play in plays.items():
            limited = [reason.code for reason in play.reasons] == ["limit"]
            assert limited if play.verdict == "unsure" else key in full
            assert limited or play.x == full[key].x
            payment = play.payment
            seen.add((play.verdict, payment and payment.optimal))
            if payment and checked(at, play, payment).optimal and not limited:
                assert payment.life == full[key].payment.life
            assert pickle.loads(pickle.dumps(play)) == play
    assert seen >= {("legal", False), ("legal", True)}
    assert "unsure" in {verdict for verdict, _ in seen}


@pytest.mark.parametrize("limit", LIMITS[::2])
def test_no_question_turns_lack_of_time_into_a_no(limit):
    at = busy()
    assert castable.why(at, "Spell", time_limit=limit)[0].verdict != "illegal"
    assert castable.plan(at, ["Spell", "Opt"], time_limit=limit).found is not False
    mana = castable.available_mana(at, time_limit=limit)
    assert not mana.exact or mana == castable.available_mana(at)
    with QuestionSettings(time_limit=limit):
        [play] = pay_answer(at, "Blaze", keep=["Opt"], all=True)["plays"]
    assert play["verdict"] != "illegal"
    for ask in (
        lambda: castable.can_pay(at, ["Spell", "Opt"], time_limit=limit),
        lambda: castable.pay(at, "{B}{R}{3}", keep=["Opt"], time_limit=limit),
        lambda: at.apply(castable.why(at, "Spell")[0], time_limit=limit),
    ):
        assert _or_unsure(ask)


def _or_unsure(ask):
    try:
        return ask()
    except castable.UnsureError as error:
        return error


def test_a_payment_with_its_own_limit_keeps_nothing_that_was_cut_short():
    at = busy()
    [hasty], [full] = castable.why(at, "Blaze", time_limit=TICK / 2), castable.why(at, "Blaze")
    assert hasty.x != full.x
    assert hasty.pay(time_limit=1000) == full.pay()
    assert not full.pay(x=1, time_limit=TICK / 2).optimal
    assert full.pay(x=1).optimal


def test_time_between_calls_is_not_counted():
    [play] = castable.why(busy(), "Spell", time_limit=50)
    for _ in range(int(60 / TICK)):
        budget.monotonic()
    assert play.payment.optimal


@pytest.mark.parametrize("limit", [0, -1, float("inf"), float("nan"), True, "1"])
def test_a_time_limit_is_a_positive_number(limit):
    with pytest.raises(castable.ChoiceError, match="seconds above 0"):
        castable.legal_plays(busy(), time_limit=limit)


@pytest.mark.patches
def test_the_engine_reaches_explanations_and_wards(monkeypatch):
    made, make = [], Payer.__init__
    monkeypatch.setattr(Payer, "__init__", lambda p, *args: made.append(p) or make(p, *args))
    bear = spell("{1}", "Ward {1}", name="Bear", type_line="Enchantment")
    ruin = spell("{R}", "Destroy target enchantment.")
    at = position(["3 Mountain"], [ruin, "Opt"], opponent=[bear])
    [cast] = castable.why(at, "Spell", engine="cp-sat")
    assert cast.payment.owed[0].payable
    assert castable.why(at, "Opt", engine="cp-sat")[0].reasons[0].fix
    assert castable.available_mana(at, engine="cp-sat").total == 3
    assert {tier for payer in made for tier in payer.answered} == {"cp-sat"}


@pytest.mark.patches
def test_the_engine_reaches_plans(monkeypatch):
    made, make = [], Payer.__init__
    monkeypatch.setattr(Payer, "__init__", lambda p, *args: made.append(p) or make(p, *args))
    hand = [spell("{1}", name="One"), spell("{U}", name="Blue"), spell("{U}{U}", name="Two")]
    at = position(["Island", "Mountain"], hand)
    assert castable.plan(at, ["One", "Blue"]).found
    assert not any(payer.answered.get("cp-sat") for payer in made)
    made.clear()
    assert castable.plan(at, ["One", "Blue"], engine="cp-sat").found
    assert {tier for payer in made for tier in payer.answered} == {"cp-sat"}
    assert castable.plan(at, ["Two"], engine="cp-sat").found is False
