"""CR 613, on boards of cards written out here."""

import pytest

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds
from castable.board.layers.crews import crew_power
from castable_models.position.parse import parse_position
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.casting import Activated, CostModifier, Permission
from castable_models.vocabulary.continuous import Shield
from castable_models.vocabulary.costs import PayMana
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import HasColor, WithId, Zone, walk
from tests.board.layer_cards import CARDS, card


def board(battlefield=(), opponent=None, **you):
    data = {"cards": CARDS, "you": {"battlefield": list(battlefield), **you}}
    return Board(parse_position(data | {"opponent": opponent or {}}))


def named(on, name, zone=Zone.BATTLEFIELD):
    return next(obj for obj in on.objects(zone) if obj.name == name)


def traits(on, name, zone=Zone.BATTLEFIELD):
    return named(on, name, zone).traits


def size(on, name, zone=Zone.BATTLEFIELD):
    return traits(on, name, zone).power, traits(on, name, zone).toughness


def mana(on, name):
    return {ability.adds[0].choices[0] for ability in traits(on, name).of(ManaAbility)}


def on_host(name, host, **more):
    return [{"card": host, "id": "host"}, {"card": name, "attached_to": "host", **more}]


def test_an_anthem_reaches_only_its_controllers_creatures_and_adds_to_counters():
    on = board(["Anthem", {"card": "Bear", "counters": {"+1/+1": 2}}], {"battlefield": ["Bird"]})
    assert (size(on, "Bear"), size(on, "Bird")) == ((5, 5), (0, 1))


def test_a_stated_power_is_final():
    assert size(board(["Anthem", {"card": "Bear", "power": 7}]), "Bear") == (7, 3)


def test_a_board_does_not_change_the_next():
    board(["Anthem", "Wings", "Bear"])
    assert size(board(["Bear"]), "Bear") == (2, 2)
    assert not traits(board(["Bear"]), "Bear").keywords


@pytest.mark.parametrize("order", [["Bog", "Moon"], ["Moon", "Bog"]])
def test_a_land_that_becomes_a_mountain_loses_its_effect_whatever_the_timestamps(order):
    on = board([*order, "Tomb", "Forest"])
    assert (mana(on, "Bog"), mana(on, "Tomb"), mana(on, "Forest")) == ({"R"}, {"R"}, {"G"})
    assert "legendary" in traits(on, "Bog").types


def test_an_added_land_type_keeps_the_lands_own_ability():
    assert mana(board(["Bog", "Tomb"]), "Tomb") == {"B", "CC"}


def test_independent_land_types_go_by_timestamp():
    assert mana(board(["Moon", *on_host("Seas", "Tomb")]), "Tomb") == {"U"}
    assert mana(board([*on_host("Seas", "Tomb"), "Moon"]), "Tomb") == {"R"}


def test_a_gained_ability_outlasts_a_new_land_type():
    assert mana(board(["Moon", {"card": "Tomb", "gains": ["{T}: Add {W}."]}]), "Tomb") == {"R", "W"}


def test_an_effect_that_began_in_an_earlier_layer_outlasts_its_ability():
    on = board(["Meekness", "Magus", "Lord", "Bear", "Tomb"])
    assert mana(on, "Tomb") == {"R"}
    assert size(on, "Bear") == (1, 1)


@pytest.mark.parametrize(
    ("order", "expected"), [(["Opal", "Meekness"], (1, 1)), (["Meekness", "Opal"], (2, 2))]
)
def test_two_base_sizes_go_by_timestamp(order, expected):
    on = board([*order, "Bird"])
    assert size(on, "Meekness") == expected
    assert not traits(on, "Bird").abilities


def test_abilities_are_gained_and_lost_by_timestamp():
    assert "flying" in traits(board(["Meekness", "Wings", "Bear"]), "Bear").keywords
    assert "flying" not in traits(board(["Wings", "Meekness", "Bear"]), "Bear").keywords


def test_what_it_cannot_have_is_not_gained_later():
    assert "flying" not in traits(board(["Gravity", "Wings", "Bear"]), "Bear").keywords


