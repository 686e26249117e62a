"""Laws that hold across the vocabulary and the grammar."""

import random
import re
from pathlib import Path

import pytest

from castable.board.context import Undecided
from castable.board.evaluate import conditions, filters, holds, quantities, states
from castable_models.oracle import phrases
from castable_models.oracle.phrases import events
from castable_models.vocabulary import effects, terms
from tests.board.evaluate.boards import CARDS, context_for

CHECKOUT = Path(__file__).resolve().parents[3]
READERS = (phrases.read_condition, phrases.read_amount, phrases.read_each, phrases.read_objects)


def test_every_kind_of_term_is_evaluated():
    assert set(terms.Filter.__subclasses__()) == set(filters._COMPILERS)
    remembered = effects.ThatMany, effects.LifeLost, effects.OfThose, effects.DamageDealt
    apart = terms.Count, *remembered  # Only a resolving effect knows those.
    assert set(terms.Quantity.__subclasses__()) == {*quantities._EVALUATORS, *apart}
    assert set(terms.Condition.__subclasses__()) == {*conditions._EVALUATORS, terms.Compare}


def test_every_state_that_the_source_names_is_evaluated():
    sources = [*CHECKOUT.glob("models/**/*.py"), *CHECKOUT.glob("solver/**/*.py")]
    named = {s for path in sources for s in re.findall(r'\bIs\("(\w+)"\)', path.read_text("utf-8"))}
    assert "tapped" in named
    assert named <= set(states.STATES)


def test_the_keys_for_deeds_are_documented():
    page = (CHECKOUT / "docs" / "turn-facts.md").read_text("utf-8")
    keys = {*events.DONE.values(), *events.DONE_TO.values()}
    assert {key for key in keys if f"`{key}`" not in page} == set()


def test_walk_reaches_nested_terms():
    condition = phrases.read_condition("you control a creature with power x or less")
    assert terms.X() in terms.walk(condition)


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("", "creature you control or "),
        ("creature ", "that's a creature "),
        ("creature ", "blocking "),
        ("", "you control a creature and "),
        ("", "1 plus "),
        ("~ is ", "tapped or "),
    ],
)
@pytest.mark.parametrize("times", [9, 2000])
def test_an_ambiguous_run_that_ends_badly_is_refused(start, repeated, times):
    assert [read(f"{start}{repeated * times}blah") for read in READERS] == [None] * len(READERS)


@pytest.mark.parametrize(
    "text",
    [
        "there are two or more creature cards in your graveyard",
        "there are three or more card types among cards in your graveyard",
        "there are no nonland cards with mana value 2 or less in your graveyard",
        "the total mana value of artifact cards in your graveyard is 4 or greater",
        "the greatest power among creature cards in your graveyard is less than 3",
        "the least mana value among creature cards in your graveyard is 2 or less",
        "there are two or more different mana values among cards in your graveyard",
    ],
)
def test_a_verdict_about_unknown_cards_is_right_whatever_they_are(text):
    condition, chance = phrases.read_condition(text), random.Random(text)
    pool = [card["name"] for card in CARDS if card["name"] != "Enigma"]
    decided = 0
    for _ in range(40):
        cards = chance.choices(pool, k=chance.randint(0, 5))
        veiled = [name if chance.random() < 0.7 else "unknown" for name in cards]
        try:
            verdict = holds(condition, context_for({"graveyard": veiled}))
        except Undecided:
            assert veiled != cards
            continue
        decided += veiled != cards
        assert verdict == holds(condition, context_for({"graveyard": cards})), cards
    assert decided
