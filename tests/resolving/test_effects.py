import pytest

import castable
from tests.resolving.games import (
    custom,
    ending,
    endings,
    entry,
    names,
    play_of,
    played,
    position,
    you,
)


def cast(text, type_line="Sorcery", choices=None, **zones):
    zones["hand"] = ["Test Card", *zones.get("hand", [])]
    return played(position(cards=[custom(text, type_line)], **zones), "Test Card", **choices or {})


def zone_in_each(start, zone):
    return {tuple(names(each.position, zone)) for each in endings(start)}


@pytest.mark.parametrize(
    ("text", "pools"),
    [
        ("Add {B}{B}{B}.", {"{B}{B}{B}"}),
        ("Add {R} or {G}.", {"{R}", "{G}"}),
        ("Add {G} for each land you control.", {"{G}{G}"}),
        ("Add {B}.\nAdd {B}{B} instead if you control two or more lands.", {"{B}{B}"}),
        ("Add {B}.\nAdd {B}{B} instead if you control three or more lands.", {"{B}"}),
    ],
)
def test_adding_mana(text, pools):
    found = endings(cast(text, battlefield=["2 Swamp"]))
    assert {you(each.position)["mana_pool"] for each in found} == pools


def test_unknown_cards_stay_unknown_when_drawn():
    after = ending(cast("Draw two cards.", library=["Opt"], library_size=9))
    assert (names(after, "hand"), you(after)["library_size"]) == (["Opt", "unknown"], 7)


def test_drawing_from_an_empty_library_loses():
    assert [each.lost for each in endings(cast("Draw two cards.", library=["Opt"]))] == [True]


def test_looting_has_an_outcome_for_each_distinct_discard():
    start = cast("Draw a card, then discard a card.", hand=["2 Swamp"], library=["Opt"])
    assert zone_in_each(start, "hand") == {("Swamp", "Opt"), ("Swamp", "Swamp")}


def test_scry_and_surveil():
    library = ["Opt", "Shock", "Swamp"]
    tops = {found[:2] for found in zone_in_each(cast("Scry 2.", library=library), "library")}
    assert tops == {(a, b) for a in library for b in library if a != b}
    binned = zone_in_each(cast("Surveil 1.", library=library), "graveyard")
    assert binned == {("Opt", "Test Card"), ("Test Card",)}


def test_taking_a_card_from_among_the_top_ones():
    text = (
        "Reveal the top three cards of your library. You may put a land card from among them "
        "into your hand. Put the rest into your graveyard."
    )
    assert zone_in_each(cast(text, library=["Opt", "Swamp", "Shock", "Island"]), "hand") == {
        ("Swamp",),
        (),
    }


def test_a_search_may_fail_and_leaves_the_library_in_no_known_order():
    start = position(
        battlefield=["Polluted Delta"], library=["Swamp", "Forest", "Opt", "Watery Grave"]
    )
    found = endings(played(start, "Polluted Delta"))
    assert [names(each.position, "battlefield") for each in found] == [
        ["Watery Grave"],
        ["Watery Grave"],
        ["Swamp"],
        [],
    ]
    assert names(found[2].position, "library") == []
    assert names(found[2].position, "shuffled") == ["Forest", "Opt", "Watery Grave"]


def test_a_draw_from_a_shuffled_library_keeps_only_what_is_still_certain():
    after = ending(cast("Draw a card.", shuffled=["2 Swamp", "Opt"]))
    assert (names(after, "hand"), names(after, "shuffled"), you(after)["library_size"]) == (
        ["unknown"],
        ["Swamp"],
        2,
    )
    assert castable.Position.from_dict(after.to_dict()) == after


def test_untapping():
    tapped = {"card": "Island", "tapped": True, "count": 3}
    after = endings(cast("Untap up to two lands.", battlefield=[tapped]))[0].position
    assert [e.get("tapped", False) for e in you(after)["battlefield"]] == [False, False, True]


def test_tokens_have_the_abilities_that_they_are_given():
    text = 'Create a 0/1 colorless Spawn creature token. It has "Sacrifice this token: Add {C}."'
    after = ending(cast(f"{text}\nCreate a Treasure token.", hand=["Grizzly Bears"]))
    assert sorted(play_of(after, "Grizzly").payment.sacrificed) == ["Spawn", "Treasure"]


