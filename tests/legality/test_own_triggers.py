"""Triggers that a mana ability sets off beforehand: as targets, and as bars to a sorcery."""

import pytest

import castable
from tests.api.asking import is_illegal, paid, play, position, spell
from tests.referee.tables import custom

STAR = custom(
    "Star",
    "Artifact",
    "{1}, {T}, Sacrifice this artifact: Add {U}.\n"
    "When this artifact is put into a graveyard from the battlefield, draw a card.",
)
CITY = custom(
    "City", "Land", "Whenever this land becomes tapped, it deals 1 damage to you.\n{T}: Add {U}."
)
GROVE = custom(
    "Grove",
    "Land",
    "{T}: Add {U}.\nWhenever you tap this land for mana, each opponent mills a card.",
)
BARBS = custom(
    "Barbs",
    "Enchantment",
    "Whenever a player taps a land for mana, this enchantment deals 1 damage to that player.",
)


def counter(what):
    return spell("{U}", f"Counter target {what}.", type_line="Instant")


@pytest.mark.parametrize("battlefield", [[CITY], [GROVE], ["Swamp", STAR], ["Island", BARBS]])
def test_a_trigger_of_the_payment_is_a_target(battlefield):
    payment = paid(position(battlefield, [counter("activated or triggered ability")]))
    assert payment.steps[0].before


@pytest.mark.parametrize("what", ["activated ability", "spell"])
def test_it_is_no_other_kind_of_target(what):
    assert is_illegal(position([CITY], [counter(what)]))


def test_it_has_its_own_controller():
    hand = [counter("triggered ability you control")]
    assert play(position(["Island", BARBS], hand))
    assert is_illegal(position(["Island"], hand, opponent=[BARBS]))


def test_a_plain_source_sets_off_nothing():
    assert is_illegal(position(["Island"], [counter("triggered ability")]))


def test_a_plan_does_not_deny_it():
    assert (
        castable.plan(position([CITY], [counter("triggered ability")]), ["Spell"]).found
        is not False
    )


@pytest.mark.parametrize(
    ("text", "legal"),
    [
        ("Other creatures you control have undying.", False),
        ("Other creatures you control have persist.", False),
        ("Other creatures you control have afterlife 1.", False),
        ("Other creatures you control have flying.", True),
    ],
)
def test_a_granted_trigger_keeps_back_a_sorcery(text, legal):
    pet = custom("Pet", "Creature", "Sacrifice this creature: Add {B}.")
    morbid = spell("{3}{B}", "This spell costs {3} less to cast if a creature died this turn.")
    at = position([pet, custom("Lord", "Creature", text)], [morbid])
    assert is_illegal(at) != legal


PIT = custom("Pit", "Artifact", "Sacrifice a land: Add {C}.")
PLOUGH = custom("Plough", "Artifact", "You may play lands from your graveyard.")
WATCH = "Whenever you sacrifice {}, you gain 1 life."


@pytest.mark.parametrize(
    ("type_line", "text", "legal"),
    [
        ("Enchantment", WATCH.format("a land"), False),
        ("Enchantment", WATCH.format("a creature"), True),
        (
            "Enchantment Creature",
            WATCH.format("a land") + "\nSacrifice this creature: Add {C}.",
            True,
        ),
        ("Enchantment", "Whenever you sacrifice a land, destroy target creature.", True),
    ],
)
def test_a_land_is_played_again_only_if_its_sacrifice_can_trigger_nothing(type_line, text, legal):
    at = position([PIT, PLOUGH, "Swamp", custom("Watcher", type_line, text)])
    assert is_illegal(at, "Swamp") != legal


@pytest.mark.parametrize(
    ("source", "watcher"),
    [
        ("{Q}: Add {C}.", "Whenever a permanent becomes untapped, its controller mills a card."),
        ("{1}: Add {U}. Each opponent gains 1 life.", "Whenever an opponent gains life, scry 1."),
    ],
)
def test_any_event_of_a_mana_ability_may_give_a_target(source, watcher):
    cards = [custom("Gear", "Artifact", source), custom("Eye", "Enchantment", watcher)]
    sources, hand = ["Island", {"card": "Gear", "tapped": True}], [counter("triggered ability")]
    assert paid(position([*sources, "Eye"], hand, cards)).steps[0].before
    assert is_illegal(position(sources, hand, cards))


ALTAR = custom("Altar", "Artifact", "Sacrifice a creature: Add {C}.")
MOON = custom("Moon", "Creature", "Nonbasic lands are Mountains.")
HUSH = custom("Hush", "Enchantment Creature", "All creatures lose all abilities.")


def test_a_trigger_comes_back_once_what_took_it_away_is_sacrificed():
    at = position([CITY, ALTAR, MOON], [counter("triggered ability")])
    assert paid(at).sacrificed == ("Moon",)


def test_an_effect_that_took_its_own_ability_away_still_takes_the_others():
    martyr = custom("Martyr", "Creature", "When this creature dies, you gain 1 life.")
    hand = [counter("triggered ability")]
    assert play(position(["Island", ALTAR, martyr], hand))
    assert is_illegal(position(["Island", ALTAR, martyr], hand, opponent=[HUSH]))


def test_such_an_effect_still_ends_when_its_source_leaves():
    isle = custom("Isle", "Land", "{T}: Add {U}.")
    at = position([isle, ALTAR, MOON], [spell("{U}")], opponent=[HUSH])
    assert paid(at).sacrificed == ("Moon",)


MOUTH = custom("Mouth", "Artifact", "Discard a card: Add {U}.")


def test_a_discarded_card_may_wait_in_the_graveyard_for_the_next_mana_ability():
    text = "Whenever a creature dies, you may return this card from your graveyard to your hand."
    hand = [counter("triggered ability"), custom("Wake", "Sorcery", text)]
    payment = paid(position([MOUTH, ALTAR, custom("Dog", "Creature")], hand))
    assert (payment.discarded, payment.sacrificed) == (("Wake",), ("Dog",))


def test_a_card_may_be_discarded_and_then_cast_at_a_trigger():
    hand = [
        spell("{9}", "Counter target triggered ability.\nFlashback {U}{U}", type_line="Instant")
    ]
    assert paid(position([MOUTH, CITY], hand), zone="graveyard").discarded == ("Spell",)
