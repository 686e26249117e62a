"""The verdict on one proposal: whether some choice of X, modes and targets can be paid for."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from castable.board.context import Undecided
from castable.board.reasons import DOUBTS, Reason
from castable.payment.bounds import ruled_out
from castable.payment.problem import Bill, Bills, OutOfWorkError, Problem, Supply
from castable.pricing.purse import aids_for
from castable.pricing.record import Record
from castable.pricing.total import Price
from castable.proposals.doubts import weigh
from castable.proposals.judging import doubt
from castable.proposals.proposal import Announcement, Proposal
from castable.referee import Table
from castable.referee.steps import Step, TotalCost
from castable.rulings.detours import Detours, detours_of
from castable.rulings.inquiry import Choice, Inquiry
from castable.rulings.routes import Route, Routes, still_begins
from castable_models.errors import IllegalPlayError
from castable_models.position.state import Id

Verdict = Literal["legal", "illegal", "unsure"]

MAX_TRIES = 12
"""How many of the model's payments are put to the referee before giving up."""
MAX_HARD_ROUTES = 16
"""How many problems along the routes of one question may need CP-SAT."""
LIMIT = Reason("limit", None, "The work limit ran out before a payment was found or ruled out.")


class Finding(msgspec.Struct, frozen=True):
    """The answer for one choice. An illegal one with no reasons could not be paid for."""

    verdict: Verdict
    reasons: tuple[Reason, ...] = ()


LEGAL, UNPAID = Finding("legal"), Finding("illegal")


class Case:
    """One proposal under examination."""

    __slots__ = ("_routes", "against", "inquiry", "native", "proposal")

    def __init__(self, inquiry: Inquiry, proposal: Proposal, native: bool = True) -> None:
        """A proposal that is not `native` can begin only after some mana ability."""
        self.inquiry, self.proposal, self.native = inquiry, proposal, native
        self.against: tuple[Reason, ...] = ()
        if proposal.reasons:
            self.against = tuple([r for r in proposal.reasons if r.code not in DOUBTS])
        self._routes: dict[frozenset[Id], Routes] = {}

    def find(self, choice: Choice) -> Finding:
        try:
            finding, prices = self._directly(choice)
            detours = detours_of(self.inquiry) if finding is not LEGAL or prices else None
            if detours is None or not detours.bear_on(self.proposal):
                return finding
            payable = finding is LEGAL
            if payable:
                finding = self._confirmed(detours, choice, prices)
            if finding is LEGAL:
                return finding
            routes = self.routes(detours, choice, prices, payable)
            return (routes and self._by_routes(routes, choice)) or finding
        except OutOfWorkError:
            return Finding("unsure", (LIMIT,))
        except Undecided as undecided:
            return Finding("unsure", (doubt(undecided),))

    def _directly(self, choice: Choice) -> tuple[Finding, list[Price]]:
        """The finding on the board as it is, and the prices that surely apply."""
        inquiry, proposal = self.inquiry, self.proposal
        if self.against or not self.native:
            return Finding("illegal", self.against), []
        announcements = inquiry.announcements(proposal, choice)
        if isinstance(announcements, Reason):
            verdict: Verdict = "unsure" if announcements.code in DOUBTS else "illegal"
            return Finding(verdict, (announcements,)), []
        if proposal.attempt.action == "land":
            return LEGAL, []
        inquiry.till.take_doubt()
        sure = [each for each in announcements if not each.doubts]
        prices = inquiry.prices(proposal, sure, choice) if sure else []
        if prices and inquiry.affordable(proposal, prices):
            return LEGAL, prices
        undecided = inquiry.till.take_doubt() or inquiry.till.sources.doubt
        if undecided or len(sure) < len(announcements):
            return self._hopefully(announcements, choice, undecided), prices
        return UNPAID, prices

    def _hopefully(
        self, announcements: list[Announcement], choice: Choice, undecided: Undecided | None
    ) -> Finding:
        """Unsure if it could be paid for with every doubt settled in the payer's favour."""
        inquiry = self.inquiry
        prices = inquiry.prices(self.proposal, announcements, choice, hopeful=True)
        for price in prices:
            bills = inquiry.bills(self.proposal, [price], hopeful=True)
            if inquiry.payer.affordable(inquiry.till.hopeful_supply(), bills):
                doubts = price.announcement.doubts or ((doubt(undecided),) if undecided else ())
                return Finding("unsure", doubts)
        return UNPAID

    def _confirmed(self, detours: Detours, choice: Choice, prices: list[Price]) -> Finding:
        """Whether a payment that the model found holds up however the board changes on the way."""
        inquiry, proposal = self.inquiry, self.proposal
        # With no mana in the cost, any mana ability comes beforehand (CR 601.2g).
        early = any(price.total.others and not price.total.has_mana for price in prices)
        if not (detours.readers or early):
            return LEGAL
        bills, supply = inquiry.bills(proposal, prices), inquiry.till.supply
        calm = Supply((), supply.stock, supply.pool, supply.life) if early else detours.calm_supply
        if calm and inquiry.payer.affordable(calm, bills):
            return LEGAL
        start = Route((), Table(inquiry.board), inquiry, proposal, inquiry)
        try:
            return LEGAL if _paid_along(start, bills, choice) else UNPAID
        except OutOfWorkError:
            return Finding("unsure", (LIMIT,))

    def routes(
        self,
        detours: Detours,
        choice: Choice,
        prices: list[Price],
        payable: bool,
        dearer: bool = False,
    ) -> Routes | None:
        """The search for other orders, if one could differ. `payable` is the model's own answer."""
        if not detours.bear_on(self.proposal):
            return None
        helping = detours.helping(self.proposal, choice, prices, dearer)
        ids: frozenset[Id] = frozenset()
        singles = [probe for probe, _ in helping if probe is not detours.everything]
        for probe in singles or [probe for probe, _ in helping]:
            ids |= probe.ids
        if helping and detours.everything and len(helping) > len(singles):
            everything = helping[-1][1]
            if dearer or any(_cheapest(everything) < _cheapest(each) for _, each in helping):
                ids |= detours.everything.ids
        if prices or helping:
            ids |= detours.left_out_for(self.proposal)
        reorders = bool(detours.readers) and (payable or detours.may_gain or bool(ids))
        if reorders and (prices or helping):
            ids |= detours.readers
        hoped = [*prices, *(price for _, each in helping for price in each)]
        bounded = not detours.may_gain and (len(singles) < 2 or len(helping) > len(singles))
        if not ids or (bounded and self._out_of_reach(hoped)):
            return None
        if ids not in self._routes:
            self._routes[ids] = Routes(self.inquiry, self.proposal, ids, reorders)
        return self._routes[ids]

    def _out_of_reach(self, prices: list[Price]) -> bool:
        """Whether all the mana that could be made beforehand too would still be too little."""
        till = self.inquiry.till
        supply = till.with_left_out()
        return all(
            not aids_for(price.total)
            and ruled_out(supply, Bill(till.purse.pips(price.total, True)))
            for price in prices
        )

    def _by_routes(self, routes: Routes, choice: Choice) -> Finding | None:
        unsure = None
        for route, bills in priced(routes, choice):
            try:
                price = _paid_along(route, bills, choice)
            except OutOfWorkError:
                unsure = unsure or Finding("unsure", (LIMIT,))
                continue
            if price is None:
                unsure = unsure or _hopefully_along(route, choice)
                continue
            assert route.proposal is not None
            doubts = route.doubts + route.proposal.reasons + price.announcement.doubts
            doubts += weigh(route.announcing.board, route.proposal, ())
            if not doubts:
                return LEGAL
            unsure = unsure or Finding("unsure", doubts)
        return unsure


