"""What one activation can add, from the card's text."""

import pytest

from castable.board import mana
from castable.board.context import Undecided
from castable_models.vocabulary.footprint import footprint
from castable_models.vocabulary.mana_abilities import ManaAbility
from tests.referee.tables import after, custom, makes, table, tap

ANY = {"{W}", "{U}", "{B}", "{R}", "{G}"}
FLARE = (
    "Whenever a player taps a land for mana, "
    "that player adds one mana of any type that land produced."
)
SPHERE = (
    "If a land is tapped for two or more mana, "
    "it produces {C} instead of any other type and amount."
)
BLACKEN = "If a land is tapped for mana, it produces {B} instead of any other type and amount."
SUN = (
    "Whenever a land's ability causes you to add one or more mana of the chosen color, "
    "add an additional one mana of that color."
)


@pytest.mark.parametrize(
    ("battlefield", "made"),
    [
        (["Tropical Island"], {"{G}", "{U}"}),
        (["Black Lotus"], {one * 3 for one in ANY}),
        (["Gaea's Cradle"], {""}),
        (["Gaea's Cradle", "2 Grizzly Bears"], {"{G}{G}"}),
        (["Mox Opal", "Ornithopter"], set()),
        (["Mox Opal", "2 Ornithopter"], ANY),
        (["Gloomlake Verge"], {"{U}"}),
        (["Gloomlake Verge", "Swamp"], {"{U}", "{B}"}),
        (["Urza's Tower", "Urza's Mine"], {"{C}"}),
        (["Urza's Tower", "Urza's Mine", "Urza's Power Plant"], {"{C}{C}{C}"}),
        (["Reflecting Pool", "Reflecting Pool#other"], {""}),
        (["Reflecting Pool", "Wastes", {"card": "Swamp", "tapped": True}], {"{C}", "{B}"}),
        (["Reflecting Pool", "Gloomlake Verge"], {"{U}", "{B}"}),
        (["Reflecting Pool", "Gaea's Cradle"], {""}),
        (["Command Tower"], {""}),
        (["Command Tower", {"card": "Goblin Electromancer", "commander": True}], {"{U}", "{R}"}),
        (["Forest", {"card": "Utopia Sprawl", "attached_to": "Forest", "chosen": "red"}],
         {"{R}{G}"}),
        (["Forest", "Island", {"card": "Wild Growth", "attached_to": "Island"}], {"{G}"}),
        (["Dimir Guildgate", "Mana Reflection"], {"{U}{U}", "{B}{B}"}),
        (["Forest", "2 Mana Reflection"], {"{G}" * 4}),
        (["Forest", "Mana Reflection", {"card": "Wild Growth", "attached_to": "Forest"}],
         {"{G}" * 3}),
        (["Lotus Petal", "Mana Reflection"], {one * 2 for one in ANY}),
        (["Ashnod's Altar", "Mana Reflection", "Ornithopter"], {"{C}{C}"}),
        (["Wastes", "Chromatic Lantern"], ANY | {"{C}"}),
        (["Ancient Tomb", "Blood Moon"], {"{R}"}),
        (["Sol Ring", "Null Rod"], set()),
        ([{"card": "Llanowar Elves", "summoning_sick": True}], set()),
        ([{"card": "Llanowar Elves", "summoning_sick": True, "gains": ["Haste"]}], {"{G}"}),
        ([{"card": "Wall of Roots", "summoning_sick": True}], {"{G}"}),
        ([{"card": "Wall of Roots", "used": True}], set()),
    ],
)  # fmt: skip
def test_the_first_permanent_makes(battlefield, made):
    at = table(*battlefield)
    assert makes(at, at.state.players[0].battlefield[0].id) == made


