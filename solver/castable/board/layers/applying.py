"""Applies continuous effects in layer, timestamp and dependency order (CR 613)."""

from operator import attrgetter
from typing import TYPE_CHECKING

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import matches
from castable.board.layers.changes import after
from castable.board.layers.dependency import contested_zones, in_order
from castable.board.layers.effect import Affected, EffectRecord, Grants, LayeredEffect
from castable.board.layers.plan import Layer
from castable.board.layers.stated import stated_of
from castable.board.objects import GameObject
from castable.board.printed import changed
from castable.budget import spend
from castable.structs import replace
from castable_models.vocabulary.continuous import Continuous, LoseAbilities
from castable_models.vocabulary.terms import Zone

if TYPE_CHECKING:
    from castable.board.board import Board

_ORDER = attrgetter("order")


def apply_layers(board: "Board") -> "Layers":
    """Rewrite the traits of the board's objects."""
    return Layers([LayeredEffect(board, *found) for found in board.statics(Continuous)])


class Layers:
    """The effects of one board, in the order in which they applied."""

    __slots__ = ("_history", "_zones", "contested", "effects")

    def __init__(self, effects: list[LayeredEffect]) -> None:
        self._zones: set[Zone] = set()
        self.contested: set[Zone] = set()
        """The zones whose objects may decide which effect depends on which (CR 613.8)."""
        effects.sort(key=_ORDER)
        waiting: dict[Layer, list[LayeredEffect]] = {}
        for effect in effects:
            for layer in effect.plan:
                waiting.setdefault(layer, []).append(effect)
        history: list[tuple[Layer, LayeredEffect]] = []
        while waiting:
            layer = min(waiting)
            history += [(layer, effect) for effect in self._run(layer, waiting, effects)]
            del waiting[layer]
        for effect in effects:
            _show_if_lost(effect)
        records = {effect: effect.record() for effect in effects}
        self._history = [(layer, records[effect]) for layer, effect in history]
        self.effects = list(records.values())
        """Those that were not in force, and those that were granted on the way, included."""

    def _run(
        self, layer: Layer, waiting: dict[Layer, list[LayeredEffect]], effects: list[LayeredEffect]
    ) -> list[LayeredEffect]:
        """Apply one layer. Returns the effects that applied, and adds granted ones to `effects`."""
        in_force = []
        applied = []
        self.contested.update(contested_zones(waiting[layer], layer) or ())
        for effect in in_order(waiting[layer], layer):
            if effect.reach is None:
                effect.reach = effect.survey()
            if effect.in_force is False:
                continue
            in_force.append(effect)
            self._zones.update(effect.plan[layer].zones)
            grants = effect.apply(layer, effect.reach)
            if layer is Layer.ABILITY:
                applied.append((effect, effect.reach))
                self._admit(grants, effect, waiting, effects)
        if len(applied) > 1:
            _deny(applied)
        return in_force

    def _admit(
        self,
        grants: Grants,
        giver: LayeredEffect,
        waiting: dict[Layer, list[LayeredEffect]],
        effects: list[LayeredEffect],
    ) -> None:
        """A granted static ability works from this layer on (CR 613.7a)."""
        for obj, abilities in grants:
            for ability in abilities:
                if obj.zone not in ability.zones:
                    continue
                spend(20 + len(effects) // 4)
                effect = LayeredEffect(giver.context.board, obj, ability)
                effect.order = (True, max(effect.order[1], giver.order[1]))
                effects.append(effect)
                self.contested.update(Zone)
                for layer in effect.plan:
                    if layer >= Layer.ABILITY:
                        waiting.setdefault(layer, []).append(effect)
                        waiting[layer].sort(key=_ORDER)

    def affects(self, zone: Zone) -> bool:
        """Whether an effect that is in force applies to objects there other than its source."""
        return zone in self._zones

    def reach(self, board: "Board", obj: GameObject) -> None:
        """Apply the same effects to an object that was not there: a spell being cast."""
        own = obj.traits.by_kind.get(Continuous, ())
        if obj.traits.hidden or not (own or obj.zone in self._zones):
            return
        reaches: dict[LayeredEffect, Affected] = {}
        for layer, effect in self._steps_for(board, obj, own):
            if effect not in reaches:
                reaches[effect] = self._reach_of(effect, obj)
            effect.apply(layer, reaches[effect])

    def _steps_for(
        self, board: "Board", obj: GameObject, own: tuple[Continuous, ...]
    ) -> list[tuple[Layer, LayeredEffect]]:
        effects: dict[EffectRecord, LayeredEffect] = {}
        steps = []
        for layer, record in self._history:
            ability = record.ability
            if (
                obj.zone in ability.affects.zones
                and not (ability.locked and obj.zone in (Zone.BATTLEFIELD, Zone.STACK))
                and record.source.id != obj.id
            ):
                if record not in effects:
                    effects[record] = record.on(board)
                steps.append((layer, effects[record]))
        for ability in own:
            if obj.zone in ability.zones and obj.zone in ability.affects.zones:
                effect = LayeredEffect(board, obj, ability)
                steps += [(layer, effect) for layer in effect.plan]
        return sorted(steps, key=lambda step: (step[0], step[1].order[0])) if own else steps

    def _reach_of(self, effect: LayeredEffect, obj: GameObject) -> Affected:
        if effect.ability.locked:  # CR 611.2c: it covers a half if it covered the card.
            sure, maybe = effect.survey()
            return [obj for o in sure if o.id == obj.id], [obj for o in maybe if o.id == obj.id]
        in_force = effect.holds() if effect.source is obj else effect.in_force
        board = effect.context.board
        context = Context(board, effect.source)
        if obj.zone is Zone.STACK and (card := board.by_id(obj.id)):
            context.attempt = Attempt("cast", obj, card.zone, x=_x_of(obj))
        try:
            if in_force is False or not matches(effect.ability.affects.filter, obj, context):
                return [], []
        except Undecided:
            return [], [obj]
        return ([obj], []) if in_force else ([], [obj])


def _show_if_lost(effect: LayeredEffect) -> None:
    """CR 613.6: its source's leaving would still end it, so it stays among the static abilities."""
    traits = effect.source.traits
    if effect.in_force is not False and effect.ability not in traits.by_kind.get(Continuous, ()):
        lost = replace(effect.ability, lost=True)
        effect.source.traits = changed(traits, abilities=(*traits.abilities, lost))


def _x_of(spell: GameObject) -> int:
    """CR 202.3e: its mana value already has X in it."""
    cost = spell.traits.mana_cost
    return (spell.traits.mana_value - cost.mana_value()) // cost.xs if cost and cost.xs else 0


def _deny(applied: list[tuple[LayeredEffect, Affected]]) -> None:
    """CR 113.11: what an object "can't have" goes, whenever it was gained."""
    for effect, (objects, _) in applied:
        for change in effect.ability.changes:
            if type(change) is LoseAbilities and change.for_good:
                for obj in objects:
                    obj.traits = after(obj.traits, (change,), stated_of(obj.entry))
                effect.context.board.by_kind.clear()
