"""What differs between two positions, for a board that is derived from another."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Any

from castable.board.entries import objects_of
from castable.board.layers.inputs import STATUS, Inputs
from castable.board.objects import GameObject
from castable_models.position.state import Entry, GameState
from castable_models.vocabulary.terms import Zone

_TURN = attrgetter("active", "step", "turn")
_LATE_FIELDS = {
    Zone.HAND: ("hand",),
    Zone.LIBRARY: ("library", "library_size"),
    Zone.OUTSIDE: ("companion",),
}


def same_setting(old: GameState, new: GameState, inputs: Inputs) -> bool:
    """Whether the turn, the resolved effects and all that is read of the players are the same."""
    if inputs.everything or _TURN(old) != _TURN(new) or len(old.players) != len(new.players):
        return False
    read = _player_reader(inputs)
    return all(a is b or read(a) == read(b) for a, b in zip(old.players, new.players, strict=True))


@lru_cache(maxsize=256)
def _player_reader(inputs: Inputs) -> "attrgetter[Any]":
    late = (field for zone in inputs.zones for field in _LATE_FIELDS.get(zone, ()))
    return attrgetter("id", "effects", *inputs.player, *late)


@lru_cache(maxsize=256)
def _entry_reader(status: frozenset[str]) -> "attrgetter[Any]":
    return attrgetter(*(f for f in Entry.__struct_fields__ if f in status or f not in STATUS))


class Difference:
    """Makes a new position's objects from the old one's, and notes those that differ."""

    __slots__ = ("_read", "arrived", "left", "renewed")

    def __init__(self, inputs: Inputs) -> None:
        self._read = _entry_reader(inputs.status)
        self.left: list[GameObject] = []
        self.arrived: list[GameObject] = []
        """No effect has been applied to these. One that changed has both left and arrived."""
        self.renewed: dict[GameObject, GameObject] = {}
        """Old to new, where nothing changed but a status that no effect reads."""

    def zone(
        self, old: list[GameObject], entries: tuple[Entry, ...], zone: Zone, player: int
    ) -> list[GameObject]:
        """The objects for these entries, which are the old ones wherever they can be."""
        before = [obj.entry for obj in old]
        head = common_start(before, entries)
        tail = common_start(before[head:][::-1], entries[head:][::-1])
        middle = old[head : len(old) - tail]
        places = {obj.entry.id: place for place, obj in enumerate(middle)}
        objects, passed = old[:head], 0
        for entry in entries[head : len(entries) - tail]:
            place = places.get(entry.id, -1)
            kept = self._kept(middle[place], entry) if place >= passed else None
            if kept is None:
                made = objects_of((entry,), zone, player)
                self.arrived += made
                objects += made
            else:
                self.left += middle[passed:place]
                passed = place + 1
                objects.append(kept)
        self.left += middle[passed:]
        return objects + old[len(old) - tail :]

    def _kept(self, old: GameObject, entry: Entry) -> GameObject | None:
        if old.entry is entry:
            return old
        if self._read(old.entry) != self._read(entry):
            return None
        new = self.renewed[old] = GameObject(entry, old.zone, old.controller, old.traits)
        return new


def common_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items at the start of the two are the very same."""
    return next(compress(count(), map(is_not, one, other)), min(len(one), len(other)))
