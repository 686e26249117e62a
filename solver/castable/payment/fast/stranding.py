"""A quick lower bound on what a payment costs in other plays that it strands.

Each requirement of each other bill is one field of one big integer, holding its slack above a guard
bit. Using an object is then one subtraction, and a cleared guard is a bill lost.
"""

from castable.payment.capacity import Capacity, capacity, hall_sets, made
from castable.payment.fast.bounds import requirements
from castable.payment.problem import (
    ANY_KIND,
    Bill,
    Move,
    Pips,
    SoftBills,
    Supply,
    summed,
)

FIELD_BITS = 32
GUARD = 1 << (FIELD_BITS - 1)
LARGEST = 1 << 24
"""The search leaves amounts above this to the model, so that sums stay inside their fields."""
_CLIP = 1 << (FIELD_BITS - 3)

Ones = list[tuple[int, int]]


def _fields(have: Capacity, bill: Bill) -> tuple[int, int, int, Ones, Ones]:
    """From bit 0: its slack, guards and width, and its weight on each set of kinds and place."""
    kinds: Ones = []
    places: Ones = []
    slack = guards = width = 0
    for requirement in requirements(have.layout, bill):
        spare = requirement.spare(have)
        if spare >= _CLIP:
            continue
        if requirement.kinds:
            kinds.append((requirement.kinds, 1 << width))
        places += [(place, weight << width) for place, weight in requirement.places]
        slack += (GUARD + max(spare, -1)) << width
        guards += GUARD << width
        width += FIELD_BITS
    return slack, guards, width, kinds, places


class StrandingBound:
    def __init__(self, supply: Supply, others: tuple[SoftBills, ...]) -> None:
        self.supply, self.others, self.have = supply, others, capacity(supply)
        self.slack = self.guards = 0
        self.by_kinds: dict[int, int] = {}
        """For each set of kinds, a one in each field that counts it."""
        self.by_place: dict[int, int] = {}
        self.bill_guards: list[list[int]] = []
        width, memo = 0, self.have.memo
        by_kinds, by_place = self.by_kinds, self.by_place
        for other in others:
            self.bill_guards.append([])
            for bill in other.bills:
                fields = memo.get(bill) or memo.setdefault(bill, _fields(self.have, bill))
                slack, guards, more, kinds, places = fields
                for wanted, one in kinds:
                    by_kinds[wanted] = by_kinds.get(wanted, 0) + (one << width)
                for place, weight in places:
                    by_place[place] = by_place.get(place, 0) + (weight << width)
                self.slack += slack << width
                self.guards += guards << width
                self.bill_guards[-1].append(guards << width)
                width += more
        for wanted, ones in by_kinds.items():
            for place, value in self.have.layout.values(wanted)[0].items():
                by_place[place] = by_place.get(place, 0) + ones * min(value, LARGEST)
        self.any_mana = by_kinds.get(ANY_KIND, 0)
        """What the others lose with each mana spent, of whatever kind."""
        self._lost: dict[int, tuple[int, tuple[int, ...]]] = {}

    def drop(self, move: Move) -> int:
        """What the others lose when one object makes the move."""
        lost = self.by_place.get(move.place)
        return lost - self.by_place.get(move.to, 0) if lost else 0

    def of_mana(self, mana: Pips, most: int) -> int:
        """What the others have of this mana, if at most so much of it is left."""
        return sum([ones * min(made(mana, wanted), most) for wanted, ones in self.by_kinds.items()])

    def lost(self, slack: int) -> tuple[int, tuple[int, ...]]:
        """The penalty for the others that have no bill left, and which they are."""
        short = ~slack & self.guards
        found = self._lost.get(short)
        if found is None:
            lost, penalty = [], 0
            for index, bills in enumerate(self.bill_guards):
                for guards in bills:
                    if not guards & short:
                        break
                else:
                    lost.append(index)
                    penalty += self.others[index].penalty
            found = self._lost[short] = penalty, tuple(lost)
        return found

    def clashing(self, bill: Bill, indexes: list[int]) -> int:
        """The guards of these others' bills that no payment of this bill leaves the mana for."""
        found = 0
        for index in indexes if not bill.has_substitutes() else ():
            for other, guards in zip(
                self.others[index].bills, self.bill_guards[index], strict=True
            ):
                both = hall_sets(summed(bill.pips, other.pips))
                if not other.has_substitutes() and any([self.have.most(w) < n for w, n in both]):
                    found |= guards
        return found

    def is_exact(self, index: int) -> bool:
        """Whether, on a supply of plain sources, the other is payable if its guards hold."""
        homes = self.have.layout.sure_makes
        for bill in self.others[index].bills:
            if bill.demands or bill.life:
                return False
            if bill.card and any(
                [move.place in homes and move.to != move.place for move in bill.card.moves]
            ):
                return False
        return True
