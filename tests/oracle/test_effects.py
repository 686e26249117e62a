"""What a resolved spell or ability leaves in force."""

import pytest

from castable_models.cards.card import Card, Face
from castable_models.oracle.reader import read_effect
from castable_models.vocabulary import terms as t
from castable_models.vocabulary.abilities import Plays, Unread
from castable_models.vocabulary.casting import (
    AsThoughFlash,
    CostModifier,
    ExtraLands,
    Permission,
    Prohibition,
)
from castable_models.vocabulary.continuous import Continuous, ExileInstead
from castable_models.vocabulary.mana_abilities import TapTrigger
from castable_models.vocabulary.terms import Who, walk


def left_by(text, type_line="Sorcery"):
    return read_effect(Card("Sample", (Face("Sample", "{1}", type_line, text),)), 0).abilities


def is_undecidable(ability):
    return any(isinstance(term, t.UnstatedNumber) for term in walk(ability))


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("You may play an additional land this turn.\nDraw a card.", [ExtraLands]),
        (
            "Until end of turn, you may play lands and cast spells from your graveyard.\nIf a card "
            "would be put into your graveyard from anywhere this turn, exile that card instead.",
            [Permission, ExileInstead],
        ),
        ("The next instant spell you cast this turn costs {1} less to cast.", [CostModifier]),
        ("The next spell you cast this turn can be cast as though it had flash.", [AsThoughFlash]),
        ("Draw a card, then creatures you control gain lifelink until end of turn.", [Continuous]),
        (
            "Until end of turn, whenever a player taps an Island for mana, that player adds an "
            "additional {U}.",
            [TapTrigger],
        ),
        ("Prevent all combat damage that would be dealt this turn.", []),
    ],
)
def test_a_spell_leaves_what_has_a_duration(text, kinds):
    abilities = left_by(text)
    assert [type(ability) for ability in abilities] == kinds
    assert not any(map(is_undecidable, abilities))


def test_a_permanent_leaves_its_abilities_effects_and_not_its_static_ones():
    text = (
        "Players can't play lands.\n"
        "Sacrifice this creature: Your opponents can't cast spells this turn."
    )
    assert left_by(text, "Creature") == (Prohibition(Plays(by=Who.OPPONENT)),)


def test_an_emblem_is_read_as_static_text():
    text = '−7: You get an emblem with "You may cast spells as though they had flash."'
    assert left_by(text, "Planeswalker") == (AsThoughFlash(Plays(by=Who.YOU)),)


def test_which_of_two_modes_resolved_is_not_guessed():
    abilities = left_by(
        "Choose one —\n• You may play an additional land this turn.\n"
        "• Your opponents can't cast spells this turn."
    )
    assert [is_undecidable(ability) for ability in abilities] == [True, True]


def test_a_missing_target_is_not_guessed():
    aimed, unaimed = left_by("Target player can't cast spells this turn.")
    assert (aimed.plays.by, is_undecidable(aimed)) == (Who.ENCHANTED, False)
    assert (unaimed.plays.by, is_undecidable(unaimed)) == (Who.ANYONE, True)


def test_an_amount_counted_on_resolution_is_not_counted_again():
    (pump,) = left_by(
        "Creatures you control get +1/+1 until end of turn for each land you control."
    )
    assert is_undecidable(pump)


@pytest.mark.parametrize(
    "text", ["Draw two cards.", "Spells you cast this turn have glimmering.\nDraw a card."]
)
def test_a_card_from_which_nothing_can_be_read_is_unread(text):
    assert [type(ability) for ability in left_by(text)] == [Unread]
