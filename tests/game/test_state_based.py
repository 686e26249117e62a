"""State-based actions and triggers, which the referee and the resolver must do alike."""

import pytest

import castable
from castable.game.state_based import survives
from castable.referee.steps import Step
from tests.game.cards import CARDS, referee_of
from tests.referee.tables import names, refused, tap
from tests.resolving import games

ANGEL = "Angel"


@pytest.mark.parametrize(
    ("yours", "theirs", "safe"),
    [
        ([ANGEL], [], True),
        ([{"card": ANGEL, "face_down": True}], [], False),
        ([{"card": ANGEL, "phased_out": True}], [], False),
        ([ANGEL], ["Humility"], False),
        ([], [ANGEL], False),
        ([], ["Demon"], True),
        (["Demon"], [], False),
        (["Unlife"], ["Humility"], True),
        (["Promise"], [], False),
        (["Pact"], [], False),
        (["Ornithopter", {"card": "Pact", "attached_to": "Ornithopter"}], [], True),
        (["Kirin"], [], False),
    ],
)
def test_who_survives_at_no_life(yours, theirs, safe):
    at = referee_of("Ancient Tomb", *yours, opponent=theirs, life=2)
    assert survives(at.board) is safe
    assert at.activate(tap("Ancient Tomb")).receipt.lethal is not safe
    if not safe:
        with refused("704.5a"):
            at.activate(tap("Ancient Tomb", before=True))


@pytest.mark.parametrize(
    ("effect", "battlefield", "lost"),
    [
        ("You lose 20 life.", [ANGEL], False),
        ("You lose 20 life.", [ANGEL, "Humility"], True),
        ("You lose 20 life.", ["Unlife"], False),
        ("Draw a card.", ["Unlife"], True),
        ("Draw a card.", [ANGEL], False),
    ],
)
def test_who_loses_as_a_spell_resolves(effect, battlefield, lost):
    cards = [*CARDS, games.custom(effect)]
    start = games.position(hand=["Test Card"], battlefield=battlefield, library=[], cards=cards)
    (outcome,) = castable.resolve(games.played(start, "Test Card"))
    assert outcome.lost is lost


def test_a_damaged_creature_dies_when_its_lord_pays_a_cost():
    elf = {"card": "Llanowar Elves", "damage": 1}
    at = referee_of("Ashnod's Altar", "Elf Lord", elf)
    at = at.activate(tap("Ashnod's Altar", "CC", Step("sacrifice", "Elf Lord"), before=True))
    assert names(at.state.players[0].graveyard) == ["Elf Lord", "Llanowar Elves"]


def test_a_creature_dies_when_tapping_it_ends_its_bonus():
    at = referee_of("Castle", {"card": "Llanowar Elves", "damage": 1})
    at = at.activate(tap("Llanowar Elves", before=True))
    assert names(at.state.players[0].graveyard) == ["Llanowar Elves"]


def test_a_creature_dies_when_a_spell_changes_only_the_hand_that_it_counts():
    cards = [*CARDS, games.custom("Discard your hand.")]
    start = games.position(hand=["Test Card", "Opt"], battlefield=["Scholar"], cards=cards)
    assert "Scholar" in games.names(games.ending(games.played(start, "Test Card")), "graveyard")