def test_gaining_and_losing_life():
    after = ending(cast("Each opponent loses 2 life and you gain 3 life."))
    assert (you(after)["life"], after.to_dict()["opponent"]["life"]) == (23, 18)


def test_snapcaster_grants_flashback_to_the_card_that_it_targets():
    start = position(
        battlefield=["3 Volcanic Island"], hand=["Snapcaster Mage"], graveyard=["Shock", "Opt"]
    )
    found = endings(played(start, "Snapcaster"))
    assert [[p.card for p in castable.legal_plays(o.position)] for o in found] == [
        ["Opt"],
        ["Shock"],
    ]
    assert names(ending(played(found[1].position, "Shock", targets=["opponent"])), "exile") == [
        "Shock"
    ]


def test_a_grant_to_each_card_misses_those_that_come_later():
    text = (
        "Each instant and sorcery card in your graveyard gains flashback until end of turn. "
        "The flashback cost is equal to its mana cost."
    )
    after = ending(cast(text, battlefield=["Island"], graveyard=["Opt"]))
    assert [(p.card, p.verdict) for p in castable.legal_plays(after)] == [("Opt", "legal")]


def test_an_effect_on_the_next_spell_ends_with_it():
    text = "The next creature spell you cast this turn costs {1} less to cast."
    after = ending(cast(text, battlefield=["2 Forest"], hand=["2 Grizzly Bears"]))
    assert castable.legal_plays(ending(played(after, "Grizzly"))) == []


def test_storm_copies_a_spell_for_each_one_before_it():
    start = position(
        battlefield=["2 Island"],
        hand=["Brain Freeze"],
        cast_this_turn=["2 Opt"],
        library=["20 Swamp"],
    )
    found = endings(played(start, "Brain Freeze", targets=["you"]))
    assert sorted({names(o.position, "graveyard").count("Swamp") for o in found}) == [3, 6, 9]
    assert names(found[0].position, "graveyard").count("Brain Freeze") == 1


def test_the_legend_rule_lets_you_keep_either():
    start = position(battlefield=[{"card": "Mox Opal", "tapped": True}], hand=["Mox Opal"])
    kept = [
        entry(each.position, "Mox").get("tapped", False) for each in endings(played(start, "Mox"))
    ]
    assert kept == [False, True]


def test_landfall_and_cast_triggers():
    watcher = custom(
        "Whenever a land you control enters, add {G}.\n"
        "Whenever you cast a creature spell, draw a card.",
        "Enchantment",
    )
    start = position(
        battlefield=["Test Card"],
        hand=["Forest", "Grizzly Bears"],
        library=["Opt"],
        cards=[watcher],
    )
    assert names(ending(played(ending(played(start, "Forest")), "Grizzly")), "hand") == ["Opt"]


def test_a_cost_sets_off_triggers_above_the_spell():
    start = position(
        battlefield=["Swamp", "Stitcher's Supplier"],
        hand=["Village Rites"],
        library=["3 Swamp", "2 Opt"],
    )
    assert names(ending(played(start, "Village Rites")), "hand") == ["Opt", "Opt"]


def test_an_evoked_creature_is_sacrificed():
    start = position(battlefield=["3 Island"], hand=["Mulldrifter"], library=["2 Opt"])
    assert zone_in_each(played(start, "Mulldrifter", "evoke"), "graveyard") == {("Mulldrifter",)}


def test_an_adventure_can_be_cast_from_exile_afterwards():
    start = position(battlefield=["5 Mountain"], hand=["Bonecrusher Giant"])
    stomp = next(play for play in castable.legal_plays(start) if play.face == "Stomp")
    after = endings(start.apply(stomp))[0].position
    assert [(p.face, p.zone) for p in castable.legal_plays(after)] == [
        ("Bonecrusher Giant", "exile")
    ]


def test_a_commander_that_dies_may_go_to_the_command_zone():
    start = position(
        battlefield=["Mountain", {"card": "Grizzly Bears", "commander": True, "id": 1}],
        hand=["Shock"],
    )
    assert zone_in_each(played(start, "Shock", targets=[1]), "command") == {("Grizzly Bears",), ()}


