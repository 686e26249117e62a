"""The values of X and of repeat counts that a play is shown with."""

import msgspec
from msgspec.structs import replace

from castable.board.context import Undecided
from castable.payment.problem import OutOfWorkError
from castable.rulings import ranges
from castable.rulings.case import Case
from castable.rulings.inquiry import Choice
from castable.rulings.objectives import Wishes
from castable.rulings.paying import best
from castable.rulings.payment import Range
from castable.rulings.ruling import Ruling

_ANY_PAYMENT = Wishes(weigh_rivals=False)


class Extent(msgspec.Struct, frozen=True):
    choice: Choice
    x: Range | None = None
    repeats: dict[str, Range] = {}
    doubted: bool = False
    """A value left out of a range could not be ruled out."""


def extent(ruling: Ruling) -> Extent:
    """X is as large as it can be without killing you; then each repeat count in turn."""
    case, choice = ruling.case, ruling.choice
    proposal = case.proposal
    if not (proposal.has_x or proposal.repeatable):
        return Extent(choice)
    if ruling.verdict == "illegal" or case.find(choice).verdict != "legal":
        return Extent(choice, Range(choice.x, choice.x, choice.x) if proposal.has_x else None)
    verdicts: set[str] = set()

    def allows(tried: Choice) -> bool:
        verdict = case.find(tried).verdict
        verdicts.add(verdict)
        return verdict == "legal"

    x, least = None, choice
    if proposal.has_x:
        span = ranges.x_span(case, lambda x: allows(replace(least, x=x)), least.x)
        x = _range(case, span, {n: replace(least, x=n) for n in _values(span)})
        choice = replace(choice, x=x.value)
    repeats = {}
    for optional in proposal.repeatable:

        def times(base: Choice, count: int, name: str = optional.option) -> Choice:
            return replace(base, repeats=(*base.repeats, (name, count)))

        top = ranges.ceiling(case, for_x=False)
        span = ranges.span(lambda n: allows(times(least, n)), 0, top, False, True)
        fitting = {n: times(choice, n) for n in _values(span)}
        if choice != least:
            fitting = {n: each for n, each in fitting.items() if allows(each)}
        repeats[optional.option] = _range(case, span, fitting)
        choice = times(choice, repeats[optional.option].value)
    return Extent(choice, x, repeats, "unsure" in verdicts)


def _values(span: ranges.Span) -> list[int]:
    """Largest first; only the least, when there is no largest."""
    top = span.least if span.most is None else span.most
    return [n for n in range(top, span.least - 1, -1) if n not in span.gaps]


def _range(case: Case, span: ranges.Span, choices: dict[int, Choice]) -> Range:
    value = next((n for n, choice in choices.items() if not _kills(case, choice)), span.least)
    return Range(span.least, span.most, value, span.gaps)


def _kills(case: Case, choice: Choice) -> bool:
    till, proposal = case.inquiry.till, case.proposal
    supply = till.supply
    hurts = any(
        source.life or source.damage or any(m.damage for d in source.demands for m in d.moves)
        for source in supply.sources
    )
    announcements = case.inquiry.announcements(proposal, choice)
    if not hurts and isinstance(announcements, list):
        prices = case.inquiry.prices(proposal, announcements, choice)
        if not any(price.total.others for price in prices):
            return False
    try:
        deal = best(case, choice, _ANY_PAYMENT)
    except (OutOfWorkError, Undecided):
        return False
    return deal is None or deal.receipt.lethal
