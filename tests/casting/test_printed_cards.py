"""Printed cards whose plays turn on a fine point of the rules."""

import pytest

import castable
from castable.board.board import Board
from castable_models.position.parse import parse_position
from tests.casting.plays import custom, named

pytestmark = pytest.mark.usefixtures("all_cards")

LEGAL, UNSURE, ILLEGAL = "legal", "unsure", "illegal"


def position(pool="", they=None, **you):
    top = {key: you.pop(key) for key in ("active", "stack") if key in you}
    data = {"you": {"mana_pool": pool, **you}, "opponent": they or {}, **top}
    return castable.Position.from_dict(data)


def plays(at, name, **wanted):
    return [
        play
        for play in castable.legal_plays(at)
        if name in (play.card, play.face) and all(getattr(play, k) == v for k, v in wanted.items())
    ]


def verdict(at, name, **wanted):
    verdicts = {play.verdict for play in plays(at, name, **wanted)}
    return LEGAL if LEGAL in verdicts else UNSURE if verdicts else ILLEGAL


@pytest.mark.parametrize(
    ("yours", "theirs"),
    [
        ({"battlefield": ["Nowhere to Run"]}, "Shalai, Voice of Plenty"),
        ({"effects": ["Shadowspear"]}, "Leyline of Sanctity"),
    ],
)
def test_a_players_hexproof_outlasts_that_of_the_permanent_that_gives_it(yours, theirs):
    at = position("B", {"battlefield": [theirs]}, hand=["Duress"], **yours)
    assert verdict(at, "Duress") == ILLEGAL


def cast_with(card, *words, **more):
    return {"card": card, "cast_from": "hand", "cast_with": list(words), **more}


def test_cast_with_bestow_makes_an_aura_spell():
    spell = cast_with("Boon Satyr", "bestow")
    at = position("UU", hand=["Negate", "Essence Scatter"], stack=[spell])
    assert (verdict(at, "Negate"), verdict(at, "Essence Scatter")) == (LEGAL, ILLEGAL)


@pytest.mark.parametrize(
    ("spell", "mana_value"),
    [
        (cast_with("Breaking // Entering", "fuse"), 8),
        (cast_with("Breaking // Entering"), 2),
        (cast_with("Phyrexian Fleshgorger", "prototype"), 3),
        (cast_with("Willbender", "morph"), 0),
    ],
)
def test_cast_with_decides_mana_value(spell, mana_value):
    assert Board(parse_position({"stack": [spell]})).stack[0].traits.mana_value == mana_value


def test_cast_with_prototype_lasts_on_the_battlefield_only():
    gorger = cast_with("Phyrexian Fleshgorger", "prototype", counters={"+1/+1": 1})
    you = {"battlefield": [{**gorger, "id": "a"}], "graveyard": [{**gorger, "id": "b"}]}
    board = Board(parse_position({"you": you}))
    traits = board.by_id("a").traits
    assert (traits.mana_value, traits.power, traits.colors) == (3, 4, {"B"})
    assert board.by_id("b").traits.mana_value == 7


def test_cast_with_is_read_back_after_apply():
    at = position("GGGGGUU", hand=["Boon Satyr", "Negate"], battlefield=[named("Memnite", "a")])
    at = at.apply(plays(at, "Boon Satyr", via="bestow")[0])
    assert not [r for p in castable.why(at, "Negate") for r in p.reasons if r.code == "targets"]


def test_a_new_land_type_leaves_what_a_chapter_gave():
    saga = {"card": "Urza's Saga", "counters": {"lore": 2}}
    at = position("CC", {"battlefield": ["Blood Moon"]}, battlefield=[saga])
    assert verdict(at, "Urza's Saga", action="activate") == LEGAL


