"""Each change to the game is counted, replaced and recorded in one way."""

import pytest

from castable.game.replacements import destination
from castable.game.snapshot import Snapshot
from castable_models.vocabulary.terms import Zone
from tests.game.cards import referee_of
from tests.referee.tables import tap


def snapshot(*battlefield, **more):
    board = referee_of(*battlefield, **more).board
    return Snapshot(board.state, [board])


@pytest.mark.parametrize(
    ("victim", "others", "zone"),
    [
        ({"card": "Ornithopter"}, [], Zone.GRAVEYARD),
        ({"card": "Ornithopter"}, ["Peace"], Zone.EXILE),
        ({"card": "Ornithopter"}, ["Void"], Zone.GRAVEYARD),
        ({"card": "Ornithopter", "counters": {"finality": 1}}, [], Zone.EXILE),
        ({"card": "Colossus"}, [], Zone.LIBRARY),
        ({"card": "Colossus"}, ["Humility"], Zone.GRAVEYARD),
    ],
)
def test_where_a_sacrificed_creature_goes(victim, others, zone):
    now = snapshot(victim, *others)
    obj = now.board.by_id(victim["card"])
    assert destination(now.board, obj, Zone.GRAVEYARD) is zone
    after = now.moving(obj, Zone.GRAVEYARD, now.board, "sacrifice")
    dies = zone is Zone.GRAVEYARD
    assert len(after.you.graveyard) == dies == ("dies" in {event.name for event in after.events})
    counts = dict(after.you.this_turn)
    assert (counts["creatures_sacrificed"], counts.get("creatures_died", 0)) == (1, dies)


def test_damage_from_a_mana_ability_is_damage_and_paying_life_is_not():
    at = referee_of("Ancient Tomb", "Mana Confluence")
    at = at.activate(tap("Ancient Tomb")).activate(tap("Mana Confluence", "G"))
    counts = dict(at.state.players[0].this_turn)
    assert (counts["life_lost"], counts["damage_taken"], at.receipt.life) == (3, 2, 3)


def test_life_is_gained_only_by_those_who_can():
    now = snapshot("Gloom").gaining(2).gaining(2, player=1)
    assert [player.life for player in now.state.players] == [22, 20]
    assert [(event.name, event.player) for event in now.events] == [("gain_life", 0)]


def test_a_stun_counter_goes_in_place_of_untapping():
    now = snapshot({"card": "Ornithopter", "tapped": True, "counters": {"stun": 1}})
    (entry,) = now.untapping(now.board.by_id("Ornithopter")).you.battlefield
    assert (entry.tapped, entry.counters) == (True, ())
