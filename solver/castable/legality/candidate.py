"""The verdict on one proposal: whether some choice of X, modes and targets can be paid for."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from castable.board.context import Undecided
from castable.board.reasons import DOUBTS, Reason
from castable.budget import OutOfWorkError
from castable.casting.doubts import weigh
from castable.casting.judging import doubt
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Price
from castable.legality.analysis import Analysis, Choice
from castable.legality.order_analysis import OrderAnalysis, orders_of
from castable.legality.order_search import Order, OrderSearch, still_begins
from castable.payment.encode.mana_kinds import aids_for
from castable.payment.encode.record import Record
from castable.payment.fast.bounds import ruled_out
from castable.payment.problem import Bill, Bills, Problem, Supply
from castable.referee import Referee
from castable.referee.steps import Step, TotalCost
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


class Candidate:
    """One proposal under examination."""

    __slots__ = ("_routes", "against", "analysis", "native", "proposal")

    def __init__(self, analysis: Analysis, proposal: Proposal, native: bool = True) -> None:
        """A proposal that is not `native` can begin only after some mana ability."""
        self.analysis, self.proposal, self.native = analysis, proposal, native
        self.against: tuple[Reason, ...] = ()
        if proposal.reasons:
            self.against = tuple([r for r in proposal.reasons if r.code not in DOUBTS])
        self._routes: dict[frozenset[Id], OrderSearch] = {}

    def find(self, choice: Choice) -> Finding:
        try:
            finding, prices = self._directly(choice)
            orders = orders_of(self.analysis) if finding is not LEGAL or prices else None
            if orders is None or not orders.bear_on(self.proposal):
                return finding
            payable = finding is LEGAL
            if payable:
                finding = self._confirmed(orders, choice, prices)
            if finding is LEGAL:
                return finding
            routes = self.routes(orders, choice, prices, payable)
            return (routes and self._by_routes(routes, choice)) or finding
        except OutOfWorkError:
            return Finding("unsure", (LIMIT,))
        except Undecided as undecided:
            return Finding("unsure", (doubt(undecided),))

    def _directly(self, choice: Choice) -> tuple[Finding, list[Price]]:
        """The finding on the board as it is, and the prices that surely apply."""
        analysis, proposal = self.analysis, self.proposal
        if self.against or not self.native:
            return Finding("illegal", self.against), []
        announcements = analysis.announcements(proposal, choice)
        if isinstance(announcements, Reason):
            verdict: Verdict = "unsure" if announcements.code in DOUBTS else "illegal"
            return Finding(verdict, (announcements,)), []
        if proposal.attempt.action == "land":
            return LEGAL, []
        analysis.resources.take_doubt()
        sure = [each for each in announcements if not each.doubts]
        prices = analysis.prices(proposal, sure, choice) if sure else []
        if prices and analysis.affordable(proposal, prices):
            return LEGAL, prices
        undecided = analysis.resources.take_doubt() or analysis.resources.sources.doubt
        if undecided or len(sure) < len(announcements):
            return self._hopefully(announcements, choice, undecided), prices
        return UNPAID, prices

    def _hopefully(
        self, announcements: list[Announcement], choice: Choice, undecided: Undecided | None
    ) -> Finding:
        """Unsure if it could be paid for with every doubt settled in the payer's favour."""
        analysis = self.analysis
        prices = analysis.prices(self.proposal, announcements, choice, hopeful=True)
        for price in prices:
            bills = analysis.bills(self.proposal, [price], hopeful=True)
            if analysis.payer.affordable(analysis.resources.hopeful_supply(), bills):
                doubts = price.announcement.doubts or ((doubt(undecided),) if undecided else ())
                return Finding("unsure", doubts)
        return UNPAID

    def _confirmed(self, orders: OrderAnalysis, choice: Choice, prices: list[Price]) -> Finding:
        """Whether a payment that the model found holds up however the board changes on the way."""
        analysis, proposal = self.analysis, self.proposal
        # With no mana in the cost, any mana ability comes beforehand (CR 601.2g).
        early = any(price.total.others and not price.total.has_mana for price in prices)
        if not (orders.readers or early):
            return LEGAL
        bills, supply = analysis.bills(proposal, prices), analysis.resources.supply
        calm = Supply((), supply.stock, supply.pool, supply.life) if early else orders.calm_supply
        if calm and analysis.payer.affordable(calm, bills):
            return LEGAL
        start = Order((), Referee(analysis.board), analysis, proposal, analysis)
        try:
            return LEGAL if _paid_along(start, bills, choice) else UNPAID
        except OutOfWorkError:
            return Finding("unsure", (LIMIT,))

    def routes(
        self,
        orders: OrderAnalysis,
        choice: Choice,
        prices: list[Price],
        payable: bool,
        dearer: bool = False,
    ) -> OrderSearch | None:
        """The search for other orders, if one could differ. `payable` is the model's own answer."""
        if not orders.bear_on(self.proposal):
            return None
        helping = orders.helping(self.proposal, choice, prices, dearer)
        ids: frozenset[Id] = frozenset()
        singles = [what_if for what_if, _ in helping if what_if is not orders.everything]
        for what_if in singles or [what_if for what_if, _ in helping]:
            ids |= what_if.ids
        if helping and orders.everything and len(helping) > len(singles):
            everything = helping[-1][1]
            if dearer or any(_cheapest(everything) < _cheapest(each) for _, each in helping):
                ids |= orders.everything.ids
        if prices or helping:
            ids |= orders.left_out_for(self.proposal)
        reorders = bool(orders.readers) and (payable or orders.may_gain or bool(ids))
        if reorders and (prices or helping):
            ids |= orders.readers
        hoped = [*prices, *(price for _, each in helping for price in each)]
        bounded = not orders.may_gain and (len(singles) < 2 or len(helping) > len(singles))
        if not ids or (bounded and self._out_of_reach(hoped)):
            return None
        if ids not in self._routes:
            self._routes[ids] = OrderSearch(self.analysis, self.proposal, ids, reorders)
        return self._routes[ids]

    def _out_of_reach(self, prices: list[Price]) -> bool:
        """Whether all the mana that could be made beforehand too would still be too little."""
        resources = self.analysis.resources
        supply = resources.with_left_out()
        return all(
            not aids_for(price.total)
            and ruled_out(supply, Bill(resources.mana_kinds.pips(price.total, True)))
            for price in prices
        )

    def _by_routes(self, routes: OrderSearch, choice: Choice) -> Finding | None:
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


