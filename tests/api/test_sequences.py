"""A play that is kept is judged as it will be after the one that is paid for."""

import pytest

import castable
from tests.api.asking import play, position, spell
from tests.api.test_prompts import ANSWER, artifact
from tests.referee.tables import custom

SPHERE = (
    "Each spell a player casts costs {1} more to cast for each other spell that player has cast "
    "this turn."
)
LAW = "Each player can't cast more than one spell each turn."
FIRST = "The first spell you cast each turn costs {1} less to cast."
SECOND = "The second spell you cast each turn costs {1} less to cast."
BIG = spell("{1}{U}", name="Big")


@pytest.mark.parametrize(
    ("text", "lands", "at_present_costs", "in_sequence"),
    [
        (SPHERE, 3, True, False),
        (SPHERE, 4, True, True),
        (LAW, 9, True, False),
        (FIRST, 1, False, False),
        (SECOND, 2, False, True),
    ],
)
def test_the_second_spell_has_its_own_cost(text, lands, at_present_costs, in_sequence):
    at = position([f"{lands} Island", artifact("Rule", text)], [spell("{U}"), BIG])
    assert (play(at).pay(keep="Big") is not None) == in_sequence
    assert castable.can_pay(at, ["Spell", "Big"]) == at_present_costs
    assert castable.can_pay(at, ["Spell", "Big"], in_sequence=True) == in_sequence


def test_the_discount_for_the_first_spell_is_given_once():
    at = position(["2 Island", artifact("Rule", FIRST)], [spell("{1}{U}"), BIG])
    assert castable.can_pay(at, ["Spell", "Big"])
    assert not castable.can_pay(at, ["Spell", "Big"], in_sequence=True)
    assert play(at).pay(keep="Big") is None


def test_the_kept_plays_come_in_the_order_that_works():
    at = position(["4 Island", artifact("Rule", SECOND)], [spell("{U}"), ANSWER, BIG])
    assert play(at).pay(keep=["Answer", "Big"]).tapped == ("Island",)


def test_x_leaves_room_for_the_tax_and_a_cost_can_be_kept_too():
    at = position(["7 Island", artifact("Rule", SPHERE)], [spell("{X}{U}"), ANSWER])
    assert play(at).pay(keep=["Answer", "{1}"]).x == 2


def test_a_second_land_cannot_be_kept():
    at = position([], ["Island", "Swamp"])
    assert castable.can_pay(at, ["Island", "Swamp"])
    assert not castable.can_pay(at, ["Island", "Swamp"], in_sequence=True)
    assert play(at, "Island").pay(keep="Swamp") is None


def test_a_permission_for_once_a_turn_is_spent():
    text = "Once during each of your turns, you may cast a spell from your graveyard."
    at = position(["9 Island", custom("Den", "Enchantment", text)], graveyard=[spell("{U}"), BIG])
    assert play(at).pay(keep="Big") is None


def test_a_spell_may_make_the_kept_one_cheaper():
    surging = spell("{5}{U}", "Surge {U}", name="Wave")
    assert play(position(["2 Island"], [spell("{U}"), surging])).pay(keep="Wave")
