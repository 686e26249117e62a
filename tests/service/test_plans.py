"""What `plan` can be asked, on standard input and over HTTP."""

import json

import pytest

from castable.service.operations import OPERATIONS
from castable.service.replies import reply

POSITION = {
    "you": {
        "battlefield": ["3 Mountain", "Island"],
        "hand": ["Blaze", "Burst Lightning", "Opt", "Forest", "Scathe Zombies"],
        "graveyard": ["Faithless Looting"],
        "library": ["3 Mountain"],
        "library_size": 3,
    }
}


@pytest.fixture(params=["stdio", "http"])
def ask(request):
    def answer(**question):
        body = {"position": POSITION, **question}
        if request.param == "http":
            return request.getfixturevalue("client").post("/plan", json=body).json()
        return json.loads(reply(json.dumps({"op": "plan", **body}).encode(), OPERATIONS)[1])

    return answer


def plays(answer):
    return [step for step in answer["line"] if step["action"] != "resolve"]


def test_what_is_kept_stays_affordable(ask):
    cast = [{"card": "Blaze", "x": 3}]
    assert [step["card"] for step in plays(ask(cast=cast))] == ["Blaze"]
    for keep in ("Opt", "{U}"):
        land, blaze = plays(ask(cast=cast, keep=[keep]))
        assert land["card"] == "Forest"
        assert "Island" not in blaze["payment"]["tapped"]


def test_a_spell_is_cast_in_just_the_way_that_is_asked(ask):
    kicked = plays(ask(cast=[{"card": "Burst Lightning", "options": ["kicker"]}]))
    assert [len(step["payment"]["tapped"]) for step in kicked[1:]] == [5]
    [blaze] = plays(ask(cast=[{"card": "Blaze", "x": 2}]))
    assert blaze["payment"]["x"] == 2
    [looting] = plays(ask(cast=[{"card": "Faithless Looting", "via": "flashback"}]))
    assert looting["via"] == "flashback"


def test_a_land_is_a_goal(ask):
    assert [(step["action"], step["card"]) for step in plays(ask(cast=["Forest"]))] == [
        ("land", "Forest")
    ]


@pytest.mark.parametrize(
    ("question", "code", "words"),
    [
        ({"cast": ["Scathe Zombies"]}, "mana", "{B}"),
        ({"cast": [{"card": "Opt", "via": "flashback"}]}, "permission", "Opt via flashback"),
        ({"cast": [{"card": "Blaze", "x": 9}]}, "cost", "Blaze with X=9"),
        ({"cast": ["Opt"], "keep": ["{U}"]}, "cost", "leaves enough for {U}"),
    ],
)
def test_with_no_line_it_says_why(ask, question, code, words):
    answer = ask(**question)
    assert (answer["found"], answer["line"]) == (False, [])
    [reason] = answer["reasons"]
    assert reason["code"] == code
    assert words in reason["message"]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"cast": [{"card": "Blaze", "x": -1}]}, "cast[0].x"),
        ({"cast": [{"card": "Blaze", "kicked": True}]}, "kicked"),
        ({"cast": [{"via": "flashback"}]}, "card"),
        ({"keep": ["Black Lotus"]}, "Black Lotus"),
    ],
)
def test_a_bad_goal_is_named(ask, question, words):
    assert words in ask(**question)["error"]