@pytest.mark.parametrize(
    ("text", "type_line"),
    [
        ("Draw a card. Proliferate twice over.", "Sorcery"),
        ("When this artifact enters, proliferate twice over.", "Artifact"),
        ("As this artifact enters, proliferate twice over.", "Artifact"),
        ("Whenever an artifact enters in a flurry, proliferate twice over.", "Artifact"),
    ],
)
def test_any_other_effect_is_named(text, type_line):
    (outcome,) = endings(cast(text, type_line, library=["Opt"]))
    (reason,) = outcome.not_modelled
    assert (reason.code, reason.card) == ("unread", "Test Card")
    assert "proliferate twice over" in reason.text.lower()


def test_words_that_point_back_to_what_is_not_modelled_are_not_guessed():
    (outcome,) = endings(
        cast("When this artifact enters, fetch a widget. Sacrifice it.", "Artifact")
    )
    assert names(outcome.position, "battlefield") == ["Test Card"]
    assert len(outcome.not_modelled) == 2


def test_a_stack_written_by_hand_resolves():
    ability = {"ability": "The Master of Keys", "controller": "you", "x": 1}
    assert names(ending(position(stack=[ability], library=["3 Opt"])), "graveyard") == [
        "Opt",
        "Opt",
    ]
    (outcome,) = castable.resolve(position(stack=["Shock"]))
    assert "`targets`" in outcome.not_modelled[0].message


def test_an_empty_stack_cannot_resolve():
    with pytest.raises(castable.ChoiceError, match="stack is empty"):
        castable.resolve(position())


@pytest.mark.parametrize("text", ["Test Card deals 3 damage to", "Destroy"])
def test_a_shield_counter_goes_in_place_of_the_creature(text):
    bears = {"card": "Grizzly Bears", "counters": {"shield": 1}}
    cards = [custom(f"{text} target creature.")]
    after = ending(played(position(cards=cards, battlefield=[bears], hand=["Test Card"]), "Test"))
    assert "counters" not in entry(after, "Grizzly Bears")


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("If damage would be dealt to you, put that many delay counters on Theirs instead.",
         "Test Card deals 1 damage to each player"),
        ("Umbra armor", "Destroy all creatures"),
        ("While an opponent is searching their library, they exile each card they find.",
         "Search your library for a card, put it into your hand, then shuffle"),
        ("When this enters and whenever an opponent draws a card with a song, you win.",
         "Draw a card"),
    ],
)  # fmt: skip
def test_an_opponents_text_that_bears_on_an_event_is_named(line, effect):
    cards = [custom(f"{effect}."), custom(line, "Enchantment", name="Theirs")]
    theirs = {"battlefield": ["Theirs", "Grizzly Bears"]}
    start = position(theirs, cards=cards, hand=["Test Card"], library=["Opt"])
    for outcome in endings(played(start, "Test Card")):
        assert [reason.card for reason in outcome.not_modelled] == ["Theirs"]


def test_that_player_is_the_one_who_cast_even_on_another_turn():
    cards = [custom("Whenever a player casts a spell, that player loses 2 life.", "Enchantment")]
    start = position(cards=cards, battlefield=["Test Card", "Swamp"], hand=["Dark Ritual"])
    after = ending(played(start.replace(active="opponent"), "Dark Ritual"))
    assert you(after)["life"] == 18


@pytest.mark.parametrize(("by", "named"), [("", []), (" by blue spells", ["Counterspell"])])
def test_a_permanent_stops_a_counterspell_or_is_named(by, named):
    guard = custom(f"Spells you control can't be countered{by}.", "Enchantment")
    start = position(
        {"battlefield": ["Test Card"]},
        stack=["Opt"],
        cards=[guard],
        battlefield=["2 Island"],
        hand=["Counterspell"],
    )
    (outcome,) = castable.resolve(played(start, "Counterspell"))
    assert [reason.card for reason in outcome.not_modelled] == named
    assert len(outcome.position.to_dict()["stack"]) == 1
