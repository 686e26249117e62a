"""Prevention and replacement effects are abilities, so the layers decide whether they work."""

import pytest

from castable.board.barring import changes_counters
from castable.board.board import Board
from castable.board.context import Context
from castable.board.evaluate import matches
from castable.board.graveyard import has_use
from castable.board.life import dealt, gained
from castable_models.position.parse import parse_position
from castable_models.vocabulary.terms import Is, Zone
from tests.api.asking import paid, position, spell
from tests.board.layer_cards import CARDS, card

PREVENT = "Prevent all damage that would be dealt to you."
NO_GAIN = "If a player would gain life, that player gains no life instead."
DOUBLE = (
    "If one or more +1/+1 counters would be put on a creature you control, twice that many +1/+1 "
    "counters are put on it instead."
)


def creature(text):
    return card("It", "Creature — Angel", text, size="2/2")


def board(text, **position):
    return Board(parse_position({"cards": [*CARDS, creature(text)], **position}))


def prevents_damage(on):
    return not dealt(on, 0, 1, on.seen[0]).amount


def stops_gain(on):
    return not gained(on, 0, 1, 0)[0]


@pytest.mark.parametrize(
    ("text", "works"),
    [(PREVENT, prevents_damage), (NO_GAIN, stops_gain), (DOUBLE, changes_counters)],
)
def test_it_works_only_while_its_permanent_has_the_ability(text, works):
    assert works(board(text, you={"battlefield": ["It"]}))
    assert not works(board(text, you={"battlefield": ["It", "Meekness"]}))
    assert not works(board(text, you={"battlefield": [{"card": "It", "face_down": True}]}))
    assert not works(board(text, you={"graveyard": ["It"]}))
    assert works(board("", you={"battlefield": [{"card": "It", "gains": [text]}]}))


def test_whose_damage_is_prevented_and_from_what():
    assert not prevents_damage(board(PREVENT, opponent={"battlefield": ["It"]}))
    some = PREVENT.replace(".", " and permanents you control by sources with the chosen name.")
    assert not prevents_damage(board(some, you={"battlefield": [{"card": "It", "chosen": "Opt"}]}))


@pytest.mark.parametrize(
    ("land", "left"),
    [
        ("{T}: Add {W}. This land deals 2 damage to you.", 0),
        ("{T}: Add {W}. You lose 2 life.", 2),
        ("Whenever this land becomes tapped, it deals 2 damage to you.\n{T}: Add {W}.", 0),
        ("Whenever this land becomes tapped, you lose 2 life.\n{T}: Add {W}.", 2),
    ],
)
def test_damage_is_prevented_and_loss_of_life_is_not(land, left):
    permanents = [card("Thorns", "Land", land), creature(PREVENT)]
    assert paid(position(permanents, [spell("{W}")])).life == left
    meekness = next(each for each in CARDS if each["name"] == "Meekness")
    assert paid(position([*permanents, meekness], [spell("{W}")])).life == 2


def test_a_trigger_is_lost_with_the_other_abilities():
    text = "Whenever a land enters, return this card from your graveyard to your hand."
    for others, has_it in (([], True), (["Meekness"], False)):
        on = board(text, you={"battlefield": ["It", *others]})
        it = on.seen[0]
        assert matches(Is("without_abilities"), it, Context(on, it)) != has_it
    for others, has_it in (([], True), (["Jailer"], False)):
        on = board(text, you={"graveyard": ["It"], "battlefield": others})
        assert has_use(on, on.zone(0, Zone.GRAVEYARD)[0]) == has_it
