import json
import os
import shlex
import shutil
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

import castable
from castable.comparing import child_engine
from castable.comparing.disagreements import ReplyCheck, Scope
from castable.comparing.shrinking import count_objects
from tests.checking.samples import COMMAND, ODD_CARD, lines

CHECKOUT = Path(__file__).parents[2]
EXAMPLES = CHECKOUT / "examples" / "compare"
RED = {
    "battlefield": ["2 Mountain", "Ancient Tomb", "Island"],
    "hand": ["Blaze", "Counterspell", "Forest"],
}
BLAZE, FOREST = {"card": "Blaze"}, {"card": "Forest", "action": "land"}


def python(*words):
    return shlex.join([sys.executable, *map(str, words)])


@pytest.fixture
def compared(run, tmp_path):
    def compared(path, engine, *flags):
        out = tmp_path / "found.yaml"
        status, said, _ = run("compare", path, "--engine", engine, "--out", out, "-j", 1, *flags)
        return status, yaml.safe_load(out.read_text()), said

    return compared


@pytest.fixture
def dealt(run, write):
    return lambda count: write(lines(run("deal", EXAMPLES / "deck.txt", "--count", count)[1]))


def test_each_planted_fault_is_found_in_at_most_six_objects(run, compared, dealt, tmp_path):
    status, cases, _ = compared(dealt(200), python(EXAMPLES / "naive_engine.py"))
    sizes = {c["name"]: count_objects(castable.Position.from_dict(c).to_dict()) for c in cases}
    assert status == 1
    assert max(sizes.values()) <= 6
    assert {name.removeprefix("The engine ") for name in sizes} == {
        "allows an illegal play: mana (CR 601.2h), a cost increase",
        "allows an illegal play: mana (CR 601.2h), the wrong colors",
        "allows an illegal play: prohibited (CR 601.3)",
        "allows an illegal play: targets (CR 601.2c)",
        "misses a legal play: cast, from graveyard, via flashback",
        "misses a legal play: cast, mana from a nonland",
        "misses a legal play: land, an additional land",
        "pays illegally: mana (CR 601.2h)",
        "pays illegally: mana (CR 601.2h), a cost increase",
    }
    assert run("check", tmp_path / "found.yaml", "-j", 1)[0] == 0


def test_the_solver_agrees_with_itself(compared):
    itself = shlex.join([*COMMAND, "serve", "--stdio"])
    status, cases, said = compared(CHECKOUT / "examples" / "tricky.yaml", itself, "--best")
    assert (status, cases) == (0, [])
    assert said.endswith("positions agree\n")


def test_the_java_adapter(compared, dealt):
    if not shutil.which("javac"):
        if os.environ.get("CASTABLE_REQUIRE_SHARED") == "1":
            pytest.fail("needs a JDK (CASTABLE_REQUIRE_SHARED=1)", pytrace=False)
        pytest.skip("needs a JDK")
    java = shlex.join(["java", "-XX:TieredStopAtLevel=1", str(EXAMPLES / "Adapter.java")])
    status, [case], _ = compared(dealt(20), java, "--action", "land")
    assert (status, case["you"]["battlefield"]) == (1, ["Exploration"])
    assert case["name"] in (CHECKOUT / "docs" / "comparing.md").read_text(encoding="utf-8")


def symptoms(plays, you=RED, scope=None, **more):
    reply = {"plays": plays, "unread": more.pop("unread", [])}
    state = castable.Position.from_dict({"you": you, **more})._state
    return [each.cause.symptom for each in ReplyCheck(state, scope or Scope()).disagreements(reply)]


