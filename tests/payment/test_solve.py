"""The payment part on its own, in numbers."""

import pytest

import castable
from castable.budget import Budget, OutOfWorkError, TimeLimit
from castable.payment.matching import match
from castable.payment.objective import PLAIN
from castable.payment.problem import Bill, Problem, SoftBills
from castable.payment.solve import Payer, _load_model
from tests.payment.numbers import ANY, B, G, R, U, W, dealt, lands, signet, supply

ENGINES = pytest.mark.parametrize("engine", ["auto", "cp-sat"])


def others(*costs):
    return tuple(SoftBills((Bill(pips),), PLAIN.stranded) for pips in costs)


def scores(engine, board, pips, other_plays=()):
    return PLAIN.split(Payer(engine).best(Problem(board, (Bill(pips),), PLAIN, other_plays)).cost)


@pytest.mark.parametrize("start", range(0, 200, 50))
def test_the_search_and_the_model_agree(start):
    paid = by_search = 0
    for seed in range(start, start + 50):
        payer = Payer("auto")
        ours, theirs = payer.best(dealt(seed)), Payer("cp-sat").best(dealt(seed))
        assert (ours and (ours.cost, ours.optimal)) == (theirs and (theirs.cost, True)), seed
        assert payer.affordable(dealt(seed).supply, dealt(seed).bills) == bool(theirs), seed
        paid, by_search = paid + bool(ours), by_search + ("cp-sat" not in payer.answered)
    assert 15 < paid < 50
    assert by_search > 40


def test_matching_gives_up_an_early_choice():
    paid = match([(G | U, 1, 0), (G, 1, 0)], [(G, 1, 1), (U, 1, 1)])
    assert [{lot for lot, n in each.items() if n} for each in paid] == [{1}, {0}]


def test_mana_cannot_pay_for_what_came_before_it():
    assert match([(G, 1, 2)], [(G, 1, 1)]) is None


@ENGINES
def test_two_signets_cannot_start_each_other(engine):
    bill = (Bill(((ANY, 1),)),)
    assert not Payer(engine).affordable(supply(signet(W, U), signet(B, R)), bill)
    assert Payer(engine).affordable(supply(signet(W, U), signet(B, R), lands(1, G)), bill)


@ENGINES
def test_a_large_cost_takes_the_painless_sources_first(engine):
    board = supply(lands(10, G, damage=1), lands(12, G | U), lands(3, U))
    assert scores(engine, board, ((U, 4), (ANY, 13))) == (0, 0, 2, 0, 0, 0, 17)


@ENGINES
def test_sources_alike_to_the_bill_but_not_to_a_lost_play_are_all_usable(engine):
    masks = [W | U, W, U | G, G, W | G, U, B | R, W | U | G]
    board = supply(*(lands(1, mask) for mask in masks))
    later = others(((W, 2), (U, 2)), ((G, 3),))
    assert scores(engine, board, ((R, 1), (ANY, 7)), later) == (0, 0, 0, 2, 0, 0, 8)


@ENGINES
def test_spending_more_than_enough_can_keep_another_play(engine):
    board = supply((1, ((B, 1), (G, 1)), {}), lands(1, U), lands(1, B, damage=1))
    later = others(((B, 1), (G, 1)))
    assert scores(engine, board, ((B, 1), (ANY, 1)), later) == (0, 0, 0, 0, 0, 1, 2)


@ENGINES
@pytest.mark.parametrize("order", [1, -1])
def test_a_land_does_not_pay_for_its_own_ability_on_a_tie(engine, order):
    text = "{T}: Add {C}.\n{1}: This land becomes a 2/2 creature until end of turn."
    vault = {"token": "Vault", "type_line": "Land", "oracle_text": text}
    position = castable.Position.from_dict({"you": {"battlefield": [vault, "Island"][::order]}})
    [play] = castable.legal_plays(position, engine=engine)
    assert play.payment.tapped == ("Island",)


@ENGINES
def test_a_spell_does_not_sacrifice_its_own_target_on_a_tie(engine):
    creatures = [{"card": "Grizzly Bears", "id": "bears"}, "Hill Giant"]
    you = {"battlefield": ["Swamp", *creatures], "hand": ["Bone Shards"]}
    [play] = castable.legal_plays(castable.Position.from_dict({"you": you}), engine=engine)
    assert play.pay(targets=["bears"]).sacrificed == ("Hill Giant",)


@pytest.mark.patches
def test_the_model_is_not_loaded_once_the_time_is_up(monkeypatch):
    monkeypatch.setattr("castable.payment.solve._MODEL", "a module that is not loaded")
    with Budget(time_limit=TimeLimit(-1), grace=1000), pytest.raises(OutOfWorkError):
        _load_model()
