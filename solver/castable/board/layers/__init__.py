"""Continuous effects, applied in layer, timestamp and dependency order (CR 613)."""

from operator import attrgetter
from typing import TYPE_CHECKING

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import matches
from castable.board.layers.changes import after, stated_of
from castable.board.layers.dependency import in_order
from castable.board.layers.effect import Effect, Grants, Reach
from castable.board.layers.plan import Layer
from castable.board.objects import GameObject
from castable.board.printed import changed
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import Continuous, LoseAbilities
from castable_models.vocabulary.terms import Zone

if TYPE_CHECKING:
    from castable.board.board import Board

__all__ = ["Layers", "apply_layers"]

Givers = dict[GameObject, dict[Ability, tuple[GameObject, ...]]]

_ORDER = attrgetter("order")
_MOST_EFFECTS = 2000
"""Granted abilities may grant abilities. No real position comes near this many."""


def apply_layers(board: "Board") -> "Layers":
    """Rewrite the traits of the board's objects."""
    return Layers(board, [Effect(board, *found) for found in board.statics(Continuous)])


class Layers:
    """The effects of one board, in the order in which they applied."""

    __slots__ = ("_board", "_history", "_zones")

    def __init__(self, board: "Board", effects: list[Effect]) -> None:
        self._board = board
        self._history: list[tuple[Layer, Effect]] = []
        self._zones: set[Zone] = set()
        effects.sort(key=_ORDER)
        waiting: dict[Layer, list[Effect]] = {}
        for effect in effects:
            for layer in effect.plan:
                waiting.setdefault(layer, []).append(effect)
        givers: Givers = {}
        while waiting:
            layer = min(waiting)
            self._run(layer, waiting, givers)
            del waiting[layer]
        _credit(givers)

    def _run(self, layer: Layer, waiting: dict[Layer, list[Effect]], givers: Givers) -> None:
        applied = []
        for effect in in_order(waiting[layer], layer):
            if effect.reach is None:
                effect.reach = effect.survey()
            if effect.in_force is False:
                continue
            self._history.append((layer, effect))
            self._zones.update(effect.ability.affects.zones)
            grants = effect.apply(layer, effect.reach)
            if layer is Layer.ABILITY:
                applied.append((effect, effect.reach))
                _note(grants, effect, givers)
                self._admit(grants, effect, waiting)
        if len(applied) > 1:
            _deny(applied)

    def _admit(self, grants: Grants, giver: Effect, waiting: dict[Layer, list[Effect]]) -> None:
        """A granted static ability works from this layer on (CR 613.7a)."""
        for obj, abilities in grants:
            for ability in abilities:
                if type(ability) is not Continuous or obj.zone not in ability.zones:
                    continue
                if len(self._history) > _MOST_EFFECTS:
                    return
                effect = Effect(self._board, obj, ability)
                effect.order = (True, max(effect.order[1], giver.order[1]))
                for layer in effect.plan:
                    if layer >= Layer.ABILITY:
                        waiting.setdefault(layer, []).append(effect)
                        waiting[layer].sort(key=_ORDER)

    def reach(self, obj: GameObject) -> None:
        """Apply the same effects to an object that was not there: a spell being cast."""
        own = obj.traits.by_kind.get(Continuous, ())
        if obj.traits.hidden or not (own or obj.zone in self._zones):
            return
        reaches: dict[Effect, Reach] = {}
        givers: Givers = {}
        for layer, effect in self._steps_for(obj, own):
            if effect not in reaches:
                reaches[effect] = self._reach_of(effect, obj)
            _note(effect.apply(layer, reaches[effect]), effect, givers)
        _credit(givers)

    def _steps_for(
        self, obj: GameObject, own: tuple[Continuous, ...]
    ) -> list[tuple[Layer, Effect]]:
        steps = [
            (layer, effect)
            for layer, effect in self._history
            if obj.zone in effect.ability.affects.zones
            and not effect.ability.locked
            and effect.source.id != obj.id
        ]
        for ability in own:
            if obj.zone in ability.zones and obj.zone in ability.affects.zones:
                effect = Effect(self._board, obj, ability)
                steps += [(layer, effect) for layer in effect.plan]
        return sorted(steps, key=lambda step: (step[0], step[1].order[0])) if own else steps

    def _reach_of(self, effect: Effect, obj: GameObject) -> Reach:
        in_force = effect.holds() if effect.source is obj else effect.in_force
        context = Context(self._board, effect.source)
        if obj.zone is Zone.STACK and (card := self._board.by_id(obj.id)):
            context.attempt = Attempt("cast", obj, card.zone, x=_x_of(obj))
        try:
            if in_force is False or not matches(effect.ability.affects.filter, obj, context):
                return [], []
        except Undecided:
            return [], [obj]
        return ([obj], []) if in_force else ([], [obj])


def _x_of(spell: GameObject) -> int:
    """CR 202.3e: its mana value already has X in it."""
    cost = spell.traits.mana_cost
    return (spell.traits.mana_value - cost.mana_value()) // cost.xs if cost and cost.xs else 0


def _deny(applied: list[tuple[Effect, Reach]]) -> None:
    """CR 113.11: what an object "can't have" goes, whenever it was gained."""
    for effect, (objects, _) in applied:
        for change in effect.ability.changes:
            if type(change) is LoseAbilities and change.for_good:
                for obj in objects:
                    obj.traits = after(obj.traits, (change,), stated_of(obj.entry))


def _note(grants: Grants, effect: Effect, givers: Givers) -> None:
    for obj, abilities in grants:
        if obj is not effect.source:
            given = givers.setdefault(obj, {})
            for ability in abilities:
                given[ability] = (*given.get(ability, ()), effect.source)


def _credit(givers: Givers) -> None:
    """Last of all, since traits that name this board's objects cannot be shared."""
    for obj, given in givers.items():
        obj.traits = changed(obj.traits, granted_by=given)
