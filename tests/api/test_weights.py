"""The objective `value`, and its weights."""

import pytest

import castable
from castable_models.errors import ChoiceError


def paid(life=20, **choices):
    you = {"life": life, "battlefield": ["Ancient Tomb", {"token": "Treasure"}, "Swamp"]}
    return castable.pay(castable.Position.from_dict({"you": you}), "{2}", **choices)


@pytest.mark.parametrize(("life", "sacrificed"), [(20, ()), (3, ("Treasure",))])
def test_life_costs_more_the_less_you_have(life, sacrificed):
    assert paid(life, objective="value").sacrificed == sacrificed


@pytest.mark.parametrize("objective", ["sensible", "default", "plain"])
def test_ordered_levels_never_trade_a_treasure_for_life(objective):
    assert paid(3, objective=objective).life == 2


def test_weights_replace_the_defaults():
    assert paid(weights={"life": 500}).sacrificed == ("Treasure",)
    assert paid(3, weights={"life": 0}).life == 2


def test_no_weight_makes_dying_worth_it():
    assert not paid(2, weights={"life": 0, "given_up": 10**6}).lethal


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"weights": {"dying": 1}}, "no weight 'dying'"),
        ({"weights": {"life": -1}}, "weight of life must be a whole number"),
        ({"weights": [1]}, "must map levels"),
        ({"weights": {"life": 1}, "objective": "plain"}, "go with the objective 'value'"),
        ({"weights": {"life": 1}, "values": {"Swamp": 1}}, "cannot go with"),
    ],
)
def test_bad_weights_are_refused(choices, cause):
    with pytest.raises(ChoiceError, match=cause):
        paid(**choices)
