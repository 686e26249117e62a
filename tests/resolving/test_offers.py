"""Casting during a resolution, delayed triggers, copies, control and the end of the game."""

import pytest

import castable
from tests.resolving.games import (
    after,
    at_next,
    custom,
    endings,
    entry,
    names,
    played,
    position,
    settled,
    you,
)

pytestmark = pytest.mark.usefixtures("all_cards")


def test_cascade_passes_lands_and_dearer_cards():
    library = ["Swamp", "Hill Giant", "Grizzly Bears", "Opt"]
    start = position(battlefield=["2 Forest", "Island"], hand=["Shardless Agent"], library=library)
    ends = [names(each.position, "battlefield") for each in endings(played(start, "Shardless"))]
    assert [end[3:] for end in ends] == [["Grizzly Bears", "Shardless Agent"], ["Shardless Agent"]]
    assert names(after(start, "Shardless"), "library")[0] == "Opt"


def test_cascade_into_an_unknown_library_is_named():
    start = position(battlefield=["2 Forest", "Island"], hand=["Shardless Agent"])
    (outcome,) = castable.resolve(played(start, "Shardless"))
    assert [each.code for each in outcome.not_modelled] == ["hidden"]


def test_a_discovered_card_that_is_not_cast_goes_to_hand():
    start = position(hand=["Test Card"], cards=[custom("Discover 2.")], library=["Grizzly Bears"])
    cast, kept = endings(played(start, "Test Card"))
    assert names(cast.position, "battlefield") == names(kept.position, "hand") == ["Grizzly Bears"]


@pytest.mark.parametrize(("lands", "zone"), [(3, "battlefield"), (2, "graveyard")])
def test_madness_needs_its_cost(lands, zone):
    start = position(
        battlefield=[f"{lands} Forest"],
        hand=["Test Card", "Arrogant Wurm"],
        cards=[custom("Discard a card.")],
    )
    assert "Arrogant Wurm" in names(after(start, "Test Card"), zone)


@pytest.mark.parametrize(("drawn", "zone"), [(0, "graveyard"), (1, "hand")])
def test_a_miracle_is_the_first_card_of_the_turn(drawn, zone):
    start = position(
        battlefield=["Mountain"],
        hand=["Test Card"],
        cards=[custom("Draw a card.")],
        library=["Thunderous Wrath"],
        this_turn={"cards_drawn": drawn},
    )
    assert "Thunderous Wrath" in names(after(start, "Test Card"), zone)


def test_a_suspended_creature_is_cast_with_its_last_counter():
    waiting = {"card": "Durkwood Baloth", "counters": {"time": 2}}
    later = at_next(position(exile=[waiting], library=["3 Forest"]), "main1").position
    assert entry(later, "Durkwood", "exile")["counters"] == {"time": 1}
    assert "suspend" in entry(at_next(later, "main1").position, "Durkwood")["cast_with"]


def test_rebound_casts_the_spell_once_more():
    card = custom("You gain 2 life.\nRebound")
    now = after(position(hand=["Test Card"], cards=[card], library=["3 Forest"]), "Test Card")
    later = at_next(now, "main1").position
    assert (later.you.life, names(later, "graveyard")) == (24, ["Test Card"])
    assert "effects" not in you(later)


def test_a_copy_is_cast_and_the_card_stays():
    start = position(
        battlefield=[{"card": "Isochron Scepter", "imprinted": "it"}, "2 Swamp"],
        exile=[{"card": "Raise the Alarm", "id": "it"}],
    )
    end = after(start, "Isochron")
    assert names(end, "battlefield").count("Soldier") == 2
    assert (names(end, "exile"), names(end, "graveyard")) == (["Raise the Alarm"], [])


@pytest.mark.parametrize("zone", ["library", "shuffled"])
def test_a_card_is_cast_during_a_search(zone):
    start = position(
        battlefield=["Terramorphic Expanse", "7 Forest"], **{zone: ["Panglacial Wurm", "Swamp"]}
    )
    assert names(after(start, "Terramorphic"), "battlefield")[-2:] == ["Swamp", "Panglacial Wurm"]


