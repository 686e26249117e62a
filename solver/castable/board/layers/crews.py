"""What a creature is worth to a crew or saddle cost (CR 702.122a, 702.171a)."""

from castable.board.context import Undecided
from castable.board.evaluate.doubt import unknown_size
from castable.board.objects import GameObject
from castable_models.vocabulary.continuous import Crews


def crew_power(obj: GameObject, saddling: bool = False) -> int:
    """Nothing, for one that cannot crew."""
    rules = [rule for rule in obj.traits.of(Crews) if rule.saddles_too or not saddling]
    if any(rule.condition is not None for rule in rules):
        raise Undecided("unread", obj.name, "how it crews")
    if any(rule.cannot for rule in rules):
        return 0
    by_toughness = any(rule.by_toughness for rule in rules)
    number = obj.traits.toughness if by_toughness else obj.traits.power
    if number is None:
        raise unknown_size(obj, "toughness" if by_toughness else "power")
    return number + sum(rule.more for rule in rules)
