from castable.board.board import Board
from castable.game.edits import with_player
from castable.game.watchers import watchers
from castable.structs import replace
from tests.resolving.games import custom, position

TEXT = "Whenever you cast a spell, you gain 1 life."


def test_what_is_known_from_other_states_does_not_change_who_watches():
    cards = [custom(TEXT, "Enchantment", "Shrine")]
    start = position(battlefield=["Forest", "Shrine", "Island"], cards=cards)._state
    near = Board(start)
    forest, shrine, island = start.players[0].battlefield
    for battlefield, watching in [
        ((forest,), []),
        ((forest, shrine), [shrine]),
        ((forest, shrine, island), [shrine]),
        ((forest, replace(shrine, face_down=True), island), []),
        ((replace(forest, gains=(TEXT,)), shrine), [forest, shrine]),
        ((forest, island), []),
    ]:
        state = with_player(start, 0, battlefield=battlefield)
        found = [each.entry.id for each in watchers(state, near, "cast")]
        assert found == [entry.id for entry in watching]
