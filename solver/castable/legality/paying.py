"""The best payment for a play, or every distinct one, under the caller's wishes."""

from collections import Counter
from collections.abc import Iterator
from heapq import merge
from itertools import chain

import msgspec
from msgspec.structs import replace

from castable.board.context import Undecided
from castable.board.graveyard import has_use
from castable.board.reasons import Reason
from castable.budget import OutOfWorkError
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Price
from castable.game.state_based import survives
from castable.legality import afterwards
from castable.legality.analysis import Choice
from castable.legality.candidate import MAX_TRIES, Candidate, priced, replayed
from castable.legality.objectives import NO_WISHES, Wishes, levels_of, problems, worth_of
from castable.legality.order_analysis import orders_of
from castable.legality.order_search import Order, OrderSearch, still_begins
from castable.payment.encode.record import Record
from castable.payment.problem import Level, Problem, Solution
from castable.referee import Receipt, Referee
from castable.referee.steps import Step, TotalCost
from castable_models.position.state import YOU
from castable_models.vocabulary.terms import Zone

Score = tuple[int, ...]


class ScoredPayment(msgspec.Struct, frozen=True, eq=False):
    """One payment, with all that the referee needs to replay it."""

    proposal: Proposal
    price: Price
    total: TotalCost
    steps: tuple[Step, ...]
    receipt: Receipt
    score: Score
    optimal: bool


def best(candidate: Candidate, choice: Choice, wishes: Wishes = NO_WISHES) -> ScoredPayment | None:
    """Raises OutOfWorkError or Undecided only if it has no payment at all to give."""
    return PaymentSearch(candidate, choice, wishes).best()


def every(
    candidate: Candidate, choice: Choice, wishes: Wishes = NO_WISHES
) -> Iterator[ScoredPayment]:
    """Each minimal payment up to symmetry, best first."""
    haggle = PaymentSearch(candidate, choice, wishes)
    first = haggle.best()
    if first is None:
        return
    listed: list[tuple[ScoredPayment, Counter[object]]] = []
    for deal in chain([first], haggle.others()):
        used = _used(deal)
        if not any(used >= less and _same_cost(deal, other) for other, less in listed):
            listed.append((deal, used))
            yield deal


def _used(deal: ScoredPayment) -> Counter[object]:
    used: Counter[object] = Counter()
    for step in deal.steps:
        for part in (step, *step.costs):
            if part.do != "pay":
                used[part.do, part.id] += 1 if part is step and step.costs else part.amount or 1
    return used


def _same_cost(deal: ScoredPayment, other: ScoredPayment) -> bool:
    """A payment with more steps is still worth listing if it pays another cost, or less life."""
    # {2/W} is one cost whichever way it is paid, so a land more only pads the payment.
    same = deal.total.mana == other.total.mana or deal.price.shown == other.price.shown
    return (
        same and deal.total.others == other.total.others and deal.receipt.life >= other.receipt.life
    )


