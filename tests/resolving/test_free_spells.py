"""Choosing among cards to cast as an effect resolves, and changing a spell's targets."""

import pytest

import castable
from tests.resolving.games import after, custom, names, played, position

CARDS = [
    custom("You gain 1 life.", name="One", cost="{1}"),
    custom("You gain 3 life.", name="Three", cost="{3}"),
    custom("You gain 9 life.", name="Nine", cost="{9}"),
]
FREE = "without paying its mana cost"


def _start(text, kind="Sorcery", opponent=None, stack=(), hand=(), **you):
    cards = [custom(text, kind), *CARDS]
    return position(opponent, stack, cards, hand=["Test Card", *hand], **you)


def test_the_dearest_spell_that_fits_comes_first_and_each_is_offered():
    text = f"You may cast a spell with mana value 3 or less from your hand {FREE}."
    start = played(_start(text, hand=["One", "Nine", "Three", "Forest"]), "Test Card")
    cast = [[each.card for each in outcome.position.stack] for outcome in castable.resolve(start)]
    assert cast == [["Three"], [], ["One"]]


def test_any_number_are_cast_and_the_rest_go_on():
    text = (
        "Exile the top four cards of your library. You may cast any number of spells with mana "
        "value 3 or less from among them without paying their mana costs. Then put all cards "
        "exiled this way that weren't cast into your graveyard."
    )
    end = after(_start(text, library=["One", "Nine", "Forest", "Three"]), "Test Card")
    assert (end.you.life, names(end, "exile")) == (24, [])
    assert names(end, "graveyard")[:2] == ["Nine", "Forest"]


@pytest.mark.parametrize(("top", "life", "hand"), [("Three", 23, []), ("Nine", 20, ["Nine"])])
def test_a_card_that_is_not_cast_goes_to_the_hand(top, life, hand):
    text = (
        f"Exile the top card of your library. You may cast that card {FREE} if that spell's mana "
        "value is 4 or less. Put that card into your hand if it wasn't cast this way."
    )
    end = after(_start(text, library=[top]), "Test Card")
    assert (end.you.life, names(end, "hand")) == (life, hand)


@pytest.mark.parametrize(("energy", "life"), [(3, 23), (2, 20)])
def test_a_cast_for_energy(energy, life):
    text = (
        "Exile the top card of your library. You may cast that card by paying an amount of {E} "
        "equal to its mana value rather than paying its mana cost."
    )
    start = _start(text, library=["Three"], counters={"energy": energy})
    assert after(start, "Test Card").you.life == life


def test_a_spell_from_the_graveyard_is_exiled():
    text = (
        f"You may cast target sorcery card from your graveyard {FREE}. "
        "If that spell would be put into your graveyard, exile it instead."
    )
    end = after(_start(text, graveyard=["Nine"]), "Test Card")
    assert (end.you.life, names(end, "exile")) == (29, ["Nine"])


@pytest.mark.parametrize(("life", "gained"), [(30, 9), (20, 0)])
def test_hideaway(life, gained):
    text = f"Hideaway 2\n{{T}}: You may play the exiled card {FREE} if you have 25 or more life."
    hidden = after(_start(text, "Land", library=["One", "Nine", "Opt"], life=life), "Test Card")
    assert names(hidden, "exile") == ["Nine"]
    assert after(hidden, "Test Card").you.life == life + gained


def test_a_changed_target():
    text = "Change the target of target spell with a single target."
    end = after(_start(text, "Instant", stack=[{"card": "Shock", "targets": ["you"]}]), "Test Card")
    assert (end.you.life, end.to_dict()["opponent"]["life"]) == (20, 18)


def test_a_copy_at_each_other_creature():
    text = (
        "Whenever you cast an instant or sorcery spell that targets only this creature, copy that "
        "spell for each other creature you control that the spell could target. Each copy targets "
        "a different one of those creatures."
    )
    cards = [custom(text, "Creature"), custom("Destroy target creature.", name="Slay")]
    side = [{"card": "Test Card", "id": "it"}, "2 Ornithopter", "Sol Ring"]
    start = position({"battlefield": ["Ornithopter"]}, (), cards, battlefield=side, hand=["Slay"])
    end = after(start, "Slay", targets=["it"])
    assert names(end, "battlefield") == ["Sol Ring"]
    assert names(end, "battlefield", "opponent") == ["Ornithopter"]


def test_a_copy_of_each_exiled_card():
    text = (
        "Exile target sorcery card from your graveyard. For each card exiled this way, copy it, "
        f"and you may cast the copy {FREE}."
    )
    end = after(_start(text, graveyard=["Nine"]), "Test Card")
    assert (end.you.life, names(end, "exile")) == (29, ["Nine"])
