"""What differs between two positions, for a board that is derived from another."""

from collections.abc import Callable, Collection, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Final

from castable.board.context import Undecided
from castable.board.entries import objects_of, on_stack
from castable.board.layers.applying import Layers
from castable.board.layers.effect import EffectRecord
from castable.board.layers.inputs import STATUS, Inputs, apart_from_source, inputs_of
from castable.board.layers.plan import can_be_asked_again
from castable.board.objects import Characteristics, GameObject
from castable.board.printed import stated
from castable.structs import replace
from castable_models.caching import cached
from castable_models.position.state import Entry, GameState, Id, Player, StackEntry
from castable_models.vocabulary.abilities import Ability, Keyword, Unread
from castable_models.vocabulary.casting import AdditionalCost
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.terms import Zone

if TYPE_CHECKING:
    from castable.board.board import Board

_STACK: Final = Zone.STACK
_CHANGING_OBJECTS: Final = (Continuous, Keyword, AdditionalCost)
_LATE_FIELDS: Final = {
    Zone.HAND: ("hand",),
    Zone.LIBRARY: ("library", "library_size"),
    Zone.OUTSIDE: ("companion",),
}


class Comparison:
    """Compares positions by the parts of them that some effects read."""

    __slots__ = ("_types", "inputs", "of_entry", "of_player", "zones")

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.zones = inputs, inputs.zones
        self._types = {
            zone: frozenset([word for where, word in inputs.objects if where is zone])
            for zone in self.zones
        }
        late = [field for zone in self.zones for field in _LATE_FIELDS.get(zone, ())]
        fields = [f for f in Entry.__struct_fields__ if f in inputs.status or f not in STATUS]
        self.of_player: Callable[[Player], object] = attrgetter(
            "id", "effects", *inputs.player, *late
        )
        self.of_entry: Callable[[Entry], object] = attrgetter(*fields)

    def reads(self, obj: GameObject) -> bool:
        """False only if the effects pass over the object, as it is now and as it is printed."""
        words = self._types.get(obj.zone)
        if words is None:
            return False
        if "" in words or _may_be_of(words, obj.traits):
            return True
        return _may_be_of(words, stated(obj.entry, obj.zone))

    def same_entry(self, old: Entry, new: Entry) -> bool:
        """Whether they differ at most in a status that is not read."""
        if "tapped" not in self.inputs.status and replace(old, tapped=new.tapped) == new:
            return True  # The commonest difference, and the quickest to tell.
        return self.of_entry(old) == self.of_entry(new)

    def same_setting(self, old: GameState, new: GameState) -> bool:
        """Whether the turn, the resolved effects and all that is read of players are the same."""
        if self.inputs.everything or len(old.players) != len(new.players):
            return False
        if old.active != new.active or old.step != new.step or old.turn != new.turn:
            return False
        for number, player in enumerate(new.players):
            was = old.players[number]
            if player is not was and self.of_player(player) != self.of_player(was):
                return False
        return True


def _may_be_of(types: frozenset[str], traits: Characteristics) -> bool:
    is_open = traits.hidden or "changeling" in traits.keywords or Unread in traits.by_kind
    return is_open or not types.isdisjoint(traits.types)


@cached(4096)
def comparison_for(abilities: tuple[Ability, ...]) -> Comparison:
    """The comparison for these abilities."""
    return _comparison(inputs_of(abilities))


@cached(256)
def _comparison(inputs: Inputs) -> Comparison:
    return Comparison(inputs)


class Basis:
    """What the effects on a board rest on. It holds for all that are derived from it too."""

    __slots__ = ("_answers", "_asked", "comparison", "firm", "self_dependent", "sources", "zones")

    def __init__(
        self,
        layers: Layers | None,
        keyworded: Sequence[tuple[GameObject, Keyword]],
        inputs: Inputs | None,
    ) -> None:
        """`inputs` are given where the abilities alone do not tell them."""
        abilities: list[Ability] = []
        firm: list[Ability] = []
        self._asked: list[EffectRecord] = []
        """The effects that can be asked again whether they still do the same."""
        self._answers: list[object] | None = None
        self.sources: set[Id] = set()
        """The objects that the effects come from."""
        self.self_dependent: set[Id] = set()
        """Those of them whose effect depends on their own status."""
        for effect in layers.effects if layers is not None else ():
            ability = apart_from_source(effect.ability)
            abilities.append(ability)
            if can_be_asked_again(effect.ability):
                self._asked.append(effect)
            else:
                firm.append(ability)
            self.sources.add(effect.source.entry.id)
            if ability != effect.ability:
                self.self_dependent.add(effect.source.entry.id)
        for obj, keyword in keyworded:
            abilities.append(keyword)
            firm.append(keyword)
            self.sources.add(obj.entry.id)
        self.comparison = self.firm = comparison_for(tuple(abilities))
        """By all that the effects read; and by what those read that cannot be asked again."""
        if inputs is not None:
            self.comparison = self.firm = _comparison(inputs)
        elif self._asked:
            self.firm = comparison_for(tuple(firm))
        self.zones: Collection[Zone] = ()
        """Those in which any object's going or coming means that the layers must run again."""
        if layers is not None:
            self.zones = layers.contested.union([_STACK] * layers.affects(_STACK))

    def rests_on(self, zone: Zone) -> bool:
        """Whether some object's going or coming there means that the layers must run again."""
        return zone in self.zones or zone in self.firm.zones

    def holds_on(self, board: "Board", parent: "Board") -> bool:
        """Whether the effects that can be asked again do just what they did on the parent."""
        try:
            if self._answers is None:
                self._answers = [each.on(parent).answers() for each in self._asked]
            return self._answers == [each.on(board).answers() for each in self._asked]
        except Undecided:
            return False


