"""The search for one play's best payment, over its prices and the orders of mana abilities."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import merge

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.budget import WORK, OutOfWorkError, Share, spend
from castable.casting.proposal import Proposal
from castable.casting.total_cost import Price
from castable.legality.afterwards import (
    least_if_more_is_left,
)
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.changes import lacks_a_stack
from castable.legality.doubts import doubts_after_mana, doubts_if_payable
from castable.legality.keeping import least_if_kept_otherwise
from castable.legality.measure import scores_of_steps
from castable.legality.objectives import Wishes
from castable.legality.order_analysis import (
    Hoped,
    all_orders,
    has_fixed_parts,
    has_fixed_price,
    is_among,
    orders_of,
)
from castable.legality.order_search import Order, OrderSearch, Steps, involved_in
from castable.legality.own_triggers import giving_targets
from castable.legality.scored import ScoredPayment, Scorer, life_may_differ
from castable.legality.terms import Terms
from castable.legality.what_if import WhatIfBoard
from castable.payment.capacity import capacity, changes_of, untaps, while_casting
from castable.payment.fast.bounds import leaves_no_choice
from castable.payment.objective import NEVER, PLAIN
from castable.payment.problem import Bills, Problem, Solution
from castable.referee import Referee
from castable.structs import replace
from castable_models.position.state import Id
from castable_models.vocabulary.casting import CostProhibition
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    COUNTERS,
    LEAVING,
    LIFE,
    POOL,
    TAPS,
    TARGETS,
    TRAITS,
    aims_at_triggers,
    footprint,
)

_TO_IMPROVE = WORK // 10
"""The share of the budget for looking further, once there is a payment that is not proved best."""


class PaymentSearch:
    """Solves the relaxed problem, has the referee check what it must, and searches what is left."""

    def __init__(
        self,
        candidate: Candidate,
        choice: Choice,
        wishes: Wishes,
        prices: list[Price] | None = None,
        with_steps: bool = True,
    ) -> None:
        """Without steps, a payment that needs no referee only shows that there is one."""
        spend(0)  # Not worth beginning once the time is up.
        self.choice, self.wishes, self.proposal = choice, wishes, candidate.proposal
        self.prices = _prices(candidate, choice) if prices is None else prices
        self.bills = _bills(candidate, self.prices)
        weighs = wishes.needs_score or bool(wishes.keep) or _has_a_choice(candidate, self.bills)
        self.terms = Terms(candidate, wishes, choice, weighs)
        self.scorer = Scorer(self.terms, choice, with_steps)
        self.candidate, self.analysis = self.terms.candidate, self.terms.candidate.analysis
        if self.candidate is not candidate:  # Its analysis tells more kinds of mana apart.
            self.bills = _bills(self.candidate, self.prices)
        self.payment: ScoredPayment | None = None
        self.solved: tuple[Problem, Order | None] | None = None
        """The problem that gave the payment, and the mana abilities that come before it."""
        self.cost = NEVER
        """What a payment has to beat."""
        self.doubts: tuple[Reason, ...] = ()
        """Why there may be a payment although none is found."""
        self.open_bound = NEVER
        """The least that a payment might cost which was neither found nor ruled out."""
        self.other_order = NEVER
        """The least that a payment might cost which only the search over orders can find."""
        self._weighed: Hoped = []
        self._is_hopeless = False
        """Whether the play could not begin, whatever the mana abilities in doubt may do."""
        self.hoped: Bills = ()
        self.involved: frozenset[Id] = frozenset()
        """The objects whose side effects bring about a better price or source."""

    def best(self) -> ScoredPayment | None:
        try:
            self._weigh_all(self.bills)
            self._weigh_other_prices()
            self._bound_better_sources()
            self._bound_weaker_sources()
            self._bound_new_targets()
            if self.other_order < self.cost:
                self._search_orders()
            if self.payment is None and not (self.doubts or self._is_hopeless):
                hoped = self._weighed
                self.doubts = doubts_after_mana(self.candidate, self.choice, self.bills, hoped)
        except (OutOfWorkError, Undecided):
            if self.payment is None:
                raise
            self.open_bound = 0
        payment = self.payment
        if payment is None and self.open_bound < NEVER:
            raise OutOfWorkError
        proved = payment and payment.optimal and payment.cost <= self.open_bound
        return payment if proved or payment is None else replace(payment, optimal=False)

    def _weigh_all(self, bills: Bills) -> None:
        supply = self.analysis.resources.supply
        for problem in self.terms.problems(self.analysis, supply, bills) if bills else ():
            if self.cost:
                self.other_order = min(self.other_order, self._weigh(problem, None))

    def _may_beat(self, what_if: WhatIfBoard, bills: Bills = ()) -> bool:
        """Whether a payment with these side effects, of one of any given bills, might be better."""
        objective = self.terms.objective
        anyway = min([objective.least_for(bill) for bill in bills], default=0)
        return objective.given_up * what_if.gives_up + anyway < self.cost

    def _weigh_other_prices(self) -> None:
        """Those that the play has after a mana ability that comes beforehand."""
        analysis, proposal = self.analysis, self.proposal
        dearer = self._may_gain_by_paying_more() and not has_fixed_price(analysis.board, proposal)
        orders = all_orders(analysis) if dearer else orders_of(analysis)
        if orders is None or not self.cost or not analysis.board.state.has_priority:
            return
        if lacks_a_stack(analysis.board, proposal):  # A what-if board has none either.
            return
        what_ifs = list(
            filter(self._may_beat, orders.bearing_on(proposal, self.candidate.native, dearer))
        )
        hoped = orders.hoped_prices(proposal, self.choice, self.prices, what_ifs, dearer)
        hoped = [each for each in hoped if not is_among(each, self._weighed)]
        self._weighed += hoped
        bills = orders.hoped_bills(proposal, hoped)
        self.hoped += bills
        for _, boards in hoped:
            singles = [each for each in boards if each not in orders.combined]
            self.involved = self.involved.union(*[each.ids for each in singles or boards])
        if hoped and not all([bill.card is None or bill.card.moves for bill in bills]):
            self.other_order = 0  # Its card goes to a zone that the problem has no places for.
        is_indirect = any([each.is_indirect for _, boards in hoped for each in boards])
        if is_indirect and not orders.improvements.lacks_objects(bills):
            self.other_order = 0
        self._weigh_all(bills)
        if (
            not dearer
            and self._may_gain_by_paying_more()
            and self.hoped
            and not has_fixed_price(analysis.board, proposal)
        ):
            self._weigh_other_prices()

    def _may_gain_by_paying_more(self) -> bool:
        """A higher price may spend more colours, or mana that floats or is only converted."""
        payment, terms = self.payment, self.terms
        if payment is None:
            return False
        converts = any([part.do == "pay" for step in payment.steps for part in step.costs])
        minds_mana = terms.objective.color_missed or terms.of_play.bonuses
        return bool(converts or minds_mana or payment.receipt.floating)

    def _bound_better_sources(self) -> None:
        """The problem is no relaxation if a side effect makes a source better."""
        orders = orders_of(self.analysis) if self.cost else None
        if orders is None:
            return
        bills = self.bills + self.hoped
        if not (bills or self.analysis.board.statics(CostProhibition)):  # A ban may hide the bill.
            return
        improvements = orders.improvements
        if improvements.lacks_objects(bills):
            return
        improving = [each for each in improvements.improving(bills) if self._may_beat(each, bills)]
        if improving and not improvements.out_of_reach(bills, improving):
            # One that takes the play's own card may owe its gain to that card.
            own = self.proposal.object.id if self.candidate.native else None
            singles = [w for w in improving if w not in orders.combined and own not in w.moved]
            self.involved = self.involved.union(*[each.ids for each in singles or improving])
            self.other_order = 0

    def _bound_weaker_sources(self) -> None:
        """A source that counts what is given up, or the play's own card, can float less."""
        supply, payment = self.analysis.resources.supply, self.payment
        if not (payment and self.wishes.objective and capacity(supply).layout.reads & CHANGEABLE):
            return
        changes = capacity(supply).layout.changes & ~POOL
        if len(self.bills) < 2 and not any(
            [p.do in LEAVING for s in payment.steps for p in s.costs]
        ):
            changes &= (
                TAPS | LIFE | COUNTERS | TRAITS
            )  # Nothing else can change at no greater cost.
        for bill in self.bills:
            changes |= bill.card.moves[0].changes if bill.card else 0
        reading = [each for each in supply.sources if each.reads & changes]
        counting = [each for each in reading if footprint(each.origin.ability.adds).reads & changes]
        if counting and self.hoped and payment.receipt.floating:
            self.other_order = 0  # Those bills have a prerequisite already.
        bills = tuple(
            [replace(b, prerequisite=frozenset(counting)) for b in self.bills if counting]
        )
        for problem in self.terms.problems(self.analysis, supply, bills) if bills else ():
            free = self.terms.objective.copy()
            free.floating = 0
            if found := self.analysis.payer.best(replace(problem, objective=free)):
                self.other_order = min(self.other_order, found.cost if found.optimal else 0)

    def _bound_new_targets(self) -> None:
        """A play that has no target yet may get one from a mana ability that sets off a trigger."""
        analysis, proposal = self.analysis, self.proposal
        if self.prices or not (ids := giving_targets(analysis, proposal)):
            return
        if not self._is_out_of_reach():
            if not self.candidate.native:
                ids |= all_orders(analysis).taking(frozenset([proposal.object.id]))
            self.involved |= ids
            self.other_order = 0

    def _is_out_of_reach(self) -> bool:
        """True only if no order pays for it, even if it had its targets."""
        analysis, proposal, orders = self.analysis, self.proposal, orders_of(self.analysis)
        if not has_fixed_parts(analysis.board, proposal):
            return False
        card = analysis.resources.card(proposal) if self.candidate.native else None
        bills = analysis.resources.bills(
            analysis.prices_without_targets(proposal, self.choice), card
        )
        if not has_fixed_price(analysis.board, proposal):
            bills = tuple([replace(bill, pips=()) for bill in bills])
        if orders and (improving := orders.improvements.improving(bills)):
            return orders.improvements.out_of_reach(bills, improving)
        return not analysis.payer.affordable(analysis.resources.supply, bills)

    def _order_search(self) -> OrderSearch:
        orders = all_orders(self.analysis)
        ids = self.involved | orders.taking(self.scorer.in_the_way) | orders.sources.entangled
        return OrderSearch(self.analysis, self.proposal, self.choice, ids, self._is_worthwhile)

    def _search_orders(self) -> None:
        orders = self._weigh_orders()
        while self.payment is None and next(orders, False):
            pass
        with Share(_TO_IMPROVE):
            while self.cost and next(orders, False):
                pass

    def _weigh_orders(self) -> Iterator[bool]:
        """Weighs the payments along one order after another, and yields True after each."""
        search = self._order_search()
        self._weigh_calmly(search, self.bills, None)
        yield True
        for order in search:
            bills = self._bills_after(order)
            supply = order.paying.resources.supply
            supply = supply if order.paying is order.announcing else while_casting(supply)
            refused = [
                self._weigh(p, order) for p in self.terms.problems(order.paying, supply, bills)
            ]
            if min(refused, default=NEVER) < self.cost:
                self._weigh_calmly(search, bills, order)
            if self.payment is None:
                self._note_doubts(order)
            yield True
        if search.cannot_begin and not aims_at_triggers(self.proposal.targeting):
            self._is_hopeless = all_orders(self.analysis).doubt is None

    def _weigh_calmly(self, search: OrderSearch, bills: Bills, order: Order | None) -> None:
        """With only the sources that the search leaves to the problem, which need no order."""
        analysis = order.paying if order else self.analysis
        supply = analysis.resources.supply
        calm = [
            each for each in while_casting(supply).sources if not search.involves(each, analysis)
        ]
        for problem in self.terms.problems(analysis, supply, bills) if bills else ():
            barred = tuple([each for each in supply.sources if each not in calm])
            self.open_bound = min(
                self.open_bound, self._weigh(replace(problem, barred=frozenset(barred)), order)
            )

    def _is_worthwhile(self, steps: Steps, referee: Referee) -> bool:
        """Further steps only add to what these have cost."""
        last = steps[-1]
        if not self.wishes.spare.isdisjoint([part.id for part in (last, *last.costs)]):
            return False
        return self.payment is None or self._cost_of(steps, referee) < self.cost

    def _cost_of(self, steps: Steps, referee: Referee) -> int:
        return self.terms.objective.of_scores(scores_of_steps(self.terms, steps, referee))

    def _bills_after(self, order: Order) -> Bills:
        assert order.proposal is not None
        resources, prices = order.paying.resources, order.prices(self.choice)
        if order.paying is order.announcing:
            return resources.bills(prices, resources.card(order.proposal))
        return resources.bills([each for each in prices if each.total.has_mana], None)  # CR 601.2g

    def _note_doubts(self, order: Order) -> None:
        """The order may leave the price in doubt, and the lowest be payable."""
        analysis, proposal = order.announcing, order.proposal
        undecided = analysis.resources.take_doubt()
        if undecided and proposal and order.paying is analysis and not self.doubts:
            announcements = analysis.announcements(proposal, self.choice)
            if not isinstance(announcements, Reason):
                found = doubts_if_payable(analysis, proposal, announcements, self.choice, undecided)
                self.doubts = found or ()

    def _weigh(self, problem: Problem, order: Order | None) -> int:
        """Take the problem's best payment, and if that is worse than reckoned, the next ones.

        Returns the least that a payment might cost which the referee refuses for its order.
        """
        analysis = order.paying if order else self.analysis
        spent = self._cost_of(order.steps, order.referee) if order and problem.objective else 0
        # The problem counts an object's value each time it is tapped, and the objective only once.
        recounts = self.terms.objective.values and capacity(problem.supply).layout.cyclic
        if recounts or (problem.keep and _untaps(problem)):
            self.open_bound = min(self.open_bound, spent)
        if problem.keep and order is None:
            otherwise = least_if_kept_otherwise(analysis, problem, self.wishes.keep)
            self.open_bound = min(self.open_bound, otherwise)
        first = analysis.payer.best(problem) if spent < self.cost else None
        if first is None:
            return NEVER
        least = (spent + first.cost if first.optimal else spent) if problem.objective else 0
        if not first.optimal and problem.objective:
            self.open_bound = min(self.open_bound, least)
        if first.missed or (problem.others and _untaps(problem)):
            self.open_bound = min(self.open_bound, spent + least_if_more_is_left(analysis, problem))
        if least >= self.cost:
            return NEVER
        refused = not self._take(problem, first, order)
        if self.cost <= (spent + first.cost if problem.objective else 0):
            return NEVER
        solutions = analysis.payer.after(problem, first)
        if not problem.objective:  # Any payment at all may well be a reckless one.
            if self.scorer.could_not_begin and not problem.barred:
                return least  # The next would begin alike, so the search over orders is quicker.
            solutions = analysis.payer.every(replace(problem, objective=PLAIN))
        with (
            suppress(OutOfWorkError),
            Share(_TO_IMPROVE // (2 if problem.objective and not order else 10)),
        ):
            for solution in solutions:
                if (spent + solution.cost if problem.objective else 0) >= self.cost:
                    break
                refused |= not self._take(problem, solution, order)
            # What is not listed is one of these with more, whose further mana would float.
            if problem.others or problem.keep:
                self.open_bound = min(self.open_bound, least + self.terms.objective.floating)
            return least if refused else NEVER
        if problem.keep or not refused:
            self.open_bound = min(self.open_bound, least)
        return least if refused else NEVER

    def _take(self, problem: Problem, solution: Solution, order: Order | None) -> bool:
        """Keep the payment if it is the best yet. False if another order may do better."""
        self.scorer.could_not_tell = False
        payment = self.scorer.checked(problem, solution, order)
        if payment is None:
            if self.scorer.could_not_tell:
                self.open_bound = min(self.open_bound, solution.cost if problem.objective else 0)
            self.involved |= frozenset() if order else self._with_side_effects(solution)
            return False
        cost = payment.cost if self.wishes.objective else 0
        cost += NEVER // 2 if payment.doubts and not self._stays_in_doubt() else 0
        if cost < self.cost:
            self.payment, self.cost, self.solved = payment, cost, (problem, order)
        if order is None and cost > solution.cost and life_may_differ(problem, solution):
            self.involved |= self._with_side_effects(solution)
            return False
        return True

    def _stays_in_doubt(self) -> bool:
        """Whether only a verdict is wanted, and no other payment or order would lift its doubt."""
        return not (self.prices or self.wishes.objective) and _asks_what_it_targets(self.proposal)

    def _with_side_effects(self, solution: Solution) -> frozenset[Id]:
        """The objects that the solution's sources involve, where those do more than tap."""
        sources = [each.source for each in solution.mana.activations]
        busy = [source for source in sources if changes_of(source) & ~(TAPS | POOL)]
        return frozenset([obj.id for each in busy for obj in involved_in(each, self.analysis)])

    def others(self) -> Iterator[ScoredPayment]:
        """The payments on the board, and along each order that was searched, best first."""
        analysis, self.payment, self.cost = self.analysis, None, NEVER
        self._weigh_hopes_only()
        supply = analysis.resources.supply
        problems = self.terms.problems
        pairs: list[tuple[Problem, Order | None]] = [
            (problem, None)
            for bills in (self.bills, self.hoped)
            for problem in (problems(analysis, supply, bills) if bills else ())
        ]
        for order in self._order_search() if self.other_order < NEVER else ():
            supply = while_casting(order.paying.resources.supply)
            pairs += [(p, order) for p in problems(order.paying, supply, self._bills_after(order))]
        return merge(*[self._all_of(*pair) for pair in pairs], key=lambda payment: payment.cost)

    def _weigh_hopes_only(self) -> None:
        orders = orders_of(self.analysis)
        if orders and self.analysis.board.state.has_priority:
            what_ifs = orders.bearing_on(self.proposal, self.candidate.native, False)
            hoped = orders.hoped_prices(self.proposal, self.choice, self.prices, what_ifs, False)
            self.hoped = orders.hoped_bills(self.proposal, hoped)
            self._bound_better_sources()
        self._bound_new_targets()

    def _all_of(self, problem: Problem, order: Order | None) -> Iterator[ScoredPayment]:
        for solution in self.analysis.payer.every(problem):
            if (payment := self.scorer.checked(problem, solution, order)) and not payment.doubts:
                yield payment if solution.optimal else replace(payment, optimal=False)


def _asks_what_it_targets(proposal: Proposal) -> bool:
    """Whether it aims at a trigger by that trigger's targets, which are not worked out."""
    targeting = proposal.targeting
    return aims_at_triggers(targeting) and bool(footprint(targeting).reads & TARGETS)


def _untaps(problem: Problem) -> bool:
    """Whether paying may untap a permanent, whose mana for later plays the problem leaves out."""
    return any([untaps(bill.demands) for bill in problem.bills if bill.demands])


def _prices(candidate: Candidate, choice: Choice) -> list[Price]:
    if candidate.against or not candidate.native:
        return []
    return candidate.analysis.surest_prices(candidate.proposal, choice)


def _bills(candidate: Candidate, prices: list[Price]) -> Bills:
    return candidate.analysis.bills(candidate.proposal, prices) if prices else ()


def _has_a_choice(candidate: Candidate, bills: Bills) -> bool:
    """False only if the play has one payment at most, whatever the kinds of its mana."""
    analysis = candidate.analysis
    if len(bills) != 1 or orders_of(analysis):
        return True
    is_forced = leaves_no_choice(analysis.resources.supply, bills[0])
    return not is_forced or bool(analysis.worth.bonuses_for(candidate.proposal))
