"""A caller's own payments and choices: in cases, in `verify` and in `apply`."""

import json
import pickle

import pytest

import castable
from castable.service.operations import OPERATIONS
from castable.service.replies import reply
from tests.checking.samples import lines

POSITION = {
    "you": {
        "battlefield": ["2 Mountain", "Ancient Tomb", "Island"],
        "hand": ["Blaze", "Shock", "Burst Lightning", "Forest", "Barbed Lightning"],
    },
    "opponent": {"battlefield": ["Gladecover Scout"]},
}
TOMB = {"tapped": ["Mountain", "Ancient Tomb"]}
PAINLESS = {"tapped": ["2 Mountain", "Island"]}


@pytest.fixture
def checked(run, write):
    def checked(*expect, **case):
        path = write([POSITION | {"expect": expect} | case])
        return lines(run("check", path, "--json", "-j", 1)[1])[0]

    return checked


@pytest.mark.parametrize(
    ("expected", "grade", "actual"),
    [
        ({"x": 2, "payment": TOMB}, "right", ""),
        ({"payment": TOMB | {"x": 2}, "life": 2, "mana_value": 3}, "right", ""),
        ({"x": 2, "payment": TOMB, "life": 0}, "wrong", "life is 2"),
        ({"x": 2, "payment": TOMB, "best": True}, "wrong", "better, with life 0 and not 2"),
        ({"x": 2, "payment": PAINLESS, "best": True}, "right", ""),
        ({"x": 3, "payment": TOMB}, "wrong", "this payment is illegal"),
        ({"x": 3, "payment": TOMB, "legal": False, "reason": "mana"}, "right", ""),
        ({"x": 2, "payment": TOMB, "legal": False}, "wrong", "legal: cast Blaze"),
        ({"x": 1, "total_cost": "{1}{R}", "mana_value": 2, "max_x": 4}, "right", ""),
        ({"x": 1, "tapped": ["2 Mountain"], "objective": "plain"}, "wrong", "tapped ["),
        ({"x": 1, "tapped": ["Mountain", "Island"], "objective": "plain"}, "right", ""),
        ({"x": 1, "life": 2}, "wrong", "life is 0"),
        ({"x": 5}, "wrong", "illegal with these choices"),
        ({"x": 5, "legal": False, "reason": "mana"}, "right", ""),
        ({"x": 4, "legal": False}, "wrong", "legal: cast Blaze"),
        ({"targets": ["opponent"]}, "right", ""),
        ({"targets": ["Gladecover Scout"], "legal": False, "reason": "targets"}, "right", ""),
        ({"card": "Barbed Lightning", "modes": [2], "options": []}, "right", ""),
        ({"card": "Barbed Lightning", "modes": [1], "options": []}, "wrong", "illegal with"),
    ],
)
def test_an_expectation_with_choices_or_a_payment(checked, expected, grade, actual):
    result = checked({"card": "Blaze"} | expected)
    assert result["grade"] == grade, result
    assert "".join(miss["actual"] for miss in result["failures"]).startswith(actual)


@pytest.mark.parametrize(
    ("expected", "message"),
    [
        ({"best": True}, "goes with a `payment`"),
        ({"payment": None}, "expected steps or lists"),
        ({"payment": {"taped": []}}, "did you mean 'tapped'"),
        ({"x": 2, "legal": False}, "has no X"),
        ({"targets": ["Nobody"], "legal": False}, "Nobody"),
    ],
)
def test_a_slip_in_them_is_an_error(checked, expected, message):
    assert message in checked({"card": "Shock"} | expected)["error"]


def test_any_tie_for_those_choices_will_do(checked):
    you = {"battlefield": ["Mountain", "Island", "Forest"], "hand": ["Blaze"]}
    ties = [
        {"card": "Blaze", "x": 1, "tapped": ["Mountain", land]} for land in ("Island", "Forest")
    ]
    assert checked(*ties, you=you)["grade"] == "right"


def test_to_refuse_one_choice_says_nothing_of_the_play(checked):
    you = {"battlefield": ["Mountain"], "hand": ["Blaze"]}
    result = checked({"card": "Blaze", "x": 1, "legal": False}, you=you, exhaustive=True)
    assert result["failures"][0]["actual"] == "also legal: cast Blaze from hand"


@pytest.mark.parametrize(
    ("expected", "hint"),
    [
        ({"card": "Forest"}, "`action: land`"),
        ({"card": "Shock", "zone": "graveyard"}, "`zone: hand`"),
        ({"card": "Burst Lightning", "via": "kicker"}, "`options: [kicker]`"),
        ({"card": "Forest", "action": "cast"}, None),
        ({"card": "Shock", "via": "flashback"}, None),
    ],
)
def test_an_illegality_that_selects_nothing_is_warned_of(checked, expected, hint):
    result = checked(expected | {"legal": False})
    assert result["status"] == ("warned" if hint else "passed")
    assert [hint in warning for warning in result["warnings"]] == [True] * bool(hint)


def test_the_warning_is_printed(run, write):
    status, out, _ = run(
        "check", write([POSITION | {"expect": [{"card": "Forest", "legal": False}]}])
    )
    assert (status, out.split()[0]) == (0, "WARNING")
    assert "1 right only by what seems a slip" in out


