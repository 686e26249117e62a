import pytest

import castable
from tests.resolving.games import custom, ending, played, position

BILLION = 10**9


def _with_x(text, **you):
    spell = {"card": "Test Card", "controller": "you", "x": BILLION}
    return position(stack=[spell], cards=[custom(text, cost="{X}")], **you)


def test_life_of_any_size_is_gained():
    assert ending(_with_x("You gain X life.")).to_dict()["you"]["life"] == BILLION + 20


def test_a_mill_of_any_size_takes_what_there_is():
    after = ending(_with_x("Mill X cards.", library=["3 Opt"], library_size=3)).to_dict()["you"]
    assert not after.get("library")
    assert "Opt" in str(after["graveyard"])


@pytest.mark.parametrize("text", ["Create X Treasure tokens.", "Draw X cards.", "Mill X cards."])
def test_too_many_objects_are_a_limit_and_not_unread_text(text):
    (outcome,) = castable.resolve(_with_x(text))
    assert [reason.code for reason in outcome.not_modelled] == ["limit"]


def test_a_choice_with_countless_options_lists_its_first_ones(monkeypatch):
    monkeypatch.setattr("castable.api.lazy_outcomes.LISTED_OUTCOMES", 50)
    names = [f"Ox {number}" for number in range(24)]
    cards = [custom("Discard twelve cards."), *(custom("", "Creature", name) for name in names)]
    outcomes = castable.resolve(played(position(hand=["Test Card", *names], cards=cards), "Test"))
    assert len(outcomes) == 50
    assert {reason.code for each in outcomes for reason in each.not_modelled} == {"limit"}