class Difference:
    """Makes a new position's objects from the old one's, and notes those that differ."""

    __slots__ = ("_basis", "arrived", "is_read", "left", "needs_layers", "renewed")

    def __init__(self, basis: Basis) -> None:
        self._basis = basis
        self.left: list[GameObject] = []
        self.arrived: list[GameObject] = []
        """No effect has been applied to these. One that changed has both left and arrived."""
        self.renewed: list[GameObject] = []
        """Those of which nothing changed but a status that no effect reads."""
        self.needs_layers = False
        """Whether some difference may change other objects."""
        self.is_read = False
        """Whether one may, if an effect that is asked again gives another answer."""

    def update(
        self,
        zones: dict[Zone, list[GameObject]],
        zone: Zone,
        entries: tuple[Entry, ...],
        player: int,
    ) -> None:
        """Give the zone objects for these entries, which are the old ones wherever they can be."""
        old = zones[zone]
        objects: list[GameObject] = []
        at, end = 0, len(old)
        for entry in entries:
            if at < end and old[at].entry is entry:
                objects.append(old[at])
                at += 1
                continue
            place = at
            while place < end and old[place].entry.id != entry.id:
                place += 1
            kept = self._kept(old[place], entry) if place < end else None
            if place < end:
                for passed in range(at, place + (kept is None)):
                    self._leaves(old[passed])
                at = place + 1
            if kept is not None:
                objects.append(kept)
            else:
                for obj in objects_of((entry,), zone, player):
                    objects.append(self._arrives(obj))
        for passed in range(at, end):
            self._leaves(old[passed])
        zones[zone] = objects

    def stack(self, old: list[GameObject], items: tuple[StackEntry, ...]) -> list[GameObject]:
        """The objects for the stack, which are the old ones up to the first that differs."""
        kept = 0
        while kept < len(old) and kept < len(items) and old[kept].on_stack is items[kept]:
            kept += 1
        for obj in old[kept:]:
            self._leaves(obj)
        objects = old[:kept]
        for item in items[kept:]:
            objects.append(self._arrives(on_stack(item)))
        return objects

    def applied_to(self, by_id: dict[Id, GameObject]) -> dict[Id, GameObject]:
        """The new position's objects by id, from the old one's."""
        by_id = by_id.copy()
        for obj in self.left:
            by_id.pop(obj.entry.id, None)
        for obj in self.arrived + self.renewed:
            by_id[obj.entry.id] = obj
        return by_id

    def touches_statics(self) -> bool:
        """Whether an object that differs has a static ability that works where it is."""
        for obj in self.left + self.arrived + self.renewed:
            if obj.zone in obj.traits.standing:
                return True
        return False

    def _kept(self, old: GameObject, entry: Entry) -> GameObject | None:
        if old.entry is entry:
            return old
        if not self._basis.comparison.same_entry(old.entry, entry):
            return None
        if entry.id in self._basis.self_dependent:
            self.needs_layers = True
        new = GameObject(entry, old.zone, old.controller, old.traits)
        self.renewed.append(new)
        return new

    def _leaves(self, obj: GameObject) -> None:
        self.left.append(obj)
        self._note(obj)
        if obj.entry.id in self._basis.sources:
            self.needs_layers = True

    def _arrives(self, obj: GameObject) -> GameObject:
        self.arrived.append(obj)
        self.note_arrival(obj)
        return obj

    def note_arrival(self, obj: GameObject) -> None:
        """Call it again once the effects have been applied to the object."""
        self._note(obj)
        if _changes_objects(obj):
            self.needs_layers = True

    def _note(self, obj: GameObject) -> None:
        basis = self._basis
        if basis.comparison.reads(obj):
            self.is_read = True
            self.needs_layers = self.needs_layers or basis.firm.reads(obj)
        if obj.zone in basis.zones:
            self.needs_layers = True


def _changes_objects(obj: GameObject) -> bool:
    """Whether it has an ability, working where it is, that may change what some object is."""
    standing = obj.traits.standing.get(obj.zone)
    return standing is not None and any(isinstance(each, _CHANGING_OBJECTS) for each in standing)
