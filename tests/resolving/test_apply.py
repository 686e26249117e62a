import pickle

import msgspec
import pytest

import castable
from tests.resolving.games import custom, ending, entry, names, play_of, played, position, you


def test_a_spell_goes_on_the_stack_with_its_costs_paid():
    start = position(battlefield=["3 Mountain"], hand=["Shock"])
    after = played(start, "Shock", targets=["opponent"])
    (spell,) = after.to_dict()["stack"]
    assert (spell["card"], spell["controller"], spell["targets"]) == ("Shock", "you", ["opponent"])
    assert [e.get("tapped", False) for e in you(after)["battlefield"]] == [True, False, False]
    assert you(after)["cast_this_turn"] == ["Shock"]
    assert names(start, "hand") == ["Shock"]


def test_the_next_position_survives_a_file_and_a_pickle():
    start = position(battlefield=["5 Swamp"], graveyard=["Underworld Charger", "3 Opt"])
    after = played(start, "Underworld Charger")
    assert (
        castable.Position.from_dict(after.to_dict()) == after == pickle.loads(pickle.dumps(after))
    )


def test_the_callers_payment_is_the_one_made():
    start = position(battlefield=["Mountain", "Badlands"], hand=["Shock"])
    play = play_of(start, "Shock")
    tapped = {
        next(e["card"] for e in you(start.apply(play, each))["battlefield"] if e.get("tapped"))
        for each in play.payments()
    }
    assert tapped == {"Mountain", "Badlands"}


def test_the_referee_refuses_a_payment_that_falls_short():
    start = position(battlefield=["2 Swamp"], hand=["Walking Corpse"])
    play = play_of(start, "Walking Corpse")
    short = msgspec.structs.replace(play.payment, steps=play.payment.steps[1:])
    with pytest.raises(castable.IllegalPlayError, match="does not have that mana"):
        start.apply(play, short)


def test_an_illegal_play_or_another_positions_is_refused():
    start = position(battlefield=["Swamp"], hand=["Walking Corpse", "Swamp"])
    with pytest.raises(castable.IllegalPlayError, match="is illegal"):
        start.apply(castable.why(start, "Walking Corpse")[0])
    with pytest.raises(castable.IllegalPlayError, match="another position"):
        start.replace(you={"life": 3}).apply(play_of(start, "Swamp"))


def test_a_mana_ability_used_beforehand_is_part_of_the_payment():
    start = position(
        battlefield=["Lion's Eye Diamond"], graveyard=["Faithless Looting"], hand=["Opt"]
    )
    play = play_of(start, "Faithless Looting")
    assert start.apply(play, play.payment) == start.apply(play)
    assert sorted(names(start.apply(play), "graveyard")) == ["Lion's Eye Diamond", "Opt"]


def test_a_commander_counts_its_casts():
    after = played(position(battlefield=["2 Forest"], command=["Grizzly Bears"]), "Grizzly")
    assert entry(ending(after), "Grizzly")["casts"] == 1


def test_a_once_a_turn_permission_is_spent():
    start = position(battlefield=["Lurrus of the Dream-Den"], graveyard=["2 Ornithopter"])
    assert castable.legal_plays(ending(played(start, "Ornithopter"))) == []


def test_muldrotha_spends_one_type_at_a_time():
    start = position(battlefield=["Muldrotha, the Gravetide"], graveyard=["2 Lotus Petal", "Swamp"])
    after = ending(played(start, "Lotus Petal"))
    assert [play.card for play in castable.legal_plays(after)] == ["Swamp"]


def test_a_loyalty_ability_is_spent():
    walker = custom("+1: You gain 1 life.", "Planeswalker — Test") | {"loyalty": "3"}
    after = ending(played(position(battlefield=["Test Card"], cards=[walker]), "Test Card"))
    assert (you(after)["life"], entry(after, "Test")["counters"]) == (21, {"loyalty": 4})
    assert castable.legal_plays(after) == []


@pytest.mark.parametrize(
    ("land", "others", "tapped"),
    [
        ("Swamp", [], False),
        ("Dimir Guildgate", [], True),
        ("Darkslick Shores", ["2 Swamp"], False),
        ("Darkslick Shores", ["3 Swamp"], True),
        ("Dimir Guildgate", ["Blood Moon"], False),
    ],
)
def test_a_land_enters_tapped_or_not(land, others, tapped):
    after = played(position(battlefield=others, hand=[land]), land)
    assert you(after)["battlefield"][-1].get("tapped", False) is tapped
    assert you(after)["lands_played"] == 1


def test_a_shock_land_has_two_outcomes_and_by_default_does_not_kill():
    for life, first in ((20, 18), (2, 2)):
        start = position(life=life, hand=["Watery Grave"])
        outcomes = start.outcomes(play_of(start, "Watery Grave"))
        assert you(outcomes[0].position)["life"] == first
        assert {
            (you(o.position)["life"], "tapped" in entry(o.position, "Watery")) for o in outcomes
        } == {
            (life - 2, False),
            (life, True),
        }


def test_foretelling_exiles_the_card_until_a_later_turn():
    start = position(battlefield=["4 Island"], hand=["Behold the Multiverse"])
    after = played(start, "Behold", "foretell")
    assert entry(after, "Behold", "exile")["exiled_by"] == "foretell"
    assert castable.legal_plays(after) == []


def test_turning_face_up_uses_no_stack():
    start = position(battlefield=["4 Plains", {"card": "Exalted Angel", "face_down": True}])
    after = played(start, "Exalted Angel")
    assert "face_down" not in entry(after, "Exalted")
    assert "stack" not in after.to_dict()


def test_replace_takes_the_formats_keys():
    start = position(battlefield=["Swamp"], hand=["Duress"], library=["Opt"])
    plain = start.replace(step="end", you={"life": 3}).to_dict()
    assert (plain["step"], plain["you"]["life"]) == ("end", 3)
    assert plain["you"]["hand"] == you(start)["hand"]
    dealt = start.replace(you={"hand": ["2 Opt"], "library": None}, opponent={"life": 1})
    assert (names(dealt, "hand"), names(dealt, "battlefield")) == (["Opt", "Opt"], ["Swamp"])
    assert "library_size" not in you(dealt)


@pytest.mark.parametrize("changes", [{"step": "lunch"}, {"you": {"lief": 3}}, {"colour": 1}])
def test_replace_names_a_bad_key_or_value(changes):
    with pytest.raises(castable.PositionError, match=r"lunch|lief|colour"):
        position().replace(**changes)