@pytest.mark.parametrize(
    ("land", "via"), [("Zoetic Cavern", "morph"), ("Branch of Vitu-Ghazi", "disguise")]
)
def test_a_land_is_cast_only_face_down(land, via):
    at = position("CCC", hand=[land], battlefield=["Omniscience"])
    (cast,) = plays(at, land, action="cast")
    assert (cast.verdict, cast.via, cast.total_cost) == (LEGAL, via, "{3}")
    assert verdict(at, land, action="land") == LEGAL
    assert at.apply(cast).to_dict()["stack"][0]["face_down"]
    assert verdict(position("CCC", hand=[land], active="opponent"), land) == ILLEGAL
    at = position("CCC", graveyard=[land], battlefield=["Crucible of Worlds"])
    assert verdict(at, land, action="cast") == ILLEGAL


@pytest.mark.parametrize(
    ("spell", "expected"),
    [
        (cast_with("Molten Disaster", "kicker"), ILLEGAL),
        (cast_with("Molten Disaster"), LEGAL),
        ("Molten Disaster", UNSURE),
    ],
)
def test_split_second_on_a_condition(spell, expected):
    assert verdict(position("U", hand=["Opt"], stack=[spell]), "Opt") == expected


@pytest.mark.parametrize(
    ("card", "pool"),
    [
        ("Outrageous Robbery", "B"),
        ("Expensive Taste", "U"),
        ("Kheru Spellsnatcher", ""),
        ("Spelljack", ""),
    ],
)
def test_a_resolved_permission_reaches_the_exiled_card(card, pool):
    they = {"exile": [named("Opt", "a"), "Brainstorm"]}
    at = position(pool, they, effects=[{"card": card, "target": "a"}])
    assert (verdict(at, "Opt"), verdict(at, "Brainstorm")) == (LEGAL, ILLEGAL)
    assert verdict(position(pool, they, effects=[card]), "Opt") == UNSURE


def test_a_resolved_permission_that_targets_a_player_leaves_the_cards_open():
    effect = {"card": "Outrageous Robbery", "target": "opponent"}
    assert verdict(position("U", {"exile": ["Opt"]}, effects=[effect]), "Opt") == UNSURE


@pytest.mark.parametrize("used", ["land", "cast"])
def test_once_for_a_land_or_a_spell_is_spent_by_either(used):
    paragon = {"card": "Serra Paragon", "used": [used]}
    at = position(battlefield=[paragon], graveyard=["Memnite", "Plains"])
    assert (verdict(at, "Memnite"), verdict(at, "Plains")) == (ILLEGAL, ILLEGAL)


def test_once_each_for_a_land_and_a_spell_leaves_the_other():
    text = "During each of your turns, you may play a land and cast a spell from your graveyard."
    you = {"battlefield": ["Test"], "graveyard": ["Memnite", "Plains"]}
    at = castable.Position.from_dict({"cards": [custom("Test", "Artifact", text)], "you": you})
    assert verdict(at.apply(plays(at, "Plains")[0]), "Memnite") == LEGAL


@pytest.mark.parametrize(
    ("card", "spell", "other"),
    [("Quicken", "Divination", "Memnite"), ("Scout's Warning", "Memnite", "Divination")],
)
def test_once_for_the_next_spell(card, spell, other):
    def asked(effect, *cast):
        you = {"hand": [spell], "effects": [effect], "cast_this_turn": list(cast)}
        return verdict(position("UUU", active="opponent", **you), spell)

    assert asked(card) == asked(card, spell, card) == asked(card, card, other) == LEGAL
    assert asked({"card": card, "used": True}) == asked(card, card, spell) == ILLEGAL
    at = position("UUUUUU", hand=[spell, spell], effects=[card], active="opponent")
    assert verdict(at.apply(plays(at, spell)[0]), spell) == ILLEGAL


@pytest.mark.parametrize("card", ["Azor, the Lawbringer", "Sphinx's Decree"])
def test_a_ban_during_your_next_turn_spares_other_turns(card):
    they = {"effects": [card]}
    assert verdict(position("U", they, hand=["Opt"]), "Opt") == ILLEGAL
    assert verdict(position("U", they, hand=["Opt"], active="opponent"), "Opt") == LEGAL


