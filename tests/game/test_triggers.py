"""A trigger fires, for the referee and the resolver, only if its object has it now."""

import pytest

import castable
from castable.referee.steps import Step
from tests.game.cards import CARDS, referee_of
from tests.referee.tables import tap
from tests.resolving import games

ARTIST = {"card": "Artist", "id": "artist"}
GAINED = "Whenever another creature dies, you gain 1 life."
FROG = {"card": "Frog", "target": "artist"}
CASES = [
    ([ARTIST], [], True),
    ([ARTIST, {"card": "Humility"}], [], False),
    ([{**ARTIST, "face_down": True}], [], False),
    ([ARTIST], [FROG], False),
    ([ARTIST, {"card": "Mutation", "attached_to": "artist"}], [], False),
    ([ARTIST, {"card": "Mutation", "attached_to": "victim"}], [], True),
    ([{**ARTIST, "gains": [GAINED]}, {"card": "Humility"}], [], True),
    ([ARTIST, {"card": "Hush"}], [], False),
    ([ARTIST, {"card": "Peace"}], [], False),
    ([{"card": "Staff"}], [], True),
    ([{"card": "Staff"}, {"card": "Song"}], [], False),
]
VICTIM = {"card": "Grizzly Bears", "id": "victim"}


@pytest.mark.parametrize(("others", "effects", "fires"), CASES)
def test_the_referee_sees_a_death(others, effects, fires):
    at = referee_of("Phyrexian Tower", VICTIM, *others, effects=effects)
    costs = Step("tap", "Phyrexian Tower"), Step("sacrifice", "victim")
    at = at.activate(tap("Phyrexian Tower", "BB", *costs, before=True))
    assert (at.triggered, at.trigger_doubt) == (fires, None)


@pytest.mark.parametrize(("others", "effects", "fires"), CASES)
def test_the_resolver_sees_a_death(others, effects, fires):
    cards = [*CARDS, games.custom("Sacrifice target creature you control.")]
    start = games.position(
        hand=["Test Card"], battlefield=[VICTIM, *others], effects=effects, cards=cards
    )
    cast = games.played(start, "Test Card", targets=["victim"])
    after = castable.resolve(cast)[0].position
    assert "Grizzly Bears" not in games.names(after, "battlefield")
    assert ("stack" in after.to_dict()) is fires


@pytest.mark.parametrize(
    ("watcher", "source", "mana", "fires"),
    [
        ("King", "Ancient Tomb", "CC", True),
        ("King", "Mana Confluence", "G", False),
        ("Specter", "Ancient Tomb", "CC", False),
        ("Reckoner", "Ancient Tomb", "CC", False),
        ("Broker", "Mana Confluence", "G", True),
        ("Orchard", "Orchard", "G", True),
        ("Mentor", "Forest", "G", False),
        ("Orchard", "Forest", "G", False),
    ],
)
def test_what_a_mana_ability_sets_off(watcher, source, mana, fires):
    assert (
        referee_of(*{watcher, source}).activate(tap(source, mana, before=True)).triggered is fires
    )


def test_a_land_whose_type_is_chosen_as_it_enters_gets_its_choice():
    text = "As this land enters, choose a basic land type.\nThis land is the chosen type."
    start = games.position(hand=["Test Card"], cards=[games.custom(text, "Land", cost="")])
    outcomes = start.outcomes(games.play_of(start, "Test Card"))
    assert [outcome.not_modelled for outcome in outcomes] == [()] * 5
