import hashlib
import json
from itertools import islice
from pathlib import Path

import pytest

import castable
from benchmarks.positions import OWN_DECK, dealt, read_deck
from tests.checking.samples import lines

DECK = Path(__file__).parents[2] / "examples" / "compare" / "deck.txt"


def names(player, zone="battlefield"):
    return [each if isinstance(each, str) else each["card"] for each in player.get(zone, ())]


def test_a_seed_gives_the_same_positions_whatever_the_count(run):
    few, many, other = (
        lines(run("deal", DECK, "--count", count, "--seed", seed)[1])
        for count, seed in ((3, 7), (6, 7), (3, 8))
    )
    assert (len(many), many[:3]) == (6, few)
    assert [each["you"] for each in few] != [each["you"] for each in other]


def test_the_benchmarks_positions_stay_as_published():
    positions = list(islice(dealt([read_deck(OWN_DECK)], 1), 20))
    assert hashlib.sha256(json.dumps(positions).encode()).hexdigest()[:12] == "1fa15aabe1fb"


def test_positions_could_come_from_a_game(run, write):
    deck = """Commander
1 Lurrus of the Dream-Den

Deck
8 Thalia, Guardian of Thraben
8 Walking Ballista
8 Cavern of Souls
8 Plains
"""
    positions = lines(run("deal", write(deck, "deck.txt"), "--count", 30)[1])
    entries = [entry for each in positions for entry in each["you"]["battlefield"]]
    for position in positions:
        assert names(position["you"]).count("Thalia, Guardian of Thraben") <= 1
        assert names(position["you"], "command") == ["Lurrus of the Dream-Den"]
        assert position["active"] == "you" or "lands_played" not in position["you"]
    for card, key in (("Walking Ballista", "counters"), ("Cavern of Souls", "chosen")):
        copies = [entry for entry in entries if card in str(entry)]
        assert copies
        assert all(key in entry for entry in copies)
    assert {position["active"] for position in positions} == {"you", "opponent"}


def test_around_a_card(run):
    positions = lines(run("deal", "--card", "Divination", "--count", 60)[1])
    ways = [castable.why(castable.Position.from_dict(each), "subject") for each in positions]
    plays = [play for each in ways for play in each]
    assert {play.card for play in plays} == {"Divination"}
    assert 15 < sum(any(play.verdict == "legal" for play in each) for each in ways) < 45
    assert "prohibited" in {reason.code for play in plays for reason in play.reasons}
    assert "increase" in {line["kind"] for play in plays for line in play.cost_breakdown}
    assert any(play.granted_by and play.verdict == "legal" for play in plays)
    shortfalls = [
        sum(f.amount for f in r.fix) for p in plays for r in p.reasons if r.code == "mana"
    ]
    assert shortfalls.count(1) > len(shortfalls) / 2
    # Its footprint fits, but it bears only on abilities.
    assert not any("Pithing Needle" in json.dumps(each) for each in positions)


def test_a_tax_is_dealt_beside_what_it_taxes(run):
    positions = lines(run("deal", DECK, "--card", "Thalia, Guardian of Thraben", "--count", 20)[1])
    assert any("Thalia, Guardian of Thraben" in names(each["opponent"]) for each in positions)
    assert any("Thalia, Guardian of Thraben" in names(each["you"], "hand") for each in positions)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "give a DECK, or --card"),
        (("--card", "Shok"), "Shock"),
        (("absent.txt",), "absent.txt"),
    ],
)
def test_bad_input(run, words, message):
    status, out, err = run("deal", *words)
    assert (status, out, message in err) == (2, "", True)
