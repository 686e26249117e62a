"""What an outcome holds, or else names."""

import pytest

import castable
from tests.resolving.games import (
    after,
    at_next,
    custom,
    endings,
    entry,
    names,
    play_of,
    played,
    position,
)

CUB = custom("", "Creature — Bear", "Cub")


@pytest.mark.parametrize(
    ("where", "zone"), [("into your hand", "hand"), ("into your graveyard", "graveyard")]
)
@pytest.mark.parametrize(("size", "found"), [(None, 1), (30, 1), (0, 0)])
def test_a_search_for_any_card_finds_an_unknown_one(where, zone, size, found):
    card = custom(f"Search your library for a card, put that card {where}, then shuffle.")
    end = after(position(hand=["Test Card"], library_size=size, cards=[card]), "Test Card")
    assert names(end, zone).count("unknown") == found
    assert end.you.library_size == (size and size - 1)


@pytest.mark.parametrize(
    ("library", "codes"),
    [
        ({}, ["hidden"]),
        ({"library": ["Opt"], "library_size": 9}, ["hidden"]),
        ({"library": ["Opt"]}, []),
        ({"library": ["Island"], "library_size": 9}, []),
    ],
)
def test_a_search_that_unknown_cards_might_satisfy_says_so(library, codes):
    card = custom("Search your library for a land card, put it into your hand, then shuffle.")
    start = position(hand=["Test Card"], cards=[card], **library)
    outcome = castable.resolve(played(start, "Test Card"))[0]
    assert [reason.code for reason in outcome.not_modelled] == codes


def test_entering_as_a_copy_until_end_of_turn_ends():
    text = (
        "As this artifact enters, you may have it become a copy of any creature on the "
        "battlefield until end of turn, except it has haste."
    )
    start = position(hand=["Test Card"], battlefield=["Cub"], cards=[custom(text, "Artifact"), CUB])
    end = after(start, "Test Card")
    assert entry(end, "Test Card")["copy_of"]["name"] == "Cub"
    assert "copy_of" not in entry(at_next(end, "upkeep").position, "Test Card")


THIEF = custom(
    "When this creature enters, gain control of target creature an opponent controls for as long "
    "as this creature remains on the battlefield.\n{0}: Sacrifice this creature.",
    "Creature",
    "Thief",
)


def test_a_stated_loan_ends_with_no_gap():
    start = position({"battlefield": ["Cub"]}, hand=["Thief"], cards=[THIEF, CUB])
    assert names(after(after(start, "Thief"), "Thief"), "battlefield", "opponent") == ["Cub"]


def test_a_loan_that_is_not_stated_is_named():
    taken = {"card": "Cub", "owner": "opponent"}
    start = position(battlefield=["Thief", taken], cards=[THIEF, CUB])
    assert castable.resolve(played(start, "Thief"))[0].not_modelled


@pytest.mark.parametrize(
    ("words", "verdict"), [("one or more creatures", "unsure"), ("a creature", "illegal")]
)
def test_paying_with_more_than_the_fewest_is_not_called_illegal(words, verdict):
    card = custom(f"As an additional cost to cast this spell, sacrifice {words}.\nDraw a card.")
    cubs = [{"card": "Cub", "id": id} for id in "ab"]
    start = position(hand=["Test Card"], battlefield=cubs, cards=[card, CUB])
    steps = [{"do": "sacrifice", "id": id} for id in "ab"]
    assert castable.verify(start, play_of(start, "Test Card"), {"steps": steps}).verdict == verdict


def cast_beside(text, type_line, spell, **more):
    cards = [custom(text, type_line, "Watcher"), spell]
    return position(hand=[spell["name"]], battlefield=["Watcher"], cards=cards, **more)


@pytest.mark.parametrize(
    "text",
    [
        "Whenever you cast a spell that targets this creature, put a +1/+1 counter on it.",
        "Whenever you cast a spell, if this creature is untapped, put a +1/+1 counter on it.",
        "When this creature enters and whenever you cast a spell, put a +1/+1 counter on it.",
    ],
)
def test_it_is_the_source_where_that_was_named_last(text):
    start = cast_beside(text, "Creature", custom("Untap target creature."))
    assert entry(after(start, "Test Card"), "Watcher")["counters"] == {"+1/+1": 1}


def test_it_is_still_the_object_of_the_event():
    text = (
        "Whenever another creature enters, if you control an artifact, put a +1/+1 counter on it."
    )
    end = after(cast_beside(text, "Artifact Creature", CUB), "Cub")
    assert entry(end, "Cub")["counters"] == {"+1/+1": 1}


