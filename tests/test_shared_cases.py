"""Holds the scores on the shared cases from falling, and `castable check` to the shared judge."""

import importlib.util
import json
import subprocess
import sys

import pytest

import castable
from castable.api.answers import legal_answer, why_answer
from castable.checking.cases import read_case
from castable.checking.grading import grade
from castable_models.position.documents import Document

# For each file: the fewest cases that may be right, and the labels that the rules contradict.
# No other case may be wrong.
FILES = {
    "../faults/good-payments.yaml": (27, {}),
    "../faults/prompts.yaml": (12, {}),
    "../faults/verdicts.yaml": (63, {}),
    "../faults/lines.yaml": (36, {}),
    "escape-and-explore.yaml": (35, {}),
    "bug-reports.yaml": (
        74,
        {
            "prototype-has-its-colour-for-discounts": "CR 719.3: prototype is no alternative cost, "
            "so the prototyped spell is itself cast `via: normal`",
        },
    ),
    "mechanics.yaml": (123, {}),
    "stress.yaml": (12, {}),
    "plans.yaml": (16, {}),
    "arena.jsonl.gz": (
        535,
        {
            "game-087-state-426": "CR 117.1d: a creature tapped for mana beforehand is the tapped "
            "target that makes Ajani's Response cheaper",
        },
    ),
    "decks.jsonl.gz": (
        883,
        dict.fromkeys(
            ("commander-kilo-apogee-mind-a300", "commander-precon-counter-intelligence-a812"),
            "CR 118.3: there are no counters to remove for Tekuthal",
        ),
    ),
    "pool.jsonl.gz": (
        497,
        {
            "pool-wu-c54": "CR 107.3a: X may be 0, and Vengeful Dreams then needs no target",
            "pool-wb-c397": "CR 107.3a: X may be 0, and Vengeful Dreams then needs no target",
            "pool-bg-c228": "CR 506.8: the end step is not before the combat damage step",
            "pool-wg-c252": "CR 702.151a: reconfigure needs another creature, or to be attached",
            "pool-wb-c288": "CR 702.151a: reconfigure needs another creature, or to be attached",
            "pool-gu-c484": "CR 601.2c: no creature attacks or blocks in the end step",
        },
    ),
}


def check(path):
    command = [sys.executable, "-m", "castable", "check", path, "--json", "--timeout", "0"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("file", FILES)
def test_the_score_holds(shared, all_cards, file):
    floor, mislabelled = FILES[file]
    results = check(shared / "cases" / file)
    missed = {r["name"]: r["failures"] for r in results if r["grade"] != "right"}
    wrong = {r["name"] for r in results if r["grade"] == "wrong"}
    assert {name: missed[name] for name in wrong - mislabelled.keys()} == {}
    assert len(results) - len(missed) >= floor, missed


def test_escape_and_explore_need_only_the_starter_pool(shared):
    results = check(shared / "cases" / "escape-and-explore.yaml")
    assert [result["grade"] for result in results] == ["right"] * 35


@pytest.fixture
def judge(shared, monkeypatch):
    """The shared judge, asking the library what it would ask the command."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    spec = importlib.util.spec_from_file_location("judge", shared / "tools" / "judge.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ask = lambda _, cases, card: [why_answer(castable.Position.from_dict(cases[0]), card)]
    return module


def variations(wanted):
    """The expectation and some that are likely to fail, for a grader must agree on those too."""
    yield wanted
    selection = {k: wanted[k] for k in ("card", "action", "zone", "via") if k in wanted}
    yield selection | {"legal": wanted.get("legal") is False}
    yield selection | {"legal": False, "reason": "timing"}
    for fact in ({"plays": 2}, {"life": 0}, {"exiled": []}, {"max_x": 1}, {"floating": ""}):
        yield selection | fact


@pytest.mark.parametrize(
    ("file", "one_in"),
    [("escape-and-explore.yaml", 1), ("mechanics.yaml", 4), ("pool.jsonl.gz", 50)],
)
def test_check_grades_as_the_judge_does(shared, all_cards, judge, file, one_in):
    seen = set()
    for case in judge.read_cases(shared / "cases" / file)[::one_in]:
        answer = legal_answer(castable.Position.from_dict(case))
        for wanted in (each for item in case["expect"][:3] for each in variations(item)):
            one = case | {"expect": [wanted]}
            ((_, mark, _),) = judge.grade(one, answer, reasons=True)
            assert grade(read_case(Document(file, 1, one))).grade == judge.LABELS[mark], one
            seen.add(judge.LABELS[mark])
    assert seen >= {"right", "wrong"}
