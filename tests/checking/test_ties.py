"""Payment keys hold for any payment that is best under the expectation's objective."""

import pytest

import castable
from castable.api.roster import Roster
from castable.checking.cases import Case
from castable.checking.expectations import read_expectation
from castable.checking.grading import grade
from castable.checking.recording import recorded_case
from tests.referee.tables import custom

LANDS = ["Plains", "Island", "Swamp", "Mountain", "Forest"]
CHAFF = [f"Chaff {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]


def position(cost, text="", **you):
    cards = [custom("Spell", "Sorcery", text, cost), *(custom(n, "Sorcery", "") for n in CHAFF)]
    cards.append(custom("Lotus", "Artifact", "{T}: Add {B}{G}."))
    return castable.Position.from_dict({"you": {"hand": ["Spell"], **you}, "cards": cards})


def graded(at, **keys):
    wanted = read_expectation({"card": "Spell", **keys}, (), Roster(at._state))
    return grade(Case(at._state, (wanted,))).grade


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"tapped": ["2 Forest", "3 Island", "Plains", "2 Swamp"]}, "right"),
        ({"tapped": ["2 Forest", "3 Island", "Plains", "3 Swamp"]}, "wrong"),
        ({"tapped": ["2 Forest", "3 Island", "Plains", "Swamp"]}, "right"),
        ({"tapped": ["Forest"], "exiled": CHAFF[-7:]}, "right"),
        ({"tapped": ["Forest"], "exiled": CHAFF[-8:]}, "wrong"),
        ({"tapped": ["2 Forest", "Swamp"]}, "right"),
        ({"tapped": ["2 Swamp"]}, "wrong"),
        ({"exiled": CHAFF[3:6]}, "right"),
        ({"exiled": CHAFF[3:12]}, "wrong"),
        ({"keeps": LANDS[:4]}, "right"),
        ({"keeps": ["Forest"]}, "wrong"),
        ({"life": 1}, "wrong"),
        ({"floating": "{G}"}, "wrong"),
        ({"total_cost": "{6}{G}"}, "wrong"),
    ],
)
def test_a_board_with_millions_of_ties(keys, expected):
    at = position("{7}{G}", "Delve", battlefield=[f"6 {n}" for n in LANDS], graveyard=CHAFF)
    assert graded(at, **keys) == expected


@pytest.mark.parametrize(
    ("objective", "expected"),
    [(None, "right"), ("plain", "right"), ("sensible", "wrong"), ("value", "wrong")],
)
def test_a_tie_under_plain_is_none_where_worth_counts(objective, expected):
    at = position("{1}", battlefield=["Llanowar Elves", "Forest"])
    assert graded(at, tapped=["Llanowar Elves"], objective=objective) == expected


def test_the_payment_is_that_of_the_objective():
    at = position("{1}", battlefield=["City of Brass", {"token": "Treasure"}])
    assert graded(at, sacrificed=["Treasure"], objective="life") == "right"
    assert graded(at, sacrificed=["Treasure"]) == "wrong"
    assert graded(at, life=1, objective="life") == "wrong"


@pytest.mark.parametrize(("left", "expected"), [("B", "right"), ("G", "right"), ("U", "wrong")])
def test_either_colour_may_be_left_floating(left, expected):
    assert graded(position("{1}", battlefield=["Lotus"]), floating=left) == expected


def test_a_recorded_payment_names_its_objective():
    (expectation,) = recorded_case(position("{1}", battlefield=["Forest"]))["expect"]
    assert expectation["objective"] == "sensible"
