"""A quick lower bound on how many other plays a payment strands.

Every counting condition of every rival is one field of one big integer, holding its slack above a
guard bit. Using a source is then one subtraction, and a cleared guard is a rival's bill lost.
"""

from castable.payment.bounds import Capacity, aid, capacity, feeders, hall_sets, made, net
from castable.payment.problem import ANY_KIND, GONE, Bill, Bills, Move, Source, Supply, Until, size

FIELD_BITS = 24
GUARD = 1 << (FIELD_BITS - 1)
CLIP = 1 << (FIELD_BITS - 3)


class Watch:
    def __init__(self, supply: Supply, rivals: tuple[Bills, ...]) -> None:
        self.have: Capacity = capacity(supply)
        self.slack = self.guards = 0
        self._next = 1
        self.by_kinds: dict[int, int] = {}
        """For each set of kinds, a one in each field that counts it."""
        self.by_place: dict[int, int] = {}
        self.bills = [[self._add(supply, bill) for bill in bills] for bills in rivals]
        self.sole_cards: dict[int, list[int]] = {}
        """The rivals whose card can come from this place and no other."""
        for index, bills in enumerate(rivals):
            if bills and bills[0].card and len(bills[0].card.moves) == 1:
                self.sole_cards.setdefault(bills[0].card.moves[0].place, []).append(index)
        self._stranded: dict[int, tuple[int, ...]] = {}

    def _field(self, slack: int) -> int:
        one, self._next = self._next, self._next << FIELD_BITS
        self.slack += one * (GUARD + min(slack, CLIP))
        self.guards += one * GUARD
        return one

    def _add(self, supply: Supply, bill: Bill) -> int:
        """Give the bill its fields, and return their guards."""
        before = self.guards
        for wanted, need in hall_sets(bill.pips):
            helped = aid(bill, supply.stock, wanted) if bill.demands else 0
            one = self._field(self.have.most(wanted) + helped - need)
            self.by_kinds[wanted] = self.by_kinds.get(wanted, 0) + one
        for demand in (bill.card, *bill.demands):
            if demand and demand.until is Until.COUNT and not self.have.cyclic:
                places = feeders(demand)
                one = self._field(sum(supply.stock.get(p, 0) for p in places) - demand.count)
                for place in places:
                    self.by_place[place] = self.by_place.get(place, 0) + one
        return self.guards - before

    def stranded(self, slack: int) -> tuple[int, ...]:
        """The rivals that have no bill left."""
        short = ~slack & self.guards
        found = self._stranded.get(short)
        if found is None:
            found = self._stranded[short] = tuple(
                [
                    index
                    for index, bills in enumerate(self.bills)
                    if all([guards & short for guards in bills])  # noqa: C419
                ]
            )
        return found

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
        if move.to != move.place and move.place in self.have.homes:
            for wanted, ones in self.by_kinds.items():
                drop += ones * self.have.each(move.place, wanted)
        return drop

    def source_drop(self, source: Source, all_spent: bool) -> int:
        """What they lose by an activation, beyond the amount that `after_spending` took."""
        drop = 0
        if source.home != GONE:
            for wanted, ones in self.by_kinds.items():
                lost = self.have.each(source.home, wanted)
                if wanted == ANY_KIND:
                    lost -= net(source, wanted)
                elif not all_spent:
                    lost -= max(made(source.makes, wanted), 0)
                drop += ones * max(lost, 0)
        return drop

    def pool_drop(self, kind: int) -> int:
        return sum(ones for wanted, ones in self.by_kinds.items() if wanted > 0 and wanted & kind)


def plain(supply: Supply) -> bool:
    """Whether Hall's condition alone says what this supply can pay, life aside."""
    have = capacity(supply)
    return not have.loose and all(
        not source.pips and len(source.demands) == 1 and size(source.makes) == 1
        for sources in have.homes.values()
        for source in sources
    )
