"""What described numbers come to, and their bounds when cards are unknown."""

import pytest

from castable_models.oracle.phrases import resolve_it
from tests.board.evaluate.boards import casting, context_for, number


@pytest.fixture(scope="module")
def table():
    return context_for(
        {
            "life": 13,
            "counters": {"experience": 2},
            "mana_pool": "GGR",
            "cast_this_turn": ["Zap", "Elf", "Study"],
            "this_turn": {"life_gained": 4, "creatures_died": 1},
            "battlefield": [
                {"card": "Self", "id": "self", "counters": {"charge": 3, "monstrous": 1}},
                *("Rogue", "Angel", "2 Elf", "Forest", "Island", "Gate"),
            ],
            "graveyard": ["Golem", "Zap", {"card": "Zap", "discarded_this_turn": True}],
            "command": [{"card": "Nymph", "casts": 2}],
            "library": ["Elf"],
            "library_size": 30,
        },
        opponents=[
            {"battlefield": ["Blade"], "hand": ["2 unknown"], "this_turn": {"life_lost": 3}},
            {"battlefield": ["2 Blade"], "life": 31, "this_turn": {"creatures_died": 2}},
        ],
    )


VALUES = {
    "zero": 0,
    "twenty-five": 25,
    "~'s toughness": 3,
    "the number of elves you control": 2,
    "1 plus twice the number of elves you control": 5,
    "half your life total, rounded up": 7,
    "your starting life total minus your life total": 27,
    "your devotion to black": 2,
    "your devotion to black and red": 2,
    "your devotion to white and green": 4,
    "the number of basic land types among lands you control": 2,
    "the number of card types among cards in your graveyard": 3,
    "the number of colors among permanents you control": 5,
    "the number of differently named creatures you control": 4,
    "the greatest power among creatures you control": 4,
    "the greatest power among dragons you control": 0,
    "the total mana value of other creatures you control": 9,
    "the number of creatures in your party": 3,
    "the number of charge counters on ~": 3,
    "the number of counters on ~": 3,
    "the number of experience counters you have": 2,
    "the number of unspent green mana you have": 2,
    "the number of instant and sorcery spells you've cast this turn": 2,
    "the number of cards you've cycled or discarded this turn": 1,
    "the number of creatures that died this turn": 3,
    "the number of creatures that died under your control this turn": 1,
    "the amount of life you gained this turn": 4,
    "the number of opponents you have": 2,
    "the number of opponents who lost life this turn": 1,
    "the highest life total among players": 31,
    "the greatest number of artifacts an opponent controls": 2,
    "the number of times you've cast your commander from the command zone this game": 2,
    "the number of colors in your commanders' color identity": 1,
    "the number of cards in your library": 30,
    "the number of cards in your opponents' hands": 2,
    "the number of creature cards in your opponents' hands": (0, 2),
    "the number of creature cards in your library": (1, 30),
    "the number of zombies that died this turn": (0, 3),
}


@pytest.mark.parametrize(("text", "expected"), VALUES.items())
def test_a_quantity_comes_to_what_it_says(table, text, expected):
    assert number(text, table) == expected


def test_a_creature_fills_one_place_in_a_party():
    party = "the number of creatures in your party"
    assert number(party, context_for({"battlefield": ["Mimic"]})) == 2
    assert number(party, context_for({"battlefield": ["3 Rogue"]})) == 3
    assert number(party, context_for({"battlefield": ["5 Mimic"]})) == 4


def test_the_card_being_cast_has_left_its_zone():
    context = context_for({"hand": ["Elf", {"card": "Zap", "id": "zap"}]})
    assert number("the number of cards in your hand", context) == 2
    assert number("the number of cards in your hand", casting(context, "zap")) == 1
    assert number("the number of spells you control", casting(context, "zap")) == 1
    assert number("the number of spells you've cast this turn", casting(context, "zap")) == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the number of cards in your graveyard", 4),
        ("the number of instant cards in your graveyard", (1, 3)),
        ("10 minus the number of instant cards in your graveyard", (7, 9)),
        ("half the number of instant cards in your graveyard, rounded up", (1, 2)),
        ("the greatest mana value among cards in your graveyard", (4, None)),
        ("the least mana value among instant cards in your graveyard", (0, 1)),
        ("the number of different mana values among cards in your graveyard", (2, 4)),
    ],
)
def test_unknown_cards_give_bounds(text, expected):
    assert number(text, context_for({"graveyard": ["Zap", "Golem", "2 unknown"]})) == expected


def test_a_power_that_unread_text_decides_is_undecided():
    context = context_for({"battlefield": ["Enigma"]})
    assert number("the greatest power among creatures you control", context) == (2, None)


@pytest.mark.parametrize(
    ("text", "referent", "expected"),
    [
        ("the number of other creatures you control", "host", 2),
        ("the number of other enchantments you control", "host", 0),
        ("the number of other creatures you control", "subject", 2),
        ("the number of other creatures you control", "this", 3),
    ],
)
def test_other_leaves_out_the_creature_that_the_sentence_is_about(text, referent, expected):
    charm = {"card": "Charm", "id": "self", "attached_to": "elf"}
    context = context_for({"battlefield": [charm, {"card": "Elf", "id": "elf"}, "2 Golem"]})
    context.subject = context.board.by_id("elf")
    assert number(resolve_it(text, referent), context) == expected