def test_a_permission_during_your_next_turn_waits_for_it():
    you = {"exile": [named("Opt", "a")], "effects": [{"card": "Galvanic Relay", "target": "a"}]}
    assert verdict(position("U", **you), "Opt") == LEGAL
    assert verdict(position("U", active="opponent", **you), "Opt") == ILLEGAL
    assert verdict(position("U", cast_this_turn=["Galvanic Relay"], **you), "Opt") == UNSURE


def test_flash_for_creature_cards_misses_a_bestowed_aura():
    you = {"hand": ["Nighthowler", "Boon Satyr"], "battlefield": ["Teferi, Mage of Zhalfir"]}
    at = position("BBGGG", active="opponent", **you)
    assert verdict(at, "Nighthowler", via="normal") == LEGAL
    assert verdict(at, "Nighthowler", via="bestow") == ILLEGAL
    assert verdict(at, "Boon Satyr", via="bestow") == LEGAL


@pytest.mark.parametrize(
    ("card", "theirs", "expected"),
    [
        ("Zoetic Cavern", "Blood Moon", ILLEGAL),
        ("Branch of Vitu-Ghazi", "Blood Moon", ILLEGAL),
        ("Willbender", "Blood Moon", LEGAL),
        ("Willbender", "Humility", ILLEGAL),
        ("Zoetic Cavern", "Humility", LEGAL),
        ("Den Protector", "Glorious Anthem", LEGAL),
    ],
)
def test_turning_up_needs_the_keyword_face_up(card, theirs, expected):
    hidden = {"card": card, "face_down": True}
    at = position("UUGG", {"battlefield": [theirs]}, battlefield=[hidden])
    assert verdict(at, card, action="special") == expected


def new(card):
    return {"card": card, "entered_this_turn": True}


@pytest.mark.parametrize(
    ("card", "others", "counts", "expected"),
    [
        ("Master's Manufactory", [], {"artifacts_entered": 1}, LEGAL),
        ("Master's Manufactory", [], {"creatures_entered": 1}, ILLEGAL),
        ("Lilypad Village", [], {"creatures_entered": 1, "creatures_died": 1}, UNSURE),
        ("Lilypad Village", [], {"lands_entered": 1}, ILLEGAL),
        ("Lilypad Village", [new("Memnite")], {"creatures_entered": 1}, ILLEGAL),
        ("Lilypad Village", [new("Storm Crow")], {}, LEGAL),
    ],
)
def test_what_entered_includes_the_stated_counts(card, others, counts, expected):
    at = position("U", battlefield=[card, *others], this_turn=counts)
    assert verdict(at, card, action="activate") == expected


@pytest.mark.parametrize(
    ("card", "entered", "power"),
    [
        (new("Bristlebane Outrider"), 1, 3),
        (new("Bristlebane Outrider"), 2, 5),
        ({"card": "Bristlebane Outrider"}, 1, 5),
        ({"card": "Grand Ball Guest"}, 1, 2),
        ({"card": "Grand Ball Guest"}, 2, 3),
    ],
)
def test_creatures_that_entered_count_as_others_and_as_permanents(card, entered, power):
    you = {"battlefield": [{**card, "id": "a"}], "this_turn": {"creatures_entered": entered}}
    assert Board(parse_position({"you": you})).by_id("a").traits.power == power


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ({"card": "Azorius Arrester", "target": "a"}, ILLEGAL),
        ({"card": "Lyev Decree", "target": "a"}, ILLEGAL),
        ({"card": "New Prahv Guildmage", "target": "b"}, LEGAL),
        ({"card": "Azorius Arrester", "target": "b"}, LEGAL),
        ("Azorius Arrester", UNSURE),
        ("Lavinia of the Tenth", ILLEGAL),
    ],
)
def test_detain_stops_abilities(effect, expected):
    yours = [named("Prodigal Sorcerer", "a"), named("Memnite", "b")]
    at = position("", {"effects": [effect]}, battlefield=yours)
    assert verdict(at, "Prodigal Sorcerer") == expected


