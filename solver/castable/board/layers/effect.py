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
from castable_models.vocabulary.abilities import Ability, Unread
from castable_models.vocabulary.continuous import Change, Continuous
from castable_models.vocabulary.terms import Zone

if TYPE_CHECKING:
    from castable.board.board import Board

_OF_KINDS = (Layer.TYPE, Layer.COLOR)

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
            memo = self.context.board.memo
            key = step.changes, self.source.controller, step.per_object and obj
            found: tuple[Change, ...] | None = memo.get(key)
            if found is None:
                found = memo[key] = fixed(step.changes, self.context, obj, self.ability)
            return found
        return fixed(step.changes, self.context, obj, self.ability)

    def apply(self, layer: Layer, reach: Affected) -> Grants:
        """Make its changes in this layer. Returns the objects that gained static effects."""
        sure, maybe = reach
        grants = (
            self._apply_to(sure, layer, True) if sure and not self._is_idle(sure, layer) else []
        )
        return grants + self._apply_to(maybe, layer, False) if maybe else grants

    def _is_idle(self, objects: list[GameObject], layer: Layer) -> bool:
        """Whether a copy has just given them the same types or colours, and so changed nothing."""
        step, by_kind = self.plan[layer], self.context.board.by_kind
        if not (step.fixed and len(objects) > 1 and layer in _OF_KINDS):
            return False
        is_idle = by_kind.get(step) is objects
        by_kind[step] = objects
        return is_idle

    def _apply_to(self, objects: list[GameObject], layer: Layer, sure: bool) -> Grants:
        step, grants, is_retyped = self.plan[layer], [], False
        known: dict[object, _Edit] = {}
        last_key: object = None
        usual: _Edit | None = None
        for obj in objects:
            if obj.traits.hidden:
                continue
            key = self._seen_of(obj, step) if step.per_object else obj.zone
            if key is not last_key:
                last_key, usual = key, known.get(key)
            if usual is None:
                changes = self.changes_to(obj, layer)
                changes = changes if sure else self._in_doubt(changes, obj)
                usual = known[key] = _edit(changes, NOTHING_STATED, layer, self.source.entry.id)
            edit, stated = usual, stated_of(obj.entry)
            if obj is self.source:
                edit = _edit(usual.changes, stated, layer, None)
            elif stated is not NOTHING_STATED:
                edit = _edit(usual.changes, stated, layer, usual.granter)
            result = _result(obj.traits, edit)
            obj.traits = result.traits
            is_retyped = is_retyped or result.is_retyped
            if result.effects:
                grants.append((obj, result.effects))
        if is_retyped:
            self.context.board.by_kind.clear()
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


class _Edit(FrozenStruct):
    """What a step does to an object. Equal ones are shared, so that one is quick to look up."""

    changes: tuple[Change, ...]
    stated: Stated
    given: tuple[Ability, ...]
    granter: Id | None


def _edit(changes: tuple[Change, ...], stated: Stated, layer: Layer, granter: Id | None) -> _Edit:
    grants = layer is Layer.ABILITY
    return _shared_edit(changes, stated, grants, granter if grants else None)


@lru_cache(maxsize=4096)
def _shared_edit(
    changes: tuple[Change, ...], stated: Stated, grants: bool, granter: Id | None
) -> _Edit:
    return _Edit(changes, stated, granted_by_changes(changes) if grants else (), granter)


class _Edited(FrozenStruct):
    """What an edit makes of some characteristics."""

    traits: Characteristics
    effects: tuple[Continuous, ...]
    """The static effects that it granted."""
    is_retyped: bool
    """Whether a test of types or colours may now have another answer."""


@lru_cache(maxsize=16384)
def _result(old: Characteristics, edit: _Edit) -> _Edited:
    traits = after(old, edit.changes, edit.stated)
    if edit.given and edit.granter is not None:
        traits = credited(traits, edit.given, edit.granter)
    effects = tuple([ability for ability in edit.given if type(ability) is Continuous])
    return _Edited(traits, effects, _kind_of(traits) != _kind_of(old))


def _kind_of(traits: Characteristics) -> object:
    aspects = {line.aspect for line in traits.of(Unread) if line.aspect}
    return traits.types, traits.colors, "changeling" in traits.keywords, aspects
