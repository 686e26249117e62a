"""The values of X and of repeat counts that a play is shown with."""

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.budget import OutOfWorkError, spend
from castable.casting.judging import doubt
from castable.casting.reports import Range
from castable.legality.analysis import Choice
from castable.legality.candidate import LEGAL, LIMIT, Candidate
from castable.legality.objectives import ANY_PAYMENT, Wishes
from castable.legality.ranges import ChoiceAt, Largest, Span, is_monotone, x_span
from castable.legality.ruling import Ruling
from castable.legality.verdict import find
from castable.payment.capacity import capacity
from castable.structs import ValueStruct, replace
from castable_models.vocabulary.footprint import LIFE


class Extent(ValueStruct):
    choice: Choice
    x: Range | None = None
    repeats: dict[str, Range] = {}  # noqa: RUF012
    doubt: Reason | None = None
    """Why a value left out of a range could not be ruled out."""


def extent(ruling: Ruling) -> Extent:
    """X is as large as it can be without killing you; then each repeat count in turn."""
    candidate, least = ruling.candidate, ruling.choice
    proposal = candidate.proposal
    if not (proposal.has_x or proposal.repeatable):
        return Extent(least)
    only_least = Range(least.x, least.x, least.x) if proposal.has_x else None
    try:
        with candidate.analysis.question():
            if ruling.verdict == "legal" or (
                ruling.verdict == "unsure" and find(candidate, least) is LEGAL
            ):
                return _extent(candidate, least)
    except OutOfWorkError:
        return Extent(least, only_least, doubt=LIMIT)
    except Undecided as undecided:
        return Extent(least, only_least, doubt=doubt(undecided))
    return Extent(least, only_least)


def _extent(candidate: Candidate, least: Choice) -> Extent:
    proposal = candidate.proposal
    x, choice, why, repeats = None, least, None, {}
    if proposal.has_x:
        span = x_span(candidate, least)
        safe = largest_safe(candidate, span, with_x(least), ANY_PAYMENT, is_monotone(candidate))
        x = Range(span.least, span.most, span.least if safe is None else safe, span.gaps)
        choice, why = replace(least, x=x.value), span.doubt
    for optional in proposal.repeatable:
        search = Largest(candidate, with_repeats(least, optional.option))
        span = Span(0, search.above(0, None))
        at = with_repeats(choice, optional.option)
        safe = largest_safe(candidate, span, at, ANY_PAYMENT, True, choice == least) or 0
        repeats[optional.option] = Range(0, span.most, safe)
        choice, why = at(safe), why or search.doubt
    return Extent(choice, x, repeats, why)


def with_x(choice: Choice) -> ChoiceAt:
    return lambda x: replace(choice, x=x)


def with_repeats(choice: Choice, option: str) -> ChoiceAt:
    return lambda count: replace(choice, repeats=(*choice.repeats, (option, count)))


def largest_safe(
    candidate: Candidate,
    span: Span,
    choice_at: ChoiceAt,
    wishes: Wishes,
    monotone: bool,
    all_paid: bool = True,
) -> int | None:
    """The largest value of the span that meets the wishes without killing you, if any does.

    It is the least if there is no largest. With `all_paid`, each is known to meet the wishes.
    """
    if span.most is None or (all_paid and not _may_kill(candidate, choice_at(span.most))):
        return span.least if span.most is None else span.most
    search = Largest(candidate, choice_at, replace(wishes, survive=True))
    if monotone:
        return search.above(span.least, span.most) if search.allows(span.least) else None
    for number in range(span.most, span.least - 1, -1):
        spend(20)
        if number not in span.gaps and search.allows(number):
            return number
    return None


def _may_kill(candidate: Candidate, choice: Choice) -> bool:
    """False only if the sources and the cost together cannot take all your life."""
    analysis, proposal = candidate.analysis, candidate.proposal
    supply = analysis.resources.supply
    announcements = analysis.announcements(proposal, choice)
    if not isinstance(announcements, list):
        return True
    bills = analysis.bills(proposal, analysis.prices(proposal, announcements, choice))
    have, loss = capacity(supply), max([bill.life for bill in bills], default=0)
    demands = [demand for bill in bills for demand in bill.demands]
    demands += [demand for source in supply.sources for demand in source.demands]
    hurting = {move.place: move.damage for d in demands for move in d.moves if move.damage}
    loss += sum([damage * supply.stock.get(place, 1) for place, damage in hurting.items()])
    for source in supply.sources:
        if source.reads & source.changes & LIFE:  # It may be counted at its best.
            return True
        if source.life or source.damage:
            loss += (source.life + source.damage) * have.most_activations(source)
    return loss > 0 and (loss >= supply.life or have.layout.cyclic)