def test_an_effect_waits_for_one_that_changes_what_it_applies_to():
    assert "haste" in traits(board(["Lookout", "Wings", "Bear"]), "Bear").keywords
    on = board(["March", "Lattice", "Tomb"])
    assert "creature" in traits(on, "Tomb").types
    assert size(on, "Tomb") == (0, 0)


def test_a_new_card_type_replaces_the_old_with_its_subtypes():
    on = board(on_host("Song", "Bird"))
    assert traits(on, "Bird").types == {"land", "forest"}
    assert (mana(on, "Bird"), traits(on, "Bird").keywords) == ({"G"}, frozenset())


def test_a_new_creature_type_replaces_all_of_them():
    frog = traits(board(on_host("Frog", "Mimic")), "Mimic")
    assert (frog.types, frog.colors, frog.keywords) == ({"creature", "frog"}, {"U"}, frozenset())
    assert "changeling" in traits(board(["Meekness", "Mimic"]), "Mimic").keywords


def test_a_god_is_a_creature_only_with_enough_devotion():
    assert traits(board(["Idol"]), "Idol").types == {"enchantment"}
    assert "god" in traits(board(["2 Idol"]), "Idol").types
    assert "creature" in traits(board(hand=["Idol"]), "Idol", Zone.HAND).types


def test_a_defined_size_works_in_every_zone():
    on = board(["Goyf", "Anthem"], hand=["Goyf"], graveyard=["Trick", "Tomb"])
    assert (size(on, "Goyf"), size(on, "Goyf", Zone.HAND)) == ((3, 4), (2, 3))
    assert on.as_spell(named(on, "Goyf", Zone.HAND)).traits.power == 2


@pytest.mark.parametrize("zone", [Zone.HAND, Zone.LIBRARY])
def test_a_size_may_count_the_hidden_zone_that_its_card_is_in(zone):
    text = f"Maro's power and toughness are each equal to the number of cards in your {zone.value}."
    theirs = {zone.value: ["Maro", "Maro", "Forest"], "library_size": 3}
    data = {"cards": [card("Maro", "Creature — Elemental", text, size="*/*")], "opponent": theirs}
    on = Board(parse_position(data | {"you": {}}))
    assert [obj.traits.power for obj in on.objects(zone)[:2]] == [3, 3]


def test_a_size_that_hidden_cards_decide_is_unknown():
    assert size(board(["Goyf"], graveyard=["unknown"]), "Goyf") == (None, None)


def test_an_undecided_grant_is_neither_made_nor_withheld():
    on = board(["Omen", "Bear"], graveyard=["unknown"])
    assert size(on, "Bear") == (None, 2)
    (ability,) = traits(on, "Bear").of(ManaAbility)
    with pytest.raises(Undecided):
        holds(ability.condition, Context(on, named(on, "Bear")))


def test_an_undecided_keyword_leaves_a_doubt():
    effects = [{"text": "Creatures you control gain haste until end of turn."}]
    on = board(["Bear", {"card": "Bird", "entered_this_turn": True}], effects=effects)
    assert "haste" in traits(on, "Bear").keywords
    assert "haste" not in traits(on, "Bird").keywords
    assert Touches.OWN_CHARACTERISTICS in traits(on, "Bird").of(Unread)[0].touches


def test_a_granted_permission_names_its_giver_and_reaches_a_card_that_arrives():
    on = board(["Breach"], hand=["Bear"], graveyard=["Trick", "Tomb"])
    trick = traits(on, "Trick", Zone.GRAVEYARD)
    assert on.granters(trick, trick.of(Permission)[0]) == [named(on, "Breach")]
    assert not traits(on, "Tomb", Zone.GRAVEYARD).of(Permission)
    assert "escape" in on.moved(named(on, "Bear", Zone.HAND), Zone.GRAVEYARD).traits.keywords


def test_cards_in_graveyards_lose_abilities_by_timestamp():
    def escapes(order):
        return (
            "escape" in traits(board(order, graveyard=["Trick"]), "Trick", Zone.GRAVEYARD).keywords
        )

    assert escapes(["Jailer", "Breach"])
    assert not escapes(["Breach", "Jailer"])


def test_an_ability_that_works_from_the_graveyard_can_be_lost_there():
    assert "haste" in traits(board(["Bear"], graveyard=["Rage"]), "Bear").keywords
    assert "haste" not in traits(board(["Bear", "Rage"]), "Bear").keywords
    assert "haste" not in traits(board(["Bear", "Jailer"], graveyard=["Rage"]), "Bear").keywords


