"""Triggered abilities that are granted, delayed or reflexive, and those that count themselves."""

import pytest

import castable
from tests.resolving.games import after, at_next, custom, entry, names, played, position, settled

BEAR = {"card": "Grizzly Bears", "id": "bear"}
GIVES = 'Creatures you control have "{}"'
ENTERS = GIVES.format("When this creature enters, you gain 1 life.")
HUMBLE = "All creatures lose all abilities."
NEXT_SORCERY = "When you next cast a sorcery spell this turn, you gain 2 life."


def start_with(spell, kind="Sorcery", rules=(), opponent=None, cost="{0}", **zones):
    texts = {f"Rule {number}": text for number, text in enumerate(rules)}
    cards = [custom(text, "Enchantment", name) for name, text in texts.items()]
    cards += [custom(spell, kind, cost=cost), custom("Mill a card.", name="Other")]
    zones = {"hand": ["Test Card"], "library": ["9 Swamp"]} | zones
    zones["battlefield"] = [*zones.get("battlefield", []), *texts]
    return position(opponent, cards=cards, **zones)


def after_all(start, *cards):
    for card in cards:
        start = after(start, card)
    return start


@pytest.mark.parametrize(
    ("rules", "life"),
    [
        ([ENTERS], 21),
        ([ENTERS, ENTERS], 22),
        ([ENTERS.replace("Creatures", "Elves")], 20),
        ([ENTERS, HUMBLE], 20),
        ([HUMBLE, ENTERS], 21),
        ([f"As long as you control an Island, c{ENTERS[1:]}"], 20),
    ],
)
def test_a_granted_trigger_goes_through_the_layers(rules, life):
    assert after(start_with("", "Creature", rules), "Test Card").you.life == life


def test_each_bearer_has_its_own():
    rule = GIVES.format("Whenever you cast a spell, put a +1/+1 counter on this creature.")
    end = after(
        start_with("Mill a card.", rules=[rule], battlefield=[BEAR, "Llanowar Elves"]), "Test Card"
    )
    assert [entry(end, name)["counters"] for name in ("Grizzly", "Llanowar")] == [{"+1/+1": 1}] * 2


@pytest.mark.parametrize(
    ("gift", "stack"),
    [('"Whenever you cast a spell, you gain 1 life."', 2), ("prowess", 2), ("flying", 1)],
)
def test_a_trigger_that_is_given_for_the_turn(gift, stack):
    spell = f"Until end of turn, target creature gains {gift}" + "." * gift.isalpha()
    start = start_with(spell, hand=["Test Card", "Other"], battlefield=[BEAR])
    assert len(played(after(start, "Test Card"), "Other").stack) == stack


def test_a_creature_comes_back_by_a_trigger_that_it_was_given():
    spell = (
        'Until end of turn, target creature gains "When this creature dies, return it to the '
        "battlefield tapped under its owner's control.\" Destroy all creatures."
    )
    end = after(start_with(spell, battlefield=[BEAR]), "Test Card")
    assert entry(end, "Grizzly Bears")["tapped"]


@pytest.mark.parametrize(
    ("spell", "life"),
    [
        (NEXT_SORCERY, 22),
        (NEXT_SORCERY.replace("a sorcery", "an instant"), 20),
        ("Whenever you cast a spell this turn, you gain 2 life.", 24),
        ("Until end of turn, whenever you cast a spell, you gain 2 life.", 24),
        ('You get an emblem with "Whenever you cast a spell, you gain 2 life."', 24),
    ],
)
def test_a_trigger_that_waits_for_a_spell(spell, life):
    start = start_with(spell, hand=["Test Card", "2 Other"])
    assert after_all(start, "Test Card", "Other", "Other").you.life == life


def test_it_ends_with_the_turn():
    waiting = after(start_with(NEXT_SORCERY, hand=["Test Card", "Other"]), "Test Card")
    later = at_next(at_next(waiting, "upkeep").position, "main1").position
    assert after(later, "Other").you.life == 20


def test_a_mana_ability_sets_up_a_trigger_for_the_spell_that_it_pays_for():
    text = (
        "{T}: Add {G}{G}. When you next cast a creature spell this turn, "
        "that creature enters with two additional +1/+1 counters on it."
    )
    start = start_with(text, "Artifact", hand=["Grizzly Bears"], battlefield=["Test Card"])
    assert entry(after(start, "Grizzly Bears"), "Grizzly Bears")["counters"] == {"+1/+1": 2}


