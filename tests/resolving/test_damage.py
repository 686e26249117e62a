"""Resolving effects deal damage and change life through replacement effects."""

import pytest

import castable
from tests.resolving.games import custom, ending, endings, names, played, position

WALL = custom("", "Creature — Wall", "Wall") | {"toughness": "5"}


def after(effect, yours="", theirs="", wall=(), **opponent):
    cards = [WALL, custom(effect)]
    cards += [custom(yours, "Enchantment", "Yours"), custom(theirs, "Enchantment", "Theirs")]
    others = {"battlefield": ["Theirs", {"card": "Wall", "id": "wall", **dict(wall)}], **opponent}
    start = position(others, cards=cards, hand=["Test Card"], battlefield=["Yours"])
    return played(start, "Test Card")


BURN = "Test Card deals 2 damage to each creature. Test Card deals 2 damage to each opponent."
DOUBLE = (
    "If a source you control would deal damage to a permanent or player, it deals double that "
    "damage instead."
)
AT_LEAST = (
    "If a source you control would deal an amount of noncombat damage less than {0} to an "
    "opponent, that source deals damage equal to {0} instead."
)
SHELTER = "Prevent all noncombat damage that would be dealt to creatures you control."


@pytest.mark.parametrize(
    ("yours", "theirs", "wall", "damage", "life"),
    [
        (DOUBLE, "", {}, 4, 16),
        ("", DOUBLE, {}, 2, 18),
        (AT_LEAST.format(3), "", {}, 2, 17),
        (AT_LEAST.format(1), "", {}, 2, 18),
        (DOUBLE, SHELTER, {}, 0, 16),
        (SHELTER, "", {}, 2, 18),
        ("Damage can't be prevented.", SHELTER, {}, 2, 18),
        ("", "", {"gains": ["Protection from sorceries"]}, 0, 18),
        ("", "", {"gains": ["Protection from red"]}, 2, 18),
        ("", "", {"counters": {"shield": 1}}, 0, 18),
        ("Damage can't be prevented.", "", {"counters": {"shield": 1}}, 2, 18),
    ],
)
def test_damage_as_effects_leave_it(yours, theirs, wall, damage, life):
    opponent = ending(after(BURN, yours, theirs, wall)).to_dict()["opponent"]
    victim = opponent["battlefield"][1]
    assert (victim.get("damage", 0), opponent.get("life", 20)) == (damage, life)
    assert "counters" not in victim


def test_infect_and_lifelink():
    end = ending(after(f"Infect\nLifelink\n{BURN}", DOUBLE)).to_dict()
    assert end["opponent"]["battlefield"][1]["counters"] == {"-1/-1": 4}
    assert (end["opponent"]["counters"], end["you"]["life"]) == ({"poison": 4}, 28)


def test_an_effect_shields_its_target_and_no_other():
    text = "Prevent all damage that would be dealt to target creature this turn."
    effects = [{"card": "Shelter", "target": "safe"}]
    theirs = {"battlefield": [{"card": "Grizzly Bears", "id": "safe"}, "Llanowar Elves"]}
    cards = [custom(text, "Instant", "Shelter"), custom(BURN)]
    start = position(theirs | {"effects": effects}, cards=cards, hand=["Test Card"])
    assert names(ending(played(start, "Test Card")), "battlefield", "opponent") == ["Grizzly Bears"]


def test_an_unknown_change_is_named_only_if_it_would_apply():
    odd = "If damage would be dealt to a Wall you control, sacrifice that many permanents instead."
    (outcome,) = endings(after(BURN, theirs=odd))
    assert outcome.not_modelled
    assert ending(after("Test Card deals 2 damage to each opponent.", theirs=odd))


def test_a_gain_becomes_a_loss_only_for_whoever_controls_the_spell():
    rain = (
        "If a spell or ability would cause its controller to gain life, that player loses that "
        "much life instead."
    )
    end = ending(after("Each player gains 3 life.", theirs=rain)).to_dict()
    assert (end["you"]["life"], end["opponent"]["life"]) == (17, 23)


def test_damage_that_takes_no_life_is_no_loss_of_life():
    show = custom("Spectacle {0}", name="Show", cost="{5}")
    for keyword, is_lost in (("Infect", False), ("Lifelink", True)):
        cards = [custom(f"{keyword}\nTest Card deals 2 damage to each opponent."), show]
        end = ending(played(position(cards=cards, hand=["Test Card", "Show"]), "Test Card"))
        assert bool(castable.legal_plays(end)) == is_lost


def test_a_player_who_cannot_get_poison_gets_none():
    end = ending(after(f"Infect\n{BURN}", theirs="You can't get poison counters."))
    assert "counters" not in end.to_dict()["opponent"]


def test_your_commander_may_go_home_in_place_of_your_hand():
    general = {"card": "Grizzly Bears", "commander": True}
    cards = [custom("Return all creatures to their owners' hands.")]
    start = position(cards=cards, hand=["Test Card"], battlefield=[general])
    ends = [each.position for each in endings(played(start, "Test Card"))]
    assert [(names(end, "hand"), names(end, "command")) for end in ends] == [
        (["Grizzly Bears"], []),
        ([], ["Grizzly Bears"]),
    ]


def test_a_plan_may_begin_with_what_lessens_damage():
    armor = "If a source would deal damage to you, prevent 1 of that damage."
    costly = custom("As an additional cost to cast this spell, pay 2 life.", cost="{2}")
    for text, is_found in ((armor, True), ("", False)):
        cards, hand = [custom(text, "Artifact", "Armor"), costly], ["Armor", "Test Card"]
        start = position(cards=cards, life=4, battlefield=["Ancient Tomb"], hand=hand)
        assert castable.plan(start, cast=["Test Card"]).found is is_found


PLUS = (
    "If a source you control would deal damage to a permanent or player, it deals that much damage "
    "plus 1 instead."
)
TWICE_THE_LIFE = "If you would gain life, you gain twice that much life instead."
ONE_MORE_LIFE = "If you would gain life, you gain that much life plus 1 instead."


@pytest.mark.parametrize(
    ("effect", "yours", "theirs", "life", "named"),
    [
        ("Test Card deals 2 damage to each opponent.", f"{DOUBLE}\n{PLUS}", "", 15, True),
        ("Test Card deals 2 damage to each opponent.", f"{DOUBLE}\n{DOUBLE}", "", 12, False),
        ("Test Card deals 2 damage to you.", f"{DOUBLE}\n{PLUS}", "", 20, False),
        ("Each opponent gains 2 life.", "", f"{TWICE_THE_LIFE}\n{ONE_MORE_LIFE}", 26, True),
        ("Each opponent gains 2 life.", "", TWICE_THE_LIFE, 24, False),
    ],
)
def test_an_order_that_is_the_opponents_to_choose_is_named(effect, yours, theirs, life, named):
    (outcome,) = castable.resolve(after(effect, yours, theirs))
    assert outcome.position.to_dict()["opponent"].get("life", 20) == life
    assert [each.code for each in outcome.not_modelled] == ["hidden"] * named


@pytest.mark.parametrize("commander", [True, False])
@pytest.mark.parametrize(
    "effect", ["Destroy all creatures.", "Return all creatures to their owners' hands."]
)
def test_that_an_opponents_commander_could_go_home_is_named(effect, commander):
    (outcome,) = castable.resolve(after(effect, wall={"commander": commander}))
    assert [each.card for each in outcome.not_modelled] == ["Wall"] * commander
