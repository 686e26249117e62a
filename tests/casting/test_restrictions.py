"""Timing, prohibitions, land plays, activated abilities and special actions."""

import pytest

import castable
from castable.casting import propose
from tests.casting.plays import against, board, custom, mana, named, play, plays, why

LATE = [{"active": "opponent"}, {"step": "upkeep"}, {"stack": ["Opt"]}]
TEFERI = "Teferi, Time Raveler"


@pytest.mark.parametrize("moment", LATE)
def test_only_instants_and_flash_are_for_any_moment(moment):
    hand = ["Opt", "Omen of the Sea", "Divination", "Grizzly Bears", "Forest"]
    table = board(hand=hand, **moment)
    assert [p.face for p in propose(table)] == hand[:2]
    assert why(table, "Divination") == [("timing", "307.1")]
    orrery = board(hand=hand, battlefield=["Vedalken Orrery"], **moment)
    assert [p.face for p in propose(orrery)] == hand[:4]


def test_cannot_beats_can():
    table = board(step="end", hand=["Divination"], battlefield=["Vedalken Orrery"], theirs=[TEFERI])
    assert [(r.code, r.card) for r in play(table, "Divination").reasons] == [("prohibited", TEFERI)]


def test_split_second_spares_special_actions():
    table = board(stack=["Krosan Grip"], hand=["Behold the Multiverse", "Street Wraith"])
    assert [(p.attempt.action, p.via) for p in propose(table)] == [("special", "foretell")]


def test_a_ban_by_mana_value_waits_for_x():
    text = "Your opponents can't cast spells with mana value 3 or less."
    table = board(custom("Censor", "Enchantment", text), theirs=["Censor"], hand=["Blaze"])
    assert [why(table, "Blaze", x=x) for x in (2, 3)] == [[("prohibited", "601.3")], []]


def test_a_legendary_sorcery_needs_a_legend_of_your_own():
    rite, legend = custom("Rite", "Legendary Sorcery", "Draw a card."), "Lurrus of the Dream-Den"
    assert why(board(rite, hand=["Rite"], theirs=[legend]), "Rite") == [("prohibited", "205.4e")]
    assert why(board(rite, hand=["Rite"], battlefield=[legend]), "Rite") == []


def test_cast_only():
    trick = custom("Trick", "Instant", "Cast this spell only during combat.\nDraw a card.")
    assert why(board(trick, hand=["Trick"]), "Trick") == [("timing", "601.3")]
    assert why(board(trick, hand=["Trick"], step="end_combat"), "Trick") == []


@pytest.mark.parametrize(
    ("played", "yours", "theirs", "may"),
    [(0, 0, 0, True), (1, 0, 1, False), (2, 2, 0, True), (3, 2, 0, False)],
)
def test_land_plays_are_counted(played, yours, theirs, may):
    more = ["Exploration"]
    table = board(
        hand=["Forest"], lands_played=played, battlefield=more * yours, theirs=more * theirs
    )
    assert why(table, "Forest", "land") == ([] if may else [("timing", "305.2")])


def test_a_land_is_never_cast():
    table = board(hand=["Dryad Arbor"], battlefield=["Omniscience"])
    assert [p.attempt.action for p in propose(table, everything=True)] == ["land"]


def test_summoning_sickness_stops_only_a_creatures_tap_symbol():
    def reasons(type_line, text, **entry):
        thing = custom("Thing", type_line, text)
        table = board(thing, battlefield=[named("Thing", 1, summoning_sick=True, **entry)])
        return why(table, "Thing", "activate")

    assert reasons("Creature", "{T}: Draw a card.") == [("cost", "302.6")]
    assert reasons("Creature", "{T}: Draw a card.", gains=["Haste"]) == []
    assert (
        reasons("Creature", "{1}: Draw a card.") == reasons("Artifact", "{T}: Draw a card.") == []
    )


def test_loyalty_abilities_are_once_a_turn_at_sorcery_speed():
    assert len(plays(board(battlefield=[TEFERI]), TEFERI, "activate")) == 2
    for table in (
        board(battlefield=[named(TEFERI, 1, used=True)]),
        board(battlefield=[TEFERI], step="end"),
    ):
        found = plays(table, TEFERI, "activate", everything=True)
        assert [against(table, p) for p in found] == [[("timing", "606.3")]] * 2


def test_abilities_work_from_their_own_zone():
    table = board(battlefield=["Street Wraith"], graveyard=["Dregscape Zombie", "Bonesplitter"])
    assert [(p.face, p.via) for p in propose(table)] == [("Dregscape Zombie", "unearth")]
    assert why(table, "Street Wraith", "activate") == [("permission", "113.6")]


def test_an_opponents_ability_is_yours_only_if_it_says_so():
    text = "{2}: This creature gets -1/-1 until end of turn. Any player may activate this ability."
    table = board(custom("Ogre", "Creature", text), theirs=["Ogre", "Walking Ballista"])
    assert [p.face for p in propose(table)] == ["Ogre"]


def test_suspend_needs_leave_to_begin_casting():
    vision = "Ancestral Vision"
    assert why(board(hand=[vision]), vision, "special") == []
    assert why(board(hand=[vision], step="end"), vision, "special") == [("timing", "307.1")]
    silenced = board(hand=[vision], they={"effects": ["Silence"]})
    assert why(silenced, vision, "special") == [("prohibited", "601.3")]


def test_special_actions_that_the_rules_give():
    table = board(
        companion="Lurrus of the Dream-Den",
        battlefield=[
            {"card": "Bottomless Pool // Locker Room", "unlocked": ["Bottomless Pool"]},
            *({"card": c, "face_down": True} for c in ("Exalted Angel", "Hill Giant", "Opt")),
        ],
    )
    assert [(p.attempt.action, p.via, mana(p)) for p in propose(table)] == [
        ("special", "unlock", "{4}{U}"),
        ("special", "morph", "{2}{W}{W}"),
        ("special", "manifest", "{3}{R}"),
        ("special", "companion", "{3}"),
    ]


def test_a_granted_ability_can_cost_the_cards_mana_cost():
    text = (
        "Each creature card in your graveyard has scavenge. "
        "The scavenge cost is equal to its mana cost."
    )
    graveyard = ["Hill Giant", "Dryad Arbor"]
    table = board(custom("Troll", "Creature", text), battlefield=["Troll"], graveyard=graveyard)
    giant = play(table, "Hill Giant", "activate")
    assert (mana(giant), giant.granted_by.name) == ("{3}{R}", "Troll")
    assert not plays(table, "Dryad Arbor", "activate")


def test_whoever_activates_an_ability_pays_with_their_own_cards():
    text = "Discard a land card: Untap this creature. Any player may activate this ability."

    def legal(yours, theirs):
        position = {
            "you": {"hand": yours, "lands_played": 1},
            "opponent": {"battlefield": ["Ogre"], "hand": theirs},
            "cards": [custom("Ogre", "Creature", text)],
        }
        return len(castable.legal_plays(castable.Position.from_dict(position)))

    assert (legal(["Forest"], []), legal([], ["Forest"])) == (1, 0)


def test_no_spell_follows_an_epic_one():
    saga = custom("Finale", "Sorcery", "Draw a card.\nEpic")
    assert why(board(saga, effects=["Finale"], hand=["Opt"]), "Opt") == [("prohibited", "702.50b")]
