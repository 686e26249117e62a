"""A position with some of its keys given new values."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from castable_models.position import fields
from castable_models.position.keys import OPPONENT_KEYS
from castable_models.position.parse import parse_position
from castable_models.position.state import YOU, GameState
from castable_models.position.write import to_dict

_PLAIN = frozenset({"name", "step", "turn"})
_PLAIN_FOR_A_PLAYER = frozenset({"life", "lands_played", "counters", "this_turn"})
_SEATS = {"you": YOU, "opponent": 1}


def changed(state: GameState, changes: Mapping[str, Any]) -> GameState:
    """`you` and `opponent` change only the keys that they give. None is a key's default."""
    if all(_is_plain(key, value) for key, value in changes.items()):
        return _in_place(state, changes)
    data = to_dict(state)
    for key, value in changes.items():
        if key in _SEATS and isinstance(value, Mapping):
            seat = data["opponents"][0] if key not in data and "opponents" in data else data[key]
            value = fields.mapping(value, (key,), OPPONENT_KEYS)
            if "library" in value:
                seat.pop("library_size", None)
                seat.pop("shuffled", None)
            seat.update(value)
        else:
            data.pop({"opponents": "opponent", "opponent": "opponents"}.get(key, key), None)
            data[key] = value
    return parse_position(data)


def _is_plain(key: str, value: object) -> bool:
    """Whether a change names no card and no object, so that nothing else need be read again."""
    if key in _SEATS and isinstance(value, Mapping):
        return all(
            k in _PLAIN_FOR_A_PLAYER or (k == "mana_pool" and not v) for k, v in value.items()
        )
    return key in _PLAIN or (key == "active" and value == "you")


def _in_place(state: GameState, changes: Mapping[str, Any]) -> GameState:
    given, players = parse_position(changes), list(state.players)
    for key, number in _SEATS.items():
        values = {name: getattr(given.players[number], name) for name in changes.get(key, ())}
        players[number] = replace(players[number], **values) if values else players[number]
    values = {key: getattr(given, key) for key in changes if key not in _SEATS}
    return replace(state, players=tuple(players), **values)
