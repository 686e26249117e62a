import gzip
import io
import json
import shutil
import subprocess
import sys

import pytest

import castable
from castable.cli import main
from castable_models.cards import catalog
from castable_models.cards.importer import import_cards
from tests.position.other_files import GRP, PUZZLE, action, busy_game, fill_store, short_game

SCRIPTED = PUZZLE + "aiprecast=Vesna:1\n"
LOST = "the precast 'Vesna:1' was not resolved"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*argv, text=None):
        if text is not None:
            (tmp_path / "in").write_text(text)
        return main(argv), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "command",
    [
        ("legal", "in"),
        ("why", "in", "Spark"),
        ("pay", "in", "Spark"),
        ("plan", "in", "--cast", "Spark"),
        ("verify", "in", "Spark", "{tapped: []}"),
    ],
)
def test_every_answer_carries_the_warnings(run, sample_cards, command):
    assert json.loads(run(*command, "--json", text=SCRIPTED)[1])["warnings"] == [LOST]
    assert LOST in run(*command)[1]
    assert json.loads(run(*command, "--json", text=PUZZLE)[1])["warnings"] == []


@pytest.mark.parametrize("name", ["out.yaml", "out.jsonl", "out.json.gz"])
@pytest.mark.parametrize("text", [SCRIPTED, busy_game().text, "you: {hand: Opt}"], ids=len)
def test_a_converted_file_holds_the_same_positions(run, sample_cards, name, text):
    assert run("convert", "in", "-o", name, text=text)[:2] == (0, "")
    assert list(castable.load_all(name)) == list(castable.load_all("in"))


def test_convert_lists_the_warnings_and_the_position_keeps_them(run, sample_cards):
    status, out, err = run("convert", "in", "--json", text=SCRIPTED)
    assert (status, err) == (0, f"warning: in: {LOST}\n")
    position = castable.Position.from_dict(json.loads(out))
    assert position.warnings == castable.Position.from_dict(position.to_dict()).warnings == (LOST,)


def test_convert_escapes_what_a_terminal_would_obey(run, sample_cards):
    _, out, err = run("convert", "in", text=PUZZLE.replace("Moss\n", "\x1b[2J\u202e\n") + "\x1b=1")
    assert (out + err).replace("\n", "").isprintable()


def test_convert_goes_on_past_a_point_that_it_refuses(run, sample_cards):
    match = short_game()
    status, out, err = run("convert", "in", "--json", text="".join(match.lines[1:]) + match.text)
    assert ["error" in json.loads(line) for line in out.splitlines()] == [True, True, False, False]
    assert (status, err.splitlines()[-1]) == (2, "Converted 2 of 4; 0 with warnings.")


def test_convert_spoils_no_file(run, sample_cards, tmp_path):
    (tmp_path / "out").write_text("old")
    assert run("convert", "in", "-o", "out", text="humanlife=x")[0] == 2
    assert "being read" in run("convert", "in", "-o", "./in")[2]
    assert "cannot write no/out" in run("convert", "in", "-o", "no/out")[2]
    files = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert files == {"in": "humanlife=x", "out": "old"}


def test_check_compares_us_with_arena(run, sample_cards):
    match = short_game()
    assert run("check", "in", "--jobs", "1", text=match.text)[0] == 0
    match.ask([action("Cast", 102, True, True), action("Cast", 103, True, True)])
    status, out, _ = run("check", "in", "--jobs", "1", text=match.text)
    assert (status, "Spark" in out) == (1, True)


def test_an_ordinary_position_loads_neither_reader(tmp_path):
    (tmp_path / "p.yaml").write_text("you: {hand: Opt}")
    code = "import castable, sys; castable.load('p.yaml'); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert "position.files" in done.stdout
    assert "position.arena" not in done.stdout
    assert "position.forge" not in done.stdout


@pytest.mark.parametrize(
    "table",
    [
        b"5\tUro, Titan of Nature's Wrath\n",
        b"\xef\xbb\xbfgrpId\tname\r\n\r\n5\tUro, Titan of Nature's Wrath\tTHB\r\n",
        b'id,name\n5,"Uro, Titan of Nature\'s Wrath",THB\n',
        b"id,name,set\n5,Uro, Titan of Nature's Wrath,THB\n",
        "numéro,nom\n5,Uro, Titan of Nature's Wrath\n".encode("cp1252"),
        b"\t5.0\tUro, Titan of Nature's Wrath",
        b"5;Uro, Titan of Nature's Wrath;THB",
        gzip.compress("5,Uro, Titan of Nature's Wrath".encode("utf-16"), mtime=0),
    ],
)
def test_an_id_table_adds_to_the_store(table):
    fill_store()
    version = catalog.data_version()
    assert import_cards(io.BytesIO(table), "ids").arena_ids == 1
    assert catalog.current().find_arena_card(5)[0].name == "Uro, Titan of Nature's Wrath"
    assert catalog.current().find_arena_card(GRP["Errand"])[1] == 1
    assert catalog.data_version() == version


def test_importing_ids_needs_cards_and_reports_bad_lines(run):
    status, _, err = run("cards", "import", "in", text="5\tSpark\nsix\tHush\n")
    assert (status, "import the cards first" in err) == (2, True)
    fill_store()
    status, out, err = run("cards", "import", "in")
    assert (status, "Imported 1 Arena id " in out, "line 2: expected" in err) == (0, True, True)


def test_a_number_with_a_comma_is_no_id_even_on_the_first_line():
    fill_store()
    report = import_cards(io.BytesIO(b"70,012\tSpark\n5\tHush\n"), "ids")
    assert (report.arena_ids, report.malformed, report.problems[0][:7]) == (1, 1, "line 1:")


def test_the_shared_puzzles_are_answered(shared, all_cards):
    positions = [castable.load(path) for path in sorted((shared / "data" / "forge").glob("*.pzl"))]
    assert len(positions) == 114
    assert sum(bool(castable.legal_plays(position)) for position in positions) > 100
    assert sum(bool(position.warnings) for position in positions) < 25


def test_we_agree_with_the_shared_logs(run, shared, all_cards, monkeypatch, tmp_path):
    monkeypatch.setenv("CASTABLE_HOME", str(shutil.copytree(all_cards, tmp_path / "home")))
    folder = shared / "data" / "arena"
    run("cards", "import", str(folder / "arena-ids.tsv"))
    logs = [str(folder / f"game-{number:03}.log.gz") for number in (27, 12, 99, 111)]
    assert not any(position.warnings for log in logs for position in castable.load_all(log))
    assert "0 declined, 0 wrong" in run("check", *logs, "--jobs", "1")[1]
