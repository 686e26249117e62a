"""A mana ability used beforehand may cost a permanent its life, and that may allow a play."""

import pytest

import castable
from tests.api.asking import is_illegal, on, paid, play, position, spell
from tests.referee.tables import custom

ALTAR = custom("Altar", "Artifact", "Sacrifice a creature: Add {B}.")
FORGE = custom("Forge", "Artifact", "Sacrifice an artifact: Add {B}.")
RETURNS = "You may cast this card from your graveyard."
WITHERS = "Put a -0/-1 counter on this creature: Add {B}."
CARDS = [
    custom("Dog", "Creature — Dog"),
    custom("Leash", "Enchantment — Aura", f"Enchant creature\n{RETURNS}", "{B}"),
    custom("Ghoul", "Creature — Zombie", RETURNS, "{B}"),
    custom("Banner", "Artifact", "Creatures you control get +0/+1."),
    custom("Blight", "Enchantment", "Creatures you control get -1/-1."),
    custom("Hedge", "Creature — Wall", f"{WITHERS}\n{RETURNS}", "{B}"),
    custom("Queen", "Creature — Elf", "Whenever you sacrifice a land, you gain 1 life."),
    custom("Pit", "Land", "Sacrifice this land: Add {C}."),
    custom("Plough", "Enchantment", "You may play lands from your graveyard."),
]
LEASHED = [on("Dog", id="dog"), on("Leash", attached_to="dog")]


def test_an_aura_follows_its_creature_to_the_graveyard():
    at = position([ALTAR, *LEASHED], cards=CARDS, opponent=["Dog"])
    assert paid(at, "Leash").sacrificed == ("Dog",)


def test_it_is_one_more_card_to_delve():
    hand = [spell("{2}{B}", "Delve")]
    payment = paid(position([ALTAR, *LEASHED], hand, CARDS))
    assert sorted(payment.exiled) == ["Dog", "Leash"]
    assert payment.steps[0].before  # CR 704.3: it would not fall while the spell is being cast.
    assert is_illegal(position([ALTAR, "Dog"], hand, CARDS))


@pytest.mark.parametrize(
    ("battlefield", "dies"),
    [
        ([on("Ghoul", damage=1)], True),
        ([on("Ghoul", counters={"-1/-1": 1})], True),
        (["Ghoul", "Blight"], True),
        (["Ghoul"], False),
    ],
)
def test_a_creature_dies_without_the_effect_that_kept_it_alive(battlefield, dies):
    assert is_illegal(position([FORGE, "Banner", *battlefield], cards=CARDS), "Ghoul") != dies


def test_a_creature_dies_of_the_counter_that_makes_its_mana():
    assert play(position(["Hedge"], cards=CARDS), "Hedge", action="cast").zone == "graveyard"


def test_a_creature_dies_when_what_it_counts_is_gone():
    text = "This creature's power and toughness are each equal to the number of cards in your hand."
    mind = custom("Mind", "Creature", f"{text}\n{RETURNS}", "{B}", power="*", toughness="*")
    mouth = custom("Mouth", "Artifact", "Discard a card: Add {B}.")
    assert paid(position([mouth, mind], ["Swamp"]), "Mind").discarded == ("Swamp",)


@pytest.mark.parametrize(("damage", "legal"), [(1, True), (0, False)])
def test_its_trigger_is_then_no_longer_in_the_way(damage, legal):
    at = position([FORGE, "Banner", on("Queen", damage=damage), "Pit", "Plough"], cards=CARDS)
    assert is_illegal(at, "Pit") != legal


def test_a_land_may_be_sacrificed_for_no_mana_at_all():
    text = "Sacrifice a land: Add one mana of any type the sacrificed land could produce."
    barren = custom("Barren", "Land")
    at = position([custom("Waste", "Enchantment", text), barren, "Plough"], cards=CARDS)
    assert play(at, "Barren").zone == "graveyard"


def test_nothing_dies_while_a_spell_is_being_cast():
    """CR 704.3: the Aura still counts once its creature, which muted the land, has gone."""
    shrine = custom("Shrine", "Land", "{T}: Add {G} for each enchantment you control.")
    moon = custom("Moon", "Creature", "Nonbasic lands are Mountains.")
    battlefield = [shrine, ALTAR, on("Moon", id="moon"), on("Leash", attached_to="moon")]
    assert paid(position(battlefield, [spell("{G}")], [*CARDS, moon])).sacrificed == ("Moon",)


def test_a_creature_may_die_only_of_several_mana_abilities():
    text = "This creature's toughness is equal to the number of artifacts you control."
    smith = custom("Smith", "Creature", text, toughness="*")
    battlefield = [smith, FORGE, custom("Cog", "Artifact")]
    assert "Smith" in paid(position(battlefield, [spell("{3}{B}{B}", "Delve")])).exiled


@pytest.mark.parametrize(
    ("battlefield", "card"),
    [(["Hedge"], "Hedge"), ([FORGE, "Banner", on("Ghoul", damage=1)], "Ghoul")],
)
def test_a_plan_finds_such_a_play_too(battlefield, card):
    assert castable.plan(position(battlefield, cards=CARDS), [card]).found


def test_such_a_play_is_unsure_when_there_is_no_time_to_tell():
    at = position([ALTAR, *LEASHED], cards=CARDS, opponent=["Dog"])
    found = [each for each in castable.legal_plays(at, time_limit=1e-9) if each.card == "Leash"]
    assert [(each.verdict, each.reasons[0].code) for each in found] == [("unsure", "limit")]
