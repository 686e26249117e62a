"""Counting decides some other plays before they are priced, and must decide as the model would."""

import pytest

import castable
from tests.api.asking import position, spell
from tests.referee.tables import custom

FETCH = custom("Fetch", "Land", "{T}, Pay 1 life, Sacrifice this land: Draw a card.")
TOWER = custom("Tower", "Land", "{T}: Add {G}.\n{T}: Draw a card.")
BURN = custom("Burn", "Land", "{T}: Add {G}. This land deals 1 damage to you.")
TRIGGER = "Whenever you tap a creature for mana, add an additional {G}."


def cast(at, name):
    return next(play for play in castable.legal_plays(at) if play.card == name)


@pytest.mark.parametrize(
    ("battlefield", "hand", "life", "lost"),
    [
        (["2 Forest"], [custom("Two", "Artifact", mana_cost="{2}")], 20, 1),
        (["3 Forest"], [custom("Two", "Artifact", mana_cost="{2}")], 20, 0),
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
