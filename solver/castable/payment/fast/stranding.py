"""A quick lower bound on how many other plays a payment strands.

Every counting condition of every rival is one field of one big integer, holding its slack above a
guard bit. Using a source is then one subtraction, and a cleared guard is a rival's bill lost.
"""

from castable.payment.fast.bounds import aid
from castable.payment.fast.capacity import capacity, feeders, hall_sets, made, net
from castable.payment.problem import ANY_KIND, GONE, Bill, Bills, Move, Source, Supply, Until

FIELD_BITS = 24
GUARD = 1 << (FIELD_BITS - 1)
CLIP = 1 << (FIELD_BITS - 3)


Ones = list[tuple[int, int]]


def _fields(supply: Supply, bill: Bill) -> tuple[int, int, int, Ones, Ones]:
    """From bit 0: its slack, guards and width, and the field of each set of kinds and place."""
    have, stock = capacity(supply), supply.stock
    spares: list[int] = []
    kinds: Ones = []
    places: Ones = []
    for wanted, need in hall_sets(bill.pips):
        kinds.append((wanted, 1 << FIELD_BITS * len(spares)))
        spares.append(have.most(wanted) - need + (aid(bill, stock, wanted) if bill.demands else 0))
    for demand in (bill.card, *bill.demands):
        if demand and demand.until is Until.COUNT and not have.layout.cyclic:
            spare, one = -demand.count, 1 << FIELD_BITS * len(spares)
            for place in (
                [m.place for m in demand.moves] if demand is bill.card else feeders(demand)
            ):
                spare += stock.get(place, 0)
                places.append((place, one))
            spares.append(spare)
    slack = guards = 0
    for spare in reversed(spares):
        slack = (
            (slack << FIELD_BITS) + GUARD + (-1 if spare < 0 else spare if spare < CLIP else CLIP)
        )
        guards = (guards << FIELD_BITS) + GUARD
    return slack, guards, FIELD_BITS * len(spares), kinds, places


class StrandingBound:
    def __init__(self, supply: Supply, other_plays: tuple[Bills, ...]) -> None:
        self.have = capacity(supply)
        self.slack = self.guards = 0
        self._width = 0
        self.by_kinds: dict[int, int] = {}
        """For each set of kinds, a one in each field that counts it."""
        self.by_place: dict[int, int] = {}
        self.sole_cards: dict[int, list[int]] = {}
        """The rivals whose card can come from this place and no other."""
        self.bills: list[list[int]] = []
        for index, bills in enumerate(other_plays):
            self.bills.append([self._add(supply, bill) for bill in bills])
            if bills and bills[0].card and len(bills[0].card.moves) == 1:
                self.sole_cards.setdefault(bills[0].card.moves[0].place, []).append(index)
        self.by_home: dict[int, int] = {}
        """What the rivals lose with one object of a home, at the most that it could make."""
        for wanted, ones in self.by_kinds.items():
            for home, gain in self.have.layout.each(wanted).items():
                self.by_home[home] = self.by_home.get(home, 0) + ones * gain
        self._stranded: dict[int, tuple[int, ...]] = {}

    def _add(self, supply: Supply, bill: Bill) -> int:
        """Give the bill its fields, and return their guards."""
        fields = self.have.fields.get(bill)
        if fields is None:
            fields = self.have.fields[bill] = _fields(supply, bill)
        slack, guards, width, kinds, places = fields
        at, by_kinds, by_place = self._width, self.by_kinds, self.by_place
        for wanted, one in kinds:
            by_kinds[wanted] = by_kinds.get(wanted, 0) + (one << at)
        for place, one in places:
            by_place[place] = by_place.get(place, 0) + (one << at)
        self._width += width
        self.slack += slack << at
        guards <<= at
        self.guards += guards
        return guards

    def stranded(self, slack: int) -> tuple[int, ...]:
        """The rivals that have no bill left."""
        short = ~slack & self.guards
        found = self._stranded.get(short)
        if found is None:
            lost = []
            for index, bills in enumerate(self.bills):
                for guards in bills:
                    if not guards & short:
                        break
                else:
                    lost.append(index)
            found = self._stranded[short] = tuple(lost)
        return found

    def fields_of_others(self, lost: tuple[int, ...]) -> int:
        """All the bits of the fields of the rivals that are not lost."""
        guards = self.guards - sum([sum(self.bills[index]) for index in lost])
        return guards - (guards >> (FIELD_BITS - 1))

    def after_spending(self, amount: int) -> int:
        """The slack once this much mana, of whatever kinds, has been spent."""
        return self.slack - amount * self.by_kinds.get(ANY_KIND, 0)

    def object_drop(self, move: Move) -> int:
        """What the rivals' own demands lose by the move."""
        lost = self.by_place.get(move.place, 0)
        return lost & ~self.by_place.get(move.to, 0) if lost else 0

    def bill_drop(self, move: Move) -> int:
        """What they lose when the play's own cost takes the object, with the mana it could make."""
        drop = self.object_drop(move)
        return drop + self.by_home.get(move.place, 0) if move.to != move.place else drop

    def source_drop(self, source: Source, all_spent: bool) -> int:
        """What they lose by an activation, beyond the amount that `after_spending` took."""
        if source.home == GONE or not self.guards:
            return 0
        if all_spent:
            return self.by_home.get(source.home, 0) - self.by_kinds.get(ANY_KIND, 0)
        drop = 0
        for wanted, ones in self.by_kinds.items():
            # What it makes may be left floating for them.
            kept = net(source, wanted) if wanted == ANY_KIND else made(source.makes, wanted)
            drop += ones * max(self.have.layout.each(wanted)[source.home] - kept, 0)
        return drop

    def pool_drop(self, kind: int) -> int:
        return sum(ones for wanted, ones in self.by_kinds.items() if wanted > 0 and wanted & kind)
