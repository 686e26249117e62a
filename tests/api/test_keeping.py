"""A kept play must be payable on the board that the payment really leaves."""

import pytest

import castable
from tests.api.asking import play, position, spell
from tests.proof.compare import disagreements
from tests.proof.positions import generate
from tests.referee.tables import custom

PRISM = custom("Prism", "Artifact", "You may spend mana as though it were mana of any color.")
FURNACE = custom("Furnace", "Enchantment", "Sacrifice an artifact: Add {C}{C}.")
ALTAR = custom("Altar", "Enchantment", "Sacrifice a creature: Add {B}.")
SCRAP = custom("Scrap", "Artifact", "")
FREE = spell("{0}")
GREEN = spell("{1}{G}", name="Kept")


def keeps(at, *cards, engine="auto"):
    """Whether Spell can be paid for with these kept; None if that is not known."""
    try:
        return play(at, engine=engine).pay(keep=cards) is not None
    except castable.UnsureError:
        return None


def pays(at, *cards, **settings):
    try:
        return castable.can_pay(at, cards, **settings)
    except castable.UnsureError:
        return None


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
def test_a_kept_play_cannot_sacrifice_what_lets_it_spend_the_mana(engine):
    at = position([PRISM, FURNACE], [FREE, GREEN])
    assert not keeps(at, "Kept", engine=engine)
    assert not pays(at, "Kept", engine=engine)
    assert not pays(at, "Spell", "Kept", engine=engine)
    at = position([PRISM, FURNACE, SCRAP], [FREE, GREEN])
    assert keeps(at, "Kept", engine=engine)
    assert pays(at, "Spell", "Kept", engine=engine)


@pytest.mark.parametrize(("scrap", "kept"), [(1, False), (2, True)])
def test_one_kept_play_cannot_take_what_the_next_needs(scrap, kept):
    at = position([PRISM, FURNACE, *[SCRAP] * scrap], [FREE, GREEN, GREEN])
    assert bool(keeps(at, "Kept", "Kept")) == kept
    assert bool(pays(at, "Kept", "Kept")) == kept


@pytest.mark.parametrize(("scrap", "kept"), [(1, False), (2, True)])
def test_a_kept_play_is_priced_without_what_was_sacrificed(scrap, kept):
    cheap = spell("{2}", "Affinity for artifacts", name="Kept")
    at = position(["Treasure", *[SCRAP] * scrap], [spell("{R}"), cheap])
    assert bool(keeps(at, "Kept")) == kept
    assert pays(at, "Spell", "Kept")  # At their present costs.


@pytest.mark.parametrize(("other", "kept"), [("Scathe Zombies", True), ("Grizzly Bears", False)])
def test_a_kept_play_needs_its_permission_afterwards(other, kept):
    tower = custom("Tower", "Land", "{T}, Sacrifice a Zombie: Add {R}.")
    at = position(
        [tower, "Swamp", "Scathe Zombies", other], [spell("{R}")], graveyard=["Gravecrawler"]
    )
    assert bool(keeps(at, "Gravecrawler")) == kept


def test_a_discount_that_the_payment_earns_is_not_ruled_out():
    text = "This spell costs {1} less to cast for each creature card in your graveyard."
    at = position([ALTAR, "Grizzly Bears"], [spell("{B}"), spell("{1}", text, name="Kept")])
    assert keeps(at, "Kept") is not False


def test_a_source_that_must_first_be_made_better_can_pay():
    text = "{T}: Add {G}. Activate only if there is a creature card in your graveyard."
    at = position([ALTAR, "Grizzly Bears", custom("Tomb", "Land", text)], [FREE, GREEN])
    assert pays(at, "Kept")
    assert keeps(at, "Kept") is not False


@pytest.mark.parametrize("seed", [100057, 101946])
def test_the_brute_force_agrees(seed):
    assert not disagreements(generate(seed))


def test_a_tax_that_no_payment_can_lift_leaves_no_doubt():
    at = position(["5 Forest", "Trinisphere"], [FREE, GREEN])
    assert keeps(at, "Kept") is False


def test_a_tax_that_the_payment_sacrifices_is_not_held_against_the_kept_play():
    tax = custom("Tax", "Creature", "Green spells cost {1} more to cast.")
    at = position([ALTAR, tax, "2 Forest"], [spell("{B}"), GREEN])
    assert keeps(at, "Kept") is not False
