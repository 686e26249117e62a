"""The order of the effects in one layer (CR 613.8)."""

from collections.abc import Iterator

from castable.board.layers.effect import LayeredEffect
from castable.board.layers.plan import Layer


def in_order(waiting: list[LayeredEffect], layer: Layer) -> Iterator[LayeredEffect]:
    """Take the effects, given in timestamp order, one at a time from the list.

    The caller applies each before it asks for the next, and may add more (CR 613.8c).
    """
    while waiting:
        effect = waiting[0] if len(waiting) == 1 else _next(waiting, layer)
        waiting.remove(effect)
        yield effect


def may_depend(effects: list[LayeredEffect], layer: Layer) -> bool:
    """Whether any of these could depend on another, given the right objects."""
    return len(effects) > 1 and any(
        effect.plan[layer].sensitive or effect.plan[layer].strips for effect in effects
    )


def _next(waiting: list[LayeredEffect], layer: Layer) -> LayeredEffect:
    """The earliest that waits for no other. Dependency in a loop is ignored (CR 613.8b)."""
    graph = _Dependencies(waiting, layer)
    return next(e for e in waiting if all(graph.leads_to(other, e) for other in graph.awaited(e)))


class _Dependencies:
    """Which effect waits for which, worked out only as far as it is asked."""

    def __init__(self, waiting: list[LayeredEffect], layer: Layer) -> None:
        self._waiting, self._layer = waiting, layer
        self._known: dict[LayeredEffect, list[LayeredEffect]] = {}

    def awaited(self, effect: LayeredEffect) -> list[LayeredEffect]:
        if effect not in self._known:
            self._known[effect] = [e for e in self._waiting if _depends(effect, e, self._layer)]
        return self._known[effect]

    def leads_to(self, start: LayeredEffect, goal: LayeredEffect) -> bool:
        seen = [start]
        for effect in seen:
            seen += [other for other in self.awaited(effect) if other not in seen]
        return goal in seen


def _depends(effect: LayeredEffect, other: LayeredEffect, layer: Layer) -> bool:
    """CR 613.8a: applying the other would change its existence, its objects or what it does."""
    if not (effect.plan[layer].sensitive or other.plan[layer].strips):
        return False
    if effect.ability.defining != other.ability.defining or other is effect:
        return False
    touched = (other.reach or other.survey())[0]
    if not (effect.plan[layer].sensitive or effect.source in touched):
        return False
    before = _outcome(effect, layer)
    saved = [obj.traits for obj in touched]
    other.apply(layer, (touched, []))
    changed = _outcome(effect, layer) != before
    for obj, traits in zip(touched, saved, strict=True):
        obj.traits = traits
    return changed


def _outcome(effect: LayeredEffect, layer: Layer) -> object:
    sure, maybe = effect.reach or effect.survey()
    return sure, maybe, [effect.changes_to(obj, layer) for obj in sure]
