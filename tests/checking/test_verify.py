import json
from pathlib import Path

import pytest

import castable
from castable.budget import WORK, spend
from castable.verifying import step_search
from castable.verifying.judgement import verify_answer
from tests.checking.samples import ODD_CARD

TRICKY = Path(__file__).parents[2] / "examples" / "tricky.yaml"
CHARGER = "Underworld Charger"
YOU = {
    "battlefield": [
        *("4 Swamp", "Ancient Tomb", "Underground River", {"token": "Treasure"}),
        {"card": "Swamp", "tapped": True, "id": 9},
        {"card": "Llanowar Elves", "summoning_sick": True},
    ],
    "graveyard": [CHARGER, "3 Opt", "Woe Strider"],
}
OPTS = {"exiled": ["3 Opt"]}


def verify(you, card, payment, **more):
    return verify_answer(castable.Position.from_dict({"you": you, **more}), card, payment)


def gaps(answer):
    rows = [row for row in answer["levels"] if row["level"] != "worth"]
    return {r["level"]: r["payment"] - r["best"] for r in rows if r["payment"] != r["best"]}


@pytest.mark.parametrize("hints", [True, False])
def test_the_solvers_own_payments_pass_as_steps_and_as_lists(monkeypatch, hints):
    if not hints:
        monkeypatch.setattr(step_search.StepSearch, "fitting", lambda *_: None)
    plays = [(p, play) for p in castable.load_all(TRICKY) for play in castable.legal_plays(p)]
    assert len(plays) > 20
    for position, play in plays:
        whole = play.to_dict()
        lists = whole | {"payment": {k: v for k, v in whole["payment"].items() if k != "steps"}}
        for payment in (whole, lists):
            answer = verify_answer(position, play.id, payment)
            assert (answer["verdict"], answer["optimal"]) == ("legal", True), (position, play)


@pytest.mark.parametrize(
    ("payment", "worse"),
    [
        ({"tapped": ["4 Swamp", "Underground River"], **OPTS}, {}),
        ({"tapped": ["4 Swamp", "Underground River"], "life": 1, **OPTS}, {"life": 1}),
        ({"tapped": ["3 Swamp", "Ancient Tomb"], **OPTS}, {"life": 2, "steps": -1}),
        ({"tapped": ["4 Swamp"], "sacrificed": ["Treasure"], **OPTS}, {"given_up": 1}),
        ({"tapped": ["4 Swamp", "Ancient Tomb"], **OPTS}, {"life": 2, "floating": 1}),
        (
            {"tapped": ["4 Swamp", "Underground River"], "exiled": ["2 Opt", "Woe Strider"]},
            {"useful_exiled": 1},
        ),
    ],
)
def test_how_much_better_the_best_is(payment, worse):
    answer = verify(YOU, CHARGER, payment)
    assert (answer["verdict"], answer["optimal"], gaps(answer)) == ("legal", not worse, worse)


@pytest.mark.parametrize(
    ("objective", "optimal"), [(None, True), ("plain", True), ("sensible", False), ("value", False)]
)
def test_worth_counts_against_a_payment_under_an_objective_that_has_it(objective, optimal):
    you = {"battlefield": ["Forest", "Llanowar Elves"], "hand": ["Sol Ring"]}
    position, payment = castable.Position.from_dict({"you": you}), {"tapped": ["Llanowar Elves"]}
    answer = verify_answer(position, "Sol Ring", payment, objective=objective)
    worse = [row["level"] for row in answer["levels"] if row["payment"] > row["best"]]
    assert (answer["optimal"], worse) == (optimal, [] if objective == "plain" else ["worth"])


def test_a_step_that_leaves_out_its_costs_is_scored_with_them():
    you = {"battlefield": ["Island", {"token": "Treasure"}], "hand": ["Opt"]}
    answer = verify(you, "Opt", [{"do": "mana", "card": "Treasure", "mana": "{U}"}])
    assert (answer["optimal"], gaps(answer)) == (False, {"given_up": 1})


def test_plays_lost_and_dying():
    you = {"life": 1, "battlefield": ["Volcanic Island", "Mountain"], "hand": ["Shock", "Opt"]}
    assert gaps(verify(you, "Shock", {"tapped": ["Volcanic Island"]})) == {"plays_lost": 1}
    you["battlefield"].append("City of Brass")
    assert gaps(verify(you, "Shock", {"tapped": ["City of Brass"]})) == {"dying": 1, "life": 1}


