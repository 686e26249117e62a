"""What the page asks besides the questions."""

import base64
import gzip
import json
import random

import pytest

from castable.cli import main
from castable.service.page_operations import PAGE_OPERATIONS
from castable.service.replies import reply


def ask(op, **request):
    return json.loads(reply(json.dumps(request).encode(), PAGE_OPERATIONS, op)[1])


@pytest.mark.parametrize("battlefield", [True, False])
@pytest.mark.parametrize("text", ["Goblin", "Soldier", "Blood", "Treasure", "unknown"])
def test_every_name_that_is_offered_can_be_added(all_cards, text, battlefield):
    names = ask("names", text=text, battlefield=battlefield)["names"]
    assert names
    for name in names:
        cards = ask("cards", text=f"2 {name}", battlefield=battlefield)["cards"]
        board = ask("board", position={"you": {"battlefield" if battlefield else "hand": cards}})
        assert len(board["cards"]) == 2


@pytest.mark.parametrize(
    ("text", "battlefield", "meant"),
    [
        ("Goblin", True, "Goblin"),
        ("Blood", True, "Blood"),
        ("Blood", False, "Flesh // Blood"),
        ("unknown", True, "unknown"),
    ],
)
def test_the_first_name_offered_is_the_one_meant(all_cards, text, battlefield, meant):
    first = ask("names", text=text, battlefield=battlefield)["names"][0]
    cards = ask("cards", text=first, battlefield=battlefield)["cards"]
    board = ask("board", position={"you": {"battlefield" if battlefield else "hand": cards}})
    assert [card["name"] for card in board["cards"]] == [meant]


def test_a_pasted_list_keeps_its_order_and_has_a_limit():
    pasted = ask("cards", text="Opt\r\n2 unknown\r\nSwamp\r\n", pasted=True)
    assert pasted["cards"] == ["Opt", "unknown", "unknown", "Swamp"]
    assert "limit of 10,000" in ask("cards", text="20000 Swamp", pasted=True)["error"]


def test_a_case_may_have_a_play_that_an_effect_grants(tmp_path):
    effect = {"text": "You may play lands from your graveyard."}
    text = ask("case", position={"you": {"graveyard": ["Swamp"], "effects": [effect]}})["text"]
    assert "granted_by: an effect" in text
    (tmp_path / "case.yaml").write_text(text)
    assert main(["check", str(tmp_path / "case.yaml"), "--jobs", "1"]) == 0


def test_a_file_may_be_larger_than_a_request(client):
    note = random.Random(0).randbytes(1_000_000).hex()
    content = gzip.compress(json.dumps({"name": "large", "note": note}).encode(), 1)
    request = {"name": "a.json", "content": base64.b64encode(content).decode()}
    assert client.post("/read", json=request).json()["positions"][0]["name"] == "large"
    assert client.post("/board", json=request).status_code == 413


@pytest.mark.parametrize(
    ("name", "content", "is_deck"),
    [
        ("deck.txt", "Deck\r\n4 Swamp\r\n2 Optt\r\n".encode("utf-16"), True),
        ("deck.csv", b"Count,Name\n4,Swamp\n2,Opt\n", True),
        ("deck.dck", b"[metadata]\nName=Mine\n[Main]\n4 Swamp|THB\n", True),
        ("slip.txt", b"you:\n  hand: |\n    20 Swamp\n    Optt\n", False),
        ("letter.txt", b"Dear Sam,\nOpt\nis a card.\n", False),
    ],
)
def test_a_deck_is_told_from_a_position_with_a_slip(name, content, is_deck):
    read = ask("read", name=name, content=base64.b64encode(gzip.compress(content)).decode())
    assert ("deck" in read) == is_deck
    if is_deck:
        assert ask("cards", text=read["deck"], pasted=True)["cards"].count("Swamp") == 4
    else:
        assert name in read["positions"][0]["error"]