@pytest.mark.parametrize(("lands", "lost"), [(3, False), (2, True)])
def test_a_pact_is_paid_or_loses_the_game(lands, lost):
    start = position(
        {"battlefield": ["Grizzly Bears"]},
        battlefield=[f"{lands} Swamp"],
        hand=["Slaughter Pact"],
        library=["2 Swamp"],
    )
    assert at_next(after(start, "Slaughter Pact"), "main1").lost is lost


def test_a_delayed_return_waits_for_the_end_step():
    start = position(
        {"battlefield": [{"card": "Hill Giant", "id": "giant"}]},
        battlefield=["2 Plains"],
        hand=["Turn to Mist", "Ornithopter"],
    )
    now = after(start, "Turn to Mist", targets=["giant"])
    assert names(now, "exile", "opponent") == ["Hill Giant"]
    assert {play.verdict for play in castable.legal_plays(now)} == {"legal"}
    end = settled(at_next(now, "end").position).position
    assert names(end, "battlefield", "opponent") == ["Hill Giant"]


@pytest.mark.parametrize(("victim", "life"), [("a", 23), ("b", 20)])
def test_a_delayed_trigger_watches_only_its_creature(victim, life):
    text = "Untap target creature. When that creature dies this turn, you gain 3 life."
    start = position(
        battlefield=[*({"card": "Grizzly Bears", "id": id} for id in "ab"), "Mountain"],
        hand=["Test Card", "Shock"],
        cards=[custom(text)],
    )
    now = after(start, "Test Card", targets=["a"])
    assert after(now, "Shock", targets=[victim]).you.life == life


def test_a_borrowed_creature_works_for_you_and_goes_back():
    start = position(
        {"battlefield": [{"card": "Llanowar Elves", "tapped": True}]},
        battlefield=["3 Mountain"],
        hand=["Act of Treason", "Fog"],
        library=["2 Forest"],
    )
    now = after(start, "Act of Treason")
    assert [(play.card, play.verdict) for play in castable.legal_plays(now)] == [("Fog", "legal")]
    assert names(at_next(now, "main1").position, "battlefield", "opponent") == ["Llanowar Elves"]


def test_a_token_copy_has_the_triggers_of_the_card():
    start = position(
        battlefield=["3 Island", "Elvish Visionary"],
        hand=["Cackling Counterpart"],
        library=["Swamp"],
    )
    assert names(after(start, "Cackling"), "hand") == ["Swamp"]


@pytest.mark.parametrize(("theirs", "won"), [("Hill Giant", True), ("Platinum Angel", False)])
def test_winning(theirs, won):
    card = custom("You win the game.")
    start = position({"battlefield": [theirs]}, hand=["Test Card"], cards=[card])
    assert settled(played(start, "Test Card")).won is won


@pytest.mark.parametrize(("new", "lands", "stays"), [(1, 2, True), (1, 1, False), (0, 1, True)])
def test_echo_is_due_once(new, lands, stays):
    troll = {"card": "Albino Troll", "summoning_sick": bool(new)}
    start = position(battlefield=[troll, f"{lands} Forest"], library=["2 Forest"])
    later = at_next(start, "main1").position
    assert ("Albino Troll" in names(later, "battlefield")) is stays
    assert "effects" not in you(later)


@pytest.mark.parametrize(
    ("card", "kind", "turns"), [("Blastoderm", "fade", 2), ("Calciderm", "time", 1)]
)
def test_fading_and_vanishing(card, kind, turns):
    now = position(battlefield=[{"card": card, "counters": {kind: 1}}], library=["3 Forest"])
    for _ in range(turns):
        assert names(now, "battlefield") == [card]
        now = at_next(now, "main1").position
    assert names(now, "graveyard") == [card]


@pytest.mark.parametrize(("lands", "found"), [(3, True), (2, False)])
def test_a_plan_counts_a_cast_during_a_resolution(lands, found):
    start = position(
        battlefield=["Test Card", f"{lands} Forest"],
        cards=[custom("Discard a card: You gain 1 life.", "Artifact")],
        hand=["Arrogant Wurm"],
        library_size=0,
    )
    plan = castable.plan(start, ["Arrogant Wurm"])
    assert plan.found is found
    assert [step.key for step in plan.line if step.action == "cast"] == [None] * found
    assert castable.plan(start, maximize="spells").score == int(found)
