"""Permissions, faces, alternative costs and options."""

import pytest

from castable.casting import propose
from castable_models.vocabulary.terms import Zone
from tests.casting.plays import against, board, custom, mana, named, play, plays, why

BREACH = "Underworld Breach"


def ways(table, name):
    return sorted((p.via, mana(p), p.granted_by and p.granted_by.name) for p in plays(table, name))


def test_each_permission_is_a_play_and_only_the_chosen_one_has_effect():
    table = board(battlefield=[BREACH], graveyard=["Deep Analysis"])
    assert ways(table, "Deep Analysis") == [
        ("escape", "{3}{U}", BREACH),
        ("flashback", "{1}{U}", None),
    ]
    goes = {p.via: p.goes_to for p in plays(table, "Deep Analysis")}
    assert goes == {"escape": Zone.GRAVEYARD, "flashback": Zone.EXILE}


def test_two_cards_of_one_name_give_one_permission():
    assert len(plays(board(battlefield=[f"2 {BREACH}"], graveyard=["Opt"]), "Opt")) == 1


def test_any_escape_gives_the_counters():
    table = board(battlefield=[BREACH], graveyard=["Woe Strider"], hand=["Woe Strider"])
    found = sorted((p.via, p.counters) for p in plays(table, "Woe Strider"))
    assert found == [("escape", (("+1/+1", 2),))] * 2 + [("normal", ())]


def test_an_alternative_cost_joins_only_a_permission_that_has_none():
    table = board(battlefield=[BREACH], effects=["Yawgmoth's Will"], graveyard=["Mulldrifter"])
    assert [via for via, _, _ in ways(table, "Mulldrifter")] == ["escape", "evoke", "normal"]


def test_a_permission_can_demand_an_alternative_cost():
    text = "You may cast this card from your graveyard using its warp ability.\nWarp {B}"
    table = board(custom("Culler", "Creature", text, "{3}{B}"), graveyard=["Culler"])
    assert ways(table, "Culler") == [("warp", "{B}", None)]


def test_no_mana_cost_is_unpayable_unless_something_replaces_it():
    vision = "Ancestral Vision"
    assert why(board(battlefield=[BREACH], graveyard=[vision]), vision) == [("unpayable", "118.6")]
    free = board(battlefield=["Omniscience"], hand=[vision])
    assert ways(free, vision) == [("alternative", "", "Omniscience")]


def test_x_is_zero_when_the_mana_cost_is_not_paid():
    table = board(battlefield=["Omniscience"], hand=["Blaze"])
    assert {p.via: p.has_x for p in plays(table, "Blaze")} == {"normal": True, "alternative": False}


def test_halves_fuse_only_from_the_hand():
    def faces(**zones):
        return [(p.face, mana(p)) for p in plays(board(**zones), "Wear // Tear")]

    halves = [("Wear", "{1}{R}"), ("Tear", "{W}")]
    assert faces(hand=["Wear // Tear"]) == [*halves, ("Wear // Tear", "{1}{R}{W}")]
    assert faces(exile=[{"card": "Wear // Tear", "exiled_by": "impulse"}]) == halves


def test_afterwards_is_cast_only_from_a_graveyard():
    assert why(board(hand=["Cut // Ribbons"]), "Ribbons") == [("prohibited", "702.127a")]
    (half,) = plays(board(graveyard=["Cut // Ribbons"]), "Cut // Ribbons")
    assert (half.face, half.via, half.goes_to) == ("Ribbons", "aftermath", Zone.EXILE)


def test_disturb_casts_the_back_face():
    (phantom,) = plays(board(graveyard=["Lunarch Veteran"]), "Luminous Phantom")
    assert (mana(phantom), phantom.attempt.subject.traits.mana_value) == ("{1}{W}", 1)
    assert why(board(hand=["Lunarch Veteran"]), "Luminous Phantom") == [("permission", "712.8")]


def test_a_part_is_judged_by_its_own_characteristics():
    granter = custom("Scholar", "Enchantment", "Instant cards in your graveyard have retrace.")
    table = board(granter, battlefield=["Scholar"], graveyard=["Bonecrusher Giant"])
    assert [p.face for p in propose(table)] == ["Stomp"]


def test_an_adventure_is_not_repeated_from_its_own_exile():
    table = board(exile=[{"card": "Bonecrusher Giant", "exiled_by": "adventure"}])
    assert [p.face for p in propose(table)] == ["Bonecrusher Giant"]


