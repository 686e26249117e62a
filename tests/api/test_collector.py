"""Listing and paying run without Python's garbage collector, and leave it as it was."""

import gc
import sys

import pytest

import castable

DATA = {"you": {"battlefield": ["Island", "Mountain"], "hand": ["Opt", "Shock"]}}


@pytest.fixture(autouse=True)
def restored():
    threshold = gc.get_threshold()
    yield
    gc.enable()
    gc.set_threshold(*threshold)


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_it_is_left_as_it_was_even_by_an_error(switch):
    position = castable.Position.from_dict(DATA)
    switch()
    before = gc.isenabled()
    assert castable.legal_plays(position)[0].payment
    with pytest.raises(castable.CastableError):
        castable.legal_plays(position, engine="none such")
    assert gc.isenabled() == before


def test_no_collection_begins_inside_a_question():
    position, inside = castable.Position.from_dict(DATA), []

    def note(phase, info):
        inside.append(sys._getframe(1).f_globals["__name__"].startswith("castable"))

    legal_plays = castable.legal_plays
    gc.set_threshold(1)
    gc.callbacks.append(note)
    try:
        payments = [play.payment for play in legal_plays(position)]
        gc.collect()
    finally:
        gc.callbacks.remove(note)
    assert all(payments)
    assert set(inside) == {False}
