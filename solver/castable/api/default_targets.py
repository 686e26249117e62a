"""Moves a target that the solver chose off an object that the payment takes away."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from castable.api.owing import minding_wards
from castable.board.context import Undecided
from castable.budget import WORK, OutOfWorkError, Share, spend
from castable.casting import candidates
from castable.casting.announcing import id_of
from castable.casting.choosing import player_of
from castable.legality import paying
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.objectives import Wishes
from castable.legality.scored import ScoredPayment
from castable.structs import replace
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.costs import Use
from castable_models.vocabulary.footprint import LEAVING

_TO_TRY_OTHERS = WORK // 4
"""The share of the budget for other targets. The rest is for the payment itself."""


def with_targets(
    candidate: Candidate, choice: Choice, wishes: Wishes, lesser_xs: Iterable[int] = ()
) -> tuple[Choice, Wishes]:
    """The choice and wishes to pay under, with targets that stay and whose ward can be paid."""
    choice, _ = _staying(candidate, choice, wishes)
    return minding_wards(candidate, choice, wishes, lesser_xs)


def best_with_targets(candidate: Candidate, choice: Choice, wishes: Wishes) -> ScoredPayment | None:
    """The best payment under the choice and wishes that `with_targets` gives."""
    choice, known = _staying(candidate, choice, wishes)
    minded, kept = minding_wards(candidate, choice, wishes)
    is_known = known and minded == choice and kept == wishes
    return known if is_known else paying.best(candidate, minded, kept)


def _may_take_a_target(candidate: Candidate, choice: Choice) -> bool:
    proposal = candidate.proposal
    if not (proposal.targeting.targets or proposal.targeting.modes):
        return False
    takes = any([isinstance(cost, Use) and cost.verb in LEAVING for cost in proposal.costs])
    if not (takes or "delve" in proposal.attempt.subject.traits.keywords):
        return False
    found = candidate.analysis.announcements(proposal, choice)
    aims = (
        [aim for each in found for aim in each.attempt.targets] if isinstance(found, list) else []
    )
    return any([not isinstance(aim, int) and player_of(aim) == YOU for aim in aims])


def _staying(
    candidate: Candidate, choice: Choice, wishes: Wishes
) -> tuple[Choice, ScoredPayment | None]:
    """The choice with targets that the payment leaves in their zones (CR 608.2b), if it can.

    With it comes its best payment, where that has been found on the way.
    """
    first = None
    if choice.targets is None and _may_take_a_target(candidate, choice):
        with suppress(OutOfWorkError, Undecided):
            first = paying.best(candidate, choice, wishes)
            if first is None or _taken(first).isdisjoint(_targets(candidate, first)):
                return choice, first
            modes = first.price.announcement.modes or None
            with Share(_TO_TRY_OTHERS):
                for targets in _others(candidate, choice, first):
                    tried = replace(choice, targets=targets, modes=modes)
                    scored = paying.best(candidate, tried, wishes)
                    if scored and _taken(scored).isdisjoint(targets):
                        if scored.receipt.lethal and not first.receipt.lethal:
                            break
                        return tried, scored if scored.optimal else None
    return choice, first


def _others(
    candidate: Candidate, choice: Choice, scored: ScoredPayment
) -> Iterator[tuple[Id, ...]]:
    """Allowed lists of targets in which those taken give way to others, yours first."""
    analysis, taken, old = candidate.analysis, _taken(scored), _targets(candidate, scored)
    modes = scored.price.announcement.modes or None
    slots = candidates(analysis.board, candidate.proposal, choice.x)
    ids = dict.fromkeys([id for slot in slots for id in slot.ids])
    free = [id for id in ids if id not in taken and id not in old]
    for start in range(len(free)):
        spend(50)
        spare = iter(free[start:])
        targets = tuple([next(spare, id) if id in taken else id for id in old])
        tried = replace(choice, targets=targets, modes=modes)
        if isinstance(analysis.announcements(candidate.proposal, tried), list):
            yield targets


def _targets(candidate: Candidate, scored: ScoredPayment) -> Sequence[Id]:
    board = candidate.analysis.board
    return [id_of(board, aim) for aim in scored.price.announcement.attempt.targets]


def _taken(scored: ScoredPayment) -> set[Id | None]:
    parts = [part for step in scored.steps for part in (step, *step.costs)]
    return {part.id for part in parts if part.do in LEAVING or part.do == "delve"}
