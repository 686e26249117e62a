"""Static abilities that stop, replace or multiply events."""

import pytest

from tests.resolving.games import custom, ending, endings, names, played, position

DRAWS = "When this creature enters, draw a card."
FETCH = "Search your library for a land card, put it into your hand, then shuffle."
TORPOR = (
    "Permanents entering don't cause abilities of permanents your opponents control to trigger."
)
AGAIN = (
    "If a permanent entering causes a triggered ability of a permanent you control to trigger, "
    "that ability triggers an additional time."
)


def cast(text, type_line="Sorcery", rule="", theirs=False, **zones):
    cards = [custom(text, type_line), custom(rule, "Enchantment", name="Rule")]
    zones = {"library": ["5 Swamp"], "battlefield": [] if theirs else ["Rule"]} | zones
    opponent = {"battlefield": ["Rule"] * theirs}
    return played(position(opponent, cards=cards, hand=["Test Card"], **zones), "Test Card")


@pytest.mark.parametrize(
    ("text", "type_line", "rule", "theirs", "cards"),
    [
        ("Draw three cards.", "Sorcery", "Each opponent can't draw more than one card each turn.",
         True, 1),
        ("Draw three cards.", "Sorcery", "Each opponent can't draw more than one card each turn.",
         False, 3),
        ("You may draw two cards.", "Sorcery",
         "Each player can't draw more than one card each turn.", True, 0),
        (FETCH, "Sorcery", "Players can't search libraries.", True, 0),
        (DRAWS, "Creature", "Creatures entering don't cause abilities to trigger.", False, 0),
        (DRAWS, "Creature", TORPOR, True, 0),
        (DRAWS, "Creature", TORPOR, False, 1),
        (DRAWS, "Creature", AGAIN, False, 2),
        (DRAWS, "Creature", AGAIN, True, 1),
        ("I — Draw a card.\nII — Scry 1.", "Enchantment — Saga", TORPOR, True, 1),
    ],
)  # fmt: skip
def test_cards_that_reach_the_hand(text, type_line, rule, theirs, cards):
    assert len(names(ending(cast(text, type_line, rule, theirs)), "hand")) == cards


def test_twice_the_tokens():
    rule = (
        "If an effect would create one or more tokens under your control, "
        "it creates twice that many of those tokens instead."
    )
    after = ending(cast("Create a Treasure token.", rule=rule))
    assert names(after, "battlefield").count("Treasure") == 2


@pytest.mark.parametrize(("size", "hands"), [(3, {"Swamp", "Rule"}), (2, {"Swamp"})])
def test_dredge_needs_enough_cards_to_mill(size, hands):
    zones = {"battlefield": [], "graveyard": ["Rule"], "library": [f"{size} Swamp"]}
    found = endings(cast("Draw a card.", rule="Dredge 3", **zones))
    assert {name for each in found for name in names(each.position, "hand")} == hands
    assert not any(each.not_modelled for each in found)


def test_three_cards_go_three_ways():
    text = (
        "Look at the top three cards of your library. Put one of them into your hand, put one of "
        "them on the bottom of your library, and exile one of them. "
        "You may play the exiled card this turn."
    )
    found = endings(cast(text, library=["Opt", "Shock", "Swamp"]))
    assert len(found) == 6
    assert all(e.position.to_dict()["you"]["exile"][0]["exiled_by"] == "impulse" for e in found)
