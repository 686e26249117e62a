import argparse
import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from castable.api import answers
from castable.cli import main, quick
from castable_models.position.parse import parse_position

URO = "Uro, Titan of Nature's Wrath"
EXAMPLE = str(Path(__file__).parents[2] / "examples" / "escape.yaml")
URO = "Uro, Titan of Nature's Wrath"
LINE = '{"name": "fine", "you": {"battlefield": ["Island"], "hand": ["Opt"]}}\n'
COMMAND = [sys.executable, "-m", "castable"]


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")

    def run(*argv, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main(argv)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def parsed(out):
    return [json.loads(line) for line in out.splitlines()]


def test_the_example_as_a_table(run):
    status, out, err = run("legal", EXAMPLE)
    assert (status, err) == (0, "")
    assert f"Cast {URO} from graveyard (escape)" in out


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
def test_the_example_as_json(run, engine):
    (answer,) = parsed(run("legal", EXAMPLE, "--json", "--engine", engine)[1])
    (uro,) = (play for play in answer["plays"] if play["card"] == URO)
    assert sorted(uro["payment"]["exiled"]) == ["Forest", "Forest", "Opt", "Opt", "Opt"]


def test_no_payments(run):
    (answer,) = parsed(run("legal", "-", "--json", "--no-payments", stdin=LINE)[1])
    assert [(play["card"], play.get("payment")) for play in answer["plays"]] == [("Opt", None)]


def test_why_takes_flags_anywhere(run):
    status, out, _ = run("why", EXAMPLE, "--json", "Underworld Charger")
    (escape,) = (play for play in parsed(out)[0]["plays"] if play["via"] == "escape")
    assert (status, [reason["code"] for reason in escape["reasons"]]) == (0, ["mana"])


def test_a_quick_question_needs_no_file(run):
    flags = ("--battlefield", "2 Forest; 2 Island", "--graveyard")
    status, out, _ = run("why", "Uro", *flags, "Uro; 4 ?")
    assert status == 0
    assert "Not legal:" in out
    (answer,) = parsed(run("legal", "--json", *flags, "uro", "--graveyard", "5 ?")[1])
    assert [(play["card"], play["via"]) for play in answer["plays"]] == [(URO, "escape")]


def test_pay_finds_an_integer_id_by_its_text(run):
    lands = [{"card": "Island", "id": 1}, {"card": "Island", "id": 2}]
    position = json.dumps({"you": {"battlefield": lands, "hand": ["Opt"]}})
    for spared, used in (("1", 2), ("2", 1)):
        (answer,) = parsed(run("pay", "-", "Opt", "--spare", spared, "--json", stdin=position)[1])
        steps = answer["plays"][0]["payment"]["steps"]
        assert [step["id"] for step in steps if step["do"] == "mana"] == [used]


@pytest.mark.parametrize(
    ("flags", "tapped"),
    [
        (["--keep", "Duress"], "Island"),
        (["--keep", "Opt"], "Swamp"),
        (["--value", "Swamp=5"], "Island"),
        (["--value", "battlefield-1=5"], "Swamp"),
    ],
)
def test_pay_passes_on_the_choices(run, flags, tapped):
    position = ("--battlefield", "Island; Swamp", "--hand", "Sol Ring; Opt; Duress")
    (answer,) = parsed(run("pay", "Sol Ring", "--json", *position, *flags)[1])
    assert answer["plays"][0]["payment"]["tapped"] == [tapped]


@pytest.mark.parametrize(
    ("flags", "you"),
    [
        (["--command", "Uro (2 casts)"], {"command": [{"card": URO, "casts": 2}]}),
        (["--graveyard", "Uro (commander)"], {"graveyard": [{"card": URO, "commander": True}]}),
        (
            ["--battlefield", f"Island (chosen: {URO}, tapped, chosen 3)"],
            {"battlefield": [{"card": "Island", "tapped": True, "chosen": [URO, 3]}]},
        ),
        (["--cast-this-turn", "2 Opt; ?"], {"cast_this_turn": ["Opt", "Opt", "?"]}),
        (["--lands-played", "1"], {"lands_played": 1}),
    ],
)
def test_flags_say_what_the_keys_of_a_file_do(flags, you):
    parser = argparse.ArgumentParser()
    quick.add_flags(parser)
    args = parser.parse_args(
        [*flags, "--opponent-graveyard", "2 Opt"], argparse.Namespace(lang=None)
    )
    same = parse_position({"you": you, "opponent": {"graveyard": ["2 Opt"]}})
    assert quick.position_from_flags(args).players == same.players


def test_pay_lists_payments_up_to_the_limit(run):
    out = run("pay", EXAMPLE, "Uro", "--via", "Escape", "--all", "--limit", "3")[1]
    assert out.count("{G}{G}{U}{U}") == 3
    assert "There are more payments" in out


def test_a_bad_position_fails_alone(run):
    bad = '{"name": "bad", "you": {"lfe": 1}}\n'
    status, out, err = run("legal", "-", "--json", stdin=LINE + bad + "{\n" + LINE)
    first, second, third, fourth = parsed(out)
    assert (status, first) == (2, fourth)
    assert second["name"] == "bad"
    assert second["error"].startswith("standard input, line 2: you.lfe: unknown key")
    assert third["name"] is None
    assert second["error"] in err


def test_an_internal_error_fails_alone(run, monkeypatch):
    real = answers.legal_answer
    faults = iter([KeyError("\x1b[2J"), None])

    def faulty(*args, **keys):
        if fault := next(faults):
            raise fault
        return real(*args, **keys)

    monkeypatch.setattr(answers, "legal_answer", faulty)
    status, out, err = run("legal", "-", "--json", stdin=LINE * 2)
    first, second = parsed(out)
    assert (status, len(second["plays"])) == (2, 1)
    assert "line 1: internal error" in first["error"]
    assert "Traceback" not in err


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        ([], "usage:"),
        (["legal"], "give a FILE"),
        (["legal", "absent.yaml"], "absent.yaml: cannot be read"),
        (["legal", "\x1b[2J"], "\\x1b[2J: cannot be read"),
        (["legal", EXAMPLE, "--jsn"], "unrecognized arguments: --jsn"),
        (["legal", EXAMPLE, "--hand", "Opt"], "cannot go with the file"),
        (["legal", "--hand", "Underworld"], "--hand: 'Underworld' is part of several names"),
        (["legal", "--hand", "Swmap"], "--hand: no card named 'Swmap'"),
        (["legal", "--life", "lots"], "--life: expected a whole number"),
        (["why", EXAMPLE], "and a CARD"),
        (["why", EXAMPLE, "Underworld", "Charger"], "in quotes"),
        (["pay", EXAMPLE, "Uro", "--x", "-1"], "expected a whole number"),
        (["pay", EXAMPLE, "Uro", "--value", "Forest"], "expected NAME_OR_ID=N"),
        (["pay", EXAMPLE, "Uro", "--limit", "2"], "--limit goes with --all"),
    ],
)
def test_bad_input_exits_2_with_the_cause(run, argv, message):
    status, out, err = run(*argv)
    assert (status, out) == (2, "")
    assert message in err


