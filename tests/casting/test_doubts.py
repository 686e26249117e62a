"""Unread text makes unsure only the verdicts that it could change."""

import random

from castable.casting import propose
from castable.casting.doubts import unread_in
from castable_models.cards.catalog import all_cards
from tests.casting.plays import board, custom, named, plays, verdict

MOON = "under a full moon"
BAN = custom("Ban", "Enchantment", f"Players can't cast spells {MOON}.")
RELIEF = custom("Relief", "Enchantment", f"Spells you cast cost {{1}} less to cast {MOON}.")
WELL = custom("Well", "Artifact", "{T}: Add {G} for each cheese on the moon.")
KEY = custom("Key", "Enchantment", f"You may cast spells from your graveyard {MOON}.")


def test_a_ban_doubts_legal_casts_and_nothing_else():
    table = board(BAN, theirs=["Ban"], hand=["Opt", "Forest", "Doom Blade"])
    assert verdict(table, "Opt") == "unsure"
    assert verdict(table, "Forest", "land") == "legal"
    assert verdict(table, "Doom Blade") == verdict(table, "Opt", also="mana") == "illegal"
    assert unread_in(table) == [("Ban", BAN["oracle_text"])]


def test_help_doubts_a_play_only_if_it_could_lift_every_reason():
    table = board(RELIEF, battlefield=["Relief"], hand=["Opt", "Divination"], step="end")
    assert verdict(table, "Opt") == "legal"
    assert verdict(table, "Opt", also="mana") == "unsure"
    assert verdict(table, "Divination", also="mana") == "illegal"


def test_an_unread_mana_ability_counts_only_if_you_could_use_it():
    def short_of_mana(**zones):
        return verdict(board(WELL, hand=["Opt"], **zones), "Opt", also="mana")

    assert short_of_mana(battlefield=["Well"]) == "unsure"
    assert short_of_mana(battlefield=[named("Well", 1, tapped=True)]) == "illegal"
    assert short_of_mana(theirs=["Well"]) == "illegal"


def test_an_unread_permission_keeps_the_cards_of_its_zone():
    table = board(KEY, battlefield=["Key"], graveyard=["Opt", "Forest"], exile=["Shock"])
    assert [p.face for p in propose(table)] == ["Opt"]
    assert verdict(table, "Opt") == "unsure"


def test_a_cards_own_unread_permission():
    ghost = custom("Ghost", "Creature", f"You may cast this card from your graveyard {MOON}.")
    assert plays(board(ghost, graveyard=["Ghost"]), "Ghost")
    assert verdict(board(ghost, graveyard=["Ghost"]), "Ghost") == "unsure"
    assert verdict(board(ghost, exile=["Ghost"]), "Ghost") == "illegal"


def test_unread_targets_cannot_make_a_cast_legal():
    odd = custom("Odd", "Sorcery", "Destroy target creature made of cheese.")
    assert verdict(board(odd, hand=["Odd"]), "Odd") == "unsure"
    assert verdict(board(odd, hand=["Odd"], step="end"), "Odd") == "illegal"
    assert not unread_in(board(odd, graveyard=["Odd"]))


def test_an_unread_ability_is_an_unsure_play_that_still_owes_its_cost():
    rod = custom("Rod", "Artifact", "{2}: Destroy target creature made of cheese.")
    table = board(rod, battlefield=["Rod"])
    assert plays(table, "Rod", "activate")[0].costs
    assert verdict(table, "Rod", "activate") == "unsure"
    assert (
        verdict(board(rod, battlefield=["Rod"], theirs=["Null Rod"]), "Rod", "activate")
        == "illegal"
    )
    assert not propose(board(rod, theirs=["Rod"]))


def test_a_doubtful_target_matters_only_without_a_sure_one():
    eel = custom("Eel", "Creature", "Protection from cheese and crackers")
    assert verdict(board(eel, hand=["Doom Blade"], theirs=["Eel"]), "Doom Blade") == "unsure"
    both = board(eel, hand=["Doom Blade"], theirs=["Eel", "Grizzly Bears"])
    assert verdict(both, "Doom Blade") == "legal"


