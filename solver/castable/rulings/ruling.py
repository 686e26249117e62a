"""The verdict on each proposal of a board."""

from castable.board.context import Undecided
from castable.board.reasons import DOUBTS, Reason
from castable.payment.problem import OutOfWorkError
from castable.proposals import propose
from castable.proposals.doubts import bearing, weigh
from castable.proposals.judging import doubt
from castable.proposals.proposal import Proposal
from castable.rulings import ranges
from castable.rulings.case import LEGAL, LIMIT, UNPAID, Case, Finding, Verdict
from castable.rulings.detours import detours_of
from castable.rulings.glancing import glance_of, is_legal
from castable.rulings.inquiry import PLAINEST, Choice, Inquiry
from castable.rulings.shortfall import shortfall
from castable_models.vocabulary.abilities import Unread

_NO_SUCH_X = Reason("prohibited", "107.3a", "No value of X is allowed.")


class Ruling:
    """An illegal one has its reasons only if they were asked for."""

    __slots__ = ("case", "choice", "reasons", "verdict")

    def __init__(self, case: Case, explain: bool = False, choice: Choice | None = None) -> None:
        """Without a `choice`, it is legal if it is for some X."""
        self.case = case
        self.choice = choice or PLAINEST
        """The least X for which the verdict holds."""
        self.verdict: Verdict
        try:
            finding = (
                self._over_x() if case.proposal.has_x and not choice else case.find(self.choice)
            )
            self.verdict, self.reasons = self._weighed(finding, explain)
        except OutOfWorkError:
            self.verdict, self.reasons = "unsure", (LIMIT,)
        except Undecided as undecided:
            self.verdict, self.reasons = "unsure", (doubt(undecided),)

    @classmethod
    def legal(cls, case: Case) -> "Ruling":
        """For a play that is already known to be legal with X zero."""
        ruling = object.__new__(cls)
        ruling.case, ruling.choice, ruling.verdict, ruling.reasons = case, PLAINEST, "legal", ()
        return ruling

    def _over_x(self) -> Finding:
        best: Finding | None = None
        for x in ranges.candidates(self.case):
            finding = self.case.find(Choice(x))
            if best is None or _rank(finding) > _rank(best):
                best, self.choice = finding, Choice(x)
            if finding is LEGAL or (self.case.against and not detours_of(self.case.inquiry)):
                break
            if finding is UNPAID and ranges.only_dearer(self.case):
                break
        return best or Finding("illegal", (_NO_SUCH_X,))

    def _weighed(self, finding: Finding, explain: bool) -> tuple[Verdict, tuple[Reason, ...]]:
        case = self.case
        board, proposal = case.inquiry.board, case.proposal
        doubts = (
            tuple([r for r in proposal.reasons if r.code in DOUBTS]) if proposal.reasons else ()
        )
        if finding.verdict != "illegal":
            doubts += finding.reasons + weigh(board, proposal, ())
            return ("unsure", tuple(dict.fromkeys(doubts))) if doubts else ("legal", ())
        unread = bearing(board) or _has_unread(proposal)
        if not (explain or unread):
            return "illegal", ()
        reasons = finding.reasons or shortfall(case, self.choice)
        if case.against and not any(r.code in ("permission", "unpayable") for r in reasons):
            reasons += self._further()
        lifted = weigh(board, proposal, reasons) if unread and reasons else ()
        return ("unsure", lifted) if lifted else ("illegal", reasons)

    def _further(self) -> tuple[Reason, ...]:
        """What else would stand against it, if what already does were lifted."""
        case = self.case
        if any(reason.code == "cost" for reason in case.against):
            return ()
        free = Case(case.inquiry, case.proposal)
        free.against = ()
        finding = free.find(self.choice)
        return (
            shortfall(free, self.choice)
            if finding is UNPAID
            else finding.reasons * (finding.verdict == "illegal")
        )

    def particulars(self) -> tuple[Reason, ...]:
        """Its reasons, with conflicts and a fix in place of a bare shortfall. This is slow."""
        if self.verdict != "illegal":
            return self.reasons
        from castable.rulings.explaining import explained  # No verdict needs it.

        with self.case.inquiry.lock:
            return explained(self.case, self.choice, self.reasons)


def _rank(finding: Finding) -> int:
    """A value of X that fails only on its cost says more than one that has no target."""
    return 3 if finding is LEGAL else 2 if finding.verdict == "unsure" else finding is UNPAID


def _has_unread(proposal: Proposal) -> bool:
    return (
        Unread in proposal.attempt.subject.traits.by_kind
        or Unread in proposal.object.traits.by_kind
    )


def cases(inquiry: Inquiry, proposals: list[Proposal]) -> list[Case]:
    """These proposals, and those that a mana ability used beforehand could add."""
    found = [Case(inquiry, proposal) for proposal in proposals]
    detours = detours_of(inquiry)
    if detours:
        found += [Case(inquiry, each, native=False) for each in detours.new_proposals(proposals)]
    return found


def standing(inquiry: Inquiry) -> list[Ruling]:
    """Every legal or unsure play."""
    proposals, glance = propose(inquiry.board), glance_of(inquiry)
    if glance is None:
        rulings = [Ruling(case) for case in cases(inquiry, proposals)]
    else:
        rulings = []
        for proposal in proposals:
            legal = is_legal(inquiry, glance, proposal)
            if legal is None:
                rulings.append(Ruling(Case(inquiry, proposal)))
                continue
            inquiry.payer.answered["glance"] += 1
            if legal:
                rulings.append(Ruling.legal(Case(inquiry, proposal)))
    return [ruling for ruling in rulings if ruling.verdict != "illegal"]