def test_detain_stops_mana_abilities_and_may_miss_a_newcomer():
    they = {"effects": ["Lavinia of the Tenth"]}
    for ring, expected in (("Sol Ring", ILLEGAL), (new("Sol Ring"), UNSURE)):
        at = position("", they, battlefield=[ring], hand=["Mind Stone"])
        assert verdict(at, "Mind Stone") == expected


ICE = {"card": "Opt", "counters": {"ice": 1}}


@pytest.mark.parametrize(
    ("zone", "card", "they", "expected"),
    [
        ("effects", "Mnemonic Betrayal", {"exile": ["Opt"]}, UNSURE),
        ("effects", "Mnemonic Betrayal", {"graveyard": ["Opt"], "hand": ["Opt"]}, ILLEGAL),
        ("effects", "Tibalt, Cosmic Impostor", {"exile": ["Opt"]}, UNSURE),
        ("effects", "Robber of the Rich", {"exile": ["Opt"]}, UNSURE),
        ("effects", "Sen Triplets", {"hand": ["Opt"]}, LEGAL),
        ("effects", "Xanathar, Guild Kingpin", {"library": ["Opt", "Island"]}, LEGAL),
        ("effects", "Xanathar, Guild Kingpin", {"library": ["Island", "Opt"]}, ILLEGAL),
        ("effects", "Shaman's Trance", {"graveyard": ["Opt"]}, UNSURE),
        ("effects", "Prophetic Flamespeaker", {"exile": ["Opt"]}, ILLEGAL),
        ("effects", "Silence", {"exile": ["Opt"], "effects": ["Mnemonic Betrayal"]}, ILLEGAL),
        ("battlefield", "Draugr Necromancer", {"exile": [ICE]}, LEGAL),
        ("battlefield", "Draugr Necromancer", {"exile": ["Opt"]}, ILLEGAL),
        ("battlefield", "Evelyn, the Covetous", {"exile": [{**ICE, "counters": {"collection": 1}}]},
         LEGAL),
        ("battlefield", "Haldan, Avid Arcanist", {"exile": [{**ICE, "counters": {"fetch": 1}}]},
         LEGAL),
    ],
)  # fmt: skip
def test_a_permission_may_reach_an_opponents_cards(zone, card, they, expected):
    assert verdict(position("U", they, **{zone: [card]}), "Opt") == expected


def test_an_added_loyalty_counter_takes_from_a_minus_cost():
    liliana = {"card": "Liliana of the Veil", "counters": {"loyalty": 5}}
    at = position(battlefield=["Carth the Lion", liliana], hand=["Opt"])
    assert [play.verdict for play in plays(at, "Liliana of the Veil")] == [LEGAL] * 3
    assert verdict(at, "Opt") == ILLEGAL


@pytest.mark.parametrize(("active", "expected"), [("you", LEGAL), ("opponent", ILLEGAL)])
def test_a_line_may_let_a_keyword_work_elsewhere(active, expected):
    you = {"battlefield": ["Fblthp, Lost on the Range"], "library": ["Divination", "Opt"]}
    at = position("UUU", active=active, **you)
    assert verdict(at, "Divination", action="special") == expected
    assert verdict(at, "Divination", action="cast") == verdict(at, "Opt") == ILLEGAL


def test_an_unread_keyword_action_may_let_your_exiled_card_be_cast():
    they = {"effects": [{"card": "Aven Interrupter", "target": "a"}]}
    at = position("CC", they, exile=[named("Serra Angel", "a")], hand=["Divination"])
    assert (verdict(at, "Serra Angel"), verdict(at, "Divination")) == (UNSURE, ILLEGAL)


@pytest.mark.parametrize("card", ["Zoetic Cavern", "Lumithread Field"])
def test_flash_for_creature_cards_reaches_one_cast_face_down(card):
    at = position("WWW", active="opponent", hand=[card], battlefield=["Teferi, Mage of Zhalfir"])
    assert [(play.via, play.verdict) for play in plays(at, card)] == [("morph", LEGAL)]