def _paid_along(route: Route, bills: Bills, choice: Choice) -> Price | None:
    """A price for which the model has a payment that the referee allows."""
    till, payer = route.paying.till, route.paying.payer
    if not payer.affordable(till.supply, bills):
        return None
    for tried, solution in enumerate(payer.every(Problem(till.supply, bills))):
        if tried == MAX_TRIES:
            raise OutOfWorkError
        record = Record(till, bills[solution.bill], solution, name_makers=False)
        assert route.proposal is not None
        if replayed(route.table, record.total, record.steps) and still_begins(
            route.paying, route.table, route.proposal, choice, record
        ):
            price: Price = bills[solution.bill].tag
            return price
    return None


def _hopefully_along(route: Route, choice: Choice) -> Finding | None:
    """Unsure if the route leaves the price in doubt, and the lowest could be paid."""
    inquiry, proposal = route.announcing, route.proposal
    undecided = inquiry.till.take_doubt()
    if undecided is None or proposal is None or route.paying is not inquiry:
        return None
    announcements = inquiry.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        return None
    finding = Case(inquiry, proposal)._hopefully(announcements, choice, undecided)
    return None if finding is UNPAID else finding


def _cheapest(prices: list[Price]) -> int:
    return min((price.total.mana.mana_value() for price in prices), default=0)


def priced(routes: Routes, choice: Choice) -> Iterator[tuple[Route, Bills]]:
    """Each route on which these choices can be announced, with the bills that are then left."""
    payer = routes.root.payer
    most = payer.answered["cp-sat"] + MAX_HARD_ROUTES
    for route in routes:
        if payer.engine == "auto" and payer.answered["cp-sat"] > most:
            raise OutOfWorkError
        assert route.proposal is not None
        announcements = route.announcing.announcements(route.proposal, choice)
        if isinstance(announcements, Reason):
            continue
        sure = [each for each in announcements if not each.doubts]
        prices = route.announcing.prices(route.proposal, sure or announcements, choice)
        card = route.announcing.card(route.proposal) if route.paying is route.announcing else None
        yield route, route.paying.till.bills(prices, card)


def replayed(table: Table, total: TotalCost, steps: tuple[Step, ...]) -> Table | None:
    try:
        return table.pay(total, steps)
    except IllegalPlayError:
        return None