class PaymentSearch:
    """Asks the model for payments, on the board and along each route, and checks what it must."""

    def __init__(self, candidate: Candidate, choice: Choice, wishes: Wishes) -> None:
        self.candidate, self.choice, self.wishes = candidate, choice, wishes
        self.analysis = analysis = candidate.analysis
        self.prices = prices = _prices(candidate, choice)
        self.bills = (
            analysis.resources.bills(prices, analysis.card(candidate.proposal)) if prices else ()
        )
        self.orders = orders_of(analysis)
        self.counted = bool(self.orders and self.orders.counts(candidate.proposal))
        """Some source counts the play's own card, until that leaves its zone."""
        self.deal: ScoredPayment | None = None
        self.hopes: list[Score] = []
        """Scores that payments which were not tried might reach."""
        self.payable = False
        self._tried: OrderSearch | None = None

    def best(self) -> ScoredPayment | None:
        for problem in self._direct_problems():
            self._weigh(problem, None)
        try:
            dearer = _may_gain_by_paying_more(self.deal)
            self._try(self._routes_to_beat(self.deal))
            if not dearer and _may_gain_by_paying_more(self.deal):
                self._try(self._routes_to_beat(self.deal))
        except (OutOfWorkError, Undecided):
            if self.deal is None:
                raise
            self.hopes.append(())
        deal = self.deal
        if deal is None and self.hopes:
            raise OutOfWorkError
        if deal and any(hope < deal.score for hope in self.hopes):
            return replace(deal, optimal=False)
        return deal

    def _try(self, routes: OrderSearch | None) -> None:
        if routes and routes is not self._tried:
            self._tried = routes
            for route, problem in self._route_problems(routes.only(self._may_beat)):
                self._weigh(problem, route)

    def others(self) -> Iterator[ScoredPayment]:
        """The model's payments on the board and along each route, best first."""
        pairs: list[tuple[Order | None, Problem]] = [(None, p) for p in self._direct_problems()]
        pairs += self._route_problems(self._routes(dearer=False))
        return merge(*(self._all_of(*pair) for pair in pairs), key=lambda deal: deal.score)

    def _all_of(self, route: Order | None, problem: Problem) -> Iterator[ScoredPayment]:
        for solution in self.analysis.payer.every(problem):
            if deal := self._checked(problem, solution, route):
                yield deal

    def _direct_problems(self) -> Iterator[Problem]:
        return (
            problems(self.candidate, self.analysis, self.bills, self.wishes)
            if self.bills
            else iter(())
        )

    def _routes(self, dearer: bool) -> OrderSearch | None:
        if self.orders is None:
            return None
        return self.candidate.routes(self.orders, self.choice, self.prices, self.payable, dearer)

    def _routes_to_beat(self, deal: ScoredPayment | None) -> OrderSearch | None:
        """Another order moves an object, so as a rule it beats only a payment that does too."""
        if self.orders is None or deal is None:
            return self._routes(dearer=False)
        receipt = deal.receipt
        lost = receipt.sacrificed or receipt.discarded or receipt.exiled or receipt.returned
        by_default = self.wishes.objective in ("default", "flexible")
        free = self.orders.moves_for_free or self.counted
        if by_default and not (lost or receipt.lethal or free):
            return None
        return self._routes(dearer=_may_gain_by_paying_more(deal))

    def _may_beat(self, steps: tuple[Step, ...], table: Referee) -> bool:
        """Further steps only add to what these have cost."""
        return self.deal is None or self._spent_on(steps, table) <= self.deal.score

    def _route_problems(self, routes: OrderSearch | None) -> Iterator[tuple[Order, Problem]]:
        for route, bills in priced(routes, self.choice) if routes else ():
            used = {part.id for step in route.steps for part in (step, *step.costs)}
            if route.steps and not route.doubts and used.isdisjoint(self.wishes.spare):
                for problem in problems(self.candidate, route.paying, bills, self.wishes):
                    yield route, problem

    def _weigh(self, problem: Problem, route: Order | None) -> None:
        """Take the model's payments in turn, until one is as good as the model says."""
        spent = self._spent_on(route.steps, route.table) if route else None
        if spent and self.deal and spent > self.deal.score:
            return
        for tried, solution in enumerate(self.analysis.payer.every(problem), 1):
            self.payable = self.payable or route is None
            reckoned = _sum(spent, solution.score) if spent else solution.score
            if not solution.optimal:
                self.hopes.append(spent or ())
            if tried == 1 and problem.other_plays:
                self._hope_for_more(problem, spent, route)
            if self.deal and reckoned >= self.deal.score:
                return
            deal = self._checked(problem, solution, route)
            if deal and (self.deal is None or deal.score < self.deal.score):
                self.deal = deal
            if deal and deal.score <= reckoned:
                return
            # A payment that is refused for its order is met again, in a better one, on a route.
            if deal or tried == MAX_TRIES or not (self.orders and self.orders.readers):
                self.hopes.append(reckoned)
            if tried == MAX_TRIES:
                return

    def _hope_for_more(self, problem: Problem, spent: Score | None, route: Order | None) -> None:
        """Where the model may count too many plays as stranded, only none at all is a bound."""
        analysis = route.paying if route else self.analysis
        if afterwards.may_leave_more(analysis, problem):
            free = analysis.payer.best(replace(problem, other_plays=()))
            if free and free.optimal:
                self.hopes.append(_sum(spent, free.score) if spent else free.score)
            else:
                self.hopes.append(spent or ())

    def _checked(
        self, problem: Problem, solution: Solution, route: Order | None
    ) -> ScoredPayment | None:
        """The payment and its true score, unless the referee finds fault with it."""
        analysis, bill = route.paying if route else self.analysis, problem.bills[solution.bill]
        record = Record(analysis.resources, bill, solution, name_makers=route is None)
        steps, score, receipt = record.steps, solution.score, record.receipt()
        proposal = (route and route.proposal) or self.candidate.proposal
        optimal = solution.optimal
        recount = bool(problem.other_plays or problem.keep) and afterwards.may_differ(
            analysis, steps
        )
        recount |= bool(problem.other_plays and self.orders and self.orders.readers)
        recount |= bool(problem.keep) and self.counted
        if route or recount or self._needs_replay(problem, solution, record):
            start = route.table if route else Referee(analysis.board)
            table = replayed(start, record.total, steps)
            if table is None or not still_begins(analysis, start, proposal, self.choice, record):
                return None
            if recount and not afterwards.keeps(self.candidate, table, self.wishes.keep):
                return None
            if route:
                score = _sum(self._spent_on(route.steps, route.table), score)
                steps = route.steps + steps
                # Along a route the steps do not say whose mana is spent, and so whose is left.
                optimal = optimal and not (table.pool and analysis.resources.mana_kinds.by_source)
            receipt = table.receipt
            true = {Level.DYING: int(receipt.lethal), Level.LIFE: receipt.life}
            true[Level.FLOATING] = len(table.pool)
            if problem.other_plays and (recount or receipt.floating != record.receipt().floating):
                true[Level.STRANDED], is_proved = afterwards.stranded(self.candidate, table)
                optimal = optimal and is_proved
            score = tuple(
                true.get(level, n) for level, n in zip(problem.levels, score, strict=True)
            )
        elif receipt.lethal and survives(analysis.board):
            receipt = replace(receipt, lethal=False)
        return ScoredPayment(proposal, bill.tag, record.total, steps, receipt, score, optimal)

    def _needs_replay(self, problem: Problem, solution: Solution, record: Record) -> bool:
        if not solution.activations:
            return False
        if self.counted or not record.total.has_mana:
            return True
        moving, readers = (
            self.analysis.resources.sources.moving,
            self.orders and self.orders.readers,
        )
        if not (moving and (readers or problem.bills[solution.bill].demands)):
            return bool(readers)
        return any(problem.supply.sources[each.source] in moving for each in solution.activations)

    def _spent_on(self, steps: tuple[Step, ...], table: Referee) -> Score:
        """What a route's own steps add to each level."""
        board, resources = self.analysis.board, self.analysis.resources
        levels = levels_of(self.candidate, self.wishes)
        parts = [part for step in steps for part in (step, *step.costs)]
        ids = dict.fromkeys(part.id for part in parts if part.id is not None)
        used = [obj for id in ids if (obj := board.by_id(id))]
        now = table.state.players[YOU]
        held = {Zone.HAND: now.hand, Zone.BATTLEFIELD: now.battlefield}
        lost = [o for o in used if o.zone in held and all(e.id != o.id for e in held[o.zone])]
        exiled = {part.id for part in parts if part.do == "exile"}
        arrived = {part.id for part in parts if part.do in ("sacrifice", "discard")}
        buried = [
            board.moved(obj, Zone.GRAVEYARD) if obj.id in arrived else obj
            for obj in used
            if obj.id in exiled and (obj.zone is Zone.GRAVEYARD or obj.id in arrived)
        ]
        amounts = {
            Level.GIVEN_UP: len(lost),
            Level.LIFE: table.receipt.life,
            Level.USEFUL: sum(has_use(board, obj) for obj in buried),
            Level.STEPS: len(steps),
        }
        if Level.WORTH in levels:
            starts = [resources.inventory.group_of(obj).start for obj in used]
            worth = worth_of(resources, self.wishes)
            amounts[Level.WORTH] = sum(worth.get(start, 0) for start in starts)
        return tuple(amounts.get(level, 0) for level in levels)


