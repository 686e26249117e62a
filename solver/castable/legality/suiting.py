"""Whether a side effect makes some object better suited to a cost than it is now.

Sacrificing what turned your Islands into Mountains lets you return an Island, and sacrificing what
shrank your creatures lets them crew. The payment problem sees objects only as they are now.
"""

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import matches
from castable.board.objects import GameObject
from castable.legality.changes import reading
from castable.legality.what_if import Altered, WhatIfBoard
from castable.payment.encode.influence import influence_on
from castable.payment.problem import Bill
from castable.referee.debts import reached
from castable_models.position.state import YOU
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Total,
    Use,
    Verb,
    is_own,
)
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    MANA_RULES,
    NEW_USES,
    POOL,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Objects, Zone

_IN_DOUBT = 0.5
"""The worth of an object that may fit: more than nothing, and less than one that does."""
_STANDING_IN = frozenset({"artifact", "creature"})


def suits_bill(board: Board, what_if: WhatIfBoard, bill: Bill) -> bool:
    """Whether some object there could do more toward the bill than it can on this board."""
    if not bill.demands or bill.price is None:
        return False
    total = bill.price.total
    source = total.attempt.subject
    if source.zone is Zone.BATTLEFIELD and not _is_in_play(board, source):
        return _is_in_play(what_if.board, source)
    if bill.has_substitutes() and _may_alter(board, what_if, 0):
        for was, now in what_if.altered() + what_if.if_spared():
            if _stands_in_better(was, now):
                return True
    return suits_costs(board, what_if, total.others, total.attempt)


def suits_costs(board: Board, what_if: WhatIfBoard, costs: Costs, attempt: Attempt) -> bool:
    """The same, for the costs of a play or of a mana ability."""
    for cost in costs:
        objects = _taken_from(cost)
        if _taps(cost) and _may_alter(board, what_if, 0) and _has_new_untapper(what_if):
            return True
        if objects is not None and _may_alter(board, what_if, footprint(cost).reads):
            before = Context(board, attempt.subject, attempt)
            after = Context(what_if.board, attempt.subject, attempt)
            for was, now in _compared(board, what_if, objects):
                old = _worth(cost, objects, was, before)
                if _is_better(cost, old, _worth(cost, objects, now, after)):
                    return True
    return False


def _is_in_play(board: Board, obj: GameObject) -> bool:
    there = board.by_id(obj.id)
    return there is not None and there.zone is Zone.BATTLEFIELD


def _may_alter(board: Board, what_if: WhatIfBoard, reads: int) -> bool:
    """False only if no object has other types or colours there, or differs in what is read."""
    felt = MANA_RULES | influence_on(board).on_paying | reading(board, reads)
    return bool(what_if.changes & felt & CHANGEABLE & ~POOL)


def _taken_from(cost: Cost) -> Objects | None:
    """The objects among which the cost has a choice."""
    match cost:
        case Use():
            return None if is_own(cost) else cost.objects
        case RemoveCounters():
            return None if cost.among is None else Objects(cost.among, cost.zones)
        case PutCounters():
            return None if cost.on is None else Objects(cost.on)
    return None


def _compared(board: Board, what_if: WhatIfBoard, objects: Objects) -> list[Altered]:
    """Those that are altered; or all that stay, if the test also asks about other things."""
    if not footprint(objects.filter).reads & what_if.changes & CHANGEABLE & ~TRAITS:
        pairs = what_if.altered()
    else:
        there = [obj for zone in objects.zones for obj in what_if.board.objects(zone)]
        pairs = [(board.by_id(obj.id), obj) for obj in there if obj.id not in what_if.moved]
    return [pair for pair in pairs + what_if.if_spared() if pair[1].zone in objects.zones]


def _worth(cost: Cost, objects: Objects, obj: GameObject | None, context: Context) -> float:
    """What the object would add: one for fitting, and then its part of any total."""
    try:
        if obj is None or obj.zone not in objects.zones:
            return 0
        if not matches(objects.filter, obj, context):
            return 0
        total = cost.count if isinstance(cost, Use) else None
        return 1 + max(0, reached(total, (obj,))) if isinstance(total, Total) else 1
    except Undecided:
        return _IN_DOUBT


def _is_better(cost: Cost, before: float, after: float) -> bool:
    """Where objects have to go together, any change to one that fits may help."""
    if isinstance(cost, Use) and after:
        total = cost.count
        is_picky = isinstance(total, Total) and (total.exactly or total.of == "card_types")
        if cost.tie or is_picky:
            return True
    return after > before


def _stands_in_better(was: GameObject | None, now: GameObject) -> bool:
    """For convoke, improvise and waterbend."""
    if now.zone is not Zone.BATTLEFIELD or now.controller != YOU or now.entry.tapped:
        return False
    kinds = now.traits.types & _STANDING_IN
    if was is None or not kinds:
        return bool(kinds)
    return not (kinds <= was.traits.types and now.traits.colors <= was.traits.colors)


def _taps(cost: Cost) -> bool:
    return isinstance(cost, TapSymbol) or (isinstance(cost, Use) and cost.verb is Verb.TAP)


def _has_new_untapper(what_if: WhatIfBoard) -> bool:
    for was, now in what_if.altered():
        had = footprint(was.traits.of(ManaAbility)).changes if was else 0
        if footprint(now.traits.of(ManaAbility)).changes & NEW_USES & ~had:
            return True
    return False
