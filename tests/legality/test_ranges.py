"""The largest X: exact, with no doubt, and unbounded only for a loop."""

from random import Random

import pytest

from castable.payment.solve import BEYOND_ANY_POSITION
from tests.api.asking import checked, on, play, position, spell
from tests.legality.boards import ACADEMY, CHANNEL, FIREBALL, IRONWORKS, METALWORKER, URZA
from tests.referee.tables import custom

ENGINES = pytest.mark.parametrize("engine", ["auto", "cp-sat"])


def largest(at, card="Spell", engine="auto", **wanted):
    """The largest X, which must be in no doubt, and have a payment that the referee accepts."""
    found = play(at, card, engine, **wanted)
    assert found.reasons == ()
    assert checked(at, found, found.pay(x=found.x.max)).x == found.x.max
    return found.x.max


@ENGINES
@pytest.mark.parametrize("life", [20, 40, 100])
def test_life_bounds_the_mana_that_it_buys(engine, life):
    at = position([CHANNEL, "Mountain"], ["Blaze"], life=life)
    assert largest(at, "Blaze", engine) == life
    assert play(at, "Blaze", engine).x.value == life - 1


@ENGINES
def test_a_loop_that_costs_life_is_bounded_and_one_that_wins_it_back_is_not(engine):
    leaky = custom("Leaky", "Artifact", "{T}: Add {C}{C}.\n{1}, {Q}, Pay 1 life: Add {C}.")
    assert largest(position([leaky], [FIREBALL], life=40), engine=engine) == 82
    assert play(position(["Engine"], [FIREBALL]), engine=engine).x.max is None


@pytest.mark.parametrize("triplers", [26, 60])
def test_a_vast_amount_of_mana_is_not_taken_for_a_loop(triplers):
    text = "If you tap a permanent for mana, it produces three times as much of that mana instead."
    tripler = custom("Tripler", "Enchantment", text)
    found = play(position([*[tripler] * triplers, "Forest", "Izzet Signet"], [FIREBALL]))
    assert found.x.max == BEYOND_ANY_POSITION
    assert [reason.code for reason in found.reasons] == ["limit"]


def test_an_x_that_costs_nothing_is_unbounded():
    at = position([], [spell("{0}", "Multikicker {0}")])
    assert play(at).repeats["multikicker"].max is None


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_the_battlefield_does_not_change_the_largest_x(seed):
    battlefield = [URZA, IRONWORKS, ACADEMY, "3 Island", "10 Ornithopter"]
    Random(seed).shuffle(battlefield)
    # Each of the 11 artifacts is counted by the Academy, tapped for one, and sacrificed for two.
    assert largest(position(battlefield, [spell("{X}{U}{U}{U}")])) == 44


@ENGINES
def test_a_storage_land_pays_with_all_of_its_counters(engine):
    at = position([on("Vault", counters={"storage": 60}), "Mountain"], ["Blaze"])
    assert largest(at, "Blaze", engine) == 60


@ENGINES
@pytest.mark.parametrize("order", [1, -1])
def test_only_what_must_be_is_activated_before_a_sorcery_is_announced(engine, order):
    """The Mox counts the Diamond, so goes first. The City's trigger would bar a sorcery."""
    battlefield = ["Lion's Eye Diamond", "City of Brass", "Mox Opal", "Sol Ring"][::order]
    at = position([*battlefield, "Underworld Breach"], ["Opt"], graveyard=["Blaze", "3 Shock"])
    assert largest(at, "Blaze", engine) == 6
    payment = play(at, "Blaze", engine).payment
    assert payment.optimal
    assert "City of Brass" not in [step.card for step in payment.steps if step.before]


@ENGINES
def test_artifacts_on_the_battlefield_cannot_be_revealed_from_the_hand(engine):
    battlefield = [METALWORKER, IRONWORKS, "Sol Ring", "Mind Stone", "Mox Opal"]
    at = position(battlefield, [FIREBALL, "Ornithopter", "Sol Ring"])
    # Four from the rocks, two for each of five sacrifices, and two for each card in hand.
    assert largest(at, engine=engine) == 18
    assert play(at, engine=engine).payment.optimal


def test_a_range_that_an_unstated_choice_could_widen_is_hidden_and_not_a_limit():
    text = "As this land enters, choose a color.\n{T}: Add one mana of the chosen color."
    drain = spell("{X}", "Spend only black mana on X.")
    found = play(position(["Swamp", custom("Haven", "Land", text)], [drain]))
    assert found.x.max == 1
    assert [reason.code for reason in found.reasons] == ["hidden"]