def test_split_second_that_the_mana_spent_may_give():
    they = {"battlefield": ["Shadow the Hedgehog"]}
    assert verdict(position("U", they, hand=["Opt"], stack=["Shock"]), "Opt") == UNSURE
    assert verdict(position("U", they, hand=["Opt"]), "Opt") == LEGAL


@pytest.mark.parametrize(("theirs", "expected"), [(["Memnite"], LEGAL), ([], ILLEGAL)])
def test_an_opponent_chooses_among_their_own_creatures(theirs, expected):
    at = position("CCC", {"battlefield": theirs}, battlefield=["Arena", "Grizzly Bears"])
    assert verdict(at, "Arena") == expected


def test_a_bound_after_two_targets_holds_for_both():
    yard = [named("Cancel", "a"), named("Opt", "b")]
    (play,) = plays(
        position("RRR", hand=["Finale of Promise"], graveyard=yard), "Finale of Promise"
    )
    assert play.pay(x=1, targets=["b"])
    assert play.pay(x=1, targets=["a"]) is None


@pytest.mark.parametrize(
    ("lands", "expected"), [([{"card": "Forest", "tapped": True}], LEGAL), ([], ILLEGAL)]
)
def test_off_the_battlefield_is_said_of_the_last_item_only(lands, expected):
    at = position("GGGGG", hand=["Cactarantula"], battlefield=["Dune Chanter", *lands])
    assert verdict(at, "Cactarantula") == expected


def test_a_combat_restriction_hides_no_change_of_type():
    paper = {"card": "Psychic Paper", "attached_to": "a"}
    at = position("R", hand=["Goblin Grenade"], battlefield=[named("Goblin Piker", "a"), paper])
    assert verdict(at, "Goblin Grenade") == UNSURE


@pytest.mark.parametrize(
    ("held", "expected"), [("Korlash, Heir to Blackblade", LEGAL), ("Necrotic Ooze", ILLEGAL)]
)
def test_a_borrowed_ability_keeps_the_name_that_it_asks_for(held, expected):
    at = position(
        hand=[held], battlefield=["Necrotic Ooze"], graveyard=["Korlash, Heir to Blackblade"]
    )
    assert verdict(at, "Necrotic Ooze", action="activate") == expected


@pytest.mark.parametrize("bears_it", [0, 1])
def test_a_ring_bearer_is_legendary(bears_it):
    bearer = {"card": "Memnite", "counters": {"ring-bearer": bears_it}}
    at = position("WWWWWBB", hand=["Cast Down", "Urza's Ruinous Blast"], battlefield=[bearer])
    assert verdict(at, "Cast Down") == (ILLEGAL if bears_it else LEGAL)
    assert verdict(at, "Urza's Ruinous Blast") == (LEGAL if bears_it else ILLEGAL)


def test_a_suspected_creature_has_menace():
    suspect = {"card": "Memnite", "id": "a", "counters": {"suspected": 1}}
    board = Board(parse_position({"you": {"battlefield": [suspect]}}))
    assert "menace" in board.by_id("a").traits.keywords


def test_an_emblem_that_comes_with_entering_need_not_be_listed():
    tibalt = {"card": "Tibalt, Cosmic Impostor", "imprinted": "a"}
    at = position("R", {"exile": [named("Opt", "a"), "Brainstorm"]}, battlefield=[tibalt])
    assert (verdict(at, "Opt"), verdict(at, "Brainstorm")) == (LEGAL, ILLEGAL)


@pytest.mark.parametrize("card", ["Chainer, Nightmare Adept", "The Tomb of Aclazotz"])
@pytest.mark.parametrize(("used", "expected"), [(False, LEGAL), (True, ILLEGAL)])
def test_leave_to_cast_one_spell_is_spent_by_it(card, used, expected):
    at = position(graveyard=["Memnite"], effects=[{"card": card, "used": used}])
    assert verdict(at, "Memnite") == expected