def test_version_and_schema(run):
    assert run("--version")[1].startswith("castable 0.")
    assert "you" in json.loads(run("schema")[1])["properties"]


def started():
    """A process that has answered its first line while its input is still open."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A shell starts a background job with SIGINT ignored, and children inherit that.
    process = subprocess.Popen(
        [*COMMAND, "legal", "-", "--json"],
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    )
    print(LINE, end="", file=process.stdin, flush=True)
    assert json.loads(process.stdout.readline())["name"] == "fine"
    return process


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_closed_pipe_is_quiet():
    with started() as process:
        process.stdout.close()
        print(LINE, file=process.stdin, flush=True)
        assert (process.wait(60), process.stderr.read()) == (141, "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_is_one_line():
    with started() as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "castable: interrupted\n")


@pytest.mark.parametrize(
    "words", [["legal"], ["why", "Uro"], ["pay", "Uro"], ["mana"], ["plan"], ["apply", "Uro"]]
)
def test_every_question_takes_the_settings(run, words):
    ask = (words[0], EXAMPLE, *words[1:], "--json")
    assert run(*ask, "--time-limit", "1e300") == run(*ask)
    assert run(*ask, "--engine", "cp-sat")[0] == 0
    status, _, err = run(*ask, "--time-limit", "0")
    assert (status, "seconds above 0" in err) == (2, True)
