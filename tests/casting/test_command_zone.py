"""Cards that stay in the command zone and work from there (CR 113.6p)."""

import pytest

import castable
from tests.api.asking import is_illegal, on, play, plays, position, spell
from tests.referee.tables import custom

DISCOUNT = "Spells you cast cost {1} less to cast."


def commanding(card, hand=(), battlefield=(), state=None, **you):
    return position(battlefield, hand, [card], command=[on(card["name"], **state or {})], **you)


@pytest.mark.parametrize("kind", ["Vanguard", "Conspiracy", "Ongoing Scheme", "Plane — Zendikar"])
def test_a_static_ability_works(kind):
    assert play(commanding(custom("Patron", kind, DISCOUNT), [spell("{1}")]))


def test_a_commanders_static_ability_does_not():
    assert is_illegal(commanding(custom("Patron", "Creature", DISCOUNT), [spell("{1}")]))


def test_a_vanguard_has_abilities_to_activate_and_is_no_commander():
    at = commanding(custom("Patron", "Vanguard", "Hand +1, life -2\n{0}: Draw a card."))
    assert [(each.action, each.verdict) for each in plays(at, "Patron")] == [("activate", "legal")]


def test_a_hidden_agenda_works_once_it_is_turned_up():
    agenda = custom("Agenda", "Conspiracy", f"Hidden agenda\n{DISCOUNT}")
    at = commanding(agenda, [spell("{1}")], state={"face_down": True})
    assert is_illegal(at)
    assert play(at.apply(play(at, "Agenda", action="special")))


def test_each_roll_of_the_planar_die_costs_one_more():
    plane = custom("Waste", "Plane — Zendikar")
    assert play(commanding(plane), "Waste", action="special").total_cost == "{0}"
    rolled = {"planar_rolls": 1}
    assert is_illegal(commanding(plane, this_turn=rolled), "Waste")
    assert play(commanding(plane, [], ["Island"], this_turn=rolled), "Waste").total_cost == "{1}"


def test_a_vanguards_trigger_works():
    patron = custom("Patron", "Vanguard", "Whenever you cast a spell, you gain 2 life.")
    at = commanding(patron, [spell("{0}")])
    assert castable.resolve(at.apply(play(at)))[0].position.to_dict()["you"]["life"] == 22
