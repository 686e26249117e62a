"""One game's state, kept up to date from Arena's messages."""

from collections.abc import Iterator
from typing import TypeVar

from castable_models.position.arena import numbers
from castable_models.position.arena.messages import (
    ArenaZone,
    Note,
    Seat,
    Thing,
    TurnInfo,
    Update,
    bare,
)
from castable_models.position.arena.turn import Turn, ZoneChange

T = TypeVar("T")

MAX_REMEMBERED = 200_000
"""Objects, zones and annotations of one game, far more than the longest has."""
MAX_GAPS = 100


class LoggedGame:
    """One game of a log, kept up to date as its messages are read."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.has_start = False
        """Whether the log had the whole state once, for the diffs to build on."""
        self.state_id = 0
        self.gaps: list[range] = []
        """The ids of states that the log lacks."""
        self.variant = ""
        self.info = TurnInfo()
        self.turn = Turn()
        self.seats: dict[int, Seat] = {}
        self.zones: dict[int, ArenaZone] = {}
        self.things: dict[int, Thing] = {}
        self.notes: dict[int, Note] = {}
        self.ever: dict[int, Thing] = {}
        """Each object as last seen: the source of an effect or of mana may be gone."""
        self.resolved: set[int] = set()
        """The abilities and cards that have resolved, which no static ability does."""
        self.arrivals: dict[int, ZoneChange] = {}
        """How each card in exile came there."""
        self.colors: dict[int, str] = {}
        """The colour that was chosen for an object."""
        self.commanders: dict[tuple[int, int], int] = {}
        """By owner and card, the times cast from the command zone."""
        self._earlier: dict[int, int] = {}
        self._written: dict[tuple[int, int], int] = {}

    def is_over_at(self, update: Update) -> bool:
        """Whether this update belongs to the next game, whose ids start again."""
        state_id = update.game_state_id
        if update.is_full:
            starts = update.game_info is not None and bare(update.game_info.stage) == "Start"
            goes_back = state_id < self.state_id and bare(update.update) != "Undo"
            return (starts and state_id != self.state_id) or goes_back
        return state_id < self.state_id and not any(state_id in gap for gap in self.gaps)

    def is_too_large(self) -> bool:
        state = len(self._written) + len(self.ever) + len(self.colors) + self.turn.size()
        history = len(self.resolved) + len(self.arrivals) + len(self._earlier)
        return state + history + len(self.commanders) > MAX_REMEMBERED

    def apply(self, update: Update) -> None:
        state_id = update.game_state_id
        if update.is_full:
            self._start_over(update)
        elif state_id == self.state_id:
            return
        elif state_id < self.state_id:
            self._fill_gap(state_id)
        elif update.prev_game_state_id != self.state_id:
            gap = range(self.state_id + 1, max(update.prev_game_state_id, self.state_id + 1) + 1)
            self.gaps = [*self.gaps[-MAX_GAPS:], gap]
        before = {t.instance_id: self.ever.get(t.instance_id, t) for t in update.game_objects}
        if update.is_full or state_id > self.state_id:
            self.state_id = state_id
            self._move_on(update)
        self._store(update)
        for note in update.annotations:
            self._witness(note, before)
        for thing in update.game_objects:
            if thing.attack_state == "AttackState_Attacking":
                self.turn.attackers[thing.instance_id] = thing.controller_seat_id
        for thing in self.objects("Command"):
            if thing.kind == "Card":
                self.commanders.setdefault((thing.owner_seat_id, thing.grp_id), 0)

    def _start_over(self, update: Update) -> None:
        """Prepares for a whole state, which comes at the start, on an undo or on reconnecting."""
        if bare(update.update) == "Undo":
            stack = (zone for zone in update.zones if bare(zone.type) == "Stack")
            kept = {id for zone in stack for id in zone.object_instance_ids}
            for undone in set(self.ids("Stack")) - kept:
                self._uncast(undone)
            self.turn.is_whole &= all(gap.stop < self.turn.first_state for gap in self.gaps)
        elif update.turn_info and update.turn_info.turn_number:
            self._move_on(update)
            self.turn.is_whole = False
        self.has_start, self.gaps = True, []
        for table in (self.seats, self.zones, self.things, self.notes, self._written):
            table.clear()

    def _uncast(self, id: int) -> None:
        move = self.turn.casts.pop(id, None)
        if move and move.origin == "Command" and self.commanders.get(move.card):
            self.commanders[move.card] -= 1

    def _fill_gap(self, state_id: int) -> None:
        """Takes note of a message that Arena logged after later ones."""
        parts = (
            part
            for gap in self.gaps
            for part in (
                range(gap.start, min(gap.stop, state_id)),
                range(max(gap.start, state_id + 1), gap.stop),
            )
        )
        self.gaps = [part for part in parts if part][-MAX_GAPS:]

    def _move_on(self, update: Update) -> None:
        if update.game_info:
            self.variant = bare(update.game_info.variant) or self.variant
        if update.turn_info:
            if update.turn_info.turn_number != self.info.turn_number:
                self.turn = Turn(update.game_state_id)
            self.info = update.turn_info

    def _store(self, update: Update) -> None:
        at = update.game_state_id
        for seat in update.players:
            self._put(self.seats, seat.system_seat_number, seat, at)
        for zone in update.zones:
            self._put(self.zones, zone.zone_id, zone, at)
        for thing in update.game_objects:
            if self._put(self.things, thing.instance_id, thing, at):
                self.ever[thing.instance_id] = thing
        for note in update.persistent_annotations:
            self._put(self.notes, note.id, note, at)
        for key in update.diff_deleted_instance_ids:
            self._put(self.things, key, None, at)
        for key in update.diff_deleted_persistent_annotation_ids:
            self._put(self.notes, key, None, at)

    def _put(self, table: dict[int, T], key: int, value: T | None, at: int) -> bool:
        """Replaces or deletes an item, unless a later message already has."""
        if self._written.get((id(table), key), at) > at:
            return False
        self._written[id(table), key] = at
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value
        return True

    def _witness(self, note: Note, before: dict[int, Thing]) -> None:
        if note.is_a("ObjectIdChanged"):
            self._earlier[note.number("new_id")] = note.number("orig_id")
        elif note.is_a("ZoneTransfer"):
            for id in note.affected_ids:
                self._moved(note, id, before)
        elif note.is_a("ChoiceResult") and note.number("Choice_Domain") == numbers.COLOR_CHOICE:
            self.colors[note.affector_id] = numbers.COLORS.get(note.number("Choice_Value"), "")
        else:
            if note.is_a("ResolutionStart"):
                self.resolved.add(note.number("grpid"))
            self.turn.witness(note, self.ever)

    def _moved(self, note: Note, id: int, before: dict[int, Thing]) -> None:
        origin = self.zones.get(note.number("zone_src"), ArenaZone())
        to = self.zones.get(note.number("zone_dest"), ArenaZone())
        old_id = self._earlier.get(id, id)
        old = before.get(old_id) or self.ever.get(old_id)
        owner = origin.owner_seat_id or to.owner_seat_id
        new = self.ever.get(id) or old or Thing(id, owner_seat_id=owner, controller_seat_id=owner)
        move = ZoneChange(note.word("category"), bare(origin.type), bare(to.type), old or new, new)
        self.turn.moved(id, move)
        if move.to == "Exile":
            self.arrivals[id] = move
        if move.origin == "Command" and move.why == "CastSpell":
            self.commanders[move.card] = self.commanders.get(move.card, 0) + 1

    def ids(self, zone_type: str, seat: int = 0) -> list[int]:
        """What is in the zones of this type, or in one player's, top first."""
        zones = (z for z in self.zones.values() if z.type == f"ZoneType_{zone_type}")
        found = (id for z in zones if seat in (0, z.owner_seat_id) for id in z.object_instance_ids)
        return list(dict.fromkeys(found))

    def objects(self, zone_type: str) -> Iterator[Thing]:
        return (self.things[id] for id in self.ids(zone_type) if id in self.things)

    def origin_of(self, id: int) -> Thing | None:
        """The card, token or emblem with this id, or from which that ability came."""
        for _ in range(5):
            thing = self.ever.get(id)
            if thing is None or thing.kind not in ("Ability", "TriggerHolder"):
                return thing
            id = thing.parent_id
        return None
