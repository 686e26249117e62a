"""The best payment for a play, or every distinct one, under the caller's wishes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.budget import OutOfWorkError
from castable.casting.proposal import Announcement
from castable.casting.total_cost import Price
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.objectives import ANY_PAYMENT, NO_WISHES, Wishes
from castable.legality.order_analysis import orders_of
from castable.legality.payment_search import PaymentSearch
from castable.legality.scored import ScoredPayment
from castable.structs import replace


def best(candidate: Candidate, choice: Choice, wishes: Wishes = NO_WISHES) -> ScoredPayment | None:
    """Raises OutOfWorkError or Undecided only if it has no payment at all to give."""
    return PaymentSearch(candidate, choice, wishes).best()


def every(
    candidate: Candidate, choice: Choice, wishes: Wishes = NO_WISHES
) -> Iterator[ScoredPayment]:
    """Each minimal payment up to symmetry, best first."""
    search = PaymentSearch(candidate, choice, wishes)
    first = search.best()
    if first is None:
        return
    yield first  # Before the search for others, which may be beyond the budget.
    listed = [(first, _used(first))]
    for payment in search.others():
        used = _used(payment)
        if not any(used >= less and _same_cost(payment, other) for other, less in listed):
            listed.append((payment, used))
            yield replace(payment, optimal=False) if payment.cost > first.cost else payment


def _used(payment: ScoredPayment) -> Counter[object]:
    used: Counter[object] = Counter()
    for step in payment.steps:
        for part in (step, *step.costs):
            if part.do != "pay":
                used[part.do, part.id] += 1 if part is step and step.costs else part.amount or 1
    return used


def _same_cost(payment: ScoredPayment, other: ScoredPayment) -> bool:
    """A payment with more steps is still worth listing if it pays another cost, or less life."""
    # {2/W} is one cost whichever way it is paid, so a land more only pads the payment.
    same = payment.total.mana == other.total.mana or payment.price.shown == other.price.shown
    same = same and payment.total.others == other.total.others
    return same and payment.receipt.life >= other.receipt.life


def with_its_score(payment: ScoredPayment) -> ScoredPayment | None:
    """The payment with all that it costs, which is left out where there was no other."""
    terms = payment.terms
    if terms is None or terms.weighs:
        return payment
    with suppress(OutOfWorkError, Undecided):
        return best(terms.candidate, terms.choice, replace(terms.wishes, needs_score=True))
    return None


def any_payment(
    candidate: Candidate, choice: Choice, wishes: Wishes = NO_WISHES
) -> ScoredPayment | None:
    """For when the best payment is beyond the budget: one that does not kill you, or else any."""
    wishes = replace(ANY_PAYMENT, keep=wishes.keep, spare=wishes.spare)
    with suppress(OutOfWorkError, Undecided):
        payment = best(candidate, choice, replace(wishes, survive=True))
        payment = payment or best(candidate, choice, wishes)
        return payment and replace(payment, optimal=False)
    return None


def listed_price(candidate: Candidate, choice: Choice) -> Price | None:
    """A total cost to show without a payment: the first that can be paid, or else the first."""
    analysis, proposal = candidate.analysis, candidate.proposal
    if any(reason.code in ("permission", "unpayable") for reason in candidate.against):
        return None
    prices: list[Price] = []
    with suppress(OutOfWorkError, Undecided):
        if candidate.native:
            announcements = analysis.announcements(proposal, choice)
            if isinstance(announcements, Reason):
                announcements = [Announcement(replace(proposal.attempt, x=choice.x))]
            prices = analysis.prices(proposal, announcements, choice)
        if len(prices) == 1 and orders_of(analysis) is None:
            return prices[0]
        for price in prices:
            if analysis.affordable(proposal, [price]):
                return price
        if orders_of(analysis) and (payment := any_payment(candidate, choice)):
            return payment.price
    return prices[0] if prices else None
