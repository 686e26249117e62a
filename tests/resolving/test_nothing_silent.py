"""What an outcome holds, or else names."""

import pytest

import castable
from tests.resolving.games import after, at_next, custom, entry, names, play_of, played, position

CUB = custom("", "Creature — Bear", "Cub")


@pytest.mark.parametrize(
    ("where", "zone"), [("into your hand", "hand"), ("into your graveyard", "graveyard")]
)
@pytest.mark.parametrize(("size", "found"), [(None, 1), (30, 1), (0, 0)])
def test_a_search_for_any_card_finds_an_unknown_one(where, zone, size, found):
    card = custom(f"Search your library for a card, put that card {where}, then shuffle.")
    end = after(position(hand=["Test Card"], library_size=size, cards=[card]), "Test Card")
    assert names(end, zone).count("unknown") == found
    assert end.you.library_size == (size and size - 1)


@pytest.mark.parametrize(
    ("library", "codes"),
    [
        ({}, ["hidden"]),
        ({"library": ["Opt"], "library_size": 9}, ["hidden"]),
        ({"library": ["Opt"]}, []),
        ({"library": ["Island"], "library_size": 9}, []),
    ],
)
def test_a_search_that_unknown_cards_might_satisfy_says_so(library, codes):
    card = custom("Search your library for a land card, put it into your hand, then shuffle.")
    start = position(hand=["Test Card"], cards=[card], **library)
    outcome = castable.resolve(played(start, "Test Card"))[0]
    assert [reason.code for reason in outcome.not_modelled] == codes


def test_entering_as_a_copy_until_end_of_turn_ends():
    text = (
        "As this artifact enters, you may have it become a copy of any creature on the "
        "battlefield until end of turn, except it has haste."
    )
    start = position(hand=["Test Card"], battlefield=["Cub"], cards=[custom(text, "Artifact"), CUB])
    end = after(start, "Test Card")
    assert entry(end, "Test Card")["copy_of"]["name"] == "Cub"
    assert "copy_of" not in entry(at_next(end, "upkeep").position, "Test Card")


THIEF = custom(
    "When this creature enters, gain control of target creature an opponent controls for as long "
    "as this creature remains on the battlefield.\n{0}: Sacrifice this creature.",
    "Creature",
    "Thief",
)


def test_a_stated_loan_ends_with_no_gap():
    start = position({"battlefield": ["Cub"]}, hand=["Thief"], cards=[THIEF, CUB])
    assert names(after(after(start, "Thief"), "Thief"), "battlefield", "opponent") == ["Cub"]


def test_a_loan_that_is_not_stated_is_named():
    taken = {"card": "Cub", "owner": "opponent"}
    start = position(battlefield=["Thief", taken], cards=[THIEF, CUB])
    assert castable.resolve(played(start, "Thief"))[0].not_modelled


@pytest.mark.parametrize(
    ("words", "verdict"), [("one or more creatures", "unsure"), ("a creature", "illegal")]
)
def test_paying_with_more_than_the_fewest_is_not_called_illegal(words, verdict):
    card = custom(f"As an additional cost to cast this spell, sacrifice {words}.\nDraw a card.")
    cubs = [{"card": "Cub", "id": id} for id in "ab"]
    start = position(hand=["Test Card"], battlefield=cubs, cards=[card, CUB])
    steps = [{"do": "sacrifice", "id": id} for id in "ab"]
    assert castable.verify(start, play_of(start, "Test Card"), {"steps": steps}).verdict == verdict
