"""Effects that ask which mana was spent on their spell, or how often a cost was paid."""

import pytest

import castable
from tests.resolving.games import after, custom, entry, names, position, settled

RAYS = "When this creature enters, if {R}{R} was spent to cast it, you gain 3 life."
KICKED = "When you cast this spell, if it was kicked with its %s kicker, you gain %d life."
CARDS = [
    custom("Sunburst", "Artifact Creature", "Sundial", "{4}"),
    custom(RAYS, "Creature", "Ray", "{2}"),
    custom("Return target artifact card from your graveyard to the battlefield.", name="Mend"),
    custom(
        "\n".join(["Kicker {G} and/or {1}{U}", KICKED % ("{G}", 1), KICKED % ("{1}{U}", 2)]),
        "Creature",
        "Mage",
    ),
]


@pytest.mark.parametrize(
    ("lands", "card", "choices", "counters"),
    [
        (["Island", "Swamp"], "Pentad Prism", {}, {"charge": 2}),
        (["2 Island"], "Pentad Prism", {}, {"charge": 1}),
        (["2 Wastes"], "Pentad Prism", {}, None),
        (["Island", "Swamp", "2 Forest"], "Sundial", {}, {"+1/+1": 3}),
        (["4 Island"], "Everflowing Chalice", {"repeats": {"multikicker": 2}}, {"charge": 2}),
        (["4 Island"], "Everflowing Chalice", {"repeats": {"multikicker": 0}}, None),
    ],
)
def test_counters_for_what_was_paid(lands, card, choices, counters):
    end = after(position(battlefield=lands, hand=[card], cards=CARDS), card, **choices)
    assert entry(end, card).get("counters") == counters


@pytest.mark.parametrize(("lands", "life"), [("2 Mountain", 23), ("2 Forest", 20)])
def test_a_trigger_on_the_colours_spent(lands, life):
    start = position(battlefield=[lands], hand=["Ray"], cards=CARDS)
    assert after(start, "Ray").you.life == life


def test_nothing_was_spent_on_a_permanent_that_was_not_cast():
    start = position(cards=CARDS, hand=["Mend"], graveyard=["Pentad Prism"])
    assert "counters" not in entry(after(start, "Mend"), "Pentad Prism")


def test_a_spell_whose_mana_is_not_stated_is_named():
    start = position(stack=[{"card": "Pentad Prism", "controller": "you"}])
    assert [each.code for each in castable.resolve(start)[0].not_modelled] == ["hidden"]


def test_each_kicker_has_its_own_effect():
    start = position(battlefield=["2 Island", "Forest"], hand=["Mage"], cards=CARDS)
    ends = [settled(start.apply(play)).position for play in castable.legal_plays(start)]
    assert sorted(end.you.life for end in ends) == [20, 21, 22, 23]


def test_a_creature_that_was_not_cast_was_not_evoked():
    card = custom("Evoke {0}", "Artifact Creature")
    start = position(cards=[*CARDS, card], hand=["Mend"], graveyard=["Test Card"])
    assert names(after(start, "Mend"), "battlefield") == ["Test Card"]


def test_a_copy_for_each_creature_sacrificed():
    card = custom(
        "As an additional cost to cast this spell, you may sacrifice one or more creatures. When "
        "you do, copy this spell for each creature sacrificed this way.\nYou gain 1 life."
    )
    start = position(battlefield=["2 Ornithopter"], hand=["Test Card"], cards=[card])
    ends = [settled(start.apply(play)).position for play in castable.legal_plays(start)]
    assert sorted(end.you.life for end in ends) == [21, 22]


@pytest.mark.parametrize(("side", "counters"), [("Ornithopter", {"+1/+1": 1}), ("Sol Ring", None)])
def test_the_creatures_that_convoked_it(side, counters):
    text = "Convoke\nPut a +1/+1 counter on each creature that convoked this spell."
    start = position(battlefield=[side], hand=["Test Card"], cards=[custom(text, cost="{1}")])
    assert entry(after(start, "Test Card"), side).get("counters") == counters


def test_a_spell_that_gains_sunburst():
    giver = custom("Whenever you cast an artifact spell, that spell gains sunburst.", "Enchantment")
    start = position(battlefield=["Test Card", "Island"], hand=["Sol Ring"], cards=[giver])
    assert entry(after(start, "Sol Ring"), "Sol Ring")["counters"] == {"charge": 1}


@pytest.mark.parametrize(
    ("words", "life"),
    [(["{W}{u}"], 22), (["{W}", "{U}"], 22), (["{0}"], 20), (["{2}{U}"], None), (["{W"], None)],
)
def test_mana_spent_must_be_written_out(words, life):
    card = custom("You gain 1 life for each color of mana spent to cast this spell.")
    spell = {"card": "Test Card", "controller": "you", "cast_with": words}
    start = position(stack=[spell], cards=[card])
    (end,) = castable.resolve(start)
    assert end.position.you.life == (life or 20)
    assert bool(end.not_modelled) == bool(start.warnings) == (life is None)
