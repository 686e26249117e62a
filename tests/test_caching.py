import pytest

from castable_models.caching import cached


def test_a_full_cache_starts_afresh():
    asked = []
    square = cached(2)(lambda number: asked.append(number) or number * number)
    assert [square(number) for number in (2, 3, 2, 4, 4, 2)] == [4, 9, 4, 16, 16, 4]
    assert asked == [2, 3, 4, 2]


def test_a_failure_is_not_remembered():
    known = {}
    value_of = cached(2)(known.__getitem__)
    with pytest.raises(KeyError):
        value_of("a")
    known["a"] = 1
    assert value_of("a") == 1
