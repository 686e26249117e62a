"""A quick lower bound on what a payment costs in other plays that it strands.

Each requirement of the other bills is one field of one big integer, holding its slack above a guard
bit. Using an object is then one subtraction, and a cleared guard loses the bills that need it.
"""

from castable.payment.capacity import Capacity, capacity, made, within
from castable.payment.fast.bounds import Requirement, card_requirement, cost_requirements
from castable.payment.problem import (
    ANY_KIND,
    GONE,
    NO_COST,
    SLOT_BITS,
    Bill,
    Demand,
    Move,
    Pips,
    Problem,
    Until,
)

FIELD_BITS = 32
GUARD = 1 << (FIELD_BITS - 1)
LARGEST = 1 << 24
"""The search leaves amounts above this to the model, so that sums stay inside their fields."""
_CLIP = 1 << (FIELD_BITS - 3)


class _Fields:
    """The requirements of the bills met so far on one supply, side by side, each of them once."""

    def __init__(self) -> None:
        self.slack = self.width = self.guards = 0
        self.without_mana = 0
        """The slack with no mana at all, where only mana is counted."""
        self.is_partial = False
        """Some requirement has so much to spare that it has no field."""
        self.by_kinds: dict[int, int] = {}
        """For each set of kinds, a one in each field that counts it."""
        self.by_place: dict[int, int] = {}
        self.of_bill: dict[Bill, int] = {}
        """The guards of its requirements, and its own."""
        self.own: dict[Bill, int] = {}
        """A guard with no field, which no other bill has."""
        self.exact: dict[Bill, bool] = {}
        self._of_requirement: dict[Requirement, int] = {}
        self._safe_cards: dict[int, list[Bill]] = {}
        """By group, the bills whose card has no field, since nothing so far could take it."""

    def add(self, have: Capacity, problem: Problem) -> None:
        """Give fields to the requirements of its other plays that have none yet."""
        added: dict[int, int] = {}
        for other in problem.others:
            for bill in other.bills:
                if bill not in self.of_bill:
                    self._add_bill(have, bill, added)
        for bill in problem.bills:
            if bill.card and _is_wanted(bill.card, problem):
                self._expose_cards(have, bill.card)
            for demand in bill.demands:
                self._expose_cards(have, demand)
        by_place = self.by_place
        for wanted, ones in added.items():
            self.by_kinds[wanted] = self.by_kinds.get(wanted, 0) + ones
            for place, value in have.layout.values(wanted)[0].items():
                if value:
                    lost = ones if value == 1 else ones * min(value, LARGEST)
                    by_place[place] = by_place.get(place, 0) + lost

    def _add_bill(self, have: Capacity, bill: Bill, added: dict[int, int]) -> None:
        guards = self.own[bill] = 1 << self.width
        self.width += 1
        self.slack += guards
        self.without_mana += guards
        for requirement in cost_requirements(have.layout, bill):
            guards |= self._guard(have, requirement, added)
        if card := bill.card:
            group = _safe_group(card, have)
            if group == GONE:
                guards |= self._guard(have, card_requirement(card.moves), added)
            else:
                self._safe_cards.setdefault(group, []).append(bill)
        self.of_bill[bill] = guards

    def _expose_cards(self, have: Capacity, demand: Demand) -> None:
        """Give fields to the cards that the demand could take."""
        for move in demand.moves:
            for bill in self._safe_cards.pop(move.place >> SLOT_BITS, ()):
                assert bill.card
                self.of_bill[bill] |= self._guard(have, card_requirement(bill.card.moves), {})

    def _guard(self, have: Capacity, requirement: Requirement, added: dict[int, int]) -> int:
        guard = self._of_requirement.get(requirement)
        if guard is None:
            guard = self._of_requirement[requirement] = self._add_field(have, requirement, added)
            self.guards |= guard
        return guard

    def _add_field(self, have: Capacity, requirement: Requirement, added: dict[int, int]) -> int:
        """Returns its guard, or 0 if it needs no field."""
        wanted, places = requirement.kinds, requirement.places
        if wanted and wanted != ANY_KIND and not (places or have.kinds & ~wanted):
            return 0  # It counts all the mana, as the bill's field for any kind does.
        spare = requirement.spare(have)
        if spare >= _CLIP:
            self.is_partial = True
            return 0
        at = self.width
        self.width += FIELD_BITS
        if wanted:
            added[wanted] = added.get(wanted, 0) + (1 << at)
        for place, weight in places:
            self.by_place[place] = self.by_place.get(place, 0) + (weight << at)
        self.slack += (GUARD + max(spare, -1)) << at
        self.without_mana += (GUARD - min(requirement.need, _CLIP) if wanted else GUARD) << at
        return GUARD << at


def _is_wanted(card: Demand, problem: Problem) -> bool:
    """Whether one of the other plays may need this card."""
    for other in problem.others:
        for bill in other.bills:
            if bill.card and bill.card.moves:
                for move in card.moves:
                    if move.place >> SLOT_BITS == bill.card.moves[0].place >> SLOT_BITS:
                        return True
    return False