@pytest.mark.parametrize(
    ("texts", "battlefield", "made"),
    [
        ([FLARE], ["Dimir Guildgate"], {"{U}{U}", "{B}{B}"}),
        ([FLARE, FLARE], ["Dimir Guildgate"], {"{U}{U}{U}", "{B}{B}{B}"}),
        ([FLARE], ["Gaea's Cradle"], {""}),
        ([FLARE], ["Sol Ring"], {"{C}{C}"}),
        ([SPHERE], ["Ancient Tomb"], {"{C}"}),
        ([SPHERE], ["Forest"], {"{G}"}),
        ([SPHERE, FLARE], ["Forest"], {"{G}{G}"}),
        ([SPHERE], ["Forest", "Mana Reflection"], {"{C}"}),
        ([SPHERE], ["Ancient Tomb", "Mana Reflection"], {"{C}", "{C}{C}"}),
        ([BLACKEN], ["Forest", "Mana Reflection"], {"{B}", "{B}{B}"}),
        ([BLACKEN], ["Gaea's Cradle"], {""}),
        ([SUN], ["Llanowar Elves"], {"{G}"}),
        ([BLACKEN], ["Reflecting Pool", "Forest"], {"{B}"}),
        ([SUN], ["Selesnya Guildgate"], {"{W}", "{G}{G}"}),
    ],
)
def test_replacements_come_in_any_order_and_triggers_after_them(texts, battlefield, made):
    cards = [custom(f"Effect {n}", "Enchantment", text) for n, text in enumerate(texts)]
    effects = [{"card": card["name"], "chosen": "green"} for card in cards]
    assert makes(table(*battlefield, *effects, cards=cards), battlefield[0]) == made


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("{T}: Add two mana in any combination of {R} and/or {G}.", {"{R}{R}", "{R}{G}", "{G}{G}"}),
        ("{T}: Add {W} or one mana of the chosen color.", {"{W}", "{U}"}),
        ("{T}: For each color among permanents you control, add one mana of that color.",
         {"{R}{G}"}),
        ("{T}: Add one mana of any color among creatures you control.", {"{R}", "{G}"}),
        ("{T}: Add X {G}, where X is the greatest power among creatures you control.", {"{G}" * 3}),
        ("{T}, Remove any number of charge counters from this artifact: Add {B} for each charge "
         "counter removed this way.", {"", "{B}", "{B}{B}"}),
        ("{T}, Sacrifice this artifact: Add {C} for each charge counter on this artifact.",
         {"{C}{C}"}),
        ("{T}, Sacrifice a creature: Add {C} for each creature you control.", {"{C}"}),
        ("Exile a creature you control: Add an amount of {B} equal to the exiled creature's mana "
         "value.", {"{B}" * 2, "{B}" * 4}),
        ("{T}: Add {C}. If this artifact has a charge counter on it, add {G}{G} instead.",
         {"{G}{G}"}),
        ("{T}: Add {C}. If this artifact has a luck counter on it, add {G}{G} instead.", {"{C}"}),
        ("{T}: Put a charge counter on this artifact. Add X {C}, where X is the number of charge "
         "counters on this artifact.", {"{C}" * 3}),
        ("{T}: Reveal any number of instant cards in your hand. Add {C}{C} for each card revealed "
         "this way.", {"", "{C}{C}"}),
    ],
)  # fmt: skip
def test_wordings(text, made):
    rock = {"card": "Rock", "chosen": "blue", "counters": {"charge": 2}}
    at = table(rock, "Grizzly Bears", "Hill Giant", cards=[custom("Rock", "Artifact", text)])
    assert makes(at, "Rock") == made


def test_an_opponents_lands_and_an_imprinted_card():
    at = table(
        "Exotic Orchard",
        {"card": "Chrome Mox", "imprinted": "card"},
        opponent=["Badlands", "Wastes"],
        exile=[{"card": "Fire // Ice", "id": "card"}],
    )
    assert makes(at, "Exotic Orchard") == {"{B}", "{R}"}
    assert makes(at, "Chrome Mox") == {"{U}", "{R}"}


def test_devotion_and_doubling_are_counted_after_the_cost():
    shrine = table("Nykthos, Shrine to Nyx", "3 Llanowar Elves", "Hill Giant", mana_pool="CC")
    assert makes(shrine, "Nykthos, Shrine to Nyx") == {"{C}", "{G}{G}{G}", "{R}"}
    cube = table("Doubling Cube", mana_pool="CCCCG")
    assert makes(cube, "Doubling Cube") == {"{C}{C}", "{G}{C}"}
    assert after(cube, tap("Doubling Cube", "GC")).receipt.floating == "{G}{G}{C}{C}"


def test_a_free_choice_is_one_yield():
    board = table("Birds of Paradise", "Black Lotus").board
    counts = []
    for obj in map(board.by_id, ("Birds of Paradise", "Black Lotus")):
        (ability,) = obj.traits.of(ManaAbility)
        assert footprint(ability).is_fixed
        counts.append(len(mana.yields(board, obj, ability)))
    assert counts == [1, 5]


def test_an_unknown_land_leaves_what_it_could_produce_undecided():
    with pytest.raises(Undecided):
        makes(table("Exotic Orchard", opponent=["1 unknown"]), "Exotic Orchard")


@pytest.mark.parametrize(
    ("yours", "theirs", "made"),
    [
        ([], [], {""}),
        (["Swamp"], [], {"{B}"}),
        ([], ["Badlands", "Wastes"], {"{B}", "{R}"}),
        (["Wastes"], ["Forest"], {"{C}", "{G}"}),
        ([], ["1 unknown", "City of Brass"], ANY),
    ],
)
def test_many_lands_that_ask_one_another(yours, theirs, made):
    circle = ["30 Reflecting Pool", "30 Exotic Orchard"]
    at = table("Reflecting Pool", *circle, *yours, opponent=[*circle, *theirs])
    assert makes(at, "Reflecting Pool") == made


def test_a_doubt_goes_round_a_circle_of_lands():
    circle = ["2 Exotic Orchard"]
    at = table("Reflecting Pool", "Forest", *circle, opponent=[*circle, "1 unknown"])
    with pytest.raises(Undecided):
        makes(at, "Reflecting Pool")
