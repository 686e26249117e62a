import io
import json
import sys

import pytest

from castable.cli import main
from tests.cards.samples import card, lines, load, many, token

ODD = card(
    "Odd",
    mana_cost="{1}",
    type_line="Artifact",
    oracle_text="Flash\nSpells are \x1b[31m[red]splendid to cast.",
)


def test_import_says_what_it_did(tmp_path, capsys, castable_home):
    path = tmp_path / "cards.jsonl"
    path.write_bytes(lines([card("A"), card("A"), token("B"), card("C", layout="cube"), {}]))
    assert main(["cards", "import", str(path)]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines() == [
        f"Imported 1 card and 1 token into {castable_home / 'cards.sqlite'}.",
        "Merged 1 duplicate.",
        "Skipped 1 record with the unknown layout 'cube'.",
        "Skipped 1 malformed record.",
    ]
    assert "line 5" in err


def test_import_from_standard_input_with_a_progress_bar(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines(many(3)))))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert main(["cards", "import", "-", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["cards"] == 3
    assert "Importing" in err


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_import_of_what_cannot_be_read(name, tmp_path, capsys):
    assert main(["cards", "import", str(tmp_path / name)]) == 2
    assert "cannot be read" in capsys.readouterr().err


def test_show_gives_each_lines_status(capsys):
    assert main(["cards", "show", "uro", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["card"] == "Uro, Titan of Nature's Wrath"
    statuses = [line["status"] for line in answer["faces"][0]["lines"]]
    assert statuses == ["irrelevant", "irrelevant", "enforced"]


def test_show_prints_every_face(capsys):
    assert main(["cards", "show", "bonecrusher", "giant"]) == 0
    out = capsys.readouterr().out
    assert "Bonecrusher Giant  {2}{R}\nCreature — Giant  4/3\n" in out
    assert "\nStomp  {1}{R}\n" in out
    assert "starter pool" in out


def test_show_keeps_card_text_as_text(capsys):
    load([ODD])
    assert main(["cards", "show", "Odd"]) == 0
    out = capsys.readouterr().out
    assert "  enforced    Flash\n  unread      Spells are " in out
    assert "[red]" in out
    assert "\x1b" not in out
    assert "starter pool" not in out


def test_show_of_an_unknown_name(capsys):
    assert main(["cards", "show", "Conterspell"]) == 2
    assert "Did you mean 'Counterspell'" in capsys.readouterr().err
