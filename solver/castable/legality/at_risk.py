"""The permanents that state-based actions may take after a mana ability (CR 704.5f-g, 704.5m)."""

from castable.board.board import Board
from castable.board.evaluate.facts import host_id
from castable.board.layers.plan import Layer, plan_of
from castable.board.objects import GameObject
from castable.board.printed import counter_boost, stated
from castable.game.state_based import is_doomed
from castable.payment.capacity import ENDLESS
from castable.payment.encode.influence import influence_on, rules_of
from castable_models.caching import cached
from castable_models.oracle.facts import returns_exiled_to
from castable_models.vocabulary.continuous import (
    AddAbilities,
    BasePower,
    Boost,
    Continuous,
    SwitchPower,
)
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    GRAVEYARD,
    MANA_RULES,
    PERMANENTS,
    TALLIES,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.terms import (
    HOST,
    THIS,
    Count,
    Distinct,
    Quantity,
    Scaled,
    Sum,
    Zone,
    walk,
)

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
        shrinking = [(obj, each) for obj, each in board.statics(Continuous) if _most_taken(each)]
        found = board.memo[frail_creatures] = [
            obj
            for obj in board.objects(Zone.BATTLEFIELD)
            if "creature" in obj.traits.types and not _lives_by_itself(obj, shrinking)
            if not is_doomed(obj)  # The position is taken at its word.
        ]
    return found


def may_kill(board: Board, changes: int, objects: list[GameObject]) -> bool:
    """False only if no creature dies of what happens to these objects, which makes the changes."""
    frail = frail_creatures(board, changes)
    if not frail or any([_has_effects(obj) for obj in objects]):
        return bool(frail)
    spare: int | None = board.memo.get(may_kill)
    if spare is None:
        spare = board.memo[may_kill] = min([_objects_to_spare(board, obj) for obj in frail])
    return len(objects) > spare


def _has_effects(obj: GameObject) -> bool:
    """Whether its leaving its zone may begin or end an effect that bears on another permanent."""
    if not rules_of(obj):
        return False
    effects = obj.traits.of(Continuous)
    return bool(returns_exiled_to(obj.entry.card)) or any(map(_may_bear_on_others, effects))


@cached(4096)
def _may_bear_on_others(effect: Continuous) -> bool:
    only_grants = all([isinstance(change, AddAbilities) for change in effect.changes])
    is_elsewhere = only_grants and Zone.BATTLEFIELD not in effect.affects.zones
    return effect.affects.filter != THIS and not is_elsewhere


def _objects_to_spare(board: Board, creature: GameObject) -> int:
    """How many objects with no effects of their own may go while it surely lives; -1 if unknown."""
    toughness, counts, switches = creature.traits.toughness, 0, 0
    margin = -1 if toughness is None else toughness - creature.entry.damage - 1
    for source, effect in board.statics(Continuous):
        is_own = effect.affects.filter == THIS
        may_switch = _may_switch(effect)
        if may_switch and min(plan_of(effect), default=Layer.RULES) < Layer.ABILITY:
            if not is_own:
                return -1
            switches += 1  # Its source may cease to be what is counted.
        for change in effect.changes if source is creature or not is_own else ():
            amount = change.toughness if isinstance(change, Boost | BasePower) else None
            parts = _counts_in(amount) if isinstance(amount, Quantity) else 0
            if parts and not may_switch:
                counts += parts
            elif isinstance(amount, int) and isinstance(change, Boost):
                margin -= abs(amount) * may_switch
            elif isinstance(change, SwitchPower) or (
                amount is not None and (may_switch or not isinstance(amount, int))
            ):
                return -1
    return margin // max(counts, 1) - switches


@cached(4096)
def _counts_in(amount: Quantity) -> int:
    """How many counts it adds up, each of which one object changes by one. 0 if it is not so."""
    parts = amount.parts if isinstance(amount, Sum) else (amount,)
    counts = [part for part in parts if not isinstance(part, int)]
    is_plain = all([isinstance(part, Count) for part in counts])
    return len(counts) if is_plain and not footprint(amount).reads & TRAITS else 0


@cached(4096)
def _may_switch(effect: Continuous) -> bool:
    """Whether paying a cost could change what it applies to."""
    tests = (effect.affects.filter, *([effect.condition] if effect.condition else []))
    return bool(footprint(tests).reads & CHANGEABLE)


def _lives_by_itself(obj: GameObject, shrinking: list[tuple[GameObject, Continuous]]) -> bool:
    """Whether it would with no effect but those that may lower its toughness."""
    toughness, lost = stated(obj.entry, Zone.BATTLEFIELD).toughness, obj.entry.damage
    for source, effect in shrinking:
        only = effect.affects.filter
        if only == THIS and source is obj and (least := _least_defined(effect)):
            toughness = least + counter_boost(obj.entry.counters)[1]
        elif not (
            (only == THIS and source is not obj) or (only == HOST and host_id(source) != obj.id)
        ):
            lost += _most_taken(effect)
    return toughness is not None and toughness > lost


@cached(4096)
def _least_defined(effect: Continuous) -> int:
    """The 1 of a toughness that is defined as "that number plus 1" (CR 604.3), or else 0."""
    change = effect.changes[0] if len(effect.changes) == 1 else None
    amount = change.toughness if isinstance(change, BasePower) else None
    if not (effect.defining and effect.condition is None and isinstance(amount, Sum)):
        return 0
    if not all([isinstance(part, int | Count | Distinct) for part in amount.parts]):
        return 0
    return max(0, sum([part for part in amount.parts if isinstance(part, int)]))


@cached(4096)
def _most_taken(effect: Continuous) -> int:
    """By how much it could lower the toughness that a creature has by itself."""
    most = 0
    for change in effect.changes:
        if isinstance(change, SwitchPower) or (
            isinstance(change, BasePower) and change.toughness is not None
        ):
            return ENDLESS
        if isinstance(change, Boost):
            factors = [term.factor for term in walk(change) if isinstance(term, Scaled)]
            if any([isinstance(factor, int) and factor < 0 for factor in factors]):
                return ENDLESS
            most += max(0, -change.toughness) if isinstance(change.toughness, int) else 0
    return most
