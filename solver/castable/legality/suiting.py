"""Whether a side effect makes some object better suited to a cost than it is now.

Sacrificing what turned your Islands into Mountains lets you return an Island, and sacrificing what
shrank your creatures lets them crew. The payment problem sees objects only as they are now.
"""

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import matches
from castable.board.objects import GameObject
from castable.legality.changes import mana_changes, reading
from castable.legality.what_if import Altered, WhatIfBoard
from castable.payment.encode.influence import influence_on
from castable.payment.problem import Bill
from castable.referee.debts import reached
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    PutCounters,
    RemoveCounters,
    Total,
    Use,
    Verb,
    is_own,
    verb_of,
)
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    MANA_RULES,
    NEW_USES,
    POOL,
    TAPS,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.terms import Objects, Zone

_IN_DOUBT = 0.5
"""The worth of an object that may fit: more than nothing, and less than one that does."""
_IN_PLAY = (Zone.BATTLEFIELD,)
_STANDING_IN = frozenset({"artifact", "creature"})


def suiting_bill(board: Board, what_ifs: list[WhatIfBoard], bill: Bill) -> list[WhatIfBoard]:
    """The boards on which some object could do more toward the bill than it can on this one."""
    if not bill.demands or bill.price is None:
        return []
    total = bill.price.total
    source = total.attempt.subject
    if source.zone is Zone.BATTLEFIELD and not _is_in_play(board, source):
        return [each for each in what_ifs if _is_in_play(each.board, source)]
    found = suiting_costs(board, what_ifs, total.others, total.attempt)
    for each in what_ifs if bill.has_substitutes() else ():
        pairs = each.altered() + each.if_spared() if _may_alter(board, each, 0) else []
        if any([_stands_in_better(was, now) for was, now in pairs]):
            found.append(each)
    return found


def suiting_costs(
    board: Board, what_ifs: list[WhatIfBoard], costs: Costs, attempt: Attempt
) -> list[WhatIfBoard]:
    """The same, for the costs of a play or of a mana ability."""
    found: list[WhatIfBoard] = []
    for cost in costs:
        turned, objects = _helped_by_turning(cost), _taken_from(cost)
        turning = [each for each in what_ifs if each.frees(turned)] if turned else []
        found += turning
        if objects is not None:
            fit = _Fit(board, cost, objects, attempt)
            better = [each for each in what_ifs if fit.is_better_on(each)]
            if better and (turning or fit.may_be_enough()):
                found += better
    return found


class _Fit:
    """What each object is worth toward one cost: one for fitting, and then its part of a total."""

    def __init__(self, board: Board, cost: Cost, objects: Objects, attempt: Attempt) -> None:
        self.board, self.cost, self.objects, self.attempt = board, cost, objects, attempt
        self.best: dict[Id, float] = {}
        """The most that each is worth on a board where it is worth more than now."""

    def is_better_on(self, what_if: WhatIfBoard) -> bool:
        if not _may_alter(self.board, what_if, footprint(self.cost).reads):
            return False
        found = False
        for was, now in _compared(self.board, what_if, self.objects):
            after = self._worth(now, what_if.board)
            if after > self._worth(was, self.board) or (after and _is_picky(self.cost)):
                found, self.best[now.id] = True, max(after, self.best.get(now.id, 0))
        return found

    def may_be_enough(self) -> bool:
        """False only if the permanents fall short even when each is at the best that was seen."""
        cost, board = self.cost, self.board
        if not isinstance(cost, Use) or _is_picky(cost) or cost.objects.zones != _IN_PLAY:
            return True
        need = cost.count.at_least if isinstance(cost.count, Total) else cost.count
        if not isinstance(need, int) or _helped_by_turning(cost) == TAPS:
            return True
        stays_tapped = cost.verb is Verb.TAP and not mana_changes(board).changes & NEW_USES
        worths = dict(self.best)
        for obj in board.objects(Zone.BATTLEFIELD):
            worth = max(self._worth(obj, board), worths.get(obj.id, 0))
            worths[obj.id] = 0 if stays_tapped and obj.entry.tapped else worth
        parts = [each - isinstance(cost.count, Total) for each in worths.values() if each]
        return _IN_DOUBT in worths.values() or sum(parts) >= need

    def _worth(self, obj: GameObject | None, board: Board) -> float:
        if obj is None or obj.zone not in self.objects.zones:
            return 0
        total = self.cost.count if isinstance(self.cost, Use) else None
        try:
            if not matches(
                self.objects.filter, obj, Context(board, self.attempt.subject, self.attempt)
            ):
                return 0
            return 1 + max(0, reached(total, (obj,))) if isinstance(total, Total) else 1
        except Undecided:
            return _IN_DOUBT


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


def _is_picky(cost: Cost) -> bool:
    """Whether its objects have to go together, so that any change to one that fits may help."""
    if not isinstance(cost, Use):
        return False
    total = cost.count
    return bool(cost.tie) or (
        isinstance(total, Total) and (total.exactly or total.of == "card_types")
    )


def _stands_in_better(was: GameObject | None, now: GameObject) -> bool:
    """For convoke, improvise and waterbend."""
    if now.zone is not Zone.BATTLEFIELD or now.controller != YOU or now.entry.tapped:
        return False
    kinds = now.traits.types & _STANDING_IN
    if was is None or not kinds:
        return bool(kinds)
    return not (kinds <= was.traits.types and now.traits.colors <= was.traits.colors)


def _helped_by_turning(cost: Cost) -> int:
    """NEW_USES if untapping a permanent could help to pay it, or TAPS if tapping one could."""
    verb = verb_of(cost)
    if verb == Verb.TAP:
        return NEW_USES
    is_asked = isinstance(cost, Use) and footprint(cost.objects.filter).reads & TAPS
    return TAPS if verb == Verb.UNTAP or is_asked else 0