def test_borrowed_abilities_wait_for_the_lender_to_lose_them():
    assert mana(board(["Ooze"], graveyard=["Bird"]), "Ooze") == {"G"}
    assert mana(board(["Ooze", "Jailer"], graveyard=["Bird"]), "Ooze") == set()


def test_those_that_borrow_from_a_graveyard_do_not_wait_for_each_other():
    on = board(["2 Ooze"], graveyard=["Bird"])
    assert mana(on, "Ooze") == {"G"}
    assert not on._layers.contested
    assert board(["2 Ooze", "Jailer"], graveyard=["Bird"])._layers.contested


def test_a_spell_being_cast_gets_what_its_origin_earns():
    on = board(["Exiled Help", "2 Kinship"], hand=["Bear"], exile=["Trick"])
    from_hand = on.as_spell(named(on, "Bear", Zone.HAND)).traits
    assert "convoke" in on.as_spell(named(on, "Trick", Zone.EXILE)).traits.keywords
    assert "convoke" not in from_hand.keywords
    assert len(from_hand.of(CostModifier)) == 2


def test_a_chosen_colour_reaches_every_zone():
    on = board([{"card": "Paint", "chosen": "red"}], hand=["Trick"], library=["Bear"])
    assert traits(on, "Trick", Zone.HAND).colors == {"U", "R"}
    assert traits(on, "Bear", Zone.LIBRARY).colors == {"G", "R"}


def test_a_granted_static_ability_works():
    assert size(board(["Gifts", "Bear"]), "Bear") == (4, 2)


def test_a_granted_ability_knows_its_granter_and_what_that_chose():
    warded = traits(board(on_host("Ward", "Bear", chosen="red")), "Bear")
    assert warded.of(Shield)[0].against == HasColor("R")
    armed = traits(board(on_host("Torch", "Bear", id="torch")), "Bear")
    assert WithId("torch") in walk(armed.of(Activated))


def test_your_opponents_are_the_sources_and_not_the_objects():
    assert not traits(board(["Cover"], {"battlefield": ["Tomb"]}), "Tomb").of(Shield)
    assert traits(board(["Tomb"], {"battlefield": ["Cover"]}), "Tomb").of(Shield)


def test_hexproof_that_is_ignored_is_still_had():
    bird = traits(board(["Spotlight"], {"battlefield": ["Bird"]}), "Bird")
    assert not bird.of(Shield)
    assert "hexproof" in bird.keywords


def test_a_cost_is_worked_out_for_each_card():
    on = board(["Again"], graveyard=["Idol"])
    (encore,) = traits(on, "Idol", Zone.GRAVEYARD).of(Activated)
    assert [str(part.mana) for part in encore.cost if isinstance(part, PayMana)] == ["{1}"]


def test_a_resolved_effect_reaches_only_its_target():
    graveyard = [{"card": "Trick", "id": 1}, {"card": "Trick", "id": 2}]
    on = board(graveyard=graveyard, effects=[{"card": "Snap", "target": 2}])
    assert [len(obj.traits.of(Permission)) for obj in on.objects(Zone.GRAVEYARD)] == [0, 1]


def test_a_resolved_effect_with_no_target_given_is_in_doubt_where_it_could_apply():
    on = board(graveyard=["Trick", "Bear"], effects=["Snap"])
    assert traits(on, "Trick", Zone.GRAVEYARD).of(Permission)[0].condition is not None
    assert not traits(on, "Bear", Zone.GRAVEYARD).of(Permission)


def test_a_resolved_effect_misses_its_own_card_and_what_comes_later():
    on = board(hand=["Trick"], graveyard=["Trick", "Flames"], effects=["Flames"])
    assert traits(on, "Trick", Zone.GRAVEYARD).of(Permission)
    assert not traits(on, "Flames", Zone.GRAVEYARD).of(Permission)
    assert not on.moved(named(on, "Trick", Zone.HAND), Zone.GRAVEYARD).traits.of(Permission)


def test_an_ordinary_creature_crews_with_its_power():
    assert crew_power(named(board(["Anthem", "Bear"]), "Bear")) == 3
