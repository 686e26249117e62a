import json

import pytest

from castable.cli import main
from tests.cards.samples import card, load

ODD = "{%d}, Sing: Scry 1."


@pytest.fixture
def deck(tmp_path):
    load(
        [
            card("Plain", oracle_text="Flying\n{1}: Scry 1.", legalities={"modern": "legal"}),
            card("Odd One", oracle_text=ODD % 1),
            card("Odd Two", oracle_text=ODD % 2),
            card("Alien", oracle_text="Wobble"),
            card("10 Bells", oracle_text="Reach"),
        ]
    )

    def write(text):
        path = tmp_path / "deck.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return str(path)

    return write


def answer(capsys, *args):
    assert main(["cards", "coverage", "--json", *args]) == 0
    return json.loads(capsys.readouterr().out)


def test_patterns_are_ranked_by_the_cards_they_block(deck, capsys):
    text = "Deck\n4x Plain (ABC) 12 *F*\n1 Alien\n# note\n\nSideboard:\nOdd One\n2 Odd Two\n1 Plain"
    found = answer(capsys, deck(f"{text}\n10 Bells\n2 10 Bells"))
    assert (found["cards"], found["covered"], found["share"]) == (5, 2, 0.4)
    assert found["lines"] == {"enforced": 1, "irrelevant": 2, "unread": 3}
    assert [pattern["cards"] for pattern in found["unread"]] == [["Odd One", "Odd Two"], ["Alien"]]


def test_the_report_for_people(deck, capsys):
    assert main(["cards", "coverage", deck("Plain\nOdd One\nAlien"), "--limit", "1"]) == 0
    out = capsys.readouterr().out
    assert "1 of 3 cards (33.3%) have no unread line." in out
    assert "Wobble" in out
    assert "Sing" not in out


def test_one_format(deck, capsys):
    found = answer(capsys, "--format", "Modern")
    assert (found["cards"], found["unread"]) == (1, [])
    assert main(["cards", "coverage", "--format", "bridge"]) == 2
    assert "bridge" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "said"),
    [("Plain\n4 Plian", "line 2"), (b"\x80\x81", "line 1"), ("\n", "no card is listed")],
)
def test_a_bad_decklist_names_place_and_cause(deck, capsys, content, said):
    assert main(["cards", "coverage", deck(content)]) == 2
    error = capsys.readouterr().err
    assert "deck.txt" in error
    assert said in error


def test_a_missing_decklist(tmp_path, capsys):
    assert main(["cards", "coverage", str(tmp_path / "none.txt")]) == 2
    assert "none.txt" in capsys.readouterr().err


def test_a_decklist_joined_from_files_in_two_encodings(deck, capsys):
    joined = "1 Pláin\n".encode() + "1 Odd Oné\n".encode("cp1252")
    assert answer(capsys, deck(joined))["cards"] == 2
