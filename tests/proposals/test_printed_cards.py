"""Printed cards whose plays turn on a fine point of the rules."""

import pytest

import castable

pytestmark = pytest.mark.usefixtures("all_cards")

LEGAL, UNSURE, ILLEGAL = "legal", "unsure", "illegal"


def position(pool="", they=None, **you):
    top = {key: you.pop(key) for key in ("active", "stack") if key in you}
    data = {"you": {"mana_pool": pool, **you}, "opponent": they or {}, **top}
    return castable.Position.from_dict(data)


def plays(at, name, **wanted):
    return [
        play
        for play in castable.legal_plays(at)
        if name in (play.card, play.face) and all(getattr(play, k) == v for k, v in wanted.items())
    ]


def verdict(at, name, **wanted):
    verdicts = {play.verdict for play in plays(at, name, **wanted)}
    return LEGAL if LEGAL in verdicts else UNSURE if verdicts else ILLEGAL


@pytest.mark.parametrize(
    ("yours", "theirs"),
    [
        ({"battlefield": ["Nowhere to Run"]}, "Shalai, Voice of Plenty"),
        ({"effects": ["Shadowspear"]}, "Leyline of Sanctity"),
    ],
)
def test_a_players_hexproof_outlasts_that_of_the_permanent_that_gives_it(yours, theirs):
    at = position("B", {"battlefield": [theirs]}, hand=["Duress"], **yours)
    assert verdict(at, "Duress") == ILLEGAL
