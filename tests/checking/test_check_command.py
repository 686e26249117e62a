import asyncio
import json
import os
import signal
import subprocess
import sys
import threading
from xml.etree import ElementTree

import pytest

from castable.checking import tasks
from tests.checking.samples import OPT, declined, lines, right, statuses, wrong

forks = pytest.mark.skipif(sys.platform != "linux", reason="workers inherit the fault by forking")


def test_a_failure_shows_expected_actual_and_reasons(run, write):
    path = write([right(), wrong()])
    status, out, _ = run("check", path)
    assert status == 1
    assert out.splitlines()[:3] == [
        f"WRONG wrong ({path}:2)",
        "  expected  {card: Shock}",
        "  actual    illegal: cast Shock from hand",
    ]
    assert "  reason    mana: " in out
    assert out.endswith("1/2 right (50.0%), 0 declined, 1 wrong\n")


@pytest.mark.parametrize(
    ("case", "expected", "exit_status"),
    [
        (right(), "passed", 0),
        (wrong(), "failed", 1),
        (declined(), "failed", 1),
        (wrong(xfail=True), "xfailed", 0),
        (declined(xfail="not read yet"), "xfailed", 0),
        (wrong(xfail=False), "failed", 1),
        (right(xfail=True), "failed", 1),
        (wrong(xfail=True, expect=[{"card": "Duress"}]), "error", 2),
        (right(xfail=[1]), "error", 2),
        (right(expct=[]), "error", 2),
        (wrong(warnings=["a lost effect"]), "warned", 0),
        (OPT, "skipped", 0),
    ],
)
def test_how_a_case_counts(run, write, case, expected, exit_status):
    status, out, _ = run("check", write([case, right()]), "--json")
    assert [result["status"] for result in lines(out)] == [expected, "passed"]
    assert status == exit_status


def test_agreement_is_told_apart_for_cases_with_warnings(run, write):
    cases = [right(), right(expect=[]), wrong(warnings=["lost"]), right(warnings=["lost"])]
    _, out, _ = run("check", write(cases))
    assert "With no warning: 1/1 right" in out
    assert "With warnings, which fail no run: 1/2 right" in out


def test_folders_and_filters(run, write, tmp_path):
    write([right("Alpha", tags=["x"]), right("beta", tags="x, y")], "a/one.jsonl")
    write(json.dumps(right("gamma")), "a/b/two.json")
    write("not a case", "a/notes.txt")
    write("not a case", "a/.hidden/three.yaml")

    def names(*flags):
        status, out, _ = run("check", tmp_path / "a", *flags, tmp_path / "a/one.jsonl", "--json")
        return status, [name for name, _ in statuses(out)]

    assert names("-j", 2) == (0, ["Alpha", "beta", "gamma"])
    assert names("--tag", "x") == (0, ["Alpha", "beta"])
    assert names("--tag", "x", "-k", "ALP") == (0, ["Alpha"])
    assert names("--name", "g*a", "--name", "bet") == (0, ["beta", "gamma"])
    assert names("--tag", "z") == (2, [])


@pytest.mark.parametrize("flags", [[], ["-k", "right"]])
def test_a_broken_line_fails_alone(run, write, flags):
    good = json.dumps(right())
    path = write(f'{good}\n{{"name": \n[1]\n{good}\n', "a.jsonl")
    results = lines(run("check", path, "--json", *flags)[1])
    assert [result["status"] for result in results] == ["passed", "error", "error", "passed"]
    assert f"{path}, line 2" in results[1]["error"]


def test_checking_nothing_is_no_success(run, write, tmp_path):
    assert run("check", tmp_path)[0] == 2
    assert run("check", tmp_path / "missing.yaml", "--tag", "x")[0] == 2
    assert run("check", write([OPT]))[0] == 2


def test_an_error_keeps_its_line_in_a_worker(run, write):
    path = write("- name: a\n  you:\n    hand: [Opt]\n  expect:\n    - card: Opt\n      lfe: 1\n")
    assert f"{path}, line 6: expect[0].lfe: unknown key" in run("check", path)[1]


@pytest.mark.parametrize("flags", [["--jobs", "-1"], ["--timeout", "nan"], ["-j2", "--cluster=a"]])
def test_bad_flags(run, write, flags):
    assert run("check", write([right()]), *flags)[:2] == (2, "")


def test_junit_cannot_overwrite_a_case_file(run, write):
    first, second = write([right()]), write([right()], "more.jsonl")
    assert run("check", "--junit", first, second)[0] == 2
    assert first.read_bytes() == second.read_bytes()


