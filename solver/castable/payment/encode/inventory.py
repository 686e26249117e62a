"""The objects that can pay, sorted into groups of interchangeable ones."""

from collections.abc import Iterator

from castable.board.board import Board
from castable.board.copies import is_copy_of
from castable.board.mana import has_x
from castable.board.objects import Characteristics, GameObject
from castable.casting.total_cost import Pricer
from castable.payment.problem import (
    FIRST_TALLY,
    IN_GRAVEYARD,
    IN_HAND,
    SLOT,
    SLOT_BITS,
    TAPPED,
    UNTAPPED,
    Move,
)
from castable.structs import MutableStruct, replace
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.costs import Total
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone, walk

_ZONE_BITS = 14
_CACHED_GROUPS = 48
_ZONE_NUMBERS = {Zone.BATTLEFIELD: 0} | {z: n + 1 for n, z in enumerate(Zone) if z != "battlefield"}
_SLOT_ZONES = (Zone.BATTLEFIELD, Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD)
_PLAYER_GROUP = 15 << _ZONE_BITS
USES_SLOT = 200
"""From here on, a group's slots hold what is left of its once-a-turn abilities."""


class Group(MutableStruct):
    number: int
    """The same whichever zones were looked at first, so that answers never depend on that."""
    members: list[GameObject]
    start: int
    """The place where its members are now."""

    @property
    def is_early(self) -> bool:
        """Whether it is among the first of its zone, whose sources and demands are cached."""
        return self.number & ((1 << _ZONE_BITS) - 1) < _CACHED_GROUPS

    def place(self, slot: int) -> int:
        return self.number << SLOT_BITS | slot

    def member_other_than(self, id: Id | None) -> GameObject:
        """A member that stands for the group, and if there is another, not this one."""
        first = self.members[0]
        return self.members[-1] if first.entry.id == id else first

    def present(self) -> tuple[int, ...]:
        """The places in which a member is still in its zone."""
        if self.start & SLOT <= TAPPED and self.members[0].zone is Zone.BATTLEFIELD:
            return self.place(UNTAPPED), self.place(TAPPED)
        return (self.start,)


