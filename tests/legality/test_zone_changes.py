"""A card that a mana ability moves may end up elsewhere than the ability says."""

import castable
from tests.api.asking import is_illegal, on, paid, play, plays, position, spell
from tests.referee.tables import custom
from tests.resolving.games import endings, names

ALTAR = custom("Altar", "Artifact", "Sacrifice a creature: Add {W}{W}{W}.")
PIT = custom("Pit", "Artifact", "{T}, Discard a card: Add {W}.")
DELVER = spell("{1}{W}", "Delve")


def creature(name, text=""):
    return custom(name, "Creature — Dog", text, "{W}") | {"power": "1", "toughness": "1"}


def test_a_card_discarded_with_madness_is_not_in_the_graveyard_to_pay():
    assert paid(position([PIT], [DELVER, creature("Dog")])).exiled == ("Dog",)
    assert is_illegal(position([PIT], [DELVER, creature("Dog", "Madness {W}")]))
    gift = custom("Gift", "Enchantment", "Each creature card in your hand has madness {W}.")
    assert is_illegal(position([PIT, gift], [DELVER, creature("Dog")]))


def test_madness_does_nothing_to_a_sacrifice():
    at = position([ALTAR, creature("Dog", "Madness {W}")], [spell("{3}{W}", "Delve")])
    assert paid(at).exiled == ("Dog",)


def test_a_card_with_madness_reaches_the_graveyard_as_its_trigger_resolves():
    at = position([PIT], [spell("{W}"), creature("Dog", "Madness {5}")])
    after = at.apply(play(at))
    assert names(after, "exile") == ["Dog"]
    for outcome in endings(after):
        assert names(outcome.position, "graveyard") == ["Dog", "Spell"]


def test_what_would_leave_the_battlefield_is_exiled_wherever_it_would_go():
    text = (
        "Return target creature card from your graveyard to the battlefield. If it would leave the "
        "battlefield, exile it instead of putting it anywhere else."
    )
    cards = [spell("{0}", text, "Raise"), creature("Dog")]
    raised = {"effects": [{"card": "Raise", "target": "dog"}]}
    dog, delver = on("Dog", id="dog"), spell("{3}{W}", "Delve")
    assert is_illegal(position([ALTAR, dog], [delver], cards, **raised))
    assert paid(position([ALTAR, dog, "Dog"], [spell("{6}{W}", "Delve")], cards, **raised))
    leash = custom(
        "Leash", "Artifact", "Return a creature you control to its owner's hand: Add {W}."
    )
    assert paid(position([leash, dog], [], cards), "Dog")
    assert is_illegal(position([leash, dog], [], cards, **raised), "Dog")


def commanding(casts, *others):
    general = on("General", commander=True, casts=casts)
    return position([*others, general], [], [creature("General")])


def test_a_commander_sacrificed_beforehand_is_cast_from_the_command_zone():
    at = commanding(1, ALTAR)
    assert str(paid(at, "General", zone="command").total_cost) == "{2}{W}"
    assert is_illegal(commanding(2, ALTAR), "General")
    assert is_illegal(position([ALTAR, creature("General")]), "General")
    (spell_cast,) = at.apply(play(at, "General")).to_dict()["stack"]
    assert (spell_cast["card"], spell_cast["casts"]) == ("General", 2)
    assert castable.plan(at, "General").found


def test_a_commander_may_stay_where_it_went():
    text = "You may cast creature spells from your graveyard."
    at = commanding(1, ALTAR, custom("Crypt", "Enchantment", text))
    assert sorted(each.zone for each in plays(at, "General")) == ["command", "graveyard"]
    assert paid(at, "General", zone="graveyard").floating == "{W}{W}"


def test_an_unearthed_creature_leaves_no_card_to_delve():
    def at(*ways):
        dog = on("Dog", cast_with=list(ways))
        return position([ALTAR, dog], [spell("{3}{W}", "Delve")], [creature("Dog", "Unearth {W}")])

    assert paid(at()).exiled == ("Dog",)
    assert is_illegal(at("unearth"))