@pytest.mark.parametrize(
    "text",
    [
        "When you cast a creature spell, if this permanent is an enchantment, it becomes a 3/3 "
        "Knight creature.",
        "Whenever a creature enters, you gain 1 life. If this enchantment isn't a creature, it "
        "becomes a 3/3 Angel creature in addition to its other types until end of turn.",
    ],
)
def test_an_enchantment_wakes_and_not_what_woke_it(text):
    end = after(cast_beside(text, "Enchantment", CUB), "Cub")
    assert [(each.name, each.power) for each in end.you.battlefield] == [("Watcher", 3), ("Cub", 2)]


def test_mana_for_creatures_that_share_a_type_with_the_new_one():
    text = (
        "Whenever a creature enters, you may add an amount of {C} equal to the number of "
        "creatures you control that share a creature type with it."
    )
    end = after(cast_beside(text, "Enchantment", CUB), "Cub")
    assert end.to_dict()["you"]["mana_pool"] == "{C}"


def test_a_spell_that_gains_lifelink_gains_life():
    text = "Whenever you cast a sorcery spell, that spell gains deathtouch and lifelink."
    spell = custom("Test Card deals 3 damage to each opponent.")
    assert after(cast_beside(text, "Enchantment", spell), "Test Card").you.life == 23


@pytest.mark.parametrize(("keyword", "count"), [("sunburst", 1), ("bloodthirst 3", 3)])
def test_a_spell_enters_with_the_keyword_that_it_gained(keyword, count):
    text, cub = (
        f"Whenever you cast a creature spell, it gains {keyword}.",
        CUB | {"mana_cost": "{G}"},
    )
    hurt = {"this_turn": {"damage_taken": 1}}
    start = cast_beside(text, "Enchantment", cub, mana_pool="{G}", opponent=hurt)
    assert entry(after(start, "Cub"), "Cub")["counters"] == {"+1/+1": count}


def test_another_lasting_effect_on_a_spell_is_named():
    text = "Whenever you cast a sorcery spell, it gains rebound."
    start = cast_beside(text, "Enchantment", custom("You gain 1 life."))
    assert castable.resolve(played(start, "Test Card"))[0].not_modelled


def cast(text, opponent=None, hand=(), **you):
    start = position(opponent, hand=["Test Card", *hand], cards=[custom(text), CUB], **you)
    return after(start, "Test Card")


def test_each_player_makes_their_own_number_of_tokens():
    text = (
        "Each player discards all the cards in their hand, then creates that many 2/2 black "
        "Zombie creature tokens."
    )
    end = cast(text, {"hand": ["Opt"]}, hand=["2 Opt"])
    assert [len(names(end, "battlefield", who)) for who in ("you", "opponent")] == [2, 1]


def test_each_card_exiled_this_way_is_found_in_exile():
    text = (
        "Exile all creatures. For each card exiled this way, you may play that card for as long "
        "as it remains exiled, and mana of any type can be spent to cast that spell."
    )
    end = cast(text, {"battlefield": ["Cub"]})
    assert [play.card for play in castable.legal_plays(end)] == ["Cub"]


@pytest.mark.parametrize(
    "text",
    [
        "You and permanents you control gain hexproof until end of turn.",
        "Bears you control get an additional +1/+1 until end of turn.",
        "Target creature can't be the target of spells or abilities your opponents control this "
        "turn.",
    ],
)
def test_an_effect_on_objects_is_fixed_to_those_that_are_there(text):
    held = cast(text, battlefield=[{"card": "Cub", "id": "cub"}]).to_dict()["you"]["effects"]
    assert held[-1]["target"] == "cub"


def test_an_if_that_is_not_read_is_not_held_as_an_effect():
    text = "When this creature enters, if his sneak cost was paid, creatures you control get +2/+0 "
    start = position(hand=["Test Card"], cards=[custom(text + "until end of turn.", "Creature")])
    assert "effects" not in endings(played(start, "Test Card"))[0].position.to_dict()["you"]


@pytest.mark.parametrize(("side", "left"), [("you", 1), ("opponent", 0)])
def test_you_may_destroy_only_what_is_not_yours(side, left):
    sage = custom("When this creature enters, you may destroy target artifact.", "Creature")
    data = {"you": {"hand": ["Test Card"]}, "opponent": {}, "cards": [sage]}
    data[side]["battlefield"] = ["Sol Ring"]
    end = after(castable.Position.from_dict(data), "Test Card")
    assert names(end, "battlefield", side).count("Sol Ring") == left


