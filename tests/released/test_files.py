"""What release 6c06456 wrote still opens. The files in `made/` are its own: never remake them.

The store has `cards.jsonl` and two French names. The link came from the page's `pack`.
"""

import json
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

import castable
from castable.cli import main
from tests.service.serving import require

MADE = Path(__file__).parent / "made"


@pytest.fixture
def _released_store(castable_home):
    castable_home.mkdir()
    shutil.copy(MADE / "cards.sqlite", castable_home)


def legal_faces(position):
    plays = castable.legal_plays(castable.Position.from_dict(position))
    return sorted((play.face, play.via) for play in plays if play.verdict == "legal")


@pytest.mark.usefixtures("_released_store")
def test_a_card_store_gives_its_cards_faces_tokens_and_translations():
    you = {
        "battlefield": ["Lanterne des marées", {"token": "Mudling"}, "Swamp"],
        "hand": ["Flood Tide"],
        "graveyard": ["Barrow Stray", "2 Opt"],
    }
    assert legal_faces({"you": you}) == [("Barrow Stray", "escape"), ("Ebb Tide", "normal")]


@pytest.mark.usefixtures("_released_store")
def test_a_card_store_takes_a_further_table(tmp_path):
    table = tmp_path / "names.tsv"
    table.write_text("Tidepool Lantern\tGezeitenlaterne\n", encoding="utf-8")
    assert main(["cards", "import", str(table), "--lang", "de"]) == 0
    you = {"battlefield": ["Gezeitenlaterne", "Swamp"], "hand": ["Errant du tertre", "Opt"]}
    assert legal_faces({"you": you}) == [("Barrow Stray", "normal"), ("Opt", "normal")]


def test_recorded_cases_pass_however_ties_are_broken_now(capsys):
    status = main(["check", str(MADE / "cases.yaml"), "--json", "--jobs", "1"])
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [result for result in results if result["status"] != "passed"] == []
    assert (status, len(results)) == (0, 11)


def test_a_page_link_gives_its_position_and_pins(tmp_path):
    node = require(shutil.which("node"), "node on PATH")
    (tmp_path / "link.mjs").write_bytes((files("castable.service") / "page/link.js").read_bytes())
    script = """
        import { unpack } from "./link.mjs";
        console.log(JSON.stringify(await unpack(new URL(process.argv[1]).hash.slice(1))));
    """
    link = (MADE / "link.txt").read_text(encoding="ascii").strip()
    command = [node, "--input-type=module", "--eval", script, link]
    shared = json.loads(subprocess.check_output(command, cwd=tmp_path))
    position = castable.Position.from_dict(shared["position"])
    plays = {play.id: (play.card, play.total_cost) for play in castable.legal_plays(position)}
    assert position.name == "shared – é"
    assert [plays[pin] for pin in shared["pins"]] == [("Opt", "{1}{U}")]
    assert sorted(plays.values()) == [("Opt", "{1}{U}"), ("Shock", "{1}{R}")]
