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
    known: dict[LayeredEffect, list[LayeredEffect]] = {}

    def awaited(effect: LayeredEffect) -> list[LayeredEffect]:
        if effect not in known:
            known[effect] = [other for other in waiting if _depends(effect, other, layer)]
        return known[effect]

    def leads_to(start: LayeredEffect, goal: LayeredEffect) -> bool:
        seen = [start]
        for effect in seen:
            seen += [other for other in awaited(effect) if other not in seen]
        return goal in seen

    return next(e for e in waiting if all(leads_to(other, e) for other in awaited(e)))


def _depends(effect: LayeredEffect, other: LayeredEffect, layer: Layer) -> bool:
    """CR 613.8a: applying the other would change its existence, its objects or what it does."""
    if not (effect.plan[layer].sensitive or other.plan[layer].strips):
        return False
    if effect.ability.defining != other.ability.defining or other is effect:
        return False
    before = _outcome(effect, layer)
    touched = (other.reach or other.survey())[0]
    saved = [obj.traits for obj in touched]
    other.apply(layer, (touched, []))
    changed = _outcome(effect, layer) != before
    for obj, traits in zip(touched, saved, strict=True):
        obj.traits = traits
    return changed


def _outcome(effect: LayeredEffect, layer: Layer) -> object:
    sure, maybe = effect.reach or effect.survey()
    return sure, maybe, [effect.changes_to(obj, layer) for obj in sure]
