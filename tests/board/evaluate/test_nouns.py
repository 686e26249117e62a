"""Which objects a noun phrase means."""

import pytest

from castable.board.evaluate import matches
from castable_models.cards.card import Face
from castable_models.oracle import phrases
from castable_models.oracle.text import normalise
from castable_models.vocabulary.type_words import SUBTYPES
from tests.board.evaluate.boards import casting, context_for, names


@pytest.fixture(scope="module")
def table():
    return context_for(
        {
            "battlefield": [
                {"card": "Self", "id": "self", "chosen": ["Elf", "white"], "imprinted": "kept"},
                {"card": "Elf", "id": "elf", "tapped": True, "attacking": True},
                {"card": "Golem", "counters": {"+1/+1": 1}, "entered_this_turn": True},
                {"card": "Blade", "attached_to": "elf"},
                {"card": "Cart", "owner": "opponent"},
                "Forest",
                "Gate",
            ],
            "graveyard": ["Zap", "Golem", "Angel", "Study", "Blade", "Forest"],
            "exile": [{"card": "Nymph", "id": "kept"}, "Study"],
            "hand": ["Hydra"],
        },
        {
            "battlefield": [
                {"card": "Angel", "id": "angel", "blocking": True},
                {"card": "Charm", "attached_to": "angel"},
                *("Rogue", "Mimic", "Nymph", "Walker"),
                {"token": "Treasure"},
            ],
            "graveyard": ["Elf", "Zap", "Study"],
        },
        step="declare_blockers",
        stack=[{"card": "Zap", "targets": ["elf"]}, "Study", {"ability": "Gate"}],
    )


MEANINGS = {
    "artifact or enchantment you control": "Blade Cart Golem",
    "nonartifact, nonblack creature": "Angel Elf Mimic Nymph Self",
    "other creatures you control": "Elf Golem",
    "creature you control other than ~": "Elf Golem",
    "another creature or land you control": "Elf Forest Gate Golem",
    "attacking or blocking creature": "Angel Elf",
    "tapped artifact or creature": "Elf",
    "nontoken artifact or enchantment an opponent controls": "Charm Nymph",
    "basic land or gate": "Forest Gate",
    "white or blue creature or planeswalker": "Angel Self Walker",
    "vehicle or artifact creature": "Cart Golem",
    "enchanted creature or enchantment creature": "Angel Nymph",
    "land, planeswalker, or creature with flying": "Angel Forest Gate Walker",
    "land, creature with flying, or planeswalker": "Angel Forest Gate Walker",
    "creature or planeswalker with mana value 4 or greater": "Angel Golem Walker",
    "elves": "Elf Mimic",
    "non-elf creatures your opponents control": "Angel Nymph Rogue",
    "outlaws": "Mimic Rogue",
    "vampire, cleric, and/or demon creatures": "Angel Mimic Rogue",
    "historic permanent you don't control": "Angel Treasure Walker",
    "multicolored permanent": "Rogue",
    "modified creature": "Angel Elf Golem",
    "equipped creature you control": "Elf",
    "equipment attached to a creature you control": "Blade",
    "permanent you control but don't own": "Cart",
    "creature with a +1/+1 counter on it": "Golem",
    "creature that entered this turn": "Golem",
    "creature with power greater than ~'s power": "Angel Golem",
    "creature with toughness greater than its power": "Golem Self",
    "creature with total power and toughness 3 or less": "Elf Mimic Rogue",
    "permanent with power 5 or greater": "",
    "1/1 creature": "Elf Mimic",
    "creature with an odd mana value": "Angel Elf",
    "creature of the chosen type": "Elf Mimic",
    "permanent of the chosen color": "Angel Charm",
    "permanent named blade": "Blade",
    "creature that shares a creature type with ~": "Mimic Self",
    "creature whose controller controls a forest": "Elf Golem Self",
    "land that could produce {c}": "Gate",
    "creature with mana value greater than the number of cards in its controller's graveyard": (
        "Angel"
    ),
    "instant or sorcery card in your graveyard": "Study Zap",
    "creature card from a graveyard": "Angel Elf Golem",
    "permanent card with mana value 1 or less from your graveyard": "Blade Forest",
    "artifact, enchantment, or legendary card from your graveyard": "Angel Blade Golem",
    "land you control or land card in your graveyard": "Forest Forest Gate",
    "card in your graveyard that's a land card or a card that has flying": "Angel Forest",
    "card with {x} in its mana cost in your hand": "Hydra",
    "card exiled with ~": "Nymph",
    "spell": "Study Zap",
    "spell or ability": "Gate Study Zap",
    "activated ability": "Gate",
    "triggered ability": "",
    "red or green instant or sorcery spell": "Zap",
    "spell or land": "Forest Gate Study Zap",
    "spell that targets a creature you control": "Zap",
    "spell that targets you": "",
    "spell with a single target": "Zap",
    "spell or ability with a single target": "Zap Gate?",
}


