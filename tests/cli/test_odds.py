"""`castable odds`."""

import json
from math import comb
from random import Random

import pytest

from castable.cli import main

pytestmark = pytest.mark.usefixtures("all_cards")


@pytest.fixture
def odds(tmp_path, capsys):
    def run(cards, *flags, as_json=True):
        (deck := tmp_path / "deck.txt").write_text(cards.replace("; ", "\n"), encoding="utf-8")
        status = main(["odds", str(deck), "-j1", *flags, *["--json"] * as_json])
        out, err = capsys.readouterr()
        return json.loads(out) if as_json and not status else (status, out + err)

    return run


def figures(answer, card, key="castable"):
    (found,) = [each for each in answer["odds"] if each["card"] == card]
    return [turn[key] for turn in found["turns"]]


def exact(seen, turn):
    """A {1}{W}{W} card, of which there are 20 among 10 Plains, 14 Swamps and 16 other cards."""
    ways = sum(
        comb(20, copies) * comb(10, plains) * comb(14, swamps) * comb(16, rest)
        for copies in range(1, seen + 1)
        for plains in range(2, seen + 1)
        for swamps in range(seen + 1)
        if plains + swamps >= 3 and (rest := seen - copies - plains - swamps) >= 0
    )
    return ways / comb(60, seen) if turn >= 3 else 0


BASICS = "10 Plains; 14 Swamp; 20 Mirran Crusader; 16 Black Knight"


def test_with_basic_lands_it_agrees_with_the_hypergeometric_figure(odds):
    answer = odds(BASICS, "--games", "200", "--turn", "4", "--mulligan", "none", "--card", "mirran")
    for turn, figure in enumerate(figures(answer, "Mirran Crusader"), 1):
        assert figure["low"] <= exact(6 + turn, turn) <= figure["high"]


def test_with_basic_lands_each_game_goes_as_its_cards_allow(odds):
    """The other spells pull the choice of lands the wrong way, and must cost no game."""
    answer = odds(BASICS, "--games", "60", "--turn", "3", "--mulligan", "none", "--draw")
    count = 0
    for number in range(60):
        deck = list("W" * 10 + "B" * 14 + "c" * 20 + "k" * 16)
        Random(f"0 {number}").shuffle(deck)
        seen = "".join(deck[:10])
        count += "c" in seen and seen.count("W") >= 2 and seen.count("W") + seen.count("B") >= 3
    assert figures(answer, "Mirran Crusader")[-1]["share"] == round(count / 60, 4)


@pytest.mark.parametrize(
    ("mana", "card", "first"),
    [
        ("30 Forest", "Trained Armodon", 3),
        ("18 Forest; 12 Llanowar Elves", "Trained Armodon", 2),
        ("18 Forest; 12 Rampant Growth", "Giant Spider", 3),
        ("18 Swamp; 12 Dark Ritual", "Hypnotic Specter", 1),
        ("30 Simic Guildgate", "Grizzly Bears", 3),
        ("29 Misty Rainforest; 1 Island", "Opt", 1),
        ("29 Evolving Wilds; 1 Island", "Opt", 2),
        ("15 Island; 15 Izzet Boilerworks", "Divination", 3),
        ("30 Island", "Counterspell", 2),
        ("30 Island", "Shock", None),
    ],
)
def test_lands_and_ramp_decide_the_first_turn(odds, mana, card, first):
    found = figures(odds(f"{mana}; 30 {card}", "--games", "6", "--turn", "3"), card)
    assert next((turn for turn, each in enumerate(found, 1) if each["share"] > 0.4), None) == first


def test_mulligans_are_taken_for_lands_only_if_asked(odds):
    deck, flags = "6 Island; 54 Opt", ("--games", "20", "--turn", "1")
    assert odds(deck, *flags)["mulligan"]["games"] > 10
    assert odds(deck, *flags, "--mulligan", "none")["mulligan"]["games"] == 0


def test_workers_give_the_same_answer(odds):
    flags = ("--games", "60", "--turn", "2")
    assert odds(BASICS, *flags) == odds(BASICS, *flags, "--jobs", "2")


@pytest.mark.parametrize("flags", [(), ("--card", "knight")])
def test_the_chart_names_the_rule_and_the_cards(odds, flags):
    status, out = odds(BASICS, "--games", "3", "--turn", "2", *flags, as_json=False)
    assert (status, "London" in out, "16 Black Knight" in out) == (0, True, True)


@pytest.mark.parametrize(
    ("cards", "flags", "words"),
    [
        ("3 Opt", (), "this has 3"),
        ("60 Island", (), "no card to cast"),
        (BASICS, ("--card", "Opt"), "no card of the main deck"),
        (BASICS, ("--card", "Swamp"), "not a card that can be cast"),
        ("60 Optt", (), "line 1"),
    ],
)
def test_bad_input_is_named(odds, cards, flags, words):
    status, out = odds(cards, *flags)
    assert (status, words in out, "deck.txt" in out) == (2, True, True)
