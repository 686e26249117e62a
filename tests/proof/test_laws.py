"""What must hold between the answers for two positions."""

from random import Random

import pytest

import castable
from castable.api.answers import legal_answer
from tests.proof.compare import range_of
from tests.proof.positions import generate

SEEDS = range(1000, 1150)


def _legal(data):
    """Each legal play's key, with its largest X."""
    plays = castable.legal_plays(castable.Position.from_dict(data))
    spans = {play.key: range_of(play) for play in plays if play.verdict == "legal"}
    return {key: 0 if span is None else span.max for key, span in spans.items()}


def test_reordering_the_zones_changes_no_play():
    for seed in SEEDS:
        shuffled = generate(seed)
        for zone in ("battlefield", "hand", "graveyard"):
            Random(seed).shuffle(shuffled["you"].get(zone, []))
        assert _legal(shuffled) == _legal(generate(seed)), seed


@pytest.mark.parametrize("land", ["Swamp", "Island"])
def test_a_further_basic_land_takes_no_play_away(land):
    for seed in SEEDS:
        richer = generate(seed)
        richer["you"]["battlefield"].append(land)
        after = _legal(richer)
        for key, most in _legal(generate(seed)).items():
            assert key in after, seed
            assert after[key] is None or (most is not None and after[key] >= most), seed


def test_repeated_runs_agree():
    def answers(seeds):
        return {s: legal_answer(castable.Position.from_dict(generate(s))) for s in seeds}

    assert answers(SEEDS) == answers(reversed(SEEDS))
