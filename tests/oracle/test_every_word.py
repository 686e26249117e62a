"""No word of a cost, a target or a restriction is passed over."""

import pytest

import castable
from castable_models.cards import catalog
from tests.casting.plays import custom
from tests.oracle.insertions import dropped
from tests.oracle.reading import statuses


def test_unknown_words_in_the_starter_pool_are_never_dropped():
    assert dropped(catalog.current().all_cards(), 1000) == []


def test_unknown_words_in_all_cards_are_never_dropped(all_cards):
    assert dropped(catalog.current().all_cards("commander"), 2000) == []


@pytest.mark.parametrize(
    ("text", "type_line"),
    [
        ("Destroy target creature an opponent cast this turn.", "Instant"),
        ("Target creature you control this turn gets +1/+1 until end of turn.", "Instant"),
        ("Exile target creature card put into a hat.", "Instant"),
        ("Destroy target creature, except on Sundays.", "Instant"),
        ("Destroy target creature at sea.", "Instant"),
        ("Over the moon {2}", "Instant"),
        ("Draw the short straw {1}{U}", "Sorcery"),
        ("Over the moon", "Sorcery"),
        ("{T}: Draw a card. This odd ability costs {1} more to activate.", "Artifact"),
        (
            "Enchanted creature with spots can't block, and its activated abilities can't be "
            "activated.",
            "Enchantment — Aura",
        ),
    ],
)
def test_a_line_with_words_left_over_is_unread(text, type_line):
    assert statuses(text, type_line) == ["unread"]


@pytest.mark.parametrize(
    "text",
    [
        "Prevent all damage that would be dealt to target creature this turn.",
        "Return target creature to its owner's hand.",
        "Create a token that's a copy of target creature, except it has haste.",
        "Add {B}{B}{B}.",
        "Draw two cards.",
    ],
)
def test_words_that_the_effect_calls_for_are_its_own(text):
    assert statuses(text, "Instant") != ["unread"]


def _verdict(card, **you):
    position = castable.Position.from_dict({"you": you, "cards": [card]})
    return castable.why(position, card["name"])[0].verdict


@pytest.mark.parametrize("keyword", ["Over the moon {0}", "Once in a blue moon {0}"])
def test_a_long_unknown_keyword_could_be_a_cheaper_way_to_cast(keyword):
    assert _verdict(custom("Odd", "Instant", f"Draw a card.\n{keyword}"), hand=["Odd"]) == "unsure"


@pytest.mark.parametrize(("is_new", "verdict"), [(False, "illegal"), (True, "unsure")])
def test_only_a_creature_that_entered_this_turn_may_have_been_cast_this_turn(is_new, verdict):
    ring = custom("Ring", "Artifact", "{T}: Target creature you cast this turn gets +1/+1.")
    bears = {"card": "Grizzly Bears", "entered_this_turn": is_new}
    assert _verdict(ring, battlefield=["Ring", bears]) == verdict