def _paid_along(route: Order, bills: Bills, choice: Choice) -> Price | None:
    """A price for which the model has a payment that the referee allows."""
    resources, payer = route.paying.resources, route.paying.payer
    if not payer.affordable(resources.supply, bills):
        return None
    for tried, solution in enumerate(payer.every(Problem(resources.supply, bills))):
        if tried == MAX_TRIES:
            raise OutOfWorkError
        record = Record(resources, bills[solution.bill], solution, name_makers=False)
        assert route.proposal is not None
        if replayed(route.table, record.total, record.steps) and still_begins(
            route.paying, route.table, route.proposal, choice, record
        ):
            price: Price = bills[solution.bill].tag
            return price
    return None


def _hopefully_along(route: Order, choice: Choice) -> Finding | None:
    """Unsure if the route leaves the price in doubt, and the lowest could be paid."""
    analysis, proposal = route.announcing, route.proposal
    undecided = analysis.resources.take_doubt()
    if undecided is None or proposal is None or route.paying is not analysis:
        return None
    announcements = analysis.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        return None
    finding = Candidate(analysis, proposal)._hopefully(announcements, choice, undecided)
    return None if finding is UNPAID else finding


def _cheapest(prices: list[Price]) -> int:
    return min((price.total.mana.mana_value() for price in prices), default=0)


def priced(routes: OrderSearch, choice: Choice) -> Iterator[tuple[Order, Bills]]:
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
        yield route, route.paying.resources.bills(prices, card)


def replayed(table: Referee, total: TotalCost, steps: tuple[Step, ...]) -> Referee | None:
    try:
        return table.pay(total, steps)
    except IllegalPlayError:
        return None