def test_names_stay_text_in_junit_and_on_the_terminal(run, write, tmp_path):
    name = "</testcase><x a='&'>]]>\x1b[2J\0\uffff\né"
    cases = [wrong(name), right("twin"), wrong("twin", xfail="later"), right(life=1)]
    report = tmp_path / "new" / "report.xml"
    _, out, _ = run("check", write(cases), "--junit", report)
    assert "\x1b" not in out
    root = ElementTree.parse(report).getroot()
    counts = [root.get(key) for key in ("tests", "failures", "errors", "skipped")]
    assert counts == ["4", "1", "1", "1"]
    names = [case.get("name") for case in root.iter("testcase")]
    assert names[:3] == ["</testcase><x a='&'>]]>\\x1b[2J\\x00\\uffff\né", "twin", "twin (2)"]
    assert "expected  {card: Shock}" in root.find(".//failure").text
    assert root.find(".//x") is None


@pytest.fixture
def sabotage(monkeypatch):
    """Makes the worker do something else when it meets the case named `bad`."""

    def sabotage(deed):
        grade = tasks.grade

        def graded(case):
            if case.state.name == "bad":
                deed()
            return grade(case)

        monkeypatch.setattr(tasks, "grade", graded)

    return sabotage


def die():
    os.kill(os.getpid(), signal.SIGKILL)


@forks
@pytest.mark.parametrize(
    ("deed", "grade", "words"),
    [
        (lambda: 1 / 0, "wrong", "internal error"),
        (die, "wrong", "two workers died on this case"),
        (lambda: threading.Event().wait(), "declined", "no answer within 5 s"),
    ],
)
def test_one_case_fails_alone(run, write, sabotage, deed, grade, words):
    sabotage(deed)
    names = ["bad" if number == 2 else str(number) for number in range(40)]
    status, out, _ = run("check", write(list(map(right, names))), "--json", "-j2", "--timeout=5")
    assert status == 1
    assert statuses(out) == [(name, "failed" if name == "bad" else "passed") for name in names]
    assert lines(out)[2]["grade"] == grade
    assert words in lines(out)[2]["failures"][0]["actual"]


@forks
def test_a_worker_that_dies_once_costs_nothing(run, write, sabotage, tmp_path):
    mark = tmp_path / "died"
    sabotage(lambda: mark.exists() or mark.touch() or die())
    status, out, _ = run("check", write([right(), right("bad"), right()]), "--json")
    assert (status, len(lines(out)), mark.exists()) == (0, 3, True)


def test_it_can_be_called_from_an_event_loop(run, write):
    async def check():
        return run("check", write([right("a"), wrong("b")]), "--json", "-j1")

    status, out, _ = asyncio.run(check())
    assert (status, statuses(out)) == (1, [("a", "passed"), ("b", "failed")])


STUCK = """
import sys, threading
from castable.checking import tasks
from castable.cli import main

def graded(case, grade=tasks.grade):
    if case.state.name.startswith("stuck"):
        print("stuck", file=sys.stderr, flush=True)
        threading.Event().wait()
    return grade(case)

tasks.grade = graded
sys.exit(main())
"""


@forks
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_loses_no_finished_result(write, tmp_path, number):
    cases = [right("stuck 1"), right("a"), wrong("b"), right("stuck 2"), right("never")]
    report = tmp_path / "report.xml"
    command = [
        sys.executable,
        "-c",
        STUCK,
        "check",
        write(cases),
        "-j2",
        "--json",
        "--junit",
        report,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        stuck = (line for line in process.stderr if "stuck" in line)
        next(stuck), next(stuck)
        os.killpg(process.pid, number)
        out, err = process.communicate()
    assert process.returncode == 130
    assert "Traceback" not in err
    assert statuses(out) == [("a", "passed"), ("b", "failed")]
    names = [case.get("name") for case in ElementTree.parse(report).iter("testcase")]
    assert names == ["a", "b", "the whole run"]


def test_a_case_past_its_time_limit_is_declined_and_never_recorded(run, write):
    you = {"battlefield": ["Island"], "hand": ["Opt"]}
    path = write([{"you": you, "expect": [{"card": "Opt"}]}])
    ask = ("check", path, "--json", "--engine", "cp-sat")
    assert run(*ask)[0] == 0
    status, out, _ = run(*ask, "--time-limit", "1e-9")
    assert (status, json.loads(out)["grade"]) == (1, "declined")
    assert run(*ask, "--time-limit", "1", "--record")[0] == 2
