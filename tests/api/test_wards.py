"""Ward, and the triggers that counter a spell as it is cast."""

import pytest

import castable
from castable.api.answers import legal_answer
from castable.cli.table import render
from tests.api.asking import on, play, position, spell
from tests.referee.tables import custom

KILL = spell("{B}", "Destroy target creature.", type_line="Instant")
TARGETED = "becomes the target of a spell or ability an opponent controls, counter that spell or"


def creature(name, text=""):
    return custom(name, "Creature — Bear", text, "{1}") | {"power": "4", "toughness": "4"}


def enchantment(text):
    return custom("Charm", "Enchantment", text, "{1}")


def owed(payment):
    return [(each.cost, each.payable) for each in payment.owed]


def against(*theirs, lands=("3 Swamp",), hand=(KILL,), **more):
    return position(lands, hand, opponent=theirs, **more)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ward {2}", [("{2}", True)]),
        ("Flying, ward {3}", [("{3}", False)]),
        ("Ward {2}, ward {1}", [("{2}", True), ("{1}", False)]),
        ("Ward—{2}, Pay 2 life.", [("{2}, Pay 2 life", True)]),
        ("Ward—Pay life equal to this creature's power.", [("Pay 4 life", True)]),
        ("Ward—Discard a card.", [("Discard a card", False)]),
        ("Ward—Sacrifice two permanents.", [("Sacrifice two permanents", True)]),
        ("Ward—Collect evidence 4.", [("Collect evidence 4", False)]),
        ("Ward—Get five poison counters.", [("Get five poison counters", True)]),
        ("Ward—Sing a song.", [("Sing a song", None)]),
        ("Bear has ward {X}, where X is the number of creatures you control.", [("{1}", True)]),
        (f"Whenever this creature {TARGETED} ability unless its controller pays {{2}}.",
         [("{2}", True)]),
        ("Whenever this creature becomes the target of a spell or ability for the first time each "
         "turn, counter that spell or ability.", [(None, False)]),
    ],
)  # fmt: skip
def test_each_form_is_shown_and_owed(text, expected):
    kill = play(against(creature("Bear", text)))
    assert owed(kill.payment) == expected
    assert [ward.cost for ward in kill.targets[0].wards] == [cost for cost, _ in expected]


@pytest.mark.parametrize(
    ("theirs", "costs"),
    [
        ([on("Bear"), enchantment("Creatures you control have ward {1}.")], ["{2}", "{1}"]),
        ([on("Bear"), enchantment("Creatures lose all abilities.")], []),
        ([on("Bear", face_down=True)], []),
        ([on("Spy", face_down=True)], ["{2}"]),
        ([on("unknown", face_down=True, cast_with="cloak")], ["{2}"]),
        ([on("Spy", gains="Ward {4}")], ["{4}"]),
    ],
)
def test_ward_comes_and_goes_through_the_layers(theirs, costs):
    cards = [creature("Bear", "Ward {2}"), creature("Spy", "Disguise {1}")]
    assert [cost for cost, _ in owed(play(against(*theirs, cards=cards)).payment)] == costs


def test_your_own_ward_asks_nothing():
    assert play(position(["Swamp", creature("Bear", "Ward {2}")], [KILL])).payment.owed == ()


def test_the_default_target_has_no_ward_or_one_that_can_be_paid():
    dear, cheap = creature("Dear", "Ward—Pay 21 life."), creature("Cheap", "Ward—Sacrifice a land.")
    for theirs, number in (([dear, cheap, creature("Plain")], 3), ([dear, cheap], 2)):
        payment = play(against(*theirs)).payment
        assert payment.targets == (f"opponent-battlefield-{number}",)
    assert owed(play(against(dear, cheap)).pay(targets="Dear")) == [("Pay 21 life", False)]


def test_the_payment_leaves_the_ward_payable():
    cavern = custom("Cave", "Land", "{T}: Add {B}. Spend this mana only to cast spells.")
    at = against(creature("Bear", "Ward {2}"), lands=["2 Swamp", cavern])
    assert (play(at).payment.tapped, owed(play(at).payment)) == (("Cave",), [("{2}", True)])
    assert "then Bear asks {2}, which you can pay" in render(legal_answer(at), None, "", 200)
    assert at.apply(play(at)).to_dict()["stack"]


def test_x_makes_room_for_the_ward_of_a_target_that_is_named():
    blaze = spell("{X}{B}", "Spell deals X damage to any target.")
    at = against(creature("Bear", "Ward {2}"), lands=["5 Swamp"], hand=[blaze])
    assert (play(at).pay().x, play(at).pay(targets="Bear").x) == (4, 2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Whenever a player casts a spell with mana value 1, counter that spell.", [True]),
        ("Whenever a player casts a spell with mana value 2, counter that spell.", []),
        ("Whenever an opponent casts their first spell each turn, counter that spell.", [True]),
        ("Whenever you cast a spell, counter that spell.", []),
        ("Whenever a player casts a spell, if no mana was spent to cast it, counter that spell.",
         []),
        ("Whenever an opponent casts a spell, you may reveal the top card of your library. If you "
         "do, counter that spell if it has the same mana value as the revealed card.", [False]),
    ],
)  # fmt: skip
def test_a_spell_that_would_be_countered_is_legal_and_says_so(text, expected):
    cast = play(against(enchantment(text), hand=[spell("{B}")]))
    assert [each.certain for each in cast.countered_by] == expected


def test_a_trigger_that_can_be_paid_off_is_owed():
    void = enchantment("Whenever a player casts a spell, counter it unless that player pays {3}.")
    assert owed(play(against(void, hand=[spell("{B}")])).payment) == [("{3}", False)]
    safe = play(against(void, hand=[spell("{B}", "This spell can't be countered.")]))
    assert safe.countered_by == []
    assert "can't be countered" in safe.payment.owed[0].note


def test_a_free_spell_sets_off_what_asks_for_mana_spent():
    text = "Whenever a player casts a spell, if no mana was spent to cast it, counter that spell."
    [cast] = castable.legal_plays(against(enchantment(text), hand=[spell("{0}")]))
    assert [each["card"] for each in cast.to_dict()["countered_by"]] == ["Charm"]
