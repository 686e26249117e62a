"""A quick lower bound on what a payment costs in other plays that it strands.

Each requirement of each other bill is one field of one big integer, holding its slack above a guard
bit. Using an object is then one subtraction, and a cleared guard is a bill lost.
"""

from castable.payment.capacity import Capacity, capacity, hall_sets, made, within
from castable.payment.fast.bounds import requirements
from castable.payment.problem import (
    ANY_KIND,
    GONE,
    Bill,
    Bills,
    Move,
    Pips,
    Problem,
    Until,
    summed,
)

FIELD_BITS = 32
GUARD = 1 << (FIELD_BITS - 1)
LARGEST = 1 << 24
"""The search leaves amounts above this to the model, so that sums stay inside their fields."""
_CLIP = 1 << (FIELD_BITS - 3)


class _Fields:
    """The requirements of some bills on one supply, side by side after those of a `base`."""

    __slots__ = ("by_kinds", "by_place", "exact", "guards", "slack", "width")

    def __init__(self, have: Capacity, bills: Bills | list[Bill], base: "_Fields | None") -> None:
        self.by_kinds: dict[int, int] = dict(base.by_kinds) if base else {}
        """For each set of kinds, a one in each field that counts it."""
        self.by_place: dict[int, int] = dict(base.by_place) if base else {}
        self.guards: dict[Bill, int] = dict(base.guards) if base else {}
        self.exact: dict[Bill, bool] = base.exact if base else {}
        slack, width = (base.slack, base.width) if base else (0, 0)
        by_place, layout = self.by_place, have.layout
        by_kinds: dict[int, int] = {}
        for bill in bills:
            guards = 0
            for requirement in requirements(layout, bill):
                spare = requirement.spare(have)
                if spare >= _CLIP:
                    continue
                if wanted := requirement.kinds:
                    by_kinds[wanted] = by_kinds.get(wanted, 0) + (1 << width)
                for place, weight in requirement.places:
                    by_place[place] = by_place.get(place, 0) + (weight << width)
                slack += (GUARD + (spare if spare >= 0 else -1)) << width
                guards += GUARD << width
                width += FIELD_BITS
            self.guards[bill] = guards
        for wanted, ones in by_kinds.items():
            self.by_kinds[wanted] = self.by_kinds.get(wanted, 0) + ones
            for place, value in layout.values(wanted)[0].items():
                if value:
                    lost = ones if value == 1 else ones * min(value, LARGEST)
                    by_place[place] = by_place.get(place, 0) + lost
        self.slack: int = slack
        self.width: int = width


class StrandingBound:
    """The fields of one problem's other plays. Those of any other bills are there, but unheeded."""

    def __init__(self, problem: Problem) -> None:
        self.others, usual = problem.others, problem.usual
        have = self.have = capacity(problem.supply)
        fields: _Fields | None = have.memo.get(usual)
        if fields is None:
            fields = have.memo[usual] = _Fields(have, usual, None)
        known = fields.guards
        if more := [bill for other in self.others for bill in other.bills if bill not in known]:
            fields = _Fields(have, more, fields)
            known = fields.guards
        self.slack, self.by_kinds, self.by_place = fields.slack, fields.by_kinds, fields.by_place
        self._exact, self._guards_of = fields.exact, known
        self._single: list[tuple[int, int]] = []
        """The guards and the penalty of each other play that has one bill."""
        self._several: list[int] = []
        guards = 0
        for at, other in enumerate(self.others):
            for bill in other.bills:
                guards |= known[bill]
            if len(other.bills) == 1:
                self._single.append((known[other.bills[0]], other.penalty))
            else:
                self._several.append(at)
        self.guards = guards
        self.heeded = (guards << 1) - (guards >> (FIELD_BITS - 1))
        """Every bit of the fields that these guards belong to."""
        self.any_mana = self.by_kinds.get(ANY_KIND, 0)
        """What the others lose with each mana spent, of whatever kind."""
        self._penalties: dict[int, int] = {}

    def drop(self, move: Move) -> int:
        """What the others lose when one object makes the move."""
        lost = self.by_place.get(move.place)
        return lost - self.by_place.get(move.to, 0) if lost else 0

    def of_mana(self, mana: Pips, most: int) -> int:
        """What the others have of this mana, if at most so much of it is left."""
        return sum([ones * min(made(mana, wanted), most) for wanted, ones in self.by_kinds.items()])

    def of_symbols(self, pips: Pips) -> int:
        """What the others lose, at the least, when these symbols are paid with mana."""
        lost = 0
        for wanted, ones in self.by_kinds.items():
            for mask, count in pips:
                if not mask & ~wanted:
                    lost += ones * count
        return lost

    def penalty(self, slack: int) -> int:
        """For the others that have no bill left."""
        short = self.guards & ~slack
        penalty = self._penalties.get(short)
        if penalty is None:
            penalty = 0
            for guards, each in self._single:
                if guards & short:
                    penalty += each
            for at in self._several:
                if self.is_lost(at, slack):
                    penalty += self.others[at].penalty
            self._penalties[short] = penalty
        return penalty

    def is_lost(self, index: int, slack: int) -> bool:
        for bill in self.others[index].bills:
            guards = self._guards_of[bill]
            if slack & guards == guards:
                return False
        return True

    def is_kept(self, index: int, slack: int, spare_life: int) -> bool:
        """Whether the fields alone prove it payable, given plain sources and no floating mana."""
        for bill in self.others[index].bills:
            guards = self._guards_of[bill]
            if slack & guards == guards and bill.life <= spare_life:
                exact = self._exact.get(bill)
                if exact is None:
                    exact = self._exact[bill] = _is_exact(self.have, bill)
                if exact:
                    return True
        return False

    def clashing(self, bill: Bill, index: int) -> int:
        """The guards of this other's bills that no payment of the bill leaves the mana for."""
        found = 0
        for other in self.others[index].bills if not bill.has_substitutes() else ():
            if not other.has_substitutes():
                for wanted, need in hall_sets(summed(bill.pips, other.pips)):
                    if self.have.most(wanted) < need:
                        found |= self._guards_of[other]
        return found


def _is_exact(have: Capacity, bill: Bill) -> bool:
    """Whether plain sources can pay the bill whenever its requirements hold.

    That is so if it takes one object at most: it may be tapped, and then be taken away.
    """
    card, demands = bill.card, bill.demands
    for move in card.moves if card else ():
        if move.to != move.place and (demands or move.place in have.layout.sure_makes):
            return False
    if not demands:
        return True
    first = demands[0]
    if len(demands) > 2 or len(first.moves) != 1 or card:
        return False
    move = first.moves[0]
    if move.damage or not (move.to == GONE or move.to > move.place):
        return False
    if any([each.count != 1 or each.until is not Until.COUNT for each in demands]):
        return False
    follows = [each for each in demands[-1].moves if each.place == move.to]
    is_there = within(have.stock, move.place) == have.stock.get(move.place, 0)
    return is_there and (len(demands) == 1 or bool(follows))
