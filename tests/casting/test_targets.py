"""Targets and modes."""

import random
from itertools import combinations, product

import pytest

from castable.board.context import Context
from castable.casting import announce, splices
from castable.casting.announcing import id_of
from castable.casting.choosing import Slot, TargetSearch, related
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import HasType, Zone
from tests.casting.plays import aims, board, custom, named, play, plays, why

BEAR, SCOUT = "Grizzly Bears", "Gladecover Scout"
NO_TARGET = [("targets", "601.2c")]


def spell(text, mana_cost="{R}", **zones):
    card = custom("Spell", "Instant", text, mana_cost, colors=["R"])
    return board(card, *zones.pop("cards", ()), hand=["Spell"], **zones)


def chosen(table, name="Spell", **choices):
    found = announce(table, play(table, name), **choices)
    return [[id_of(table, aim) for aim in a.attempt.targets] for a in found]


def test_hexproof_stops_only_opponents():
    table = board(hand=["Shock"], battlefield=[named(SCOUT, "mine")], theirs=[SCOUT])
    assert aims(table, "Shock") == [{"mine", "you", "opponent"}]
    assert why(board(hand=["Doom Blade"], theirs=[SCOUT]), "Doom Blade") == [("targets", "702.11b")]


def test_protection_looks_at_the_spell_and_works_only_on_the_battlefield():
    knight = custom("Knight", "Creature", "Protection from red")
    table = spell("Destroy target creature.", cards=[knight], battlefield=["Knight"])
    assert why(table, "Spell") == [("targets", "702.16b")]
    table = spell("Exile target card from a graveyard.", cards=[knight], graveyard=["Knight"])
    assert why(table, "Spell") == []


def test_another_card_can_shield_cards_in_a_graveyard():
    seal = custom("Seal", "Enchantment", "Cards in graveyards can't be the targets of spells.")
    zones = {"cards": [seal], "graveyard": [BEAR], "theirs": ["Seal"]}
    table = spell("Exile target card from a graveyard.", **zones)
    assert why(table, "Spell") == [("targets", "115.2")]


def test_a_shielded_player_leaves_the_other_opponents():
    ward = custom("Ward", "Enchantment", "You have hexproof.")
    seats = [{"id": "ann", "battlefield": ["Ward"]}, {"id": "bob"}]
    table = spell("Target opponent discards a card.", cards=[ward], opponents=seats)
    assert aims(table, "Spell") == [{"bob"}]


def test_a_spell_cannot_target_itself_or_the_card_that_it_was():
    assert why(board(hand=["Counterspell"]), "Counterspell") == NO_TARGET
    assert why(board(hand=["Counterspell"], stack=[{"ability": BEAR}]), "Counterspell") == NO_TARGET
    assert why(board(graveyard=["Cling to Dust"]), "Cling to Dust") == NO_TARGET


def test_one_object_may_serve_two_instances_but_not_one_twice():
    twice = "Tap target creature. Untap target creature."
    assert why(spell(twice, theirs=[BEAR]), "Spell") == []
    (reason,) = [
        announce(t := spell("Destroy two target creatures.", theirs=[BEAR]), play(t, "Spell"))
    ]
    assert (reason.code, reason.need, reason.have) == ("targets", 2, 1)


def test_the_first_choice_does_not_starve_the_second():
    text = "Target creature fights another target artifact creature."
    table = spell(text, theirs=[named("Ornithopter", "thopter"), named(BEAR, "bear")])
    assert chosen(table) == [["bear", "thopter"]]
    assert why(spell(text, theirs=["Ornithopter"]), "Spell") == NO_TARGET


def test_x_decides_counts_and_filters():
    table = spell("Destroy X target creatures.", "{X}{R}", theirs=[f"2 {BEAR}"])
    assert [why(table, "Spell", x=x) for x in (0, 2, 3)] == [[], [], NO_TARGET]
    table = spell("Destroy target creature with mana value X.", "{X}{R}", theirs=[BEAR])
    assert [x for x in range(4) if not why(table, "Spell", x=x)] == [2]


def test_alternative_costs_change_the_targets():
    def castable(name):
        table = board(hand=[name])
        return [p.via for p in plays(table, name) if isinstance(announce(table, p), list)]

    assert castable("Cyclonic Rift") == ["overload"]
    assert castable("Nyxborn Rollicker") == ["normal"]


def test_defaults_help_your_side_and_harm_the_other():
    zones = {"battlefield": [named(BEAR, "mine")], "theirs": [named(BEAR, "theirs")]}
    assert chosen(board(hand=["Giant Growth"], **zones), "Giant Growth") == [["mine"]]
    assert chosen(board(hand=["Doom Blade"], **zones), "Doom Blade") == [["theirs"]]


def test_an_optional_target_is_left_out_when_only_the_wrong_side_has_one():
    text = "Destroy up to one target creature."
    assert chosen(spell(text, theirs=[named(BEAR, "bear")])) == [["bear"]]
    assert chosen(spell(text, battlefield=[BEAR])) == [[]]