@pytest.mark.parametrize(
    ("card", "how", "cost"),
    [
        ("Behold the Multiverse", "foretell", "{1}{U}"),
        ("Hill Giant", "plot", ""),
        ("Hill Giant", "warp", "{3}{R}"),
    ],
)
def test_exiled_cards_wait_for_a_later_turn(card, how, cost):
    entry = {"card": card, "exiled_by": how, "face_down": how == "foretell"}
    assert ways(board(exile=[entry]), card) == [(how, cost, None)]
    assert why(board(exile=[{**entry, "entered_this_turn": True}]), card)[0][0] == "timing"


def test_a_plotted_instant_has_sorcery_timing():
    table = board(step="end", exile=[{"card": "Opt", "exiled_by": "plot"}])
    assert why(table, "Opt") == [("timing", "702.170d")]


def test_only_the_top_of_the_library_is_open():
    table = board(battlefield=["Future Sight"], library=["Opt", "Shock"])
    assert [(p.face, p.attempt.zone) for p in propose(table)] == [("Opt", Zone.LIBRARY)]


def test_once_a_turn_permissions():
    def faces(card, used):
        graveyard = ["Grizzly Bears", "Ornithopter", "Forest", "Hill Giant"]
        return [
            p.face
            for p in propose(board(battlefield=[named(card, 1, used=used)], graveyard=graveyard))
        ]

    assert faces("Lurrus of the Dream-Den", False) == ["Grizzly Bears", "Ornithopter"]
    assert faces("Lurrus of the Dream-Den", True) == []
    assert faces("Muldrotha, the Gravetide", ["creature"]) == ["Ornithopter", "Forest"]


def test_a_permission_by_mana_value_limits_x():
    table = board(battlefield=["Lurrus of the Dream-Den"], graveyard=["Walking Ballista"])
    ballista = play(table, "Walking Ballista")
    assert ballista.minds_x
    assert [against(table, ballista, x) for x in (1, 2)] == [[], [("permission", "601.2e")]]


def test_prototype_is_an_option_that_changes_the_spell():
    found = plays(board(hand=["Combat Thresher"]), "Combat Thresher")
    spells = [(p.options, mana(p), p.attempt.subject.traits.colors) for p in found]
    assert spells == [((), "{7}", set()), (("prototype",), "{2}{W}", {"W"})]


def test_a_face_down_spell_has_no_name_to_forbid():
    mage = {"card": "Meddling Mage", "chosen": "Exalted Angel"}
    (morph,) = plays(board(hand=["Exalted Angel"], theirs=[mage]), "Exalted Angel")
    assert (morph.via, mana(morph), morph.attempt.subject.entry.face_down) == ("morph", "{3}", True)


def test_a_prepare_spell_needs_its_prepared_permanent():
    poet = "Abigale, Poet Laureate"
    (copy,) = plays(board(battlefield=[named(poet, 1, prepared=True)]), "Heroic Stanza")
    assert (copy.attempt.zone, copy.goes_to) == (Zone.EXILE, None)
    assert not plays(board(battlefield=[poet], hand=[poet]), "Heroic Stanza")


def test_where_a_spell_goes():
    echo = custom("Echo", "Sorcery", "Draw a card.\nRebound")
    table = board(echo, hand=["Capsize", "Roost Seek", "Stomp", "Echo"])
    found = {(p.face, *p.options): p.goes_to for p in propose(table) if p.goes_to != "battlefield"}
    assert found == {
        ("Capsize",): "graveyard", ("Capsize", "buyback"): "hand", ("Roost Seek",): "library",
        ("Stomp",): "exile", ("Echo",): "exile",
    }  # fmt: skip
    assert play(board(effects=["Yawgmoth's Will"], hand=["Opt"]), "Opt").goes_to == "exile"


def test_copies_are_one_play_unless_something_points_at_one():
    (opt,) = propose(board(hand=[named("Opt", "a"), named("Opt", "b"), "unknown"]))
    assert (opt.object.id, opt.same_as) == ("a", ("b",))
    wraiths = [named("Walking Ballista", id) for id in "abc"]
    table = board(battlefield=wraiths, stack=[{"card": "Shock", "targets": ["b"]}])
    assert {(p.object.id, p.same_as) for p in propose(table)} == {("a", ("c",)), ("b", ())}
