"""Lines about casting, and the kinds of play that they speak of."""

import pytest

from castable_models.cards.card import Face
from castable_models.mana import ManaCost
from castable_models.oracle.casting import read_ability_modifier, read_casting
from castable_models.oracle.plays import read_plays
from castable_models.vocabulary.abilities import OWN, Plays
from castable_models.vocabulary.casting import (
    AdditionalCost,
    AlternativeCost,
    CostModifier,
    OptionalCost,
    Permission,
    XRule,
)
from castable_models.vocabulary.costs import PayLife, PayMana
from castable_models.vocabulary.terms import (
    Count,
    During,
    HasColor,
    HasType,
    Non,
    TargetCount,
    Targets,
    Who,
    Zone,
    any_of,
    walk,
)

ONE = ManaCost(1)


def read(line):
    return read_casting(line, Face("Test"))


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        ("spells", Plays()),
        ("creature spells you cast", Plays(by=Who.YOU, filter=HasType("creature"))),
        ("red spells and white spells", Plays(filter=any_of(HasColor("R"), HasColor("W")))),
        (
            "instant and sorcery spells",
            Plays(filter=any_of(HasType("instant"), HasType("sorcery"))),
        ),
        (
            "spells your opponents cast from graveyards or from exile",
            Plays(by=Who.OPPONENT, from_zones=(Zone.GRAVEYARD, Zone.EXILE)),
        ),
        ("the second spell you cast each turn", Plays(by=Who.YOU, nth=(2, 2))),
        (
            "activated abilities of creatures",
            Plays(("activate",), filter=HasType("creature"), from_zones=(Zone.BATTLEFIELD,)),
        ),
        ("cycling abilities you activate", Plays(("activate",), Who.YOU, keywords=("cycling",))),
        ("flashback costs you pay", Plays(by=Who.YOU, keywords=("flashback",))),
        ("triggered abilities", None),
        ("creatures", None),
    ],
)
def test_kinds_of_play(text, plays):
    assert read_plays(text) == plays


@pytest.mark.parametrize(
    ("line", "ability"),
    [
        (
            "noncreature spells cost {1} more to cast",
            CostModifier("more", ONE, plays=Plays(filter=Non(HasType("creature")))),
        ),
        (
            "spells cost {w} less to cast. "
            "this effect reduces only the amount of colored mana you pay",
            CostModifier("less", ManaCost(0, ("W",)), plays=Plays(), colored_only=True),
        ),
        (
            "activated abilities cost {1} less to activate. "
            "this effect can't reduce the mana in that cost to less than one mana",
            CostModifier("less", ONE, plays=Plays(("activate",)), floor=1),
        ),
        (
            "each spell that would cost less than three mana to cast costs three mana to cast",
            CostModifier("minimum", ManaCost(3), plays=Plays()),
        ),
        ("as an additional cost to cast ~, pay 3 life", AdditionalCost((PayLife(3),), zones=OWN)),
        (
            "as an additional cost to cast ~, you may pay {1}",
            OptionalCost("additional", (PayMana(ONE),), zones=OWN),
        ),
        (
            "if it's your turn, you may pay 2 life rather than pay ~'s mana cost",
            AlternativeCost((PayLife(2),), zones=OWN, condition=During(Who.YOU)),
        ),
        (
            "you may cast spells from your hand without paying their mana costs",
            AlternativeCost((), plays=Plays(by=Who.YOU, from_zones=(Zone.HAND,))),
        ),
        (
            "you may cast ~ from your graveyard by paying {1} rather than paying its mana cost. "
            "if you do, it enters with two +1/+1 counters on it",
            Permission(
                "alternative",
                instead=(PayMana(ONE),),
                counters=(("+1/+1", 2),),
                zones=(Zone.GRAVEYARD,),
            ),
        ),
        ("spend only black and/or red mana on x", XRule(spend_only="BR", zones=OWN)),
    ],
)
def test_reads(line, ability):
    assert read(line) == (ability,)


def test_a_leading_condition_governs_both_clauses():
    taxes = read(
        "during your turn, spells your opponents cast cost {1} more to cast and abilities "
        "your opponents activate cost {1} more to activate unless they're mana abilities"
    )
    assert [(tax.condition, tax.plays.mana_abilities) for tax in taxes] == [
        (During(Who.YOU), "too"),
        (During(Who.YOU), "not"),
    ]


def test_what_depends_on_targets_says_so():
    (tax,) = read("spells your opponents cast that target ~ cost {2} more to cast")
    (strive,) = read("~ costs {1} more to cast for each target beyond the first")
    assert isinstance(tax.condition, Targets)
    assert TargetCount() in walk(strive.times)


def test_each_object_given_up_may_reduce_the_cost():
    (extra,) = read(
        "as an additional cost to cast ~, you may exile any number of red cards from your hand. "
        "~ costs {2} less to cast for each card exiled this way"
    )
    assert (extra.cost[0].count, extra.cost[0].reduces_each) == ("all", ManaCost(2))


def test_an_ability_reduces_its_own_cost():
    (less,) = read_ability_modifier(
        "this ability costs {1} less to activate for each elf you control"
    )
    assert (less.change, less.plays, type(less.times)) == ("less", None, Count)


def test_a_free_cast_once_a_turn_is_limited():
    (free,) = read(
        "once each turn, you may cast a spell from your hand without paying its mana cost"
    )
    assert free.limit == "once"


@pytest.mark.parametrize(
    "line",
    [
        "you may cast a red spell from your hand without paying its mana cost",
        "you may cast spells from your graveyard without paying their mana costs",
        "spells you cast cost {1} less to cast. juggle",
        "~ costs {x} less to cast",
        "this effect reduces only the amount of colored mana you pay",
    ],
)
def test_what_is_no_standing_rule_or_is_not_read_whole_is_unread(line):
    assert read(line) is None
