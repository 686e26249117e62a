"""A good player's payment loses less than the others."""

from itertools import pairwise
from pathlib import Path

import pytest
import yaml

from castable.worth import Loss, PlayWorth
from castable_models.vocabulary.terms import Zone
from tests.worth.choices import Choice

pytestmark = pytest.mark.usefixtures("all_cards")

CASES = {c["name"]: c for c in yaml.safe_load(Path(__file__).with_name("choices.yaml").read_text())}


def choice(name):
    case = CASES[name]
    return Choice({k: v for k, v in case.items() if k not in ("play", "order")}, *case["play"])


@pytest.mark.parametrize("name", CASES)
def test_the_better_payment_loses_less(name):
    totals = list(map(choice(name).total, CASES[name]["order"]))
    assert all(better < worse for better, worse in pairwise(totals)), totals


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("spare the best creature to reanimate", "spares Griselbrand for Reanimate"),
        ("if this colour was spent", "spends blue so that it stays"),
        ("convoke with lands, then the small", "leaves Craw Wurm to attack"),
        ("two spells together", "leaves mana for Opt and Shock together"),
    ],
)
def test_the_worst_payment_has_a_loss_that_says_why(name, why):
    assert why in [loss.why for loss in choice(name).losses(CASES[name]["order"][-1])]


def test_a_plain_play_has_no_terms_of_its_own():
    you = {"battlefield": ["5 Mountain"], "hand": ["3 Shock"], "graveyard": ["Tarmogoyf", "Opt"]}
    assert Choice({"you": you}, "Shock").terms == PlayWorth({}, (), ())


def test_a_land_that_lost_its_text_has_no_drawback():
    you = {"battlefield": ["Forbidden Orchard", "Mountain", "Blood Moon"], "hand": ["Shock"]}
    shock = Choice({"you": you}, "Shock")
    assert shock.total("mana Forbidden Orchard") == shock.total("mana Mountain")


def test_good_counters_are_lost_by_removing_them_and_bad_ones_by_putting_them():
    shock = Choice(
        {"you": {"battlefield": ["Hill Giant", "Willow Elf"], "hand": ["Shock"]}}, "Shock"
    )
    giant, elf = shock.board.zone(0, Zone.BATTLEFIELD)
    of = shock.worth.of_counter
    assert of(giant, "+1/+1", True) == of(giant, "-1/-1", False) == Loss(0)
    assert 0 < of(giant, "charge", False).amount < of(giant, "+1/+1", False).amount
    assert 0 < of(giant, "-1/-1", True).amount < of(elf, "-1/-1", True).amount