def test_a_range_in_doubt_is_declined(checked):
    rock = {"name": "Odd Rock", "type_line": "Artifact", "oracle_text": "{T}, Whistle: Add {C}."}
    you = {"battlefield": ["2 Mountain", "Odd Rock"], "hand": ["Blaze"]}
    result = checked({"card": "Blaze", "max_x": 2}, you=you, cards=[rock])
    assert (result["grade"], result["failures"][0]["reasons"][0]["code"]) == ("declined", "unread")
    assert checked({"card": "Blaze", "max_x": 2})["grade"] == "wrong"


def test_verify_in_the_library():
    position = castable.Position.from_dict(POSITION)
    found = castable.verify(position, "Blaze", TOMB | {"x": 2})
    assert (found.verdict, found.optimal, found.payment.life, found.best.life) == (
        "legal",
        False,
        2,
        0,
    )
    assert found.to_dict()["play"]["key"] == found.play.key == "cast Blaze from hand"
    assert pickle.loads(pickle.dumps(found)).levels == found.levels
    assert castable.verify(position, found.play, found.best).optimal
    assert castable.verify(position, "Blaze", {"x": 2, "steps": found.steps}).verdict == "legal"
    assert castable.verify(position, "Shock", {"tapped": ["Island"]}).verdict == "illegal"
    with pytest.raises(castable.ChoiceError, match="another position"):
        castable.verify(position.replace(step="end"), found.play, found.best)
    with pytest.raises(castable.PositionError, match="expected a Position"):
        castable.verify(POSITION, "Blaze", TOMB)


def test_apply_in_the_library():
    position = castable.Position.from_dict(POSITION)
    [blaze] = castable.why(position, "Blaze")
    after = position.apply(blaze, TOMB | {"x": 2, "targets": ["you"]}).to_dict()
    assert (after["you"]["life"], after["stack"][0]["x"]) == (18, 2)
    assert after["stack"][0]["targets"] == ["you"]
    with pytest.raises(castable.IllegalPlayError, match=r"does not pay.*\(CR "):
        position.apply(blaze, TOMB | {"x": 3})
    with pytest.raises(castable.ChoiceError, match="expected a mapping"):
        position.apply(blaze, "Mountain")


def test_apply_in_the_command_and_the_service(run, write):
    path, paid = write([POSITION]), json.dumps(TOMB)
    status, out, _ = run("apply", path, "Blaze", "--x", 2, "--payment", paid, "--json")
    assert (status, json.loads(out)["outcomes"][0]["position"]["you"]["life"]) == (0, 18)
    request = {"op": "apply", "position": POSITION, "card": "Blaze", "x": 2, "payment": TOMB}
    served = json.loads(reply(json.dumps(request).encode(), OPERATIONS)[1])
    assert served["outcomes"] == json.loads(out)["outcomes"]
    status, _, err = run("apply", path, "Blaze", "--spare", "Island", "--payment", paid)
    assert (status, "cannot go with your own" in err) == (2, True)


def test_the_payment_picks_the_way_and_the_copy(run, write):
    everything = "{tapped: [2 Mountain, Island, Ancient Tomb], floating: ''}"
    out = run("apply", write([POSITION]), "Burst Lightning", "--payment", everything, "--json")[1]
    assert json.loads(out)["play"].endswith("with kicker")
    hand = [{"card": "Thrill of Possibility", "id": id} for id in "ab"]
    path = write([{"you": {"battlefield": ["2 Mountain"], "hand": hand}}])
    out = run(
        "apply", path, "Thrill", "--payment", "{tapped: [2 Mountain], discarded: [a]}", "--json"
    )[1]
    after = json.loads(out)["outcomes"][0]["position"]
    assert (after["stack"][0]["id"], after["you"]["graveyard"][0]["id"]) == ("b", "a")


def test_verify_takes_many(run, write):
    def verdicts(*words):
        status, out, _ = run("verify", *words, "--json")
        return status, [answer.get("verdict", "error") for answer in lines(out)]

    red, blue = {"tapped": ["Mountain"]}, {"tapped": ["Island"]}
    two = write(
        [
            POSITION,
            POSITION | {"you": POSITION["you"] | {"effects": [{"text": "You can't cast spells."}]}},
        ]
    )
    assert verdicts(two, "Shock", json.dumps(red)) == (1, ["legal", "illegal"])
    assert verdicts(two, "Shock", write([blue, red], "two.jsonl")) == (1, ["illegal", "illegal"])
    assert verdicts(two, "Shock", write([red] * 3, "three.jsonl")) == (2, ["error"])
    asked = {"card": "Shock", "payment": red}
    requests = [{"position": POSITION} | asked, POSITION, POSITION | asked | {"payment": blue}]
    assert verdicts(write(requests)) == (2, ["legal", "error", "illegal"])
    assert verdicts(write(requests[:1])) == (0, ["legal"])


def test_a_payment_may_target_a_trigger_that_it_sets_off():
    stifle = {"name": "Hush", "mana_cost": "{U}", "type_line": "Instant"}
    cards = [stifle | {"oracle_text": "Counter target activated or triggered ability."}]
    you = {"battlefield": ["City of Brass"], "hand": ["Hush"]}
    position = castable.Position.from_dict({"you": you, "cards": cards})
    [play] = castable.legal_plays(position)
    assert castable.verify(position, "Hush", play.payment.to_dict()).verdict == "legal"