def test_other_hands_and_libraries_bear_on_nothing_but_an_unknown_permanent_does():
    table = board(BAN, hand=["Opt"], library=["Ban"], they={"hand": ["Ban", "3 unknown"]})
    assert (verdict(table, "Opt"), unread_in(table)) == ("legal", [])
    assert verdict(board(hand=["Opt"], theirs=["unknown"]), "Opt") == "unsure"


def test_shortcuts_leave_out_no_play_and_remember_none_wrongly():
    names, rng = sorted(card.name for card in all_cards()), random.Random(11)

    def summary(proposals):
        return [
            (p.object.id, p.face, p.via, p.options, p.costs, p.goes_to, p.counters, p.same_as)
            for p in proposals
            if not p.reasons
        ]

    total = 0
    for _ in range(300):
        zones = {z: rng.choices(names, k=5) for z in ("hand", "battlefield", "graveyard", "theirs")}
        moment = {"step": rng.choice(["main1", "end"]), "lands_played": rng.randint(0, 1)}
        table = board(**zones, **moment, library=rng.choices(names))
        found = summary(propose(table))
        assert found == summary(propose(table, everything=True))
        total += len(found)
    assert total > 1000


def test_an_unread_loyalty_ability_keeps_its_timing():
    text = "+1: Destroy target creature made of cheese."
    sage = custom("Sage", "Planeswalker", text, loyalty="3")
    assert verdict(board(sage, battlefield=["Sage"]), "Sage", "activate") == "unsure"
    assert verdict(board(sage, battlefield=["Sage"], step="end"), "Sage", "activate") == "illegal"


def test_what_is_remembered_of_a_plain_board_does_not_hide_a_doubt():
    text = "You may cast spells without paying their mana costs under a full moon."
    for card in ("Lotus Bloom", "Void"):
        void, gift = custom("Void", "Sorcery", "Draw a card.", ""), custom("Gift", "Artifact", text)
        assert not plays(board(void, hand=[card]), card)
        assert plays(board(void, gift, hand=[card], battlefield=["Gift"]), card)


def test_an_unknown_keyword_is_an_ability_from_hand_only_if_its_reminder_says_so():
    bare = custom("Bare", "Creature", "Moonwalking {2}")
    told = custom("Told", "Creature", "Moonwalking {2} ({2}, Discard this card: Draw a card.)")
    assert not plays(board(bare, hand=["Bare"]), "Bare", "activate")
    assert unread_in(board(bare, hand=["Bare"]))
    assert plays(board(bare, battlefield=["Bare"]), "Bare", "activate")
    assert plays(board(told, hand=["Told"]), "Told", "activate")


def test_a_ban_on_creatures_abilities_leaves_lands_alone():
    gale = custom(
        "Gale", "Enchantment", f"Activated abilities of creatures {MOON} can't be activated."
    )

    def with_source(source):
        return verdict(board(gale, theirs=["Gale"], battlefield=[source], hand=["Opt"]), "Opt")

    assert with_source("Island") == "legal"
    assert with_source("Birds of Paradise") == "unsure"


def test_a_line_is_no_doubt_while_its_condition_fails():
    text = f"As long as this artifact is untapped, players can't cast spells {MOON}."

    def while_it_is(tapped):
        theirs = [named("Lamp", 1, tapped=tapped)]
        return verdict(board(custom("Lamp", "Artifact", text), theirs=theirs, hand=["Opt"]), "Opt")

    assert (while_it_is(tapped=True), while_it_is(tapped=False)) == ("legal", "unsure")


def test_a_granted_keyword_matters_only_to_what_asks_for_that_keyword():
    wind = custom("Wind", "Enchantment", f"Creatures {MOON} have flying.")

    def aimed_at(keyword):
        shot = custom("Shot", "Instant", f"Destroy target creature with {keyword}.")
        return verdict(board(wind, shot, theirs=["Wind", "Grizzly Bears"], hand=["Shot"]), "Shot")

    assert (aimed_at("flying"), aimed_at("defender")) == ("unsure", "illegal")


def test_a_line_about_how_lands_enter_bears_on_no_spell():
    text = f"If a player would put a land onto the battlefield {MOON}, that player yawns instead."
    table = board(custom("Yawn", "Enchantment", text), theirs=["Yawn"], hand=["Opt"])
    assert (verdict(table, "Opt"), verdict(table, "Opt", also="mana")) == ("legal", "illegal")
