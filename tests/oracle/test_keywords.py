"""The keyword abilities of CR 702."""

import re

import pytest

from castable_models.cards.card import Face
from castable_models.mana import ManaCost
from castable_models.oracle.keywords import granted_keyword, read_keyword, why_irrelevant
from castable_models.vocabulary.abilities import Keyword
from castable_models.vocabulary.casting import (
    Activated,
    AlternativeCost,
    CostModifier,
    OptionalCost,
    Permission,
    XRule,
)
from castable_models.vocabulary.continuous import Shield
from castable_models.vocabulary.costs import PayMana, PayManaCost, Total, Use, Verb
from castable_models.vocabulary.terms import Chose, HasColor, HasType, Who, Zone, any_of, walk

FACE = Face("Test")


def only(kind, line, face=FACE):
    (found,) = [ability for ability in read_keyword(line, face) if isinstance(ability, kind)]
    return found


def verbs(cost):
    return [part.verb for part in walk(cost) if isinstance(part, Use)]


def test_every_keyword_of_the_rules_is_read(shared):
    rules = (shared / "data" / "MagicCompRules.txt").read_text(encoding="utf-8-sig")
    names = {name.lower() for name in re.findall(r"(?m)^702\.\d+\. ([^.\n]{1,30})$", rules)}
    # These introduce other text, which the reader takes apart before it asks for keywords.
    labels = {
        "enchant",
        "forecast",
        "boast",
        "visit",
        "solved",
        "exhaust",
        "max speed",
        "power-up",
        "∞ (infinity)",
    }
    examples = {
        "protection": "protection from red",
        "affinity": "affinity for elves",
        "splice": "splice onto arcane {1}",
        "offering": "fox offering",
        "champion": "champion an elf",
        "companion": "companion — your deck is odd",
        "prototype": "prototype {1} — 1/1",
        "craft": "craft with artifact {1}",
        "gift": "gift a card",
        "daybound and nightbound": "daybound",
    }
    forms = ("{}", "{} 2", "{} {{2}}", "{} 2—{{2}}")
    unread = {
        name
        for name in names - labels
        if not any(read_keyword(form.format(examples.get(name, name)), FACE) for form in forms)
    }
    assert len(names) > 180
    assert not unread


@pytest.mark.parametrize(
    ("line", "instead", "used", "goes_to"),
    [
        ("flashback {2}{r}", True, [], Zone.EXILE),
        ("escape—{b}, exile three other cards from your graveyard", True, [Verb.EXILE], None),
        ("harmonize {4}{u}", True, [Verb.TAP], Zone.EXILE),
        ("jump-start", False, [Verb.DISCARD], Zone.EXILE),
        ("retrace", False, [Verb.DISCARD], None),
    ],
)
def test_graveyard_permissions(line, instead, used, goes_to):
    permission = only(Permission, line)
    assert line.startswith(permission.via)
    assert permission.zones == (Zone.GRAVEYARD,)
    assert (permission.instead is not None, verbs(permission), permission.goes_to) == (
        instead,
        used,
        goes_to,
    )


@pytest.mark.parametrize(
    ("line", "zone", "timing", "used"),
    [
        ("cycling {2}", Zone.HAND, "instant", [Verb.DISCARD]),
        ("transmute {1}{u}{u}", Zone.HAND, "sorcery", [Verb.DISCARD]),
        ("ninjutsu {u}", Zone.HAND, "instant", [Verb.REVEAL, Verb.RETURN]),
        ("unearth {b}", Zone.GRAVEYARD, "sorcery", []),
        ("eternalize—{2}, discard a card", Zone.GRAVEYARD, "sorcery", [Verb.DISCARD, Verb.EXILE]),
        ("crew 3", Zone.BATTLEFIELD, "instant", [Verb.TAP]),
        ("saddle 1", Zone.BATTLEFIELD, "sorcery", [Verb.TAP]),
        ("craft with two creatures {4}", Zone.BATTLEFIELD, "sorcery", [Verb.EXILE, Verb.EXILE]),
        ("suspend 4—{r}", Zone.HAND, "as_cast", [Verb.EXILE]),
    ],
)
def test_activated_keywords(line, zone, timing, used):
    ability = only(Activated, line)
    assert (ability.zones, ability.timing, verbs(ability.cost)) == ((zone,), timing, used)


def test_typecycling_is_cycling():
    assert only(Activated, "basic landcycling {1}").keyword == "cycling"


def test_crew_adds_up_power():
    assert only(Activated, "crew 3").cost[0].count == Total("crew_power", 3)


def test_equip_takes_a_quality_and_a_rider():
    equip = only(Activated, "equip knight {1}. activate only once each turn")
    assert HasType("knight") in walk(equip.targeting)
    assert equip.limit == "turn"


def test_a_rider_binds_only_its_own_way_of_casting():
    assert only(XRule, "kicker {x}. x can't be 0").condition == Chose("kicker")
    line = "flashback {8}. ~ costs {1} less to cast this way for each land you control"
    assert only(CostModifier, line).condition == Chose("flashback")


def test_morph_is_a_cast_and_a_special_action():
    assert only(AlternativeCost, "morph {u}").cost == (PayMana(ManaCost(3)),)
    turn_up = only(Activated, "morph {u}")
    assert (turn_up.cost, turn_up.special) == ((PayMana(ManaCost(0, ("U",))),), True)


def test_two_kickers_are_two_options():
    abilities = read_keyword("kicker {r} and/or {1}{g}", FACE)
    assert [a.option for a in abilities if isinstance(a, OptionalCost)] == [
        "kicker {R}",
        "kicker {1}{G}",
    ]


def test_cleave_targets_without_the_bracketed_words():
    text = "Cleave {4}\nDestroy target [attacking] creature."
    cleave = only(AlternativeCost, "cleave {4}", Face("Test", "{W}", "Instant", text))
    assert cleave.targeting.targets[0].objects[0].filter == HasType("creature")


def test_shields():
    assert only(Shield, "protection from black and from red").against == any_of(
        HasColor("B"), HasColor("R")
    )
    assert only(Shield, "hexproof from white") == Shield("hexproof", HasColor("W"), Who.OPPONENT)


def test_a_granted_keyword_takes_its_cost_from_elsewhere():
    keyword, permission = granted_keyword("flashback", (PayManaCost(),))
    assert (keyword, permission.instead) == (Keyword("flashback"), (PayManaCost(),))


@pytest.mark.parametrize("line", ["flying", "ward—pay 2 life", "madness {r}", "snow swampwalk"])
def test_keywords_with_no_bearing_name_their_rule(line):
    assert why_irrelevant(read_keyword(line, FACE))


@pytest.mark.parametrize(
    "line", ["flash", "haste", "delve", "split second", "hexproof", "dash {1}"]
)
def test_keywords_with_a_bearing_are_never_irrelevant(line):
    assert why_irrelevant(read_keyword(line, FACE)) is None


@pytest.mark.parametrize("line", ["juggle 2", "flashback—juggle", "equip {1}. juggle", "flying 2"])
def test_unknown_words_are_unread(line):
    assert read_keyword(line, FACE) is None
