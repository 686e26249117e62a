import copy
import pickle
import random

import pytest

import castable
from castable.board.context import Undecided
from castable.resolving import resolve_top
from tests.resolving.games import custom, played, position

NAMES = [f"Ox {number}" for number in range(5)]


@pytest.fixture
def discarding():
    cards = [custom("Discard two cards."), *(custom("", "Creature", name) for name in NAMES)]
    return played(position(hand=["Test Card", *NAMES], cards=cards), "Test")


@pytest.fixture
def runs(monkeypatch):
    games = []

    def counting(game):
        games.append(game)
        resolve_top(game)

    monkeypatch.setattr("castable.api.outcomes.resolve_top", counting)
    return games


def test_only_what_is_read_is_worked_out_and_only_once(discarding, runs):
    outcomes = castable.resolve(discarding)
    assert outcomes
    assert outcomes[0].choices
    assert len(runs) == 1
    assert outcomes[2] in outcomes[:3]
    assert len(runs) < 5
    assert len(outcomes) == len(list(outcomes)) == len(runs) == 10


def test_it_does_what_a_list_does(discarding):
    whole = list(castable.resolve(discarding))
    uses = [
        *(lambda o: o[-1], lambda o: o[3], lambda o: o[2:5], lambda o: o[5:2:-1], lambda o: o[-3:]),
        *(lambda o: o[:-2], lambda o: o + whole, lambda o: whole + o, lambda o: o + o, repr, len),
        *(lambda o: o * 2, lambda o: o.pop(), lambda o: o.index(whole[4]), lambda o: o == whole),
        *(lambda o: whole != o, lambda o: [*reversed(o)], copy.copy, lambda o: o.copy()),
        *(lambda o: pickle.loads(pickle.dumps(o)), lambda o: random.Random(1).sample(o, 3)),
        lambda o: o.sort(key=repr, reverse=True) or list(o),
        lambda o: o.clear() or bool(o),
        lambda o: isinstance(o, list),
        lambda o: o == castable.resolve(discarding),
    ]
    for use in uses:
        found, expected = use(castable.resolve(discarding)), use(list(whole))
        assert (type(found), found) == (type(expected), expected)
    with pytest.raises(IndexError):
        castable.resolve(discarding)[10]


def test_a_loop_over_a_list_that_is_cut_short_ends_on_the_reason(discarding, monkeypatch):
    monkeypatch.setattr("castable.api.lazy_outcomes.LISTED_OUTCOMES", 4)
    for outcome in castable.resolve(discarding):
        last = outcome
    assert [reason.code for reason in last.not_modelled] == ["limit"]


def test_an_error_in_a_later_outcome_is_raised_each_time_it_is_read(discarding, monkeypatch):
    def failing(game):
        if game.script == [3]:
            raise Undecided("hidden")
        resolve_top(game)

    monkeypatch.setattr("castable.api.outcomes.resolve_top", failing)
    outcomes = castable.resolve(discarding)
    for _ in range(2):
        with pytest.raises(castable.UnsureError):
            len(outcomes)
    assert len(set(outcomes[:2])) == 2
