"""The reader's rules for mana. What the abilities then do is tested with the referee."""

import pytest

from castable_models.cards.card import Face
from castable_models.oracle.mana import read_mana
from castable_models.vocabulary.abilities import OWN
from castable_models.vocabulary.costs import TapSymbol
from castable_models.vocabulary.mana_abilities import (
    Adds,
    ManaAbility,
    ManaReplacement,
    PayWithLife,
    SpendOnly,
    TapTrigger,
)
from castable_models.vocabulary.terms import HOST, THIS, HasType, Not, X, Zone


def read(line):
    return read_mana(line, Face("Test"))


def test_a_plain_ability():
    line = "{t}: add {w}{w}, {w}{u}, or {u}{u}"
    assert read(line) == (ManaAbility(line, (TapSymbol(),), (Adds(("WW", "WU", "UU")),)),)


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("{t}: add {c}{c}. ~ deals 2 damage to you", "damage", 2),
        ("{t}: add {c}. each player loses 1 life", "damage", 1),
        ("{t}: add {c}. you gain 1 life", "life_gain", 1),
        ("{1}: add {r}. activate only once each turn", "limit", "turn"),
        ("sacrifice ~: add {r}. activate only as an instant", "only_beforehand", True),
        ("{t}: add {r}. activate only as a sorcery", "sorcery_timing", True),
        ("exile ~ from your hand: add {r}", "zones", (Zone.HAND,)),
        ("{1}, exile ~ from your graveyard: add {r}", "zones", (Zone.GRAVEYARD,)),
        ("{t}: add {r}. put a brick counter on ~", "marks", ("brick", 1)),
        ("{t}: add {r}. ~ doesn't untap during your next untap step", "adds", (Adds(("R",)),)),
        ("{t}, remove x ki counters from ~: add x {g}", "adds", (Adds(("G",), X()),)),
    ],
)
def test_riders(line, field, value):
    (ability,) = read(line)
    assert getattr(ability, field) == value


def test_conditional_damage_is_two_abilities_of_which_one_works():
    hurts, harmless = read("{t}: add {b}. ~ deals 3 damage to you if you don't control an ogre")
    assert (hurts.damage, harmless.damage) == (3, 0)
    assert harmless.condition == Not(hurts.condition)


@pytest.mark.parametrize(
    ("line", "ability"),
    [
        (
            "whenever enchanted land is tapped for mana, its controller adds an additional {g}{g}",
            TapTrigger(HOST, (Adds(("GG",)),)),
        ),
        (
            "whenever a player taps an island for mana, ~ deals 1 damage to that player",
            TapTrigger(HasType("island"), damage=1),
        ),
        (
            "whenever ~ becomes tapped, it deals 1 damage to you",
            TapTrigger(THIS, damage=1, for_mana=False),
        ),
        (
            "if a land is tapped for mana, it produces colorless mana instead of any other type",
            ManaReplacement(HasType("land"), types="C"),
        ),
        ("you can't spend mana to cast ~", SpendOnly(zones=OWN)),
        (
            "for each {b} in a cost, you may pay 2 life rather than pay that mana",
            PayWithLife("B"),
        ),
    ],
)
def test_triggers_and_static_abilities(line, ability):
    assert read(line) == (ability,)


@pytest.mark.parametrize(
    "line",
    [
        "+1: add {r}{r}",
        "0: add {r}{r}",
        "{t}: target player adds {g}",
        "{t}, mill a card: add {c}",
        "{1}, {t}, sacrifice ~: add one mana of any color. draw a card",
    ],
)
def test_what_adds_mana_but_is_no_mana_ability(line):
    assert read(line) is None


@pytest.mark.parametrize(
    "line",
    [
        "{t}: add {g}. untap all forests you control",
        "{t}: add {g} for each wish you have made",
        "{t}: add x {g}",
        "{t}: add an amount of {b} equal to the sacrificed creature's mana value",
        "{t}: add {g}. spend this mana only to bribe a judge",
        "{t}: add {g}. activate only if it is raining",
        "{1}: add {g}. activate no more than three times each game",
        "{1}: add {g}. put a charge counter on ~",
        "{t}: add {g}. if there are no mining counters on ~, sacrifice it",
        "whenever a player taps a land for mana, that player adds {g} and untaps it",
    ],
)
def test_no_clause_is_dropped(line):
    assert read(line) is None
