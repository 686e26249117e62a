import pytest

from castable_models.mana import ManaCost
from castable_models.oracle.phrases import read_condition, read_during
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.costs import PutCounters, RemoveCounters
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import OfPlayers, Who, X, Zone, both, walk
from tests.oracle.reading import only


@pytest.mark.parametrize(
    ("symbol", "cost"),
    [
        ("+2", (PutCounters("loyalty", 2),)),
        ("−3", (RemoveCounters("loyalty", 3),)),
        ("−X", (RemoveCounters("loyalty", X()),)),
        ("0", ()),
    ],
)
def test_a_loyalty_ability_is_never_a_mana_ability(symbol, cost):
    found = only(Activated, f"{symbol}: Add {{R}}.", "Planeswalker")
    assert (found.cost, found.keyword) == (cost, "loyalty")
    assert (found.timing, found.limit) == ("sorcery", "turn")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("{T}: Add {G}.", ManaAbility),
        ("{T}: Target player adds {G}.", Activated),
        ("{T}: Add {G}. Draw a card.", Activated),
        ("{T}, Mill a card: Add {C}.", Activated),
    ],
)
def test_what_is_a_mana_ability(text, kind):
    assert only(kind, text).text == text


def test_an_unknown_mana_ability_is_not_passed_as_an_ordinary_one():
    assert only(Unread, "{T}: Add a splash of mana.").touches == {Touches.MORE_MANA}


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("{1}: Scry 1.", Zone.BATTLEFIELD),
        ("Channel — {1}, Discard this card: Scry 1.", Zone.HAND),
        ("Forecast — {1}, Reveal this card from your hand: Scry 1.", Zone.HAND),
        ("{1}, Exile this card from your graveyard: Scry 1.", Zone.GRAVEYARD),
        ("{1}: Return this card from your graveyard to your hand.", Zone.GRAVEYARD),
        ("{1}: Scry 1. Activate only if this card is in your graveyard.", Zone.GRAVEYARD),
        ("{1}: Put Sample onto the battlefield from the command zone.", Zone.COMMAND),
        ("Sacrifice Sample: Return Sample from your graveyard to your hand.", Zone.BATTLEFIELD),
    ],
)
def test_the_zone_it_works_from(text, zone):
    assert only(Activated, text).zones == (zone,)


def test_every_instruction_is_kept():
    found = only(
        Activated,
        "{X}: Scry X. X can't be 0. Spend only red mana on X. This ability costs {1} less to"
        " activate for each Elf you control. Activate only during your upkeep, only if you control"
        " a Swamp, and only once each turn.",
    )
    when = both(read_during("during your upkeep"), read_condition("you control a swamp"))
    assert (found.condition, found.limit) == (when, "turn")
    assert (found.x_rule.least, found.x_rule.spend_only) == (1, "R")
    assert [(m.change, m.mana) for m in found.modifiers] == [("less", ManaCost(1))]


def test_who_may_activate():
    found = only(
        Activated, "{1}: Scry 1. Any player may activate this ability but only as a sorcery."
    )
    assert (found.by, found.timing) == (Who.ANYONE, "sorcery")


def test_keywords_add_their_rules():
    assert only(ManaAbility, "Exhaust — {T}: Add {G}.").limit == "game"
    boast = only(Activated, "Boast — {1}: Scry 1.")
    assert (boast.limit, boast.condition) == ("turn", read_condition("~ attacked this turn"))
    (discount,) = only(Activated, "Power-up — {5}{G}: Scry 1.").modifiers
    assert discount.mana == ManaCost(1, ("G",))
    assert discount.condition == read_condition("~ entered this turn")


@pytest.mark.parametrize(
    "text",
    [
        "{1}: Scry 1. Activate only on a Tuesday.",
        "{1}: Scry 1. This ability costs a song to activate.",
        "{1}, Sing: Scry 1.",
        "{X}: Scry 1. X is your shoe size.",
    ],
)
def test_an_unknown_part_makes_the_ability_unread(text):
    doubt = only(Unread, text)
    assert (doubt.touches, doubt.helps, doubt.text) == ({Touches.OWN_ABILITY}, Who.YOU, text)


def test_a_granted_ability_has_its_printed_words():
    (change,) = only(Continuous, 'Elves you control have "{T}: Scry 1."').changes
    assert [ability.text for ability in change.abilities] == ["{T}: Scry 1."]


def test_a_cost_that_counts_a_commanders_colours_needs_a_commander():
    text = "Pay life equal to the number of colors in your commanders' color identity: Scry 1."
    assert OfPlayers("commanders") in walk(only(Activated, text).condition)
