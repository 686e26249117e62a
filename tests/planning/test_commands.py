import json
import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import castable
from castable.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
RITUAL = ["--battlefield", "Swamp", "--hand", "Dark Ritual; Scathe Zombies; Hill Giant"]


def run(capsys, *words):
    status = main(list(words))
    return status, *capsys.readouterr()


def test_plan_in_words_and_as_json(capsys):
    status, out, _ = run(capsys, "plan", *RITUAL, "--cast", "zombies")
    assert (status, out.splitlines()[-1]) == (0, "2 plays. No line is shorter.")
    answer = json.loads(run(capsys, "plan", *RITUAL, "--cast", "zombies", "--json")[1])
    assert [(step["action"], step["card"]) for step in answer["line"]] == [
        ("cast", "Dark Ritual"), ("resolve", "Dark Ritual"), ("cast", "Scathe Zombies"),
    ]  # fmt: skip
    assert (
        json.loads(run(capsys, "plan", *RITUAL, "--cast", "giant", "--json")[1])["found"] is False
    )


def test_apply_writes_a_file_that_the_next_command_reads(capsys, tmp_path):
    file = tmp_path / "next.yaml"
    file.write_text(run(capsys, "apply", *RITUAL, "ritual")[1])
    assert castable.load(file).to_dict()["stack"][0]["card"] == "Dark Ritual"
    file.write_text(run(capsys, "apply", str(file), "--resolve")[1])
    assert [play.card for play in castable.legal_plays(castable.load(file))] == ["Scathe Zombies"]


def test_apply_lists_the_outcomes_and_writes_the_one_asked_for(capsys):
    out = run(capsys, "apply", "--hand", "Watery Grave", "grave", "--outcome", "2")[1]
    assert "# outcome 1 of 2: pay life: yes" in out
    assert "tapped: true" in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["apply", *RITUAL, "giant"], "cannot be played"),
        (["apply", *RITUAL, "--resolve"], "stack is empty"),
        (["apply", *RITUAL, "ritual", "--outcome", "2"], "no outcome 2"),
        (["apply", "--hand", "Clearwater Pathway", "pathway"], "2: land Murkwater Pathway"),
        (["plan", *RITUAL, "--cast", "Opt"], "no card or id"),
    ],
)
def test_bad_requests_exit_with_a_reason(capsys, words, message):
    status, _, err = run(capsys, *words)
    assert status == 2
    assert message in err


def test_the_example_opponent_plays_its_turns_and_knows_its_library():
    play_game, steps = runpy.run_path(str(EXAMPLES / "goldfish.py"))["play_game"], []
    deck = castable.load_deck(EXAMPLES / "uro.txt")
    last = play_game(deck, 4, random.Random(1), lambda _, step: steps.append(step.action))
    assert (last.turn, steps.count("land") > 1, steps.count("cast") > 1) == (7, True, True)
    assert "unknown" not in {each.card for each in last.you.hand}


def test_the_example_opponent_makes_no_illegal_play_with_real_decks(shared, all_cards):
    words = [str(shared / "data" / "decks"), "--games", "4", "--turns", "4"]
    command = [sys.executable, "-m", "benchmarks.soak", *words]
    done = subprocess.run(command, capture_output=True, text=True, cwd=EXAMPLES.parent)
    assert "4 games" in done.stdout
    assert not {"illegal", "crash:"} & set(done.stdout.split()), done.stdout


def test_listing_legal_plays_does_not_load_the_effects_reader():
    code = (
        "import sys, castable.cli\n"
        "castable.cli.main(['legal', '--hand', 'Opt', '--battlefield', 'Island', '--json'])\n"
        "sys.exit(any('resol' in name or '.planning' in name for name in sys.modules"
        " if name.startswith('castable')))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, json.loads(done.stdout)["plays"][0]["card"]) == (0, "Opt")


def test_plan_takes_a_way_to_cast_and_what_to_keep(capsys):
    table = ["--battlefield", "6 Mountain", "--hand", "Burst Lightning; Blaze"]
    kicked = ["--cast", "Burst Lightning", "--option", "kicker"]
    assert "with kicker" in run(capsys, "plan", *table, *kicked, "--keep", "{R}")[1]
    out = run(capsys, "plan", *table, *kicked, "--cast", "Blaze", "--x", "1")[1]
    assert out.splitlines() == [
        "There is no such line.",
        "  No line that you survive pays for Burst Lightning with kicker and Blaze with X=1.",
    ]
    with pytest.raises(SystemExit):
        main(["plan", *table, "--x", "1"])
    assert "must come after a --cast" in capsys.readouterr().err
