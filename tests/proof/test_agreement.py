"""The solver against the brute force, on generated positions."""

import json
from collections import Counter
from pathlib import Path

import pytest

from castable.api.answers import legal_answer
from castable.api.asking import legal_plays
from castable.api.position import Position
from castable.casting import total_cost
from castable.casting.locking import locked_in
from castable.legality import objectives
from castable.payment.objective import Level, Ranking, in_order
from castable.structs import replace
from castable_models.mana import ManaCost
from tests.proof.compare import disagreements, wish_for
from tests.proof.naive_scores import Wish
from tests.proof.positions import CARDS, FIRST_WITH_LIFE_RULES, generate

BATCH = 30
# Kinds of order and side effect that are too rare for the first seeds to have.
SUBTLE = list(map(json.loads, Path(__file__).with_name("subtle.jsonl").read_bytes().splitlines()))


def _faults(seeds, tally=None):
    for seed in seeds:
        engines = ("auto", "cp-sat") if seed % 5 == 0 else ("auto",)
        yield from (f"seed {seed}: {f}" for f in disagreements(generate(seed), engines, tally))


@pytest.mark.parametrize("start", range(0, 300, BATCH))
def test_the_solver_agrees_with_the_brute_force(start):
    tally = Counter()
    assert list(_faults(range(start, start + BATCH), tally)) == []
    assert tally["auto", "legal"] > BATCH
    assert tally["auto", "illegal"] > BATCH // 4
    assert tally["auto", "unsure"] <= 2


def test_they_agree_under_effects_on_damage_and_life():
    with_floors = (223, 747, 1208, 1548)  # Where the order of steps decides the life lost.
    seeds = [FIRST_WITH_LIFE_RULES + each for each in (*range(60, 130), *with_floors)]
    assert list(_faults(seeds)) == []


def test_few_payments_are_left_unproved():
    plays = [p for seed in range(300) for p in legal_plays(Position.from_dict(generate(seed)))]
    proved = [play.payment.optimal for play in plays if play.verdict == "legal"]
    assert proved.count(False) <= len(proved) // 30


def with_a_counter_of_cards(seed, name):
    data = generate(seed)
    you = data["you"]
    you["battlefield"] = [*you["battlefield"], name]
    if name == "Crypt":
        you["graveyard"] = [*you.get("graveyard", ()), "Duress", "Gravecrawler"]
    return data | {
        "cards": [*(card for card in data["cards"] if card["name"] != name), CARDS[name]]
    }


@pytest.mark.parametrize("name", ["Crypt", "Worker"])
def test_a_source_that_counts_cards(name):
    for seed in range(15):
        assert disagreements(with_a_counter_of_cards(seed, name), ("auto",), Counter()) == []


def test_every_generated_card_is_read():
    for seed in range(400):
        assert legal_answer(Position.from_dict(generate(seed)), payments=False)["unread"] == []


def test_a_wrong_objective_is_caught(monkeypatch):
    careless = in_order(Level.DYING, Level.GIVEN_UP, Level.STRANDED, Level.STEPS)
    monkeypatch.setitem(objectives.OBJECTIVES, "sensible", Ranking(careless))
    assert any("score" in fault for fault in _faults(range(1, 300)))


def test_a_wrong_worth_is_caught(monkeypatch):
    monkeypatch.setitem(objectives.OBJECTIVES, "sensible", objectives.OBJECTIVES["plain"])
    assert any("score" in fault for fault in _faults(range(1, 300)))


@pytest.mark.parametrize("name", ["plain", "life", "sources", "flexible", "colors"])
def test_each_named_objective_is_checked(monkeypatch, name):
    monkeypatch.setitem(objectives.OBJECTIVES, name, Ranking(in_order(Level.DYING, Level.STEPS)))
    seeds = (s for s in range(1, 900) if _wish(s).objective == name)
    assert any(f"'{name}'" in fault for fault in _faults(seeds))


def _wish(seed):
    position = Position.from_dict(generate(seed))
    return wish_for(position._state, position.name)


@pytest.mark.patches
def test_a_wrong_price_is_caught(monkeypatch):
    def dearer(*arguments):
        return [replace(way, mana=way.mana + ManaCost(1)) for way in locked_in(*arguments)]

    monkeypatch.setattr(total_cost, "locked_in", dearer)
    assert any("missed" in fault for fault in _faults(range(1, 300)))


@pytest.mark.parametrize("data", SUBTLE, ids=lambda data: data["name"])
def test_positions_where_order_is_subtle(data):
    position = {key: value for key, value in data.items() if key != "objective"}
    wish = Wish(data["objective"]) if "objective" in data else None
    assert disagreements(position, wish=wish) == []