@pytest.mark.parametrize(
    ("plays", "found"),
    [
        ([BLAZE, FOREST], []),
        ([{"card": "blaze", "text": "its own words", "key": 7, "extra": 1}, FOREST], []),
        (
            [BLAZE | {"verdict": "unsure"}, FOREST, {"card": "Counterspell", "verdict": "illegal"}],
            [],
        ),
        ([FOREST], ["misses"]),
        ([BLAZE | {"verdict": "illegal"}, FOREST], ["misses"]),
        ([BLAZE, FOREST, {"card": "Counterspell"}], ["allows"]),
        ([BLAZE | {"via": "flashback"}, FOREST], ["allows", "misses"]),
        ([BLAZE | {"x": {"max": 4}}, FOREST], []),
        ([BLAZE | {"x": {"max": 3}}, FOREST], ["range"]),
        ([BLAZE | {"x": {"value": 1}, "payment": {"tapped": ["2 Mountain"]}}, FOREST], []),
        ([BLAZE | {"payment": {"x": 0, "tapped": ["Island"]}}, FOREST], ["payment"]),
        ([BLAZE | {"payment": {"taped": []}}, FOREST], ["bad reply"]),
        ([{"card": "Shock"}], ["bad reply"]),
        ([{"card": ["Blaze"], "id": {}}], ["bad reply"]),
        ([BLAZE | {"x": 3}], ["bad reply"]),
        (["Blaze"], ["bad reply"]),
        (None, ["bad reply"]),
    ],
)
def test_what_counts_as_a_disagreement(plays, found):
    assert symptoms(plays) == found


def test_what_the_engine_is_held_to():
    painful = [BLAZE | {"payment": {"x": 2, "tapped": ["Mountain", "Ancient Tomb"]}}, FOREST]
    assert symptoms(painful) == []
    assert symptoms(painful, scope=Scope(best=True)) == ["worse payment"]
    assert symptoms([BLAZE], scope=Scope(("cast",))) == []
    assert symptoms([], unread=[{"card": "Blaze"}]) == []


def test_a_play_that_the_solver_doubts_is_left_out():
    you = {"battlefield": ["Island"], "hand": ["Riddle"]}
    assert symptoms([], you, cards=[ODD_CARD]) == []
    assert symptoms([{"card": "Riddle"}], you, cards=[ODD_CARD]) == []


FRAGILE = """
import json, os, subprocess, sys, time
for line in sys.stdin:
    if "Opt" in line:
        raise ValueError("no Opt for " + str(os.getpid()))
    if "Duress" in line:
        sleeper = subprocess.Popen(["sleep", "600"])
        print(sleeper.pid, file=open(sys.argv[1], "a"), flush=True)
        sleeper.wait()
    if "Shock" in line:
        print("\\x1b[31mloading <cards>")
    reply = {"plays": []}
    if "Divination" in line:
        reply = {"error": "no such card", "kind": "input"}
    if "Consider" in line:
        reply = {"error": "null pointer"}
    print(json.dumps(reply), flush=True)
"""


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().split()[2] != "Z"


def test_it_outlasts_crashes_and_bad_replies(compared, write, tmp_path):
    cards = ["Opt", "Doom Blade", "Shock", "Divination", "Consider", "Opt", "Doom Blade"]
    path = write([{"you": {"hand": [card, "Hill Giant"]}} for card in cards])
    report = tmp_path / "report.xml"
    status, cases, said = compared(path, python("-S", write(FRAGILE, "e.py")), "--junit", report)
    assert status == 1
    assert [(case["name"].split(":")[0], case["you"]) for case in cases] == [
        ("The engine crashes", {"hand": ["Opt"]}),
        ("The engine sends a bad reply", {"hand": ["Shock"]}),
        ("The engine reports an error", {"hand": ["Consider"]}),
    ]
    assert "exit status 1: ValueError: no Opt" in cases[0]["note"]
    assert said.endswith(
        "2/6 positions agree; the others come to 3 causes; 1 skipped by the engine\n"
    )
    assert "\x1b" not in said
    totals = ElementTree.parse(report).getroot().attrib
    assert [totals[key] for key in ("tests", "failures", "skipped")] == ["7", "4", "1"]


def test_a_hang_is_ended_with_all_that_it_started(compared, write, tmp_path, monkeypatch):
    monkeypatch.setattr(child_engine, "START_SECONDS", 1)
    path = write([{"you": {"hand": hand}} for hand in (["Doom Blade"], ["Duress"], ["Doom Blade"])])
    pids = tmp_path / "pids"
    _, cases, said = compared(path, python("-S", write(FRAGILE, "e.py"), pids), "--timeout", 1)
    assert [case["name"] for case in cases] == ["The engine hangs"]
    assert "2/3 positions agree" in said
    assert not any(map(is_running, pids.read_text().split()))


