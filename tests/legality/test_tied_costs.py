"""Costs whose objects are tied to each other."""

import pytest

import castable
from tests.api.asking import is_illegal, on, paid, play, position, same
from tests.referee.tables import custom


def adept(cost):
    return custom("Adept", "Enchantment", f"{cost}: You gain 1 life.")


def graveyards(card, yours, theirs):
    you = {"battlefield": [card["name"]], "graveyard": yours}
    data = {"you": you, "opponent": {"graveyard": theirs}, "cards": [card]}
    return castable.Position.from_dict(data)


def test_the_cards_must_have_the_same_name():
    sphinx = adept("Discard two nonland cards with the same name")
    at = position([sphinx], ["Duress", "2 Opt", "2 Swamp"])
    assert same(paid(at, "Adept").discarded, "2 Opt")
    (refused,) = castable.why(position([sphinx], ["Duress", "Opt", "2 Swamp"]), "Adept")
    assert refused.verdict == "illegal"
    assert "with the same name" in refused.reasons[0].message
    assert (refused.reasons[0].need, refused.reasons[0].have) == (2, 1)


def test_the_cards_must_come_from_a_single_graveyard():
    soil = adept("Exile two creature cards from a single graveyard")
    bears = ["Grizzly Bears"]
    assert is_illegal(graveyards(soil, bears, bears), "Adept")
    at = graveyards(soil, bears, ["2 Ornithopter"])
    assert same(paid(at, "Adept").exiled, "2 Ornithopter")


def test_a_creature_sacrificed_for_mana_joins_your_graveyard():
    soil = adept("{1}, Exile two creature cards from a single graveyard")
    at = position([soil, "Ashnod's Altar", "Ornithopter"], graveyard=["Grizzly Bears"])
    assert same(paid(at, "Adept").exiled, "Grizzly Bears", "Ornithopter")


def test_all_must_share_one_color():
    folio = adept("Reveal three cards from your hand that share a color")
    pairs = [custom(cost, "Instant", "", cost) for cost in ("{W}{U}", "{U}{B}", "{B}{W}")]
    assert is_illegal(position([folio], pairs), "Adept")
    assert paid(position([folio], [*pairs, "Opt"]), "Adept")


def test_a_changeling_shares_a_creature_type_with_any_creature_that_has_one():
    weight = adept("Tap two untapped creatures you control that share a creature type")
    assert is_illegal(position([weight, "Grizzly Bears", "Walking Corpse"]), "Adept")
    shifter = custom("Shifter", "Creature — Shapeshifter", "Changeling")
    assert same(
        paid(position([weight, "Grizzly Bears", shifter]), "Adept").tapped,
        "Grizzly Bears",
        "Shifter",
    )


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
def test_a_total_of_x_is_met_exactly(engine):
    foundry = adept("Exile one or more other artifacts you control with total mana value X")
    at = position([foundry, "Sol Ring", on("Trinisphere")])
    found = play(at, "Adept", engine)
    assert (found.x.min, found.x.max) == (1, 4)
    assert [x for x in range(6) if found.pay(x=x)] == [1, 3, 4]
    assert same(found.pay(x=3).exiled, "Trinisphere")
    assert is_illegal(position([foundry]), "Adept")
