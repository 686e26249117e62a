"""The verdict on each proposal of a board."""

from typing import Literal

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.reasons import DOUBTS, Reason
from castable.budget import OutOfWorkError, Stopwatch
from castable.casting import propose
from castable.casting.doubts import against_mana_abilities, bearing, may_excuse, weigh
from castable.casting.judging import doubt
from castable.casting.proposal import Proposal
from castable.legality import ranges
from castable.legality.analysis import PLAINEST, Analysis, Choice
from castable.legality.candidate import LEGAL, LIMIT, UNPAID, Candidate, Finding, Verdict
from castable.legality.changes import mana_changes
from castable.legality.new_plays import NewPlays
from castable.legality.order_analysis import all_orders, orders_of
from castable.legality.quick_check import QuickCheck
from castable.legality.quick_verdict import held_back, legal_choice, quick_check_of
from castable.legality.shortfall import excuses, shortfall
from castable.legality.suppositions import (
    MOST_CASES,
    first_case,
    open_choice,
    open_figures,
    pays_alike,
    supposing,
)
from castable.legality.verdict import find
from castable_models.vocabulary.abilities import Unread

_NO_SUCH_X = Reason("prohibited", "107.3a", "No value of X is allowed.")


class Ruling:
    """An illegal one has its reasons only if they were asked for."""

    __slots__ = ("candidate", "choice", "example", "reasons", "settled", "verdict")

    def __init__(
        self,
        candidate: Candidate,
        explain: bool = False,
        choice: Choice | None = None,
        is_paid: bool | None = None,
        like: "Ruling | None" = None,
        cases: int = MOST_CASES,
    ) -> None:
        """Without a `choice`, it is legal if it is for some X.

        `is_paid` says whether the choice can be announced and paid for, if that is known. With
        `like`, a ruling on the same play in another analysis, its verdict is taken over. Unstated
        choices that leave it unsure are tried, if they make no more than so many `cases`.
        """
        self.candidate = candidate
        self.choice = choice or PLAINEST
        """The least X for which the verdict holds."""
        self.verdict: Verdict = "legal"
        self.reasons: tuple[Reason, ...] = ()
        self.settled: tuple[Reason, ...] = ()
        """Doubts about unstated choices, all of which give this verdict."""
        self.example: Ruling | None = None
        """The ruling under one such choice, if its payment or its reasons depend on which."""
        if like is not None:
            self.settled, self.example = like.settled, like.example
            self.choice, self.verdict, self.reasons = like.choice, like.verdict, like.reasons
            return
        if is_paid is False and not explain:
            self.verdict = "illegal"
            return
        if is_paid and not _is_in_doubt(candidate.analysis.board, candidate.proposal):
            return
        finding = UNPAID
        try:
            with candidate.analysis.question():
                if is_paid:
                    finding = LEGAL
                elif candidate.proposal.has_x and not choice:
                    finding = self._over_x()
                else:
                    finding = find(candidate, self.choice)
                self.verdict, self.reasons = self._weighed(finding, explain)
                if self.verdict == "legal" and candidate.native and candidate.analysis.pool is None:
                    self._take_an_example(None if is_paid else choice)
        except OutOfWorkError:
            self.verdict, self.reasons = "unsure", (LIMIT,)
        except Undecided as undecided:
            self.verdict, self.reasons = "unsure", (doubt(undecided),)
        if self.verdict == "unsure" and candidate.analysis.pool is None:
            with candidate.analysis.lock:
                self._try_choices(explain, None if is_paid else choice, finding is LEGAL, cases)

    def _take_an_example(self, choice: Choice | None) -> None:
        """Takes its figures from the first option of an unstated choice that could change them."""
        candidate = self.candidate
        doubts = open_figures(candidate.analysis.board, candidate.proposal)
        case = first_case(candidate, doubts) if doubts else None
        if case is not None:
            first = _ruling_on(case, False, choice, MOST_CASES)
            if first.verdict == "legal":
                self.settled, self.example = doubts, first.example or first
                self.choice = first.choice
                return
        if doubts:
            self.verdict, self.reasons = "unsure", doubts

    def _try_choices(self, explain: bool, choice: Choice | None, is_paid: bool, cases: int) -> None:
        """Takes the verdict that every option of an unstated choice gives, if they agree.

        `is_paid` says that it has a payment which uses nothing that is in doubt.
        """
        candidate = self.candidate
        found = open_choice(candidate.analysis.board, self.reasons)
        if found is None or len(found[1]) > cases or _lacks_permission(candidate):
            return
        rulings: list[Ruling] = []
        for case in supposing(candidate, (found[0],), found[1]):
            if case is None:
                return
            rulings.append(_ruling_on(case, explain, choice, cases // len(found[1])))
            if rulings[-1].verdict == "unsure" or rulings[-1].verdict != rulings[0].verdict:
                return
        first = rulings[0]
        self.settled, self.verdict, self.reasons = self.reasons, first.verdict, first.reasons
        if (
            not is_paid
            or first.verdict == "illegal"
            or not all(
                [each.example is None and pays_alike(candidate, each.candidate) for each in rulings]
            )
        ):
            self.example = first.example or first
            self.choice = first.choice

    def _over_x(self) -> Finding:
        best: Finding | None = None
        for x in ranges.values_to_try(self.candidate):
            finding = find(self.candidate, Choice(x))
            if best is None or _rank(finding) > _rank(best):
                best, self.choice = finding, Choice(x)
            if finding is LEGAL or (
                self.candidate.against and not orders_of(self.candidate.analysis)
            ):
                break
            if any(reason.code == "limit" for reason in finding.reasons) or (
                finding is UNPAID and ranges.only_dearer(self.candidate)
            ):
                break
        return best or Finding("illegal", (_NO_SUCH_X,))

    def _weighed(self, finding: Finding, explain: bool) -> tuple[Verdict, tuple[Reason, ...]]:
        candidate = self.candidate
        board, proposal = candidate.analysis.board, candidate.proposal
        doubts = (
            tuple([r for r in proposal.reasons if r.code in DOUBTS]) if proposal.reasons else ()
        )
        if finding.verdict != "illegal":
            doubts += finding.reasons + weigh(board, proposal, ())
            doubts += () if candidate.native else against_mana_abilities(board)
            return ("unsure", tuple(dict.fromkeys(doubts))) if doubts else ("legal", ())
        unread = bearing(board) or _has_unread(proposal)
        if not (explain or unread):
            return "illegal", ()
        reasons = finding.reasons or shortfall(candidate, self.choice)
        if candidate.against and not any(r.code in ("permission", "unpayable") for r in reasons):
            reasons += self._further()
        lifted = excuses(candidate, self.choice, reasons) if unread and reasons else ()
        return ("unsure", lifted) if lifted else ("illegal", reasons)

    def _further(self) -> tuple[Reason, ...]:
        """What else would stand against it, if what already does were lifted."""
        candidate = self.candidate
        if any(reason.code == "cost" for reason in candidate.against):
            return ()
        free = Candidate(candidate.analysis, candidate.proposal)
        free.against = ()
        finding = find(free, self.choice)
        if finding is UNPAID:
            return shortfall(free, self.choice)
        return finding.reasons if finding.verdict == "illegal" else ()


def _ruling_on(case: Candidate, explain: bool, choice: Choice | None, cases: int) -> Ruling:
    """The ruling under one option of an unstated choice, by the quick check if that can tell."""
    is_open = choice is None and case.native and not case.against
    quick_check = quick_check_of(case.analysis) if is_open else None
    found = _quick_choice(case.analysis, quick_check, case.proposal)
    is_paid = None if found is None else bool(found)
    return Ruling(case, explain, found or choice, is_paid, cases=cases)


def _quick_choice(
    analysis: Analysis, quick_check: QuickCheck | None, proposal: Proposal
) -> Choice | Literal[False] | None:
    """As `legal_choice`, but False only where no doubt could excuse the play."""
    choice = legal_choice(analysis, quick_check, proposal) if quick_check else None
    return None if choice is False and _may_be_excused(analysis.board, proposal) else choice


def _lacks_permission(candidate: Candidate) -> bool:
    """It then stands for plays that a choice could allow, which have other keys."""
    return any(reason.code == "permission" for reason in candidate.against)


def _rank(finding: Finding) -> int:
    """A value of X that fails only on its cost says more than one that has no target."""
    return 3 if finding is LEGAL else 2 if finding.verdict == "unsure" else finding is UNPAID


def _has_unread(proposal: Proposal) -> bool:
    return (
        Unread in proposal.attempt.subject.traits.by_kind
        or Unread in proposal.object.traits.by_kind
    )


def _is_in_doubt(board: Board, proposal: Proposal) -> bool:
    """Whether something unread or hidden may bear on it."""
    return bool(proposal.reasons or bearing(board)) or _has_unread(proposal)


def _may_be_excused(board: Board, proposal: Proposal) -> bool:
    """Whether a play that cannot be announced or paid for may still be unsure."""
    if not _is_in_doubt(board, proposal):
        return False
    try:
        return bool(proposal.reasons) or may_excuse(board, proposal)
    except Undecided:
        return True


def candidates_of(analysis: Analysis, proposals: list[Proposal]) -> list[Candidate]:
    """These proposals, and those that a mana ability used beforehand could add."""
    return [Candidate(analysis, each) for each in proposals] + _after_mana(analysis, proposals)


def _after_mana(analysis: Analysis, proposals: list[Proposal]) -> list[Candidate]:
    changes = mana_changes(analysis.board)
    if not (changes.may_open and analysis.board.state.has_priority):
        return []
    waiting = held_back(analysis)
    if changes.opens_only_conditions and not waiting:
        return []
    with analysis.question():
        with Stopwatch(None):  # Without it, a play would be missing instead of unsure.
            orders = all_orders(analysis)
        found = NewPlays(orders).find(proposals, waiting)
    return [Candidate(analysis, each, native=False) for each in found]


def standing(analysis: Analysis) -> list[Ruling]:
    """Every legal or unsure play."""
    proposals, quick_check = propose(analysis.board), quick_check_of(analysis)
    later = _after_mana(analysis, proposals)
    rulings, settled = [], 0
    for proposal in proposals:
        choice = _quick_choice(analysis, quick_check, proposal)
        if choice is False:
            settled += 1
            continue
        candidate = Candidate(analysis, proposal)
        if choice and not candidate.against:
            settled += 1
            rulings.append(Ruling(candidate, False, choice, True))
        else:
            rulings.append(Ruling(candidate))
    if settled:
        analysis.payer.count("quick check", settled)
    rulings += [Ruling(each) for each in later]
    return [ruling for ruling in rulings if ruling.verdict != "illegal"]
