"""Turns a solution of the payment problem into a payment, with the referee where that is needed."""

from castable.board.board import Board
from castable.board.life import changes_payments
from castable.board.reasons import Reason
from castable.casting.doubts import weigh
from castable.casting.proposal import Proposal
from castable.casting.total_cost import Price
from castable.game.state_based import survives
from castable.legality.afterwards import Losses, known_losses, replayed
from castable.legality.analysis import Choice
from castable.legality.keeping import are_kept, is_kept_as_reckoned
from castable.legality.measure import scores_of
from castable.legality.order_search import Order, begun_with
from castable.legality.terms import Terms
from castable.payment.capacity import capacity
from castable.payment.encode.record import Record
from castable.payment.problem import Problem, Solution
from castable.referee import Receipt, Referee
from castable.referee.steps import Step, TotalCost
from castable.structs import FrozenStruct, replace
from castable_models.errors import IllegalPlayError
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.footprint import LIFE


class ScoredPayment(FrozenStruct):
    """One payment, with all that the referee needs to replay it."""

    proposal: Proposal
    price: Price
    total: TotalCost
    steps: tuple[Step, ...]
    receipt: Receipt
    cost: int = 0
    """By the objective, with all its levels packed."""
    optimal: bool = False
    doubts: tuple[Reason, ...] = ()
    """Why the play may not be allowed after the mana abilities that come before it."""
    terms: Terms | None = None
    solved: tuple[Problem, Solution] | None = None
    """What it was found as, unless that took a search over orders."""


class Scorer:
    """Checks and scores the solutions for one play."""

    def __init__(self, terms: Terms, choice: Choice, with_steps: bool) -> None:
        self.terms, self.choice, self.with_steps = terms, choice, with_steps
        self.analysis, self.proposal = terms.candidate.analysis, terms.candidate.proposal
        self.wishes = terms.wishes
        self.could_not_begin = False
        """Whether the steps before the play have ever left it impossible, as by a trigger."""
        self.in_the_way: frozenset[Id] = frozenset()
        """The objects whose triggers did that. Another order might take them away first."""
        self.could_not_tell = False
        """Whether the payment was passed over only for want of proof that it keeps the plays."""

    def checked(
        self, problem: Problem, solution: Solution, order: Order | None
    ) -> ScoredPayment | None:
        """The payment and its true cost, unless the referee finds fault with it."""
        analysis, bill = order.paying if order else self.analysis, problem.bills[solution.bill]
        assert bill.price
        resources, total = analysis.resources, bill.price.total
        kinds_differ = bool(resources.mana_kinds.labels) or "S" in total.mana.symbols
        named = bool(problem.bonuses) or (order is None and kinds_differ)
        known: Losses | None = None
        if order is None:
            later = problem.others or problem.keep
            known = known_losses(analysis, problem, solution) if later else []
        is_counted = not _pays_life_otherwise(analysis.board, problem)
        as_reckoned = is_counted and known is not None and None not in known
        as_reckoned = as_reckoned and is_kept_as_reckoned(analysis, problem, self.wishes.keep)
        as_reckoned = as_reckoned and not life_may_differ(problem, solution)
        in_time = total.has_mana or not solution.mana.activations
        is_sure = as_reckoned and solution.mana.sure and in_time
        if is_sure and not self.with_steps:
            return ScoredPayment(self.proposal, bill.price, total, (), Receipt(), solution.cost)
        so_far = order.referee if order else None
        record = Record(resources, bill, solution, named, so_far=so_far)
        if is_sure:
            receipt = record.receipt()
            if receipt.lethal and survives(analysis.board):
                receipt = replace(receipt, lethal=False)
            return ScoredPayment(
                self.proposal,
                bill.price,
                record.total,
                record.steps,
                receipt,
                solution.cost,
                True,
                (),
                self.terms,
                (problem, solution),
            )
        cost = solution.cost if as_reckoned else None
        payment = self._replayed(record, bill.price, order, cost, known)
        if payment is None and bill.card and (order is None or order.paying is order.announcing):
            early = Record(resources, bill, solution, named, counting_card=True, so_far=so_far)
            if early.steps != record.steps:
                payment = self._replayed(early, bill.price, order, cost, known)
        if payment and not is_counted:
            payment = replace(payment, optimal=False)
        return replace(payment, solved=(problem, solution)) if payment and not order else payment

    def _replayed(
        self,
        record: Record,
        price: Price,
        order: Order | None,
        cost: int | None,
        known: Losses | None,
    ) -> ScoredPayment | None:
        """The payment as the referee finds it. Without a `cost`, it is measured from its steps."""
        steps, total, done = record.steps, record.total, order.steps if order else ()
        if early := tuple([step for step in steps if step.before]):
            try:
                order = begun_with(self.analysis, self.proposal, order, early)
            except IllegalPlayError:
                return None
            if order.proposal is None:
                self.could_not_begin = True
                self.in_the_way |= order.referee.trigger_sources
            same = [each for each in order.prices(self.choice) if _is_met(each, price)]
            if not same:
                return None
            price, total = same[0], replace(total, attempt=same[0].total.attempt)
        referee = order.referee if order else Referee(self.analysis.board)
        referee = referee.with_a_view_to(self.proposal.attempt)
        is_land = self.proposal.attempt.action == "land"
        after = referee if is_land else replayed(referee, total, steps[len(early) :])
        if after is None or (self.wishes.survive and after.receipt.lethal):
            return None
        proposal, doubts, proved = self.proposal, tuple[Reason, ...](), True
        if order and order.proposal:
            proposal = order.proposal
            doubts = order.doubts + proposal.reasons + price.announcement.doubts
            doubts += weigh(order.announcing.board, proposal, ())
        if cost is None and self.wishes.keep:
            kept = are_kept(self.analysis, self.wishes.keep, after)
            self.could_not_tell |= kept is None
            if not kept:
                return None
        if cost is None and self.wishes.objective:
            scores, proved = scores_of(self.terms, done + steps, after, known)
            cost = self.terms.objective.of_scores(scores)
            # Along an order the steps do not say whose mana is spent, and so whose is left.
            proved = proved and not (
                done and after.pool and self.analysis.resources.mana_kinds.by_source
            )
        return ScoredPayment(
            proposal,
            price,
            total,
            done + steps,
            after.receipt,
            cost or 0,
            proved,
            doubts,
            self.terms,
        )


def _pays_life_otherwise(board: Board, problem: Problem) -> bool:
    """Whether life that the problem counts as lost may be paid at another price."""
    if not changes_payments(board, YOU):
        return False
    return any([b.life for b in problem.bills] + [s.life for s in problem.supply.sources])


def life_may_differ(problem: Problem, solution: Solution) -> bool:
    """Whether what a source does to your life depends on what the payment has done."""
    supply, changes, reads = problem.supply, 0, 0
    if not capacity(supply).layout.changes & LIFE:
        return False
    for each in solution.mana.activations:
        changes |= each.changes()
        reads |= supply.reading(each.source.reads) if each.changes() & LIFE else 0
    return bool(reads & changes)


def _is_met(price: Price, paid: Price) -> bool:
    """Whether paying the one total cost pays the other."""
    return (price.total.mana, price.total.others) == (paid.total.mana, paid.total.others)
