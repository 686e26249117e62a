"""Values that would count for nothing, unnoticed, if they were taken just as typed."""

import re
from pathlib import Path

import pytest

import castable
from castable_models.position.parse import parse_position
from castable_models.position.tallies import TURN_FACTS

URO = "Uro, Titan of Nature's Wrath"


def you(**keys):
    return parse_position({"you": keys}).players[0]


def chosen(rules, value):
    mage = {"name": "Mage", "type_line": "Creature", "oracle_text": rules}
    data = {"cards": [mage], "you": {"battlefield": [{"card": "Mage", "chosen": value}]}}
    return parse_position(data).players[0].battlefield[0].chosen


@pytest.mark.parametrize("key", ["life_lots", "lifelost", "life_losts", "life_last"])
def test_a_turn_fact_one_letter_off_is_refused(key):
    with pytest.raises(castable.PositionError, match=r"you\.this_turn: .*did you mean 'life_lost'"):
        you(this_turn={key: 1})


def test_turn_facts_may_be_typed_with_spaces_and_others_are_let_through():
    facts = you(this_turn={"Life Lost": 2, "ninjutsu_activated": 1}).this_turn
    assert facts == (("life_lost", 2), ("ninjutsu_activated", 1))
    with pytest.raises(castable.PositionError, match="repeated"):
        you(this_turn={"life lost": 2, "life_lost": 1})


def test_the_known_turn_facts_are_those_in_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "turn-facts.md").read_text(encoding="utf-8")
    table = page.split("## `this_turn`")[1].split("\n## ")[0]
    keys = "".join(re.findall(r"^\| ([^|]*)", table, re.M))
    assert set(re.findall(r"`(\w+)`", keys)) == TURN_FACTS


@pytest.mark.parametrize("kind", ["+1/+1", "+1/+1 counters", "P1P1"])
def test_spellings_of_a_counter(kind):
    player = you(battlefield=[{"card": "Forest", "counters": {kind: 2}}], counters={"E": 1})
    assert player.battlefield[0].counters == (("+1/+1", 2),)
    assert player.counters == (("energy", 1),)


@pytest.mark.parametrize("typed", [URO, "uro titan of natures wrath", URO.split(", ")])
def test_a_chosen_card_name_is_read_like_any_other(typed):
    assert chosen("Spells with the chosen name can't be cast.", typed) == (URO,)


def test_two_chosen_names_stay_two():
    assert chosen("Choose a card name.", ["opt", "Nonesuch"]) == ("Opt", "Nonesuch")


def test_a_chosen_number_may_be_in_quotes():
    assert chosen("Spells with mana value equal to the chosen number can't be cast.", "1") == (1,)


def test_a_changed_token_copy_keeps_its_card():
    copy = {"card": "Llanowar Elves", "token": True, "type_line": "Creature — Zombie Elf Druid"}
    position = castable.Position.from_dict({"you": {"battlefield": [copy]}})
    [entry] = position._state.players[0].battlefield
    assert (entry.token, entry.card.faces[0].mana_cost) == (True, "{G}")
    assert castable.Position.from_dict(position.to_dict()) == position


def test_replace_takes_keys_in_any_letter_case():
    position = castable.Position.from_dict({}).replace(you={"Life": 3})
    assert position.to_dict()["you"]["life"] == 3
