"""One continuous effect on its way through the layers."""

from functools import lru_cache
from typing import TYPE_CHECKING

from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches, partition
from castable.board.evaluate.traits import values_of
from castable.board.layers.binding import described, fixed
from castable.board.layers.changes import after, credited
from castable.board.layers.doubt import Lack, in_doubt, lack_of
from castable.board.layers.plan import (
    Layer,
    LayerChanges,
    granted_by_changes,
    is_impersonal,
    plan_of,
)
from castable.board.layers.stated import NOTHING_STATED, Stated, stated_of
from castable.board.objects import Characteristics, GameObject
from castable.structs import FrozenStruct
from castable_models.position.state import Id
from castable_models.vocabulary.continuous import Change, Continuous
from castable_models.vocabulary.terms import Zone

if TYPE_CHECKING:
    from castable.board.board import Board

Affected = tuple[list[GameObject], list[GameObject]]
"""The objects that an effect applies to, and those that it may."""
Grants = list[tuple[GameObject, tuple[Continuous, ...]]]


class EffectRecord(FrozenStruct):
    """What the layers found out about an effect. It holds no board, so a board can hold it."""

    source: GameObject
    ability: Continuous
    order: tuple[bool, int]
    in_force: bool | None

    def on(self, board: "Board") -> "LayeredEffect":
        """The same effect, ready to apply on its own board or on one derived from that."""
        effect = LayeredEffect(board, board.by_id(self.source.id) or self.source, self.ability)
        effect.order, effect.in_force = self.order, self.in_force
        return effect


class LayeredEffect:
    """One Continuous ability of one object, and what the layers have found out about it."""

    __slots__ = ("ability", "context", "in_force", "order", "plan", "reach", "source")

    def __init__(self, board: "Board", source: GameObject, ability: Continuous) -> None:
        self.source = source
        self.ability = ability
        self.plan = plan_of(ability)
        self.context = Context(board, source)
        self.order = (not ability.defining, source.entry.timestamp)  # CR 613.3, 613.7
        self.in_force: bool | None = False
        """None is undecided."""
        self.reach: Affected | None = None
        """Settled in the first layer in which it applies (CR 613.6)."""

    def survey(self) -> Affected:
        """What it would apply to if it began now."""
        self.in_force = self.holds()
        if self.in_force is False:
            return [], []
        self.context.subject = None
        sure, maybe = partition(self.ability.affects, self.context)
        if self.ability.locked:
            sure, maybe = self._there_in_time(sure, maybe)
        if self.in_force is None:
            sure, maybe = [], sure + maybe
        if maybe and self.ability.affects.zones == (Zone.STACK,) and Layer.ABILITY in self.plan:
            maybe = []  # It helps to cast spells, and those on the stack are cast already.
        return sure, maybe

    def holds(self) -> bool | None:
        ability = self.ability
        if ability not in self.source.traits.by_kind.get(Continuous, ()):
            return False
        try:
            return ability.condition is None or holds(ability.condition, self.context)
        except Undecided:
            return None

    def answers(self) -> object:
        """What its condition and its changes to its source come to. Raises Undecided."""
        in_force = holds(self.ability.condition, self.context)
        open_layers = [layer for layer, step in self.plan.items() if in_force and not step.fixed]
        return in_force, [self.changes_to(self.source, layer) for layer in open_layers]

    def _there_in_time(self, sure: list[GameObject], maybe: list[GameObject]) -> Affected:
        """CR 611.2c: a resolved effect misses what came later, as its own card did."""
        card, player = self.source.entry.card, self.source.controller
        own = [
            obj
            for obj in sure
            if obj.entry.card == card and obj.zone is Zone.GRAVEYARD and obj.controller == player
        ][-1:]
        late = [o for o in sure if o.entry.entered_this_turn or o.entry.discarded_this_turn]
        return [o for o in sure if o not in own and o not in late], maybe + late

    def changes_to(self, obj: GameObject, layer: Layer) -> tuple[Change, ...]:
        step = self.plan[layer]
        if step.fixed:
            return step.changes
        if is_impersonal(step.changes):  # Many Tarmogoyfs share one count.
            memo, key = self.context.board.memo, (step.changes, self.source.controller)
            found: tuple[Change, ...] | None = memo.get(key)
            if found is None:
                found = memo[key] = fixed(step.changes, self.context, obj, self.ability)
            return found
        return fixed(step.changes, self.context, obj, self.ability)

    def apply(self, layer: Layer, reach: Affected) -> Grants:
        """Make its changes in this layer. Returns the objects that gained static effects."""
        step, grants = self.plan[layer], []
        for objects, sure in zip(reach, (True, False), strict=True):
            if not objects:
                continue
            results: dict[object, tuple[Characteristics, tuple[Continuous, ...]]] = {}
            known: dict[object, tuple[Change, ...]] = {}
            for obj in objects:
                if obj.traits.hidden:
                    continue
                key = self._seen_of(obj, step) if step.per_object else obj.zone
                changes = known.get(key)
                if changes is None:
                    changes = self.changes_to(obj, layer)
                    changes = changes if sure else self._in_doubt(changes, obj)
                    known[key] = changes
                stated = stated_of(obj.entry)
                alike: object = obj.traits
                is_usual = changes is step.changes and stated is NOTHING_STATED
                if not is_usual or obj is self.source:
                    alike = key, obj.traits, stated, obj is self.source
                result = results.get(alike)
                if result is None:
                    granter = None if obj is self.source else self.source.entry.id
                    result = results[alike] = _result(obj.traits, changes, stated, layer, granter)
                obj.traits, effects = result
                if effects:
                    grants.append((obj, effects))
        return grants

    def _seen_of(self, obj: GameObject, step: LayerChanges) -> object:
        """Equal for objects that the step changes alike, which then share one count."""
        context = self.context
        context.subject = obj
        try:
            seen = [(values_of(a, obj, context), matches(f, obj, context)) for a, f in step.kin]
        except Undecided:
            return obj
        return (obj.zone, *seen) if seen else obj

    def record(self) -> "EffectRecord":
        return EffectRecord(self.source, self.ability, self.order, self.in_force)

    def _in_doubt(self, changes: tuple[Change, ...], obj: GameObject) -> tuple[Change, ...]:
        """The changes to an object that it only may apply to, with what would decide that."""
        ability, context = self.ability, Context(self.context.board, self.source)
        lack: Lack = None
        try:
            holds(ability.condition, context)
            matches(ability.affects.filter, obj, context)
        except Undecided as undecided:
            lack = lack_of(undecided)
        return in_doubt(changes, ability, described(self.source, ability), obj.zone, lack)


@lru_cache(maxsize=16384)
def _result(
    traits: Characteristics,
    changes: tuple[Change, ...],
    stated: Stated,
    layer: Layer,
    granter: Id | None,
) -> tuple[Characteristics, tuple[Continuous, ...]]:
    """The characteristics after these changes, and the static effects that they granted."""
    traits = after(traits, changes, stated)
    given = granted_by_changes(changes) if layer is Layer.ABILITY else ()
    if given and granter is not None:
        traits = credited(traits, given, granter)
    return traits, tuple(ability for ability in given if type(ability) is Continuous)
