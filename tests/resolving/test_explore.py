"""CR 701.44."""

import castable
from tests.resolving.games import custom, ending, endings, entry, names, played, position, you

MAP = {"token": "Map"}


def explored(library, others=(), **more):
    battlefield = ["Swamp", {"card": "Grizzly Bears", "id": "bears"}, MAP, *others]
    start = position(battlefield=battlefield, library=library, **more)
    return played(start, "Map", targets=["bears"])


def counters(at, name="Grizzly"):
    return entry(at, name).get("counters", {}).get("+1/+1", 0)


def test_a_land_goes_to_hand():
    after = ending(explored(["Forest", "Opt"]))
    assert (names(after, "hand"), names(after, "library"), counters(after)) == (
        ["Forest"],
        ["Opt"],
        0,
    )


def test_a_nonland_gives_a_counter_and_stays_or_goes():
    stays, goes = castable.resolve(explored(["Opt", "Forest"]))
    assert counters(stays.position) == counters(goes.position) == 1
    assert (names(stays.position, "library"), stays.choices[0].answer) == (["Opt", "Forest"], "top")
    assert (names(goes.position, "graveyard"), goes.choices[0].answer) == (["Opt"], "graveyard")


def test_an_empty_library_still_gives_the_counter():
    assert counters(ending(explored([]))) == 1


def test_an_unknown_card_is_not_guessed():
    (outcome,) = castable.resolve(explored(None))
    assert [reason.code for reason in outcome.not_modelled] == ["hidden"]


def test_a_creature_that_has_left_still_explores_and_triggers():
    start = position(
        battlefield=["Forest", "Mountain", "Wildgrowth Walker"],
        hand=["Cenote Scout", "Shock"],
        library=["Opt"],
    )
    (entered,) = castable.resolve(played(start, "Cenote Scout"))
    scout = entry(entered.position, "Cenote")["id"]
    found = [each.position for each in endings(played(entered.position, "Shock", targets=[scout]))]
    assert [names(at, "library") for at in found] == [["Opt"], []]
    for at in found:
        assert "counters" not in entry(at, "Cenote", "graveyard")
        assert (counters(at, "Wildgrowth"), you(at)["life"]) == (1, 23)


def test_a_noncreature_permanent_explores():
    """It is a creature card in the graveyard, and no creature once it is back."""
    god = custom(
        "As long as your devotion to black is less than five, this creature isn't a creature.",
        "Enchantment Creature — God",
    )
    start = position(
        battlefield=["5 Swamp", "Wildgrowth Walker"],
        hand=["Defossilize"],
        graveyard=["Test Card"],
        library=["Opt"],
        cards=[god],
    )
    at = endings(played(start, "Defossilize"))[0].position
    assert (counters(at, "Test Card"), you(at)["life"]) == (2, 20)


def test_a_map_needs_a_legal_target():
    assert castable.legal_plays(position(battlefield=["Swamp", MAP], library=["Opt"])) == []
    aimed = explored(["Forest"], ["Mountain"], hand=["Shock"], mana_pool="R")
    after = ending(played(aimed, "Shock", targets=["bears"]))
    assert names(after, "library") == ["Forest"]


def test_exploring_again_reveals_the_same_card_if_it_stayed():
    start = position(battlefield=["3 Forest"], hand=["Jadelight Ranger"], library=["Opt", "Swamp"])
    seen = {
        tuple((c.cards[0], c.answer) for c in each.choices): counters(each.position, "Jadelight")
        for each in endings(played(start, "Jadelight"))
    }
    assert seen == {
        (("Opt", "top"), ("Opt", "top")): 2,
        (("Opt", "top"), ("Opt", "graveyard")): 2,
        (("Opt", "graveyard"), ("Swamp", "hand")): 1,
    }


def test_nobody_acts_in_the_middle():
    """Both explores are over before either of the triggers that they set off is on the stack."""
    (outcome,) = castable.resolve(
        explored(["2 Forest"], ["Topography Tracker", "Wildgrowth Walker"])
    )
    assert names(outcome.position, "hand") == ["Forest", "Forest"]
    assert [item["ability"] for item in outcome.position.to_dict()["stack"]] == [
        "Wildgrowth Walker"
    ] * 2


def test_topography_tracker_makes_a_map():
    after = ending(played(position(battlefield=["3 Forest"], hand=["Topography Tracker"]), "Topo"))
    assert names(after, "battlefield")[3:] == ["Topography Tracker", "Map"]


def test_each_tracker_doubles_the_explores():
    for trackers, explores in ((1, 2), (2, 4)):
        after = ending(explored(["6 Forest"], [f"{trackers} Topography Tracker"]))
        assert len(names(after, "hand")) == explores
