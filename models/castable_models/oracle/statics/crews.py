"""How a creature counts toward crew and saddle costs (CR 702.122, 702.171)."""

from castable_models.oracle.templates import Rules
from castable_models.vocabulary.continuous import Crews

CREWS: Rules[Crews] = Rules()
"""What may follow a subject."""

_DOES = r"(saddles? mounts and )?crews? vehicles"


@CREWS.on(rf"{_DOES} as though (?:its|their) power were (\d\d?) greater")
def _stronger(saddles: str | None, more: str) -> Crews:
    return Crews(more=int(more), saddles_too=bool(saddles))


@CREWS.on(rf"{_DOES} using (?:its|their) toughness rather than (?:its|their) power")
def _by_toughness(saddles: str | None) -> Crews:
    return Crews(by_toughness=True, saddles_too=bool(saddles))


@CREWS.on(r"can't (?:attack, block, or )?crew vehicles")
def _cannot() -> Crews:
    return Crews(cannot=True)
