"""Why a payment was chosen, and how it scores."""

import copy
import pickle

import pytest

import castable
from tests.referee.tables import custom


def paid(cost, text="", hand=(), objective=None, kind="Sorcery", **you):
    raising = "Return target creature card from your graveyard to the battlefield."
    cards = [custom("Spell", kind, text, cost), custom("Raise", "Sorcery", raising, "{B}")]
    data = {"you": {"hand": ["Spell", *hand], **you}, "cards": cards}
    return castable.why(castable.Position.from_dict(data), "Spell")[0].pay(objective=objective)


def told(payment):
    return [(merit.level, merit.cards, merit.message) for merit in payment.why]


def test_a_card_that_could_have_paid_and_is_wanted():
    at = {"battlefield": ["Island"], "graveyard": ["Grizzly Bears", "Opt"], "hand": ["Raise"]}
    assert told(paid("{1}{U}", "Delve", **at)) == [
        ("worth", ("Grizzly Bears",), "spares Grizzly Bears for Raise")
    ]
    assert paid("{U}", "Delve", **at).why == ()


def test_a_play_is_kept_only_if_another_payment_loses_it():
    at = {"battlefield": ["2 Island", "Swamp"], "hand": ["Counterspell"]}
    assert told(paid("{1}", **at))[0] == (
        "plays_lost",
        ("Counterspell",),
        "keeps Counterspell castable",
    )
    assert paid("{B}", **at).why == ()


def test_colours_are_told_of_only_if_fewer_would_do():
    at = {"kind": "Artifact", "battlefield": ["2 Island", "Swamp", "Forest"]}
    assert ("worth", (), "spends three colors") in told(paid("{3}", "Sunburst", **at))
    assert paid("{U}{B}{G}", "Sunburst", **at).why == ()


def test_what_would_cost_a_permanent_or_life():
    payment = paid("{G}", battlefield=["Forest", "City of Brass", {"token": "Treasure"}, "Island"])
    assert told(payment) == [
        ("given_up", ("Treasure",), "keeps Treasure"),
        ("life", ("City of Brass",), "avoids the life that City of Brass would cost"),
    ]


def test_worth_is_no_reason_under_plain():
    at = {"battlefield": ["Forest", "Llanowar Elves"]}
    assert [merit.level for merit in paid("{G}", **at).why] == ["worth"]
    assert paid("{G}", objective="plain", **at).why == ()


@pytest.mark.parametrize("objective", ["sensible", "value"])
def test_the_score_has_each_level(objective):
    score = paid("{1}", battlefield=["Ancient Tomb"], objective=objective).score
    assert score.pop("worth") > 0
    nothing = dict.fromkeys(("dying", "given_up", "plays_lost", "useful_exiled"), 0)
    assert score == {**nothing, "life": 2, "floating": 1, "steps": 1}


@pytest.mark.parametrize("copied", [copy.copy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_has_the_same_reasons(copied):
    payment = paid("{G}", battlefield=["Forest", "Llanowar Elves"])
    other = copied(payment)
    assert (other, hash(other), other.to_dict()) == (payment, hash(payment), payment.to_dict())
    assert other.to_dict()["why"][0]["cards"] == ["Llanowar Elves"]