def _may_gain_by_paying_more(deal: ScoredPayment | None) -> bool:
    """A higher price may use up mana that floats, or that is spent only to be converted."""
    if deal is None:
        return False
    converts = any(part.do == "pay" for step in deal.steps for part in step.costs)
    return converts or bool(deal.receipt.floating)


def _sum(first: Score, second: Score) -> Score:
    return tuple(a + b for a, b in zip(first, second, strict=True))


def _prices(candidate: Candidate, choice: Choice) -> list[Price]:
    if candidate.against or not candidate.native:
        return []
    announcements = candidate.analysis.announcements(candidate.proposal, choice)
    if isinstance(announcements, Reason):
        return []
    sure = [each for each in announcements if not each.doubts]
    return candidate.analysis.prices(candidate.proposal, sure or announcements, choice)


def any_deal(candidate: Candidate, choice: Choice) -> ScoredPayment | None:
    """For when the best payment is beyond the work limit: one that leaves rivals out of account."""
    try:
        deal = best(candidate, choice, Wishes(weigh_other_plays=False))
    except (OutOfWorkError, Undecided):
        return None
    return deal and replace(deal, optimal=False)


def listed_price(candidate: Candidate, choice: Choice) -> Price | None:
    """A total cost to show without a payment: the first that can be paid, or else the first."""
    analysis, proposal = candidate.analysis, candidate.proposal
    if any(reason.code in ("permission", "unpayable") for reason in candidate.against):
        return None
    try:
        if not candidate.native:
            deal = any_deal(candidate, choice)
            return deal.price if deal else None
        announcements = analysis.announcements(proposal, choice)
        if isinstance(announcements, Reason):
            announcements = [Announcement(replace(proposal.attempt, x=choice.x))]
        prices = analysis.prices(proposal, announcements, choice)
        if len(prices) == 1 and orders_of(analysis) is None:
            return prices[0]
        for price in prices:
            if analysis.affordable(proposal, [price]):
                return price
        deal = any_deal(candidate, choice) if orders_of(analysis) else None
        return deal.price if deal else prices[0] if prices else None
    except (OutOfWorkError, Undecided):
        return None