@pytest.mark.parametrize(
    ("card", "zone", "pool", "expected"),
    [
        ("Elder Brain", "exile", "G", LEGAL),
        ("Black Cat, Cunning Thief", "exile", "G", LEGAL),
        ("Mavinda, Students' Advocate", "graveyard", "U", UNSURE),
        ("Ignite the Future", "exile", "", UNSURE),
        ("Urianger Augurelt", "exile", "U", UNSURE),
        ("Durnan of the Yawning Portal", "exile", "U", UNSURE),
    ],
)
def test_no_rider_of_a_resolved_permission_is_dropped(card, zone, pool, expected):
    at = position(pool, effects=[{"card": card, "target": "a"}], **{zone: [named("Opt", "a")]})
    assert verdict(at, "Opt") == expected


@pytest.mark.parametrize(
    ("card", "name", "after"),
    [
        ("Quintorius, Loremaster", "Opt", {"goes_to": "library", "counters": {}}),
        (
            "The Tomb of Aclazotz",
            "Memnite",
            {"goes_to": "battlefield", "counters": {"finality": 1}},
        ),
    ],
)
def test_a_resolved_permission_says_what_becomes_of_the_spell(card, name, after):
    at = position(
        graveyard=["Memnite"], exile=[named("Opt", "a")], effects=[{"card": card, "target": "a"}]
    )
    assert plays(at, name)[0].to_dict()["after"] == after


def test_a_condition_about_this_turn_is_no_duration():
    heights = {"card": "Windbrisk Heights", "target": "a"}
    at = position(exile=[named("Opt", "a")], effects=[heights], this_turn={"attackers": 3})
    assert verdict(at, "Opt") != LEGAL


def test_still_a_land_of_some_type_is_still_a_land():
    they = {
        "battlefield": [named("Cavernous Maw", "a")],
        "effects": [{"card": "Cavernous Maw", "target": "a"}],
    }
    at = position("RRRBBB", they, hand=["Stone Rain", "Murder"])
    assert (verdict(at, "Stone Rain"), verdict(at, "Murder")) == (LEGAL, LEGAL)


@pytest.mark.parametrize(
    ("effect", "expected"),
    [({"card": "Xathrid Gorgon", "target": "a"}, ILLEGAL), ("Day of Black Sun", UNSURE)],
)
def test_a_resolved_effect_stops_an_ability(effect, expected):
    at = position("", {"effects": [effect]}, battlefield=[named("Prodigal Sorcerer", "a")])
    assert verdict(at, "Prodigal Sorcerer") == expected


@pytest.mark.parametrize(("late", "expected"), [(False, LEGAL), (True, UNSURE)])
def test_an_effect_on_one_object_and_on_many_may_miss_a_late_one(late, expected):
    moku = "Moku, Meandering Drummer"
    pinger = {"card": "Prodigal Sorcerer", "summoning_sick": True, "entered_this_turn": late}
    at = position(battlefield=[named(moku, "a"), pinger], effects=[{"card": moku, "target": "a"}])
    assert verdict(at, "Prodigal Sorcerer") == expected


@pytest.mark.parametrize(
    ("spell", "creature", "effects", "expected"),
    [
        ("Murder", "Hydro-Man, Fluid Felon", ["Hydro-Man, Fluid Felon"], UNSURE),
        ("Doom Blade", "Grizzly Bears", ["Defiling Tears"], UNSURE),
        ("Go for the Throat", "Grizzly Bears", ["Liquimetal Coating"], UNSURE),
        ("Murder", "Grizzly Bears", ["Liquimetal Coating"], LEGAL),
        ("Victim of Night", "Duplicant", [], LEGAL),
        ("Murder", "Duplicant", [], LEGAL),
    ],
)
def test_a_target_whose_types_or_colours_are_in_doubt(spell, creature, effects, expected):
    at = position("BBB", {"battlefield": [creature], "effects": effects}, hand=[spell])
    assert verdict(at, spell) == expected
