"""Counting spares a payment some of its weighing, and must decide as the model would."""

import pytest

import castable
from tests.api.asking import position, spell
from tests.referee.tables import custom

FETCH = custom("Fetch", "Land", "{T}, Pay 1 life, Sacrifice this land: Draw a card.")
TOWER = custom("Tower", "Land", "{T}: Add {G}.\n{T}: Draw a card.")
BURN = custom("Burn", "Land", "{T}: Add {G}. This land deals 1 damage to you.")
PAIN = custom("Pain", "Land", "{T}: Add {C}.\n{T}: Add {G}. This land deals 1 damage to you.")
DUAL = custom("Dual", "Land", "{T}: Add {G} or {U}.")
TWO = custom("Two", "Artifact", mana_cost="{2}")
TRIGGER = "Whenever you tap a creature for mana, add an additional {G}."


def cast(at, name):
    return next(play for play in castable.legal_plays(at) if play.card == name)


@pytest.mark.parametrize(
    ("battlefield", "hand", "life", "lost"),
    [
        (["2 Forest"], [TWO], 20, 1),
        (["3 Forest"], [TWO], 20, 0),
        (["Forest", FETCH], ["Island"], 20, 0),
        ([TOWER], [], 20, 1),
        ([BURN, FETCH], [], 2, 0),
        ([BURN, FETCH], [], 1, 1),
        (["Forest"], [spell("{G}", name="Other")], 20, 1),
    ],
)
def test_the_plays_lost(battlefield, hand, life, lost):
    at = position(battlefield, [spell("{G}"), *hand], life=life)
    play = cast(at, "Spell")
    assert play.payment.score == play.pay(engine="cp-sat").score
    assert play.payment.score["plays_lost"] == lost


def test_a_source_that_is_remembered_on_one_board_is_worked_out_again_where_it_makes_more():
    elf = custom("Elf", "Creature — Elf", "{T}: Add {G}.")
    cub = custom("Cub", "Enchantment", TRIGGER)
    idle = custom("Idle", "Enchantment", TRIGGER.replace("creature", "Swamp"))
    for beside, floating in ((idle, ""), (cub, "{G}"), (idle, "")):
        assert cast(position([elf, beside], [spell("{G}")]), "Spell").payment.floating == floating


@pytest.mark.parametrize(
    ("battlefield", "card", "is_weighed"),
    [
        (["Forest", "Island"], spell("{1}{G}"), False),
        (["3 Forest"], spell("{1}{G}"), False),
        (["2 Forest", "Island"], spell("{G}"), False),
        (["2 Forest", "Island"], spell("{1}{G}"), True),
        (["Forest", PAIN], spell("{2}"), True),
        (["Forest", DUAL], spell("{2}", "Sunburst", type_line="Artifact"), True),
    ],
)
def test_the_only_payment_is_scored_later_and_alike(battlefield, card, is_weighed):
    play = cast(position(battlefield, [card, TWO]), "Spell")
    assert play._best_payment().terms.weighs == is_weighed
    assert play.payment == play.pay()
    assert play.payment.score == play.pay(engine="cp-sat").score
