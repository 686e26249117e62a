import io
import sys

import pytest

from castable.cli.table import render
from castable.cli.terminal import printable

URO = "Uro, Titan of Nature's Wrath"


def play(card, **keys):
    usual = {"action": "cast", "zone": "hand", "via": "normal", "verdict": "legal", "reasons": []}
    return {"card": card, "face": card, **usual, **keys}


def paid(**keys):
    return {"life": 0, "lethal": False, "floating": "", "optimal": True, "steps": [], **keys}


ESCAPE = play(
    URO,
    zone="graveyard",
    via="escape",
    granted_by="Underworld Breach",
    total_cost="{1}{G}{U}",
    payment=paid(tapped=["Forest", "Island", "Forest"], exiled=["Opt"] * 3, life=2, lethal=True),
)
UNSURE = play(
    "Odd", verdict="unsure", reasons=[{"code": "unread", "rule": "601.3", "message": "odd text"}]
)
ANSWER = {"plays": [ESCAPE, UNSURE], "unread": [{"card": "Odd", "text": "Dance."}]}


def test_a_table_has_only_the_columns_in_use():
    opt = play("Opt", total_cost="{U}", payment=paid(tapped=["Island"]))
    answer = {"plays": [opt, play("Swamp", action="land", total_cost="{0}")], "unread": []}
    assert render(answer, "turn 2", "", 80).splitlines() == [
        "turn 2",
        "",
        "Play        Cost  Tap",
        "----------  ----  ------",
        "Cast Opt    {U}   Island",
        "Play Swamp",
    ]


def test_it_says_what_to_do_and_what_is_in_doubt():
    text = render(ANSWER, None, "", 200)
    assert f"Cast {URO} from graveyard (escape by Underworld Breach)" in text
    for part in ("2 Forest; Island", "3 Opt", "2 (lethal)", "- odd text (CR 601.3)", "Odd: Dance."):
        assert part in text


@pytest.mark.parametrize("width", [20, 40, 60, 80, 100])
def test_it_fits_the_terminal_and_loses_no_word(width):
    text = render(ANSWER, "a title", "", width)
    assert max(map(len, text.splitlines())) <= width
    for word in ("Wrath", "{1}{G}{U}", "Island", "Opt", "(lethal)", "Dance."):
        assert word in text


def test_ranges_of_x_and_further_payments():
    x = {"min": 0, "max": 3, "value": 3, "except": [1]}
    payments = [paid(tapped=["Forest"]), paid(sacrificed=["Treasure"], floating="{G}")]
    text = render({"plays": [play("Hydra", x=x, payments=payments)]}, None, "", 200)
    first, second = text.splitlines()[2:]
    assert "Cast Hydra (X=3)" in first
    assert "X can be 0 to 3 except 1" in first
    assert second.split() == ["or", "Treasure", "{G}", "left", "over"]


def test_rarer_costs_give_up_their_columns_first():
    costs = paid(sacrificed=["Treasure"], discarded=["Opt"], returned=["Island"], floating="{R}")
    text = render({"plays": [play("Odd", total_cost="{1}", payment=costs)]}, None, "", 50)
    words = text.split()
    assert words[:3] == ["Play", "Cost", "Notes"]
    assert "Sacrifice Treasure. Discard Opt. Return Island. {R} left over" in " ".join(words)


def test_no_play():
    assert render({"plays": [], "unread": []}, None, "No legal play.", 80) == "No legal play."


def test_users_text_is_neither_markup_nor_control_codes():
    text = render({"plays": [play("[red]a:smile:\x1b[2J\x9b\u202e")]}, "x\ny\x07", "", 80)
    assert text.startswith("x\\ny\\x07\n")
    assert "[red]a:smile:\\x1b[2J\\x9b\\u202e" in text


def test_letters_that_the_terminal_lacks(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert printable("Lim-Dûl’s — 山") == "Lim-Dul's - \\u5c71"