def test_a_cost_for_each_target_sees_the_fewest_and_the_most():
    table = spell("Tap any number of target creatures.", theirs=[f"300 {BEAR}"])
    target_tests = ((None, Context(table, table.zone(0, Zone.HAND)[0])),)
    assert [len(targets) for targets in chosen(table, target_tests=target_tests)] == [
        *range(9),
        300,
    ]


def test_the_callers_targets_are_checked():
    table = board(
        hand=["Doom Blade"], theirs=[named(BEAR, "bear"), named("Walking Corpse", "dead")]
    )
    assert chosen(table, "Doom Blade", targets=["bear"]) == [["bear"]]
    for wrong in (["dead"], [], ["bear", "bear"], ["opponent"], ["nobody"]):
        assert why(table, "Doom Blade", targets=wrong) == NO_TARGET


def test_one_announcement_for_each_outcome_that_a_cost_tests():
    table = spell("Destroy target creature.", theirs=[f"9 {BEAR}", named("Ornithopter", "thopter")])
    target_tests = ((HasType("artifact"), Context(table, table.zone(0, Zone.HAND)[0])),)
    assert chosen(table, target_tests=target_tests) == [["opponent-battlefield-1"], ["thopter"]]


def test_modes_need_their_own_targets():
    text = "Choose two —\n• Destroy target artifact.\n• Destroy target creature.\n• Draw a card."
    assert why(spell(text), "Spell") == [("targets", "700.2a")]
    table = spell(text, theirs=[BEAR])
    assert [a.modes for a in announce(table, play(table, "Spell"))] == [(2, 3)]
    assert why(table, "Spell", modes=[1, 3]) == NO_TARGET
    assert why(table, "Spell", modes=[3, 3]) == [("targets", "700.2")]


def test_entwine_takes_all_modes_and_escalate_charges_for_them():
    table = board(hand=["Barbed Lightning"])
    found = {p.options: announce(table, p) for p in plays(table, "Barbed Lightning")}
    assert (found[()][0].modes, found["entwine",].code) == ((2,), "targets")
    table = board(hand=["Borrowed Malevolence"], theirs=[BEAR])
    found = announce(table, play(table, "Borrowed Malevolence"))
    assert [(len(a.modes), len(a.costs)) for a in found] == [(1, 0), (2, 1)]


def test_a_spliced_card_adds_its_cost_and_targets():
    table = board(hand=[named("Glacial Ray", "a"), named("Glacial Ray", "b"), "Opt"])
    ray = play(table, "Glacial Ray")
    assert ([card.id for card, _ in splices(table, ray)], splices(table, play(table, "Opt"))) == (
        ["b"],
        [],
    )
    (both,) = announce(table, ray, spliced=["b"])
    assert (len(both.attempt.targets), len(both.costs)) == (2, 1)


@pytest.mark.parametrize(
    ("relation", "ids", "allowed"),
    [
        ("same_controller", "ab", True), ("same_controller", "ac", False),
        ("different_controllers", "ac", True), ("different_names", "ac", False),
        ("share_creature_type", "ac", True), ("share_creature_type", "ab", False),
        ("no_shared_creature_type", "ab", True), ("total_mana_value<=4", "ac", True),
        ("total_mana_value<=x", "ab", False), ("total_power<=4", "ab", False),
    ],
)  # fmt: skip
def test_relations(relation, ids, allowed):
    table = board(
        battlefield=[named(BEAR, "a"), named("Hill Giant", "b")], theirs=[named(BEAR, "c")]
    )
    assert related(relation, [table.by_id(id) for id in ids], (), x=5) is allowed


def test_the_search_agrees_with_trying_every_choice():
    table = board(battlefield=[f"2 {BEAR}", "Hill Giant"], theirs=[BEAR, "2 Ornithopter"])
    objects, rng, outcomes = table.objects(Zone.BATTLEFIELD), random.Random(7), set()
    relations = [None, None, "same_controller", "different_names", "other_controller_than_previous"]

    def allowed(slots, groups):
        return all(
            related(slot.target.relation, group, groups[i - 1] if i else (), 0)
            and not (slot.target.another and set(group) & {a for g in groups[:i] for a in g})
            for i, (slot, group) in enumerate(zip(slots, groups, strict=True))
        )

    for _ in range(300):
        slots = []
        for _ in range(rng.randint(1, 3)):
            target = Target(another=rng.random() < 0.6, relation=rng.choice(relations))
            count, pool = rng.randint(1, 2), rng.sample(objects, rng.randint(1, 4))
            slots.append(Slot(target, count, count, None, [(obj, None) for obj in pool]))
        every = product(*(combinations([obj for obj, _ in s.pool], s.least) for s in slots))
        expected = any(allowed(slots, groups) for groups in every)
        assert (next(TargetSearch(slots, 0).choices(), None) is not None) is expected
        outcomes.add(expected)
    assert outcomes == {True, False}
