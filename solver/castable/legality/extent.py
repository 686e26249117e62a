"""The values of X and of repeat counts that a play is shown with."""

from typing import Any

import msgspec
from msgspec.structs import replace

from castable.board.context import Undecided
from castable.budget import OutOfWorkError
from castable.legality import ranges
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.objectives import Wishes
from castable.legality.paying import best
from castable.legality.ruling import Ruling

_ANY_PAYMENT = Wishes(weigh_other_plays=False)


class Range(msgspec.Struct, frozen=True, omit_defaults=True, rename={"gaps": "except"}):
    """The values that X, or the count of a repeatable cost, may take."""

    min: int
    max: int | None
    """None is unbounded."""
    value: int
    """The one that the play's cost and payment are for."""
    gaps: tuple[int, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        gaps = {"except": list(self.gaps)} if self.gaps else {}
        return {"min": self.min, "max": self.max, "value": self.value, **gaps}


class Extent(msgspec.Struct, frozen=True):
    choice: Choice
    x: Range | None = None
    repeats: dict[str, Range] = {}
    doubted: bool = False
    """A value left out of a range could not be ruled out."""


def extent(ruling: Ruling) -> Extent:
    """X is as large as it can be without killing you; then each repeat count in turn."""
    candidate, choice = ruling.candidate, ruling.choice
    proposal = candidate.proposal
    if not (proposal.has_x or proposal.repeatable):
        return Extent(choice)
    if ruling.verdict == "illegal" or candidate.find(choice).verdict != "legal":
        return Extent(choice, Range(choice.x, choice.x, choice.x) if proposal.has_x else None)
    verdicts: set[str] = set()

    def allows(tried: Choice) -> bool:
        verdict = candidate.find(tried).verdict
        verdicts.add(verdict)
        return verdict == "legal"

    x, least = None, choice
    if proposal.has_x:
        span = ranges.x_span(candidate, lambda x: allows(replace(least, x=x)), least.x)
        x = _range(candidate, span, {n: replace(least, x=n) for n in _values(span)})
        choice = replace(choice, x=x.value)
    repeats = {}
    for optional in proposal.repeatable:

        def times(base: Choice, count: int, name: str = optional.option) -> Choice:
            return replace(base, repeats=(*base.repeats, (name, count)))

        top = ranges.ceiling(candidate, for_x=False)
        span = ranges.span(lambda n: allows(times(least, n)), 0, top, False, True)
        fitting = {n: times(choice, n) for n in _values(span)}
        if choice != least:
            fitting = {n: each for n, each in fitting.items() if allows(each)}
        repeats[optional.option] = _range(candidate, span, fitting)
        choice = times(choice, repeats[optional.option].value)
    return Extent(choice, x, repeats, "unsure" in verdicts)


def _values(span: ranges.Span) -> list[int]:
    """Largest first; only the least, when there is no largest."""
    top = span.least if span.most is None else span.most
    return [n for n in range(top, span.least - 1, -1) if n not in span.gaps]


def _range(candidate: Candidate, span: ranges.Span, choices: dict[int, Choice]) -> Range:
    value = next((n for n, choice in choices.items() if not _kills(candidate, choice)), span.least)
    return Range(span.least, span.most, value, span.gaps)


def _kills(candidate: Candidate, choice: Choice) -> bool:
    resources, proposal = candidate.analysis.resources, candidate.proposal
    supply = resources.supply
    hurts = any(
        source.life or source.damage or any(m.damage for d in source.demands for m in d.moves)
        for source in supply.sources
    )
    announcements = candidate.analysis.announcements(proposal, choice)
    if not hurts and isinstance(announcements, list):
        prices = candidate.analysis.prices(proposal, announcements, choice)
        if not any(price.total.others for price in prices):
            return False
    try:
        deal = best(candidate, choice, _ANY_PAYMENT)
    except (OutOfWorkError, Undecided):
        return False
    return deal is None or deal.receipt.lethal
