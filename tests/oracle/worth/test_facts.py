"""What the reader finds in a text that bears on the choice between payments."""

import pytest

from castable_models.cards.card import Face
from castable_models.oracle.phrases import read_filter
from castable_models.oracle.reader import read_granted
from castable_models.oracle.worth import (
    read_ability_facts,
    read_drawbacks,
    read_face_facts,
    read_graveyard_wants,
    read_paid_rewards,
    read_rider,
    read_spent_mana,
)
from castable_models.vocabulary.terms import ANYTHING
from castable_models.vocabulary.worth import Benefit, Drawback, PaidReward, Rider, SpentMana


def face(text):
    return Face("Sample", oracle_text=text)


def ability(text):
    return read_granted(text).abilities[0]


WANTS = {
    "Return up to two target Elf cards from your graveyard to your hand.": ("hand", "elf card", 2),
    "Return an Elf card at random from your graveyard to your hand.": ("hand", "elf card", 1),
    "Enchant creature card in a graveyard": ("battlefield", "creature card", 1),
    "You may play lands from your graveyard.": ("cast", "land card", None),
    "You may cast an artifact spell from your graveyard.": ("cast", "artifact card", 1),
    "Draw a card for each land card in your graveyard.": ("number", "land card", None),
    "Draw a card if seven or more cards are in your graveyard.": ("number", "", 7),
    "Scry 1 if there are four or more card types among cards in your graveyard.": (
        "card_types",
        "",
        4,
    ),
    "Whenever an instant card leaves your graveyard, scry 1.": ("leaves", "instant card", None),
}


@pytest.mark.parametrize("text", WANTS)
def test_what_is_wanted_of_the_graveyard(text):
    how, words, count = WANTS[text]
    (want,) = read_graveyard_wants(face(text))
    assert (want.how, want.filter, want.count) == (
        how,
        read_filter(words) if words else ANYTHING,
        count,
    )


@pytest.mark.parametrize(
    "text",
    [
        "Exile target creature card from a graveyard.",
        "Escape—{G}, Exile five other cards from your graveyard.",
        "Discard a card: Return this card from your graveyard to your hand.",
        "Return target card from an opponent's graveyard to their hand.",
    ],
)
def test_hate_fuel_and_its_own_return_are_no_wants(text):
    assert read_graveyard_wants(face(text)) == ()


@pytest.mark.parametrize(
    ("event", "lasts"), [("When Sample enters", False), ("When Sample dies", True)]
)
def test_an_entry_trigger_wants_nothing_afterwards(event, lasts):
    (want,) = read_graveyard_wants(
        face(f"{event}, return a card from your graveyard to your hand.")
    )
    assert want.lasting is lasts


SPENT = {
    "Sunburst": SpentMana(Benefit.COUNTER, each_color=True),
    "If {U}{U} was spent to cast it, draw a card.": SpentMana(Benefit.CARD, "U", 2),
    "For each {G}{G} spent to cast it, scry 1.": SpentMana(Benefit.SCRY, "G", 2, repeats=True),
    "If {S} was spent to cast it, scry 1.": SpentMana(Benefit.SCRY, snow=True),
    "If at least three red mana was spent to cast it, scry 1.": SpentMana(Benefit.SCRY, "R", 3),
    "Whenever you cast a spell, if mana from a Cave was spent to cast it, scry 1.": SpentMana(
        Benefit.SCRY, source=read_filter("cave"), spells=read_filter("spell")
    ),
}


@pytest.mark.parametrize("text", SPENT)
def test_what_is_made_of_the_mana_spent(text):
    assert read_spent_mana(face(text)) == (SPENT[text],)


def test_a_rider_keeps_its_kind_of_spell():
    text = "{T}: Add {R}. If that mana is spent on a Dragon creature spell, it gains haste."
    assert read_rider(ability(text)) == Rider(Benefit.HASTE, read_filter("dragon creature spell"))
    assert read_rider(ability("{T}: Add {R}. Spend this mana only to cast Dragon spells.")) is None


def test_exerting_is_a_drawback():
    assert read_drawbacks(ability("{T}, Exert this land: Add {R}{R}.")) == (Drawback.SKIPS_UNTAP,)


@pytest.mark.parametrize(
    ("text", "pays_off"),
    [
        ("When this creature dies, draw a card.", True),
        ("When this creature dies, each opponent loses 2 life.", True),
        ("Flying, afterlife 1", True),
        ("When this creature dies, you lose 5 life.", False),
        ("When Sample leaves the battlefield, return the exiled card to the battlefield.", False),
        ('Other creatures have "When this creature dies, draw a card."', False),
    ],
)
def test_whether_dying_pays_off(text, pays_off):
    assert read_face_facts(face(text)).pays_off_dying is pays_off


def test_what_is_made_of_the_objects_that_pay():
    cost = "As an additional cost to cast this spell, sacrifice a creature.\n"
    legendary = face(cost + "If the sacrificed creature was legendary, draw a card.")
    assert read_paid_rewards(legendary) == (PaidReward(("sacrifice",), read_filter("legendary")),)
    altar = ability(
        "Sacrifice a creature: You gain life equal to the sacrificed creature's toughness."
    )
    assert read_ability_facts(altar).rewards == (PaidReward(("sacrifice",), stat="toughness"),)
