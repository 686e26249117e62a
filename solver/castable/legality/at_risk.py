"""The permanents that state-based actions may take after a mana ability (CR 704.5f-g, 704.5m)."""

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.board.printed import stated
from castable.payment.encode.influence import influence_on
from castable_models.caching import cached
from castable_models.vocabulary.continuous import BasePower, Boost, Continuous, SwitchPower
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    GRAVEYARD,
    MANA_RULES,
    PERMANENTS,
    TALLIES,
    TRAITS,
)
from castable_models.vocabulary.terms import THIS, Scaled, Zone, walk

DYING = PERMANENTS | GRAVEYARD | TALLIES
"""What that changes."""


def auras_on(board: Board, obj: GameObject) -> list[GameObject]:
    """The Auras that go to a graveyard when it leaves the battlefield."""
    if obj.id not in board.pointed_at():
        return []
    return [each for each in board.attached_to(obj.id) if "aura" in each.traits.types]


def frail_creatures(board: Board, changes: int) -> list[GameObject]:
    """The creatures that may be alive only by an effect which these changes could lessen or end."""
    if not board.statics(Continuous):
        return []
    influence = influence_on(board)
    if not changes & CHANGEABLE & (TRAITS | MANA_RULES | influence.on_traits | influence.on_paying):
        return []
    found: list[GameObject] | None = board.memo.get(frail_creatures)
    if found is None:
        shrunk = any([_may_shrink_others(effect) for _, effect in board.statics(Continuous)])
        found = board.memo[frail_creatures] = [
            obj
            for obj in board.objects(Zone.BATTLEFIELD)
            if "creature" in obj.traits.types and (shrunk or not _lives_by_itself(obj))
        ]
    return found


def _lives_by_itself(obj: GameObject) -> bool:
    toughness = stated(obj.entry, Zone.BATTLEFIELD).toughness
    if toughness is None or toughness <= obj.entry.damage:
        return False
    return not any(map(_may_shrink, obj.traits.of(Continuous)))


def _may_shrink_others(effect: Continuous) -> bool:
    return effect.affects.filter != THIS and _may_shrink(effect)


@cached(4096)
def _may_shrink(effect: Continuous) -> bool:
    """Whether it could leave a creature with less toughness than it has by itself."""
    for change in effect.changes:
        if isinstance(change, SwitchPower):
            return True
        if isinstance(change, BasePower) and change.toughness is not None:
            return True
        if isinstance(change, Boost):
            factors = [term.factor for term in walk(change) if isinstance(term, Scaled)]
            if any([isinstance(n, int) and n < 0 for n in (change.toughness, *factors)]):
                return True
    return False
