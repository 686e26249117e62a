from itertools import islice

import pytest

from tests.fuzz.targets import TARGETS, inputs
from tests.position.other_files import fill_store

ROUNDS = 300


@pytest.mark.parametrize("name", TARGETS)
def test_mutated_input_is_read_or_refused(name):
    fill_store()
    target = TARGETS[name]
    assert target.check(target.seeds()[0].encode())
    accepted = sum(map(target.check, islice(inputs(name, 0), ROUNDS)))
    assert 0 < accepted < ROUNDS, "the mutations should reach both outcomes"


def test_a_seed_decides_the_inputs():
    first, again, other = (list(islice(inputs("forge", seed), 20)) for seed in (1, 1, 2))
    assert first == again != other