@pytest.mark.parametrize(("text", "expected"), MEANINGS.items())
def test_a_noun_phrase_selects_what_it_says(table, text, expected):
    assert names(text, table) == expected


@pytest.mark.parametrize(
    "text",
    [
        "creature and a land",
        "island card and another card",
        "creature and each other creature",
        "creature with flying and all equipment",
        "green creature, a white creature",
        "red and white creature",
        "creature that player controls",
        "creature you control gets +1/+1",
        "creature with sparkles",
        "creature in your graveyard",
        "creature named boo, a creature named bah",
        "card from a single graveyard",
        "red",
        "creature or",
        "",
    ],
)
def test_what_is_not_one_whole_class_of_objects_is_not_read(text):
    assert phrases.read_objects(text) is None


def test_enchanted_creature_is_the_host_only_without_an_article():
    context = context_for(
        {
            "battlefield": [
                *({"card": name, "id": name} for name in ("Elf", "Golem")),
                {"card": "Charm", "id": "self", "attached_to": "Elf"},
                {"card": "Charm", "attached_to": "Golem"},
            ]
        }
    )
    assert names("enchanted creature", context, phrases.read_objects) == "Elf"
    assert names("enchanted artifact creature", context, phrases.read_objects) == "Elf"
    assert names("an enchanted creature", context, phrases.read_some) == "Elf Golem"


def test_the_top_of_a_graveyard_is_its_last_card(table):
    assert names("the top card of your graveyard", table, phrases.read_objects) == "Forest"
    assert names("the top creature card of your graveyard", table, phrases.read_objects) == "Angel"


def test_a_filter_tests_the_zone_only_if_it_names_one(table):
    zap = table.board.state.players[0].graveyard[0]
    obj = table.board.by_id(zap.id)
    assert matches(phrases.read_filter("red"), obj, table)
    assert matches(phrases.read_filter("instant"), obj, table)
    assert not matches(phrases.read_filter("instant card in your hand"), obj, table)


def test_a_spell_being_cast_has_its_x_and_its_origin():
    context = context_for({"graveyard": [{"card": "Hydra", "id": "hydra"}]})
    assert names("spell with mana value 4", casting(context, "hydra", x=3)) == "Hydra"
    assert names("spell with mana value 4", casting(context, "hydra", x=2)) == ""
    assert names("spells you cast from your graveyard", casting(context, "hydra")) == "Hydra"
    assert names("spells you cast from exile", casting(context, "hydra")) == ""
    assert names("kicked spells", casting(context, "hydra", keywords=["kicker"])) == "Hydra"


def test_every_subtype_is_read():
    assert [word for word in SUBTYPES if phrases.read_objects(f"{word} card") is None] == []


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        ("wolves", "wolf"),
        ("allies", "ally"),
        ("sphinxes", "sphinx"),
        ("mice", "mouse"),
        ("zombies", "zombie"),
        ("heroes", "hero"),
        ("time lords", "time lord"),
        ("caves", "cave"),
    ],
)
def test_plurals(plural, singular):
    assert phrases.read_objects(plural) == phrases.read_objects(singular) is not None


def test_a_new_subtype_is_told_by_its_capital():
    context = context_for({"battlefield": ["Blorb", "Mimic", "Elf"]})
    face = Face("Gloop Herder")
    line = normalise(phrases.mark_new_subtypes("Untap all Blorbs you control.", face), face)
    assert names(line.removeprefix("untap all "), context) == "Blorb Mimic"
    assert phrases.read_objects("blorbs you control") is None


@pytest.mark.parametrize(
    "line",
    [
        "{T}, Sacrifice an Elf, Discard a card: Draw a card.",
        "Creatures named Blorb Prime have haste.",
        "Spells that target Gloop cost {2} more to cast.",
    ],
)
def test_verbs_and_names_are_not_taken_for_subtypes(line):
    assert phrases.mark_new_subtypes(line, Face("Gloop Herder")) == line
