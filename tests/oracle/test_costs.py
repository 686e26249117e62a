"""Cost phrases."""

import pytest

from castable_models.mana import parse_mana_cost
from castable_models.oracle.costs import read_cost
from castable_models.vocabulary.costs import (
    FromLibrary,
    OneOf,
    PayLife,
    PayMana,
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Total,
    UntapSymbol,
    Use,
    Verb,
    Waterbend,
)
from castable_models.vocabulary.terms import (
    THIS,
    YOURS,
    Divided,
    HasColor,
    HasType,
    Non,
    Objects,
    OfPlayers,
    StatIs,
    X,
    Zone,
    walk,
)


def mana(text):
    return PayMana(parse_mana_cost(text))


SACRIFICE_THIS = Use(Verb.SACRIFICE, Objects(THIS))


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("{1}{b}, {t}, sacrifice ~", (mana("{1}{B}"), TapSymbol(), SACRIFICE_THIS)),
        ("{q}", (UntapSymbol(),)),
        ("pay {e}{e}", (PayPlayerCounters("energy", 2),)),
        ("pay eight {e}", (PayPlayerCounters("energy", 8),)),
        ("pay x life", (PayLife(X()),)),
        ("pay half your life, rounded up", (PayLife(Divided(OfPlayers("life"), 2, True)),)),
        ("paying 3 life and sacrificing ~", (PayLife(3), SACRIFICE_THIS)),
        ("pay 2 life or {2}", (OneOf(((PayLife(2),), (mana("{2}"),))),)),
        ("{3}, {t} or {u}, {t}", (OneOf(((mana("{3}"),), (mana("{U}"),))), TapSymbol())),
        ("waterbend {4}", (Waterbend(4),)),
        ("mill two cards", (FromLibrary("mill", 2),)),
        ("put a -1/-1 counter on ~", (PutCounters("-1/-1"),)),
        ("remove a counter from ~", (RemoveCounters(None),)),
        ("remove any number of storage counters from ~", (RemoveCounters("storage", X()),)),
        (
            "remove two fuse counters from ~ and sacrifice it",
            (RemoveCounters("fuse", 2), SACRIFICE_THIS),
        ),
        ("discard ~", (Use(Verb.DISCARD, Objects(THIS, (Zone.HAND,))),)),
        ("discard your hand", (Use(Verb.DISCARD, Objects(YOURS, (Zone.HAND,)), "all"),)),
    ],
)
def test_reads(text, cost):
    assert read_cost(text) == cost


@pytest.mark.parametrize(
    ("text", "verb", "zones", "count", "quality"),
    [
        ("sacrifice another creature", Verb.SACRIFICE, {"battlefield"}, 1, Non(THIS)),
        ("discard two land cards", Verb.DISCARD, {"hand"}, 2, HasType("land")),
        ("exile x blue cards from your graveyard", Verb.EXILE, {"graveyard"}, X(), HasColor("U")),
        (
            "exile a blue card with mana value x from your hand",
            Verb.EXILE,
            {"hand"},
            1,
            StatIs("mana_value", "==", X()),
        ),
        (
            "return two islands you control to their owner's hand",
            Verb.RETURN,
            {"battlefield"},
            2,
            HasType("island"),
        ),
        ("behold a dragon", Verb.CHOOSE, {"battlefield", "hand"}, 1, HasType("dragon")),
        ("collect evidence 6", Verb.EXILE, {"graveyard"}, Total("mana_value", 6), YOURS),
        (
            "exile any number of other cards from your graveyard "
            "with four or more card types among them",
            Verb.EXILE,
            {"graveyard"},
            Total("card_types", 4),
            Non(THIS),
        ),
    ],
)
def test_objects_are_your_own_and_in_the_right_zone(text, verb, zones, count, quality):
    (use,) = read_cost(text)
    assert (use.verb, set(use.objects.zones), use.count) == (verb, zones, count)
    assert {quality, YOURS} <= set(walk(use.objects))


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("discard an island card and another card", 2),
        ("sacrifice a swamp and a forest", 2),
        ("sacrifice a green creature, a white creature, and a blue creature", 3),
        ("sacrifice a creature named bob, a creature named sue, and ~", 3),
        ("sacrifice another creature or an artifact", 1),
        ("tap four untapped artifacts, creatures, and/or lands you control", 1),
    ],
)
def test_each_object_of_a_list_is_a_cost_of_its_own(text, parts):
    assert [type(part) for part in read_cost(text)] == [Use] * parts


def test_a_list_that_ends_in_or_is_a_choice():
    (choice,) = read_cost("sacrifice a creature, discard a card, or pay 4 life")
    assert [type(part) for (part,) in choice.choices] == [Use, Use, PayLife]


def test_any_number_may_be_none():
    (choice,) = read_cost("sacrifice any number of creatures")
    assert () in choice.choices


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{1}, juggle",
        "{x}, remove any number of charge counters from ~",
        "exile a creature card",
        ", ".join(["{1}"] * 500),
    ],
)
def test_what_cannot_be_said_exactly_is_unread(text):
    assert read_cost(text) is None