def _safe_group(card: Demand, have: Capacity) -> int:
    """The card's group, if the card is there and no source can take it; or else GONE."""
    place = card.moves[0].place if card.moves else GONE
    group = place >> SLOT_BITS
    return group if have.stock.get(place) and group not in have.layout.groups else GONE


_NO_FIELDS = _Fields()


class StrandingBound:
    """The fields of one problem's other plays. Those of any other bills are there, but unheeded."""

    def __init__(self, problem: Problem) -> None:
        others = self.others = problem.others
        have = self.have = capacity(problem.supply)
        fields = _NO_FIELDS
        if others:  # They are out of the memo while they change, in case that is interrupted.
            fields = have.memo.pop(_Fields, None) or _Fields()
            fields.add(have, problem)
            have.memo[_Fields] = fields
        self.slack, self.by_kinds, self.by_place = fields.slack, fields.by_kinds, fields.by_place
        self._fields, self._guards_of = fields, fields.of_bill
        self.all_guards = fields.guards
        self._single: list[tuple[int, int]] = []
        """The guards and the penalty of each other play that has one bill."""
        self._several: list[int] = []
        self.guards = self.highest_penalty = 0
        self._for_hopeless = 0
        """The penalty for those that have no bill at all."""
        for at, other in enumerate(others):
            bills, penalty = other.bills, other.penalty
            if penalty > self.highest_penalty:
                self.highest_penalty = penalty
            if bills is NO_COST:
                continue
            if not bills:
                self._for_hopeless += penalty
            elif len(bills) == 1:
                guards = fields.of_bill[bills[0]]
                self.guards |= guards
                self._single.append((guards, penalty))
            else:
                self._several.append(at)
                for bill in bills:
                    self.guards |= fields.of_bill[bill]
        self._with_fields = self.guards & self.all_guards
        self.any_mana = self.by_kinds.get(ANY_KIND, 0)
        """What the others lose with each mana spent, of whatever kind."""
        self._penalties: dict[int, int] = {}

    def touched(self, drop: int) -> int:
        """How many of the others' requirements lose something by this drop."""
        if not drop:
            return 0
        fields = self._with_fields
        return (fields ^ fields & (self.all_guards - drop)).bit_count()

    def drop(self, move: Move) -> int:
        """What the others lose when one object makes the move."""
        lost = self.by_place.get(move.place)
        return lost - self.by_place.get(move.to, 0) if lost else 0

    def of_mana(self, mana: Pips, most: int) -> int:
        """What the others have of this mana, if at most so much of it is left."""
        total = 0
        for wanted, ones in self.by_kinds.items():
            total += ones * min(made(mana, wanted), most)
        return total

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
        held = self.guards & slack
        if held == self.guards:
            return self._for_hopeless
        penalty = self._penalties.get(held)
        if penalty is None:
            penalty, short = self._for_hopeless, self.guards ^ held
            for guards, each in self._single:
                if guards & short:
                    penalty += each
            for at in self._several:
                if self.is_lost(at, slack):
                    penalty += self.others[at].penalty
            self._penalties[held] = penalty
        return penalty

    def cleared(self, slack: int) -> int:
        """The guards that are missing from it."""
        return self.guards ^ (self.guards & slack)

    def is_lost(self, index: int, slack: int) -> bool:
        for bill in self.others[index].bills:
            guards = self._guards_of[bill]
            if slack & guards == guards:
                return False
        return True

    def sorted_out(
        self, slack: int, stock: dict[int, int], pool: Pips, life: int
    ) -> tuple[list[int], list[int]]:
        """The others that a payment which leaves this strands for sure, and those still in doubt.

        The slack overestimates what is left. What the plain sources make underestimates it.
        """
        lost: list[int] = []
        unsettled: list[int] = []
        if not self.others:
            return lost, unsettled
        layout, fields = self.have.layout, self._fields
        spare_life, low = life - layout.plain.loss(stock), slack
        if layout.cyclic or (layout.plain.pays_life and spare_life < 0):
            low = 0
        elif pool or not layout.exact:
            mana = self.of_mana(layout.plain.mana(stock, pool), LARGEST)
            low = 0 if fields.is_partial else slack & (fields.without_mana + mana)
        for at, other in enumerate(self.others):
            if other.bills is NO_COST:
                continue
            is_open = False
            for bill in other.bills:
                guards = self._guards_of[bill]
                if low & guards == guards and (not bill.life or bill.life <= spare_life):
                    is_exact = fields.exact.get(bill)
                    if is_exact is None:
                        is_exact = fields.exact[bill] = _is_exact(self.have, bill)
                    if is_exact:
                        break
                is_open = is_open or slack & guards == guards
            else:
                (unsettled if is_open else lost).append(at)
        return lost, unsettled

    def own_guard(self, bill: Bill) -> int:
        """The guard whose clearing loses this bill and no other."""
        return self._fields.own[bill]


def _is_exact(have: Capacity, bill: Bill) -> bool:
    """Whether plain sources can pay the bill whenever its requirements hold.

    That is so if it takes one object at most: it may be tapped, and then be taken away.
    """
    card, demands = bill.card, bill.demands
    for move in card.moves if card else ():
        if move.to != move.place and (demands or move.place in have.layout.plain.makes):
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
