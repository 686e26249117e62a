"""Characteristics by layout and zone, and the board's indexes."""

import pytest

from castable_models.vocabulary.casting import CostModifier, Prohibition
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone
from tests.casting.plays import board, custom, named

ROOM = "Bottomless Pool // Locker Room"


def traits(zone, card, *cards, **entry):
    return board(*cards, **{zone: [named(card, "it", **entry)]}).by_id("it").traits


def test_a_split_card_is_both_halves_off_the_stack():
    whole = traits("graveyard", "Fire // Ice")
    assert (whole.names, whole.mana_value, whole.colors) == (("Fire", "Ice"), 4, {"U", "R"})


def test_a_split_spell_is_one_half():
    half = board(stack=["Ice"]).stack[0].traits
    assert (half.names, half.mana_value, half.colors) == (("Ice",), 2, {"U"})


@pytest.mark.parametrize(
    ("doors", "value"), [([], 0), (["Locker Room"], 5), (["Bottomless Pool", "Locker Room"], 6)]
)
def test_a_room_has_only_its_unlocked_doors(doors, value):
    room = traits("battlefield", ROOM, unlocked=doors)
    assert (list(room.names), room.mana_value) == (doors, value)
    assert {"enchantment", "room"} <= room.types


def test_an_adventurer_is_its_creature_off_the_stack():
    assert traits("graveyard", "Stomp").types == {"creature", "giant"}


def test_only_a_transformed_face_borrows_the_fronts_mana_value():
    phantom = traits("battlefield", "Luminous Phantom")
    assert (phantom.names, phantom.mana_cost, phantom.mana_value) == (
        ("Luminous Phantom",),
        None,
        1,
    )
    assert traits("battlefield", "Bala Ged Sanctuary").mana_value == 0


def test_a_flipped_card_keeps_its_cost_and_colour():
    faces = [custom("Pupil", "Creature", mana_cost="{1}{U}"), custom("Sage", "Enchantment", "", "")]
    card = {"name": "Pupil // Sage", "layout": "flip", "colors": ["U"], "card_faces": faces}
    sage = traits("battlefield", "Sage", card)
    assert (sage.types, sage.mana_value, sage.colors) == ({"enchantment"}, 2, {"U"})


@pytest.mark.parametrize("card", ["Thalia, Guardian of Thraben", "unknown"])
def test_a_face_down_permanent_is_a_plain_two_two(card):
    table = board(battlefield=[named(card, "it", face_down=True, counters={"+1/+1": 1})])
    body = table.by_id("it").traits
    assert (body.names, body.types, body.power, body.hidden) == ((), {"creature"}, 3, False)
    assert not table.statics(CostModifier)


def test_land_types_give_mana_abilities_and_a_stated_type_line_replaces_them():
    def makes(**entry):
        return [a.adds[0].choices for a in traits("battlefield", "Bayou", **entry).of(ManaAbility)]

    assert makes() == [("B",), ("G",)]
    assert makes(type_line="Land — Island") == [("U",)]


def test_counters_add_to_printed_size_but_not_to_a_stated_one():
    counters = {"+1/+1": 2, "-0/-1": 1, "flying": 1}
    bear = traits("battlefield", "Grizzly Bears", counters=counters, power=7, gains=["Haste"])
    assert (bear.power, bear.toughness, bear.keywords) == (7, 3, {"flying", "haste"})


def test_devoid_makes_a_card_colourless():
    drone = custom("Drone", "Creature — Eldrazi", "Devoid", "{R}", colors=["R"])
    assert traits("hand", "Drone", drone).colors == set()


def test_x_counts_only_on_the_stack():
    table = board(stack=[{"card": "Blaze", "x": 4}], hand=[named("Blaze", "it")])
    card = table.by_id("it")
    spells = (table.stack[0], card, table.as_spell(card, x=2))
    assert [obj.traits.mana_value for obj in spells] == [5, 1, 3]


def test_statics_work_only_in_their_zone_and_not_while_phased_out():
    law = "Rule of Law"
    assert not board(graveyard=[law], battlefield=[named(law, 1, phased_out=True)]).statics(
        Prohibition
    )
    assert [o.controller for o, _ in board(theirs=[law]).statics(Prohibition)] == [1]


def test_an_effect_works_but_is_in_no_zone():
    table = board(they={"effects": ["Silence"]})
    assert [source.name for source, _ in table.statics(Prohibition)] == ["Silence"]
    assert not table.objects(Zone.COMMAND)


def test_libraries_and_other_hands_are_found_by_id():
    table = board(library=[named("Opt", "top"), "Shock"], they={"hand": [named("Opt", "held")]})
    assert table.by_id("top") is table.zone(0, Zone.LIBRARY)[0]
    assert (table.by_id("held").controller, table.by_id("nothing")) == (1, None)


def test_a_moved_object_forgets_its_past_and_goes_to_its_owner():
    entry = named("Luminous Phantom", "it", owner="opponent", counters={"+1/+1": 1})
    table = board(battlefield=[entry])
    dead = table.moved(table.by_id("it"), Zone.GRAVEYARD)
    assert (dead.traits.names, dead.traits.power, dead.controller) == (("Lunarch Veteran",), 1, 1)
