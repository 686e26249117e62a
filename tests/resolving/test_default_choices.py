"""The first outcome searches and aims as a player would."""

import pytest

import castable
from tests.resolving.games import after, custom, entry, names, play_of, played, position

CARDS = [
    custom("This land enters tapped.", "Land — Island Mountain", "Slow Dual", ""),
    custom("Search your library for a card, put it into your hand, then shuffle.", name="Tutor"),
    custom(
        "Search your library for a creature card, put it onto the battlefield, then shuffle.",
        name="Call",
    ),
    custom(
        "Search your library for up to two basic land cards, put them into your hand, "
        "then shuffle.",
        name="Survey",
    ),
    custom("", "Creature", "Runt", "{1}"),
    custom("", "Creature", "Titan", "{4}"),
    custom("", "Sorcery", "Gold", "{U}{R}"),
]


@pytest.mark.parametrize(
    ("hand", "lands", "found"),
    [
        (["Shock"], [], "Mountain"),
        (["Opt"], [], "Island"),
        (["Gold"], [], "Slow Dual"),
        (["Gold"], ["Mountain"], "Island"),
    ],
)
def test_a_fetch_land_takes_what_the_hand_needs(hand, lands, found):
    library = ["Mountain", "Slow Dual", "Island"]
    start = position(battlefield=["Scalding Tarn", *lands], hand=hand, library=library, cards=CARDS)
    assert names(after(start, "Scalding Tarn"), "battlefield") == [*lands, found]


def test_two_lands_bring_two_colours():
    start = position(
        hand=["Survey", "Gold"], library=["2 Forest", "2 Island", "2 Mountain"], cards=CARDS
    )
    assert sorted(names(after(start, "Survey"), "hand")) == ["Gold", "Island", "Mountain"]


@pytest.mark.parametrize(
    ("card", "lands", "zone", "found"),
    [
        ("Tutor", "6 Island", "hand", "Titan"),
        ("Tutor", "Island", "hand", "Forest"),
        ("Call", "Island", "battlefield", "Titan"),
    ],
)
def test_a_tutor_takes_the_card_worth_most(card, lands, zone, found):
    library = ["Runt", "Forest", "Titan"]
    start = position(battlefield=[lands], hand=[card], library=library, cards=CARDS)
    assert names(after(start, card), zone)[-1] == found


def test_every_other_find_is_still_an_outcome():
    start = position(hand=["Tutor"], library=["Runt", "Forest", "Titan"], cards=CARDS)
    assert len(castable.resolve(played(start, "Tutor"))) == 3


def _entering(effect, theirs):
    card = custom(f"When this enchantment enters, {effect}.", "Enchantment")
    return position(
        {"battlefield": theirs},
        battlefield=["Runt", "Titan"],
        hand=["Test Card"],
        cards=[*CARDS, card],
    )


def test_a_helpful_trigger_takes_your_best_creature():
    end = after(_entering("put a +1/+1 counter on target creature", ["Titan"]), "Test Card")
    assert entry(end, "Titan")["counters"] == {"+1/+1": 1}


@pytest.mark.parametrize(("theirs", "left"), [(["Runt", "Titan"], ["Runt"]), ([], [])])
def test_a_harmful_trigger_takes_their_best_or_nothing(theirs, left):
    end = after(_entering("destroy up to one target creature", theirs), "Test Card")
    assert names(end, "battlefield", "opponent") == left
    assert names(end, "graveyard") == []


def test_each_mode_is_aimed_at_its_own_side():
    text = "Choose two —\n• Target player scries 2.\n• Target player loses 2 life."
    start = position(hand=["Test Card"], cards=[custom(text)])
    cast = start.apply(play_of(start, "Test Card"))
    assert cast.to_dict()["stack"][0]["targets"] == ["you", "opponent"]


@pytest.mark.parametrize(
    ("text", "type_line", "word"),
    [
        (
            "Choose a creature type. All creatures of that type get -1/-1 until end of turn.",
            "Sorcery",
            "Elf",
        ),
        (
            "Choose a creature type. Draw a card for each permanent you control of that type.",
            "Sorcery",
            "Bear",
        ),
        (
            "As this enchantment enters, choose a creature type.\n"
            "All creatures of the chosen type get -1/-1.",
            "Enchantment",
            "Elf",
        ),
    ],
)
def test_a_harmful_effect_names_an_opponents_creature_type(text, type_line, word):
    cards = [custom(text, type_line), custom("", "Creature — Elf", "Scout")]
    cards.append(custom("", "Creature — Bear", "Cub"))
    start = position(
        {"battlefield": ["Scout"]}, hand=["Test Card"], battlefield=["Cub"], cards=cards
    )
    assert castable.resolve(played(start, "Test Card"))[0].choices[0].answer == word


def test_exiling_any_number_spares_your_tokens():
    text = (
        "Exile any number of creatures you control, then return them to the battlefield under "
        "their owner's control."
    )
    token = {"token": "Cub", "type_line": "Creature — Bear", "power": 2, "toughness": 2}
    start = position(hand=["Test Card"], battlefield=[token, "Runt"], cards=[custom(text), *CARDS])
    end = after(start, "Test Card")
    assert names(end, "battlefield") == ["Cub", "Runt"]
    assert entry(end, "Runt")["summoning_sick"]


@pytest.mark.parametrize(("spell", "pool"), [("Shock", "{R}"), ("Opt", "{U}")])
def test_mana_of_any_colour_is_for_the_hand(spell, pool):
    start = position(hand=["Test Card", spell], cards=[custom("Add one mana of any color.")])
    assert after(start, "Test Card").to_dict()["you"]["mana_pool"] == pool


@pytest.mark.parametrize(("top", "answer"), [("Shock", "no"), ("Mountain", "yes")])
def test_a_good_card_is_not_shuffled_away(top, answer):
    cards = [custom("You may shuffle.")]
    start = position(
        hand=["Test Card"], battlefield=["7 Mountain"], library=[top, "Opt"], cards=cards
    )
    assert castable.resolve(played(start, "Test Card"))[0].choices[0].answer == answer
