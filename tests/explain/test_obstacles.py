"""Fixes for timing and bans, the card that a reason blames, and which plays `why` lists."""

import json

import pytest

import castable
from castable.api.answers import pay_answer, why_answer
from castable.cli import main
from tests.casting.plays import custom
from tests.explain.checks import check_fix, fixes_of

TALE = {
    "name": "Ogre // Kick",
    "layout": "adventure",
    "card_faces": [
        custom("Ogre", "Creature — Ogre", mana_cost="{2}"),
        custom("Kick", "Instant — Adventure", "Draw a card."),
    ],
}
CARDS = [
    TALE,
    custom("Rock", "Artifact", mana_cost="{2}"),
    custom("Frog", "Creature — Frog", mana_cost="{G}"),
    custom("Ambush", "Instant", "Cast this spell only during combat.\nDraw a card."),
    custom("Slay", "Instant", "Destroy target creature.", "{B}"),
    custom(
        "Either", "Instant", "Choose one —\n• Tap target creature.\n• Tap target battle.", "{B}"
    ),
    custom("Hurry", "Instant", "Split second\nDraw a card."),
    custom("Hush", "Instant", "Your opponents can't cast spells this turn."),
    custom("Veto", "Enchantment", "Spells with the chosen name can't be cast."),
    custom("Well", "Creature", "{T}: Draw a card."),
    custom("Sage", "Planeswalker — Sage", "+1: Draw a card.", loyalty="3"),
    custom("Cloak", "Artifact — Equipment", "Equipped creature has protection from black."),
    custom("Tower", "Land", "{T}: Add one mana of any color in your commander's color identity."),
    custom(
        "Cave",
        "Land",
        "{T}: Add one mana of any color. "
        "Spend this mana only to cast a creature spell of the chosen type.",
    ),
]


def position(*lands, hand=(), played=0, opponent=None, **top):
    you = {"battlefield": list(lands), "hand": list(hand), "lands_played": played}
    return castable.Position.from_dict(
        {"you": you, "opponent": opponent or {}, "cards": CARDS, **top}
    )


def vetoes(*names):
    return {"battlefield": [{"card": "Veto", "chosen": name} for name in names]}


@pytest.mark.parametrize(
    ("card", "lands", "more", "kinds"),
    [
        ("Rock", ["2 Island"], {"step": "end"}, ["step"]),
        ("Rock", ["Island"], {"active": "opponent"}, ["step", "mana"]),
        ("Rock", ["2 Island"], {"stack": ["Opt"]}, ["empty_stack"]),
        ("Rock", ["2 Island"], {"stack": ["Opt"], "step": "end"}, ["step", "empty_stack"]),
        ("Ambush", ["Island"], {"stack": ["Opt"]}, ["step"]),
        ("Opt", ["Island"], {"stack": ["Hurry"]}, ["empty_stack"]),
        ("Opt", ["Island"], {"opponent": {"effects": ["Hush"]}}, ["remove"]),
        ("Opt", ["Island"], {"opponent": vetoes("Shock", "Opt")}, ["remove"]),
        ("Opt", [], {"opponent": vetoes("Opt", "Opt")}, ["remove", "remove", "mana"]),
        ("Forest", [], {"played": 1, "step": "end"}, ["step", "land_play"]),
    ],
)
def test_timing_and_bans_get_fixes_that_are_enough(card, lands, more, kinds):
    where = position(*lands, hand=[card], **more)
    (play,) = castable.why(where, card)
    assert [fix.kind for fix in fixes_of(play)] == kinds
    check_fix(where, play)


@pytest.mark.parametrize(
    ("entry", "step", "kinds"),
    [
        ({"card": "Well", "summoning_sick": True, "tapped": True}, "main1", {"ready", "untap"}),
        ({"card": "Sage", "used": True}, "main1", {"unused"}),
        ({"card": "Sage", "used": True}, "end", {"unused", "step"}),
    ],
)
def test_a_permanent_that_has_to_wait_gets_a_fix(entry, step, kinds):
    where = position(entry, step=step)
    (play,) = castable.why(where, entry["card"])
    assert {fix.kind for fix in fixes_of(play)} == kinds
    check_fix(where, play)


def test_no_fix_is_offered_where_a_target_would_still_be_missing():
    (play,) = castable.why(position(hand=["Slay"], opponent=vetoes("Slay")), "Slay")
    assert play.verdict == "illegal"
    assert not fixes_of(play)


@pytest.mark.parametrize("spell", ["Slay", "Either"])
def test_protection_is_blamed_on_the_card_that_gives_it(spell):
    theirs = {"battlefield": [{"card": "Frog", "id": 1}, {"card": "Cloak", "attached_to": 1}]}
    cards = [{**card, "colors": ["B"]} if card["name"] == spell else card for card in CARDS]
    where = position("Swamp", hand=[spell], opponent=theirs, cards=cards)
    (reason,) = castable.why(where, spell)[0].reasons
    assert reason.card == "Cloak"
    assert "Frog has protection from black, through Cloak." in reason.message


@pytest.mark.parametrize(
    ("land", "words"),
    [({"card": "Tower"}, "no commander"), ({"card": "Cave", "chosen": "Elf"}, "Elf was chosen")],
)
def test_a_land_whose_text_denies_the_mana_is_blamed(land, words):
    (reason,) = castable.why(position(land, "Island", hand=["Frog"]), "Frog")[0].reasons
    assert reason.card == land["card"]
    assert words in reason.unusable[0].message


def test_why_lists_the_other_parts_after_the_one_named_and_pay_does_not():
    where = position("2 Island", hand=["Ogre"])
    assert [play.face for play in castable.why(where, "Ogre")] == ["Ogre", "Kick"]
    assert [play["face"] for play in why_answer(where, "Kick")["plays"]] == ["Kick", "Ogre"]
    assert [play["face"] for play in pay_answer(where, "Kick")["plays"]] == ["Kick"]


def test_a_minimum_on_a_cost_without_mana_starts_from_zero(tmp_path, capsys):
    cards = [
        custom("Dart", "Instant", "Draw a card.\nFlashback—Sacrifice a Mountain."),
        custom("Orb", "Artifact", "Each spell that would cost less than three mana to cast costs "
               "three mana to cast."),
    ]  # fmt: skip
    you = {"battlefield": ["Mountain", "Orb"], "graveyard": ["Dart"]}
    file = tmp_path / "position.json"
    file.write_text(json.dumps({"you": you, "cards": cards}), encoding="utf-8")
    main(["why", str(file), "Dart"])
    assert "Cost: {0}, at least {3} (Orb) = {3}; sacrifice a Mountain" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("lands", "more", "fixes"),
    [
        ([], {"step": "upkeep"}, [("step", 1), ("mana", 2)]),
        (["Island"], {"step": "upkeep"}, [("step", 1), ("mana", 1)]),
        (["2 Island"], {"step": "upkeep"}, [("step", 1)]),
        ([], {"stack": ["Opt"]}, [("empty_stack", 1)]),
    ],
)
def test_floating_mana_outlasts_the_stack_but_not_the_step(lands, more, fixes):
    you = {"battlefield": lands, "hand": ["Rock"], "mana_pool": "UU"}
    where = castable.Position.from_dict({"you": you, "cards": CARDS, **more})
    (play,) = castable.why(where, "Rock")
    assert [(fix.kind, fix.amount) for fix in fixes_of(play)] == fixes
    check_fix(where, play)