@pytest.mark.parametrize(
    ("text", "powers"),
    [
        ("Create a 1/1 white Soldier creature token. Destroy all other creatures.", [1]),
        (
            "Put a +1/+1 counter on target creature. Other creatures get +1/+1 until end of turn.",
            [3],
        ),
        ("Bears get +2/+1 until end of turn. Other creatures get +1/+1 until end of turn.", [4]),
    ],
)
def test_a_spells_other_creatures_are_not_those_just_spoken_of(text, powers):
    assert [each.power for each in cast(text, battlefield=["Cub"]).you.battlefield] == powers


@pytest.mark.parametrize(
    ("text", "type_line"),
    [
        ("Creatures you control get +1/+0 until end of turn for each other creature.", "Sorcery"),
        (
            "Untap target creature. The creature you control gains flying until end of turn.",
            "Sorcery",
        ),
        ("{0}: Prevent all damage that would be dealt to him this turn.", "Artifact"),
        (
            "Remove all charge counters from this artifact: Create a 0/0 green Ooze creature "
            "token. Put X +1/+1 counters on it, where X is the number of charge counters removed "
            "this way.",
            "Artifact",
        ),
    ],
)
def test_words_whose_object_is_not_known_are_named(text, type_line):
    you = {"hand": [], "battlefield": ["2 Cub"]}
    you["hand" if type_line == "Sorcery" else "battlefield"].append("Test Card")
    start = position(cards=[custom(text, type_line), CUB], **you)
    assert castable.resolve(played(start, "Test Card"))[0].not_modelled


def test_the_mana_value_of_the_card_that_paid():
    text = "Exile a card from your graveyard: You gain X life, where X is the mana value of the "
    cards = [custom(text + "exiled card.", "Artifact")]
    start = position(battlefield=["Test Card"], graveyard=["Shock"], cards=cards)
    assert after(start, "Test Card").you.life == 21


@pytest.mark.parametrize(("words", "times"), [("card", 2), ("two cards", 1)])
def test_every_card_that_a_permanent_exiles_stays_linked(words, times):
    text = f"{{0}}: Exile the top {words} of your library.\nYou may cast spells from among cards "
    cards = [custom(text + "exiled with this artifact.", "Artifact")]
    at = position(
        battlefield=["Test Card"], library=["Opt", "Shock"], mana_pool="{U}{R}", cards=cards
    )
    for _ in range(times):
        at = after(at, "Test Card")
    assert {"Opt", "Shock"} <= {play.card for play in castable.legal_plays(at)}


@pytest.mark.parametrize(
    ("event", "card", "life"),
    [
        ("cast an Adventure instant or sorcery spell", "Duress", 20),
        ("cast an Adventure instant or sorcery spell", "Tale", 21),
        ("play a land or cast a spell from anywhere other than your hand", "Island", 20),
        ("play a land or cast a spell from anywhere other than your hand", "Swamp", 21),
    ],
)
def test_a_word_of_an_event_holds_for_both_of_its_halves(event, card, life):
    text = f"Whenever you {event}, you gain 1 life.\nYou may play lands from your graveyard."
    cards = [custom(text, "Artifact"), custom("", "Sorcery — Adventure", "Tale")]
    you = {"hand": ["Duress", "Island", "Tale"], "graveyard": ["Swamp"], "mana_pool": "{B}"}
    assert after(position(battlefield=["Test Card"], cards=cards, **you), card).you.life == life


def test_damage_equal_to_counters_is_aimed_at_an_opponent():
    text = "{0}: This artifact deals damage equal to the number of charge counters on it to any "
    wand = {"card": "Test Card", "counters": {"charge": 2}}
    end = after(position(battlefield=[wand], cards=[custom(text + "target.", "Artifact")]), "Test")
    assert (end.you.life, end.to_dict()["opponent"]["life"]) == (20, 18)


def test_all_other_exiled_cards_is_named():
    text = (
        "{0}: Exile all cards from your hand. Put all other cards you own exiled with this "
        "artifact into your hand."
    )
    start = position(battlefield=["Test Card"], hand=["Opt"], cards=[custom(text, "Artifact")])
    assert castable.resolve(played(start, "Test Card"))[0].not_modelled


def test_a_card_milled_as_a_cost_may_be_any_of_the_shuffled_ones():
    mill = custom("Mill a card: You gain 1 life.", "Artifact", "Mill")
    start = position(battlefield=["Mill"], shuffled=["2 Opt", "Shock"], cards=[mill])
    end = castable.Position.from_dict(after(start, "Mill").to_dict())
    assert (names(end, "shuffled"), end.you.library_size) == (["Opt"], 2)