def test_an_engine_that_will_not_leave_is_ended(compared, write, tmp_path):
    script = "import os, sys, time\nopen(sys.argv[1], 'w').write(str(os.getpid()))\n"
    script += "input()\nprint('{\"plays\": []}', flush=True)\ntime.sleep(600)"
    assert compared(write([{}]), python(write(script, "e.py"), tmp_path / "pid"))[0] == 0
    for _ in range(600):
        if not is_running((tmp_path / "pid").read_text()):
            return
        time.sleep(0.1)
    pytest.fail("the engine is still running")


def test_a_fault_that_does_not_come_again_is_kept_whole(compared, write):
    script = "print(input() and '{\"plays\": []}', flush=True)\ninput()"
    path = write([{}, {"you": {"hand": ["Opt", "Shock"]}}])
    _, [case], _ = compared(path, python("-S", write(script, "e.py")))
    assert case["you"] == {"hand": ["Opt", "Shock"]}
    assert "Not shrunk: it did not do so when asked again." in case["note"]


def test_bad_input(run, write):
    engine = python("-S", write(FRAGILE, "e.py"))
    path = write([{"you": {"hand": ["Nonesuch"]}}, {}])
    status, out, _ = run("compare", path, "--engine", engine, "--json", "-j", 1)
    assert (status, [each["status"] for each in lines(out)]) == (2, ["error", "passed"])
    for words, message in [
        (("--engine", "no-such-engine"), "there is no program 'no-such-engine'"),
        (("--engine", "'"), "no closing quotation"),
        (("--engine", engine, "--out", path), "would replace the file that is read"),
    ]:
        status, _, err = run("compare", path, *words)
        assert (status, message in err) == (2, True)
    status, _, err = run("compare", write([{"you": {"hand": ["Divination"]}}]), "--engine", engine)
    assert (status, "nothing was compared" in err) == (2, True)


CLUTTERED = {
    "name": "taxed",
    "step": "main2",
    "you": {
        "life": 7,
        "battlefield": ["Mountain", {"card": "Island", "tapped": True}, "Grizzly Bears"],
        "hand": ["Shock", "Opt", "Forest"],
        "graveyard": ["3 Duress"],
    },
    "opponent": {"battlefield": ["Hill Giant", "Sphere of Resistance", "4 Plains"]},
}


def test_shrink_keeps_the_way_in_which_a_case_fails(run, write):
    expect = [{"card": "Forest", "action": "land"}, {"card": "Shock"}]
    path = write([CLUTTERED | {"expect": expect}, CLUTTERED | {"expect": expect[:1]}])
    status, out, err = run("shrink", path, "-j", 1)
    assert (status, err.splitlines()[-1]) == (0, "1 shrunk, from 2 read")
    assert yaml.safe_load(out) == [
        {
            "name": "taxed",
            "you": {"battlefield": ["Mountain"], "hand": ["Shock"]},
            "opponent": {"battlefield": ["Sphere of Resistance"]},
            "expect": [{"card": "Shock"}],
        }
    ]


def test_shrink_keeps_what_the_case_points_at(run, write, tmp_path):
    forest, aura = {"card": "Forest", "id": "f"}, {"card": "Wild Growth", "attached_to": "f"}
    you = {"battlefield": [forest, aura, "Bonesplitter"], "hand": ["Opt", "Grizzly Bears"]}
    path = write([{"you": you, "expect": [{"card": "Grizzly Bears", "legal": False}]}])
    assert run("shrink", path, "--out", tmp_path / "small.jsonl", "-j", 1)[:2] == (0, "")
    small = json.loads((tmp_path / "small.jsonl").read_text())
    assert small["you"] == {"battlefield": [forest, aura], "hand": ["Grizzly Bears"]}


def test_shrink_against_an_engine(run, write):
    engine = python(EXAMPLES / "naive_engine.py")
    out = run("shrink", write([CLUTTERED]), "--engine", engine, "--json", "-j", 1)[1]
    assert {"battlefield": ["Sphere of Resistance"]} in [
        case.get("opponent") for case in lines(out)
    ]