@pytest.mark.parametrize(
    ("tapped", "exiled", "culprit", "rule"),
    [
        (["4 Swamp"], ["3 Opt"], ("pay", None), "601.2h"),
        (["4 Swamp", 9], ["3 Opt"], ("mana", "Swamp"), "118.3"),
        (["4 Swamp", "Llanowar Elves"], ["3 Opt"], ("mana", "Llanowar Elves"), "302.6"),
        (["3 Swamp", "Ancient Tomb"], ["2 Opt", CHARGER], ("exile", CHARGER), "118.3"),
        (["3 Swamp", "Ancient Tomb"], ["3 Opt", "Woe Strider"], ("exile", "Woe Strider"), "601.2h"),
        (["3 Swamp", "Ancient Tomb"], ["2 Opt"], None, "601.2h"),
        (["4 Swamp", "Treasure"], ["3 Opt"], None, "601.2h"),
    ],
)
def test_which_step_is_illegal_and_by_which_rule(tapped, exiled, culprit, rule):
    answer = verify(YOU, CHARGER, {"tapped": tapped, "exiled": exiled})
    step = answer["step"] and answer["steps"][answer["step"] - 1]
    assert (answer["verdict"], answer["reasons"][0]["rule"]) == ("illegal", rule)
    assert (step and (step["do"], step.get("card"))) == culprit
    assert answer["best"]["life"] == 0


def test_steps_by_name_are_taken_in_the_order_given():
    you = {"battlefield": ["Forest", "Dimir Signet"], "hand": ["Walking Corpse"]}
    forest, signet = ({"do": "mana", "card": name} for name in you["battlefield"])
    assert verify(you, "Corpse", [forest, signet])["verdict"] == "legal"
    answer = verify(you, "Corpse", [signet, forest])
    assert (answer["verdict"], answer["step"]) == ("illegal", 1)
    answer = verify(you, "Corpse", {"steps": [forest, signet], "tapped": ["Forest"]})
    assert "but it takes Forest, Dimir Signet" in answer["reasons"][0]["message"]


def test_the_play_and_its_choices_are_judged_too():
    you = {"battlefield": ["5 Mountain"], "hand": ["Blaze", "Burst Lightning"]}
    scout = {"battlefield": ["Gladecover Scout"]}

    def codes(card, payment, **more):
        answer = verify(you, card, {"tapped": ["3 Mountain"], **payment}, opponent=scout, **more)
        return [reason["code"] for reason in answer["reasons"]]

    assert codes("Blaze", {"x": 2, "targets": ["opponent"]}) == []
    assert codes("Blaze", {"x": 3}) == ["mana"]
    assert codes("Blaze", {"x": 2}, step="end") == ["timing"]
    assert codes("Blaze", {"x": 2, "targets": ["Gladecover Scout"]}) == ["targets"]
    assert codes("Burst Lightning", {"options": ["kicker"]}) == ["mana"]
    with pytest.raises(castable.ChoiceError, match="has an X"):
        codes("Blaze", {})


def test_a_doubt_or_the_work_limit_is_never_illegal(monkeypatch):
    you = {"battlefield": ["Island"], "hand": ["Riddle"]}
    assert verify(you, "Riddle", {"tapped": ["Island"]}, cards=[ODD_CARD])["verdict"] == "unsure"
    monkeypatch.setattr(step_search, "spend", lambda _: spend(WORK))
    answer = verify(YOU, CHARGER, {"tapped": ["4 Swamp", "Ancient Tomb"], **OPTS})
    assert (answer["verdict"], answer["reasons"][0]["code"]) == ("unsure", "limit")


@pytest.mark.parametrize(
    ("payment", "message"),
    [
        ({"taped": []}, "did you mean 'tapped'"),
        ({"tapped": ["Forest"]}, "no card named 'Forest' is in the position"),
        ({"tapped": ["999999 Swamp"]}, "past the limit"),
        ([{"do": "juggle"}], r"steps\[0\].do: unknown value"),
        ({"via": "flashback"}, "fits no way to play"),
        ({"x": 2}, "has no X"),
        ("Swamp", "expected a mapping"),
        (None, "got nothing"),
    ],
)
def test_a_malformed_payment(payment, message):
    with pytest.raises(castable.ChoiceError, match=message):
        verify(YOU, CHARGER, payment)


def test_the_command(run, write):
    position = write([{"you": YOU}])
    answer = write(run("pay", position, "Charger", "--json")[1], "answer.json")
    status, out, _ = run("verify", position, "Charger", answer)
    assert (status, out.splitlines()[-1]) == (0, "No payment is better.")
    status, out, _ = run("verify", position, "Charger", "{tapped: [4 Swamp, 9], exiled: [3 Opt]}")
    assert status == 1
    assert "Step 5: It is already tapped. (CR 118.3)" in out
    status, out, _ = run("verify", position, "Charger", "{tapped: [", "--json")
    assert status == 2
    assert "not valid YAML" in json.loads(out)["error"]