def test_x_is_doubled():
    rule = (
        "Whenever you cast a permanent spell with a mana cost that contains {X}, "
        "double the value of X."
    )
    text = "This creature enters with X +1/+1 counters on it."
    start = start_with(text, "Creature", [rule], cost="{X}", battlefield=["3 Forest"])
    assert entry(after(start, "Test Card"), "Test Card")["counters"] == {"+1/+1": 6}


def test_a_delayed_trigger_about_several_resolves_once():
    spell = (
        "Create two 1/1 red Goblin creature tokens. "
        "Sacrifice them at the beginning of the next end step."
    )
    rule = "Whenever one or more creatures die, you gain 1 life."
    made = after(start_with(spell, rules=[rule]), "Test Card")
    end = settled(at_next(made, "end").position).position
    assert (names(end, "battlefield"), end.you.life) == (["Rule 0"], 21)


@pytest.mark.parametrize(("mine", "left"), [([BEAR], []), ([], ["Sol Ring"])])
def test_a_reflexive_trigger_has_its_own_target(mine, left):
    spell = "You may sacrifice a creature. When you do, destroy target artifact."
    end = after(start_with(spell, opponent={"battlefield": ["Sol Ring"]}, battlefield=mine), "Test")
    assert names(end, "battlefield", "opponent") == left


def test_a_reflexive_trigger_that_needs_what_has_left_is_named():
    spell = "Sacrifice a creature. When you do, target player gains life equal to its power."
    start = played(start_with(spell, battlefield=[BEAR]), "Test Card")
    assert castable.resolve(start)[0].not_modelled


def test_an_ability_counts_its_resolutions():
    rule = (
        "Whenever you cast a spell, you gain 1 life if this is the first time this ability has "
        "resolved this turn. If it's the second time, you gain 10 life."
    )
    at, lives = start_with("", rules=[rule], hand=["3 Other"]), []
    for _ in range(3):
        at = after(at, "Other")
        lives.append(at.you.life)
    assert lives == [21, 31, 31]


def test_each_mode_is_chosen_once():
    rule = (
        "Whenever you cast a spell, choose one that hasn't been chosen this turn —\n"
        "• You gain 1 life.\n• You gain 10 life."
    )
    start = start_with("", rules=[rule], hand=["3 Other"])
    assert after_all(start, "Other", "Other", "Other").you.life == 31


@pytest.mark.parametrize(("card", "life"), [("Opt", 17), ("Forest", 20)])
def test_a_reflexive_trigger_for_what_was_done_this_way(card, life):
    spell = (
        "Discard a card. When you discard a nonland card this way, target opponent loses 3 life."
    )
    end = after(start_with(spell, hand=["Test Card", card]), "Test Card")
    assert end.to_dict()["opponent"].get("life", 20) == life


def test_a_mana_abilitys_reflexive_trigger():
    text = "{T}: Add {G}. When you do, you gain 2 life."
    start = start_with(text, "Artifact", hand=["Llanowar Elves"], battlefield=["Test Card"])
    assert after(start, "Llanowar Elves").you.life == 22


def countering(text):
    stack = [{"card": "Grizzly Bears", "id": "spell"}]
    cards = [custom(f"Counter target spell. {text}", "Instant")]
    start = position(
        {"library": ["5 Swamp"]}, stack, cards, hand=["Test Card"], library=["5 Swamp"]
    )
    return after(start, "Test Card")


def test_mana_for_later_is_counted_now():
    waiting = countering(
        "At the beginning of your next main phase, "
        "add an amount of {C} equal to that spell's mana value."
    )
    end = settled(at_next(waiting, "main2").position).position
    assert end.to_dict()["you"]["mana_pool"] == "{C}{C}"


def test_a_delayed_trigger_about_a_player():
    waiting = countering(
        "Its controller draws two cards at the beginning of the next turn's upkeep."
    )
    end = at_next(waiting, "upkeep").position
    assert (len(end.you.hand), len(end.to_dict()["opponent"]["hand"])) == (0, 3)


def test_a_trigger_that_lasts_until_your_next_turn():
    spell = "Until your next turn, whenever a player draws a card, you gain 1 life."
    waiting = after(start_with(spell, opponent={"library": ["5 Swamp"]}), "Test Card")
    assert at_next(at_next(waiting, "upkeep").position, "main1").position.you.life == 21
