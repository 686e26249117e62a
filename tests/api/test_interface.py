"""What the Python interface promises, whatever the cards."""

import copy
import pickle

import pytest

import castable
from castable import ChoiceError, PositionError, UnsureError
from castable.api.answers import pay_answer
from castable.cli.table import render
from tests.api.asking import custom, on, play, position, spell

BURN = spell("{X}{R}", "Spell deals X damage to any target.")
HELD = spell("{U}", name="Held", type_line="Instant")
BAUBLE = custom(
    "Bauble",
    "Artifact",
    "Discard your hand, Sacrifice Bauble: Add three mana of any one color. "
    "Activate only as an instant.",
)
UNREAD_DISCOUNT = spell(
    "{U}{U}", "This spell costs {U} less to cast if you have blorbed the zork.", name="Odd"
)


@pytest.fixture
def burn():
    lands = [on("Mountain", id=1), on("Mountain", id="2"), on("Island", id=3)]
    at = position(lands, [BURN, on("Held", id=7)], cards=[HELD])
    return at, play(at)


@pytest.mark.parametrize(
    "ask",
    [
        castable.legal_plays,
        castable.unread,
        castable.Position,
        castable.load,
        castable.load_all,
        lambda data: castable.why(data, "Opt"),
        lambda data: castable.can_pay(data, []),
    ],
)
def test_plain_data_in_place_of_a_position_or_path_is_a_position_error(ask):
    with pytest.raises(PositionError):
        ask({"you": {}})


@pytest.mark.parametrize("card", [None, True, 1.0, ["Spell"], (1, "key")])
def test_a_card_is_a_name_or_an_id(burn, card):
    at, _ = burn
    with pytest.raises(ChoiceError, match="neither a card's name nor an id"):
        castable.why(at, card)
    with pytest.raises(ChoiceError, match="neither a card's name nor an id"):
        castable.can_pay(at, [card])


@pytest.mark.parametrize("choices", [{"keep": 3.5}, {"repeats": 3}, {"modes": "1"}, {"spare": 2.5}])
def test_a_choice_of_the_wrong_type_is_a_choice_error(burn, choices):
    with pytest.raises(ChoiceError):
        burn[1].pay(**choices)


def test_none_is_no_choice_and_one_item_needs_no_list(burn):
    at, blaze = burn
    assert blaze.pay(keep=None, spare=None, splice=None) == blaze.payment
    assert blaze.pay(keep=7).x == 1
    assert castable.can_pay(at, 7)


def test_an_integer_id_and_its_digits_are_one_id(burn):
    at, blaze = burn
    assert [each.id for each in castable.why(at, "7")] == [7]
    payment = blaze.pay(spare=["1", "3"])
    assert [step.id for step in payment.steps if step.do == "mana"] == ["2"]
    assert blaze.pay(x=0, spare=[2]).steps[0].id == 1


def test_results_can_be_hashed_and_positions_not_changed(burn):
    at, blaze = burn
    assert len({blaze.payment, blaze.pay(), blaze.pay(x=0)}) == 2
    with pytest.raises(AttributeError):
        del copy.copy(at)._state


def test_each_key_of_the_answer_is_an_attribute(burn):
    assert [key for key in burn[1].to_dict() if not hasattr(burn[1], key)] == []


def test_a_refusal_has_the_mana_value_of_the_x_asked_for(burn):
    [refused] = pay_answer(burn[0], "Spell", x=9)["plays"]
    assert (refused["verdict"], refused["total_cost"], refused["mana_value"]) == (
        "illegal",
        "{9}{R}",
        10,
    )


def test_keeping_a_land_is_taken_for_a_mistake(burn):
    with pytest.raises(ChoiceError, match="spare it"):
        burn[1].pay(keep=["Island"])


def test_a_repeat_count_is_as_large_as_the_wishes_allow():
    at = position(["5 Island"], [spell("{1}", "Multikicker {1}"), HELD])
    assert play(at).pay(keep=["Held"]).repeats == {"multikicker": 3}
    assert play(at).pay(spare=["battlefield-1", "battlefield-2"]).repeats == {"multikicker": 2}
    assert play(at).pay(keep=["Held"], repeats={"multikicker": 1}).total_cost == "{2}"


def test_a_repeat_count_picks_the_ways_that_have_one():
    at = position(["3 Island"], [spell("{1}", "Multikicker {1}\nCycling {1}")])
    [cast] = pay_answer(at, "Spell", repeats={"multikicker": 1})["plays"]
    assert cast["total_cost"] == "{2}"


def test_a_mode_must_exist_and_the_table_shows_it():
    at = position(["Island"], [spell("{U}", "Choose one —\n• Draw a card.\n• You gain 3 life.")])
    with pytest.raises(ChoiceError, match="has modes 1 to 2, not 3"):
        play(at).pay(modes=[3])
    assert "mode 2" in render(pay_answer(at, "Spell", modes=2), None, "", width=100)


def test_can_pay_knows_a_play_that_a_mana_ability_brings_about():
    card = spell("{5}{U}", "Flashback {1}{U}")
    at = position([BAUBLE], [card], graveyard=[spell("{9}", "Flashback {U}", name="Held")])
    assert castable.can_pay(at, [play(at)])
    assert castable.can_pay(at, ["Spell"])
    assert not castable.can_pay(at, ["Spell", "Spell"])
    assert castable.can_pay(at, ["Spell", "Held"])


def test_can_pay_is_unsure_where_unread_text_could_decide():
    at = position(["2 Island"], [UNREAD_DISCOUNT, HELD])
    assert castable.can_pay(at, ["Held"])
    with pytest.raises(UnsureError):
        castable.can_pay(at, ["Odd", "Held"])
    with pytest.raises(UnsureError):
        castable.can_pay(position(["unknown"], [HELD]), ["Held"])
    owing = spell("{U}", "As an additional cost to cast this spell, blorb the zork.")
    with pytest.raises(UnsureError):
        castable.can_pay(position(["Island"], [owing]), ["Spell"])


def test_no_payment_is_not_proved_while_unread_text_could_give_one():
    at = position(["2 Island"], [UNREAD_DISCOUNT, HELD])
    with pytest.raises(UnsureError):
        play(at, "Held").pay(keep=["Odd"])
    assert pay_answer(at, "Held", keep=["Odd"])["plays"][0]["verdict"] == "unsure"
    [odd] = castable.legal_plays(position(["Island"], [UNREAD_DISCOUNT]))
    with pytest.raises(UnsureError):
        odd.pay()


def test_an_id_picks_that_very_copy():
    orb = custom("Orb", "Artifact", "{1}, Sacrifice Orb: Draw a card.")
    at = position([on("Orb", id="a"), on("Orb", id="b"), "Island"], cards=[orb])
    [second] = castable.why(at, "b")
    assert (second.id, second.same_as) == ("b", ("a",))
    assert [step.id for step in second.payment.steps if step.do == "sacrifice"] == ["b"]
    assert pickle.loads(pickle.dumps(second)) == second
    left = [each["id"] for each in at.apply(second).to_dict()["you"]["battlefield"]]
    assert left == ["a", "battlefield-3"]
    [spared] = pay_answer(at, "Orb", spare=["a"])["plays"]
    assert (spared["id"], spared["verdict"]) == ("b", "legal")


def test_no_listed_payment_is_another_with_a_land_more():
    at = position(["2 Plains", "2 Island"], [spell("{2/W}{2/W}")])
    listed = [sorted(payment.tapped) for payment in play(at).payments()]
    assert listed == [["Plains", "Plains"], ["Island", "Island", "Plains"]]
