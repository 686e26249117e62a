"""The order of the effects in one layer (CR 613.8)."""

from collections.abc import Iterator

from castable.board.layers.effect import Affected, LayeredEffect
from castable.board.layers.plan import Layer
from castable.board.objects import Characteristics, GameObject
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.terms import Zone

_Result = tuple[GameObject, Characteristics, Characteristics]
"""An object, as it is and as an effect would leave it."""


def in_order(waiting: list[LayeredEffect], layer: Layer) -> Iterator[LayeredEffect]:
    """Take the effects, given in timestamp order, one at a time from the list.

    The caller applies each before it asks for the next, and may add more (CR 613.8c).
    """
    left, is_tangled = 0, False
    while waiting:
        if len(waiting) > left:
            is_tangled = contested_zones(waiting, layer) is not None
        effect = _next(waiting, layer) if is_tangled else waiting[0]
        waiting.remove(effect)
        left = len(waiting)
        yield effect


def contested_zones(effects: list[LayeredEffect], layer: Layer) -> list[Zone] | None:
    """The zones whose objects may decide which of these depends on which; None if none can."""
    if len(effects) < 2:
        return None
    steps = {effect.plan[layer] for effect in effects}
    if not any([_may_strip_another(effect, layer) for effect in effects]):
        sensitive = [step for step in steps if step.sensitive]
        steps = {step for step in steps if any([each.may_notice(step) for each in sensitive])}
    return [zone for step in steps for zone in step.zones] if steps else None


def _may_strip_another(effect: LayeredEffect, layer: Layer) -> bool:
    """Whether it may take away the ability behind another effect."""
    step = effect.plan[layer]
    return step.strips and (bool(step.zones) or len(effect.source.traits.of(Continuous)) > 1)


def _next(waiting: list[LayeredEffect], layer: Layer) -> LayeredEffect:
    """The earliest that waits for no other. Dependency in a loop is ignored (CR 613.8b)."""
    graph = _Dependencies(waiting, layer)
    return next(e for e in waiting if all(graph.leads_to(other, e) for other in graph.awaited(e)))


class _Dependencies:
    """Which effect waits for which, worked out only as far as it is asked."""

    def __init__(self, waiting: list[LayeredEffect], layer: Layer) -> None:
        self._waiting, self._layer = waiting, layer
        self._known: dict[LayeredEffect, list[LayeredEffect]] = {}
        self._reaches: dict[LayeredEffect, Affected] = {}
        self._results: dict[LayeredEffect, list[_Result]] = {}

    def awaited(self, effect: LayeredEffect) -> list[LayeredEffect]:
        if effect not in self._known:
            self._known[effect] = [e for e in self._waiting if self._depends(effect, e)]
        return self._known[effect]

    def leads_to(self, start: LayeredEffect, goal: LayeredEffect) -> bool:
        seen = [start]
        for effect in seen:
            seen += [other for other in self.awaited(effect) if other not in seen]
        return goal in seen

    def _depends(self, effect: LayeredEffect, other: LayeredEffect) -> bool:
        """CR 613.8a: applying the other would change its existence, its objects or what it does."""
        layer = self._layer
        may_notice = effect.plan[layer].may_notice(other.plan[layer])
        if not (may_notice or _may_strip_another(other, layer)):
            return False
        if effect.ability.defining != other.ability.defining or other is effect:
            return False
        if not (may_notice or effect.source in self._reach(other)[0]):
            return False
        results = self._results_of(other)
        if not results:
            return False
        before = _outcome(effect, layer, self._reach(effect))
        by_kind = effect.context.board.by_kind
        for obj, _, new in results:
            obj.traits = new
        by_kind.clear()
        after = _outcome(effect, layer, effect.reach or effect.survey())
        for obj, old, _ in results:
            obj.traits = old
        by_kind.clear()
        return after != before

    def _reach(self, effect: LayeredEffect) -> Affected:
        if effect not in self._reaches:
            self._reaches[effect] = effect.reach or effect.survey()
        return self._reaches[effect]

    def _results_of(self, effect: LayeredEffect) -> list[_Result]:
        """What it would change if it applied now. Often nothing, once a copy of it has."""
        if effect not in self._results:
            touched = self._reach(effect)[0]
            saved = [obj.traits for obj in touched]
            effect.apply(self._layer, (touched, []))
            found = self._results[effect] = []
            for obj, old in zip(touched, saved, strict=True):
                if obj.traits is not old:
                    found.append((obj, old, obj.traits))
                    obj.traits = old
            if found:
                effect.context.board.by_kind.clear()
        return self._results[effect]


def _outcome(effect: LayeredEffect, layer: Layer, reach: Affected) -> object:
    sure, maybe = reach
    asked = sure if effect.plan[layer].per_object else sure[:1]
    return sure, maybe, [effect.changes_to(obj, layer) for obj in asked]