class Inventory:
    def __init__(self, board: Board, apart: frozenset[Id] = frozenset()) -> None:
        """Objects whose ids are in `apart` get groups of their own."""
        self.board = board
        self.stock: dict[int, int] = {}
        self.groups: dict[int, Group] = {}
        self.moves: dict[object, tuple[tuple[Move, ...], dict[int, GameObject]]] = {}
        """Kept here by `Demander.moves`."""
        self._zones: dict[tuple[int, Zone], list[Group]] = {}
        self._forms: dict[tuple[int, GameObject], GameObject] = {}
        self._group_of: dict[Id, Group] = {}
        self._apart = apart | board.pointed_at()

    def zone(self, player: int, zone: Zone) -> list[Group]:
        groups = self._zones.get((player, zone))
        if groups is None:
            groups = self._zones[player, zone] = self._sort(player, zone)
        return groups

    def _sort(self, player: int, zone: Zone) -> list[Group]:
        groups: list[Group] = []
        by_traits: dict[Characteristics, list[Group]] = {}
        first = (player * 16 + _ZONE_NUMBERS[zone]) << _ZONE_BITS
        slot = (
            IN_HAND if zone is Zone.HAND else IN_GRAVEYARD if zone is Zone.GRAVEYARD else UNTAPPED
        )
        named = zone is Zone.BATTLEFIELD or zone is Zone.GRAVEYARD
        for obj in self.board.zone(player, zone):
            entry = obj.entry
            is_apart = entry.counters or entry.id in self._apart or zone is Zone.LIBRARY
            similar = [] if is_apart else by_traits.setdefault(obj.traits, [])
            group = _joined_by(obj, similar, named) if similar else None
            if group is None:
                number = first + len(groups)
                start = number << SLOT_BITS | (TAPPED if entry.tapped and not slot else slot)
                group = self.groups[number] = Group(number, [obj], start)
                groups.append(group)
                similar.append(group)
                self.stock[start] = 1
                for index, (_, count) in enumerate(entry.counters[: USES_SLOT - FIRST_TALLY]):
                    self.stock[number << SLOT_BITS | FIRST_TALLY + index] = count
            else:
                group.members.append(obj)
                self.stock[group.start] += 1
            self._group_of[entry.id] = group
        return groups

    def group_of(self, obj: GameObject) -> Group:
        group = self._group_of.get(obj.entry.id)
        if group is None:
            self.zone(obj.controller, obj.zone)
        return group or self._group_of[obj.entry.id]

    def pricer(self, hopeful: bool = False) -> Pricer:
        return Pricer(self.board, lambda obj: self.group_of(obj).members[0], hopeful)

    def counters(self, group: Group, kind: str | None) -> list[int]:
        """The places of its counters of this kind, or of any."""
        held = group.members[0].entry.counters[: USES_SLOT - FIRST_TALLY]
        return [
            group.place(FIRST_TALLY + at) for at, (k, _) in enumerate(held) if kind in (k, None)
        ]

    def player_counters(self, kind: str) -> list[int]:
        for index, (name, count) in enumerate(self.board.state.players[YOU].counters):
            if name == kind:
                place = (_PLAYER_GROUP + index) << SLOT_BITS | FIRST_TALLY
                self.stock[place] = count
                return [place]
        return []

    def player_counter_at(self, place: int) -> str:
        return self.board.state.players[YOU].counters[(place >> SLOT_BITS) - _PLAYER_GROUP][0]

    def forms(
        self, zone: Zone, arrivals: frozenset[int], source: GameObject
    ) -> Iterator[tuple[int, GameObject]]:
        """Each place in this zone that holds objects or may come to, with one as it is there."""
        players = range(len(self.board.state.players))
        for player in players if zone is not Zone.HAND else (YOU,):
            for group in self.zone(player, zone):
                yield group.start, group.member_other_than(source.entry.id)
        for place in sorted(arrivals):
            group, slot = self.groups[place >> SLOT_BITS], place & SLOT
            obj = group.member_other_than(source.entry.id)
            if place == group.start:
                continue
            if _SLOT_ZONES[slot] is zone:
                yield place, self.as_at(place, obj)

    def as_at(self, place: int, obj: GameObject) -> GameObject:
        """The object as it would be in another place of its group."""
        found = self._forms.get((place, obj))
        if found is None:
            slot = place & SLOT
            if slot <= TAPPED:
                found = replace(obj, entry=replace(obj.entry, tapped=slot == TAPPED))
            else:
                found = self.board.moved(obj, _SLOT_ZONES[slot])
            self._forms[place, obj] = found
        return found

    def places_in(self, obj: GameObject, zone: Zone) -> tuple[int, ...]:
        """The places of the object's group in this zone, which it may have yet to reach."""
        group = self.group_of(self.board.by_id(obj.id) or obj)
        if group.members[0].zone is zone:
            return group.present()
        return tuple([group.place(s) for s in (IN_HAND, IN_GRAVEYARD) if _SLOT_ZONES[s] is zone])


def _joined_by(obj: GameObject, similar: list[Group], named: bool) -> Group | None:
    """The group that it belongs to, of those with its characteristics."""
    alone, entry = _stands_alone(obj.traits) if named else "", obj.entry
    if alone == "each":
        return None
    for group in similar:
        if is_copy_of(entry, group.members[0].entry):
            if not alone:
                return group
            alone = ""  # The first copy is the one whose abilities are listed as plays.
    return None


def _is_once_at_a_time(ability: ManaAbility) -> bool:
    """Whether the model must see each activation apart: it has a limit, an X or a total."""
    totals = any([isinstance(term, Total) for term in walk(ability.cost)])
    return bool(ability.limit) or totals or has_x(ability)


def _stands_alone(traits: Characteristics) -> str:
    """Whether "each" copy needs a group of its own, only the "first", or none."""
    alone = traits.notes.inventory
    if alone is None:
        limited = any(map(_is_once_at_a_time, traits.of(ManaAbility)))
        alone = "each" if limited else "first" if traits.of(Activated) else ""
        traits.notes.inventory = alone
    return alone
