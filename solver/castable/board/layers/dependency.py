"""The order of the effects in one layer (CR 613.8)."""

from collections.abc import Iterator

from castable.board.layers.effect import Effect
from castable.board.layers.plan import Layer


def in_order(waiting: list[Effect], layer: Layer) -> Iterator[Effect]:
    """Take the effects, given in timestamp order, one at a time from the list.

    The caller applies each before it asks for the next, and may add more (CR 613.8c).
    """
    while waiting:
        effect = waiting[0] if len(waiting) == 1 else _next(waiting, layer)
        waiting.remove(effect)
        yield effect


def _next(waiting: list[Effect], layer: Layer) -> Effect:
    """The earliest that waits for no other. Dependency in a loop is ignored (CR 613.8b)."""
    known: dict[Effect, list[Effect]] = {}

    def awaited(effect: Effect) -> list[Effect]:
        if effect not in known:
            known[effect] = [other for other in waiting if _depends(effect, other, layer)]
        return known[effect]

    def leads_to(start: Effect, goal: Effect) -> bool:
        seen = [start]
        for effect in seen:
            seen += [other for other in awaited(effect) if other not in seen]
        return goal in seen

    return next(e for e in waiting if all(leads_to(other, e) for other in awaited(e)))


def _depends(effect: Effect, other: Effect, layer: Layer) -> bool:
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


def _outcome(effect: Effect, layer: Layer) -> object:
    sure, maybe = effect.reach or effect.survey()
    return sure, maybe, [effect.changes_to(obj, layer) for obj in sure]
