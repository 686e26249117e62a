"""What a caller asks of one play's payment, checked and put in the solver's terms."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import msgspec

from castable.api.default_targets import with_targets
from castable.api.sequences import order_matters, sequences
from castable.api.wishes import (
    Kept,
    as_list,
    count_of,
    ids_named,
    target_ids,
    values_by_id,
    weights_by_level,
    wishes_of,
)
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.casting.reports import Range
from castable.legality import paying, ranges
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.extent import Extent, largest_safe, with_repeats, with_x
from castable.legality.objectives import NO_WISHES, Wishes
from castable.legality.other_plays import OtherPlay
from castable.structs import replace
from castable_models.errors import ChoiceError
from castable_models.position.state import YOU, Id

if TYPE_CHECKING:
    from castable.api.play import Play


class Request(msgspec.Struct, frozen=True):
    """The arguments of `Play.pay`."""

    x: int | None = None
    repeats: Mapping[str, int] | None = None
    modes: Sequence[int] | None = None
    targets: Sequence[Id] | None = None
    splice: Sequence[Id] = ()
    keep: "Sequence[Id | Play]" = ()
    spare: Sequence[Id] = ()
    objective: str | None = None
    values: Mapping[Id, int] | None = None
    weights: Mapping[str, int] | None = None

    def fixes_aims(self) -> bool:
        return bool(self.modes or self.targets or self.splice or self.repeats)


def in_range(candidate: Candidate, choice: Choice) -> bool:
    if not candidate.proposal.has_x:
        return True
    most = ranges.stated_most(candidate)
    return ranges.least_x(candidate) <= choice.x and (most is None or choice.x <= most)


def understand(
    candidate: Candidate, shown: Extent, request: Request, keep: list[Kept]
) -> tuple[Candidate, Choice, Wishes]:
    """`shown` has the play's ranges, and `keep` the request's own plays to keep."""
    board = candidate.analysis.board
    choice = _choice(candidate, shown.choice, request)
    spare = ids_named(board, as_list(request.spare))
    values = values_by_id(board, request.values or {})
    aimed = [
        id for id in choice.targets or () if (obj := board.by_id(id)) and obj.controller == YOU
    ]
    apart = frozenset([*spare, *aimed, *(id for id, _ in values)])
    if apart:
        candidate = candidate.on(candidate.analysis.singling_out(apart))
    weights = weights_by_level(request.weights)
    wishes = wishes_of(candidate.analysis, request.objective, values, keep, spare, weights)
    wishes = NO_WISHES if wishes == NO_WISHES else wishes
    if keep and order_matters(board, candidate.proposal):
        choice, wishes = _in_best_order(candidate, shown, choice, wishes, request, keep)
    elif wishes.keep or spare or request.fixes_aims():
        choice = _largest(candidate, shown, choice, wishes, request)
    lesser = _below(choice.x, shown.x) if shown.x and request.x is None and request.targets else ()
    return candidate, *with_targets(candidate, choice, wishes, lesser)


def _in_best_order(
    candidate: Candidate,
    shown: Extent,
    choice: Choice,
    wishes: Wishes,
    request: Request,
    keep: list[Kept],
) -> tuple[Choice, Wishes]:
    """With the plays to keep as they will be after this one, in the order that serves it best."""
    found = []
    orders = sequences(candidate.analysis, keep, candidate.proposal)
    for kept in {_prices(order): order for order in orders}.values():
        wished = replace(wishes, keep=kept)
        largest = _largest(candidate, shown, choice, wished, request)
        if scored := paying.best(candidate, largest, wished):
            found.append(((scored.receipt.lethal, -largest.x, scored.cost), largest, wished))
    if not found:
        wishes = replace(wishes, keep=((),))
        return _largest(candidate, shown, choice, wishes, request), wishes
    return min(found, key=lambda each: each[0])[1:]


def _prices(order: tuple[tuple[OtherPlay, ...], ...]) -> Hashable:
    """Equal for orders in which the same plays cost the same."""
    totals = (
        tuple((way.key, p.total.mana, p.total.others) for way in ways for p in way.prices)
        for ways in order
    )
    return frozenset(Counter(totals).items())


def _largest(
    candidate: Candidate, shown: Extent, choice: Choice, wishes: Wishes, request: Request
) -> Choice:
    """X, then each repeat count, as large as the other choices allow, unless it was given."""
    open_repeats = shown.repeats if request.repeats is None and request.x is None else {}
    choice = replace(choice, repeats=()) if open_repeats else choice
    if request.x is None and (x := shown.x):
        monotone = ranges.is_monotone(candidate) and not request.fixes_aims()
        choice = _largest_paid(candidate, wishes, x, with_x(choice), monotone)
    for name, span in open_repeats.items():
        choice = _largest_paid(candidate, wishes, span, with_repeats(choice, name), True)
    return choice


def _choice(candidate: Candidate, choice: Choice, request: Request) -> Choice:
    proposal, board = candidate.proposal, candidate.analysis.board
    if request.x is not None:
        if count_of("X", request.x) and not proposal.has_x:
            raise ChoiceError(f"{key_of(proposal)!r} has no X to choose")
        choice = Choice(request.x)
    if request.repeats is not None:
        if not isinstance(request.repeats, Mapping):
            raise ChoiceError(f"repeats must map costs to counts, not be {request.repeats!r}")
        known = [optional.option for optional in proposal.repeatable]
        for name, count in request.repeats.items():
            if name not in known:
                raise ChoiceError(f"{key_of(proposal)!r} has no repeatable cost {name!r}")
            count_of(name, count)
        choice = replace(choice, repeats=tuple(request.repeats.items()))
    return replace(
        choice,
        modes=None if request.modes is None else _modes(proposal, as_list(request.modes)),
        targets=None if request.targets is None else target_ids(board, as_list(request.targets)),
        spliced=target_ids(board, as_list(request.splice)),
    )


def _modes(proposal: Proposal, numbers: list[int]) -> tuple[int, ...]:
    modal = proposal.targeting.modes
    for number in numbers:
        count_of("a mode", number)
        if modal and not 1 <= number <= len(modal.modes):
            raise ChoiceError(f"{proposal.face} has modes 1 to {len(modal.modes)}, not {number}")
    return tuple(numbers)


def _below(x: int, span: Range) -> range:
    """The lesser values, largest first; least first, when the span has no largest."""
    return range(span.min, x) if span.max is None else range(x - 1, span.min - 1, -1)


def _largest_paid(
    candidate: Candidate, wishes: Wishes, span: Range, choice_at: ranges.ChoiceAt, monotone: bool
) -> Choice:
    """The largest that is not lethal; else the least that can be paid; else the least."""
    wishes = replace(wishes, objective=None, weigh_other_plays=False)
    if span.max is not None:
        values = ranges.Span(span.min, span.max, span.gaps)
        safe = largest_safe(candidate, values, choice_at, wishes, monotone, all_paid=False)
        if safe is not None:
            return choice_at(safe)
    tried: Iterable[int] = ()
    if not monotone:  # Without a largest, all that the verdict itself tries.
        most = span.max
        tried = ranges.values_to_try(candidate) if most is None else range(span.min, most + 1)
    return choice_at(
        next((n for n in tried if paying.best(candidate, choice_at(n), wishes)), span.min)
    )
