"""Puts steps before the referee, for one play and the choices that were announced with it."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from castable.board.board import Board
from castable.board.reasons import DOUBTS, Code, Reason
from castable.casting import propose
from castable.casting.doubts import weigh
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.casting.total_cost import Price
from castable.legality import ranges
from castable.legality.analysis import Analysis, Choice
from castable.legality.candidate import Candidate
from castable.referee import Referee
from castable.referee.steps import Step
from castable.structs import replace
from castable_models.errors import IllegalPlayError
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.terms import Zone

Steps = tuple[Step, ...]

_REFUSAL = re.compile(r"(?:step (\d+) \(.*?\): )?(.*?)(?: \(CR ([\d.]+[a-z]?)\))?", re.S)
_GONE = Reason("permission", "601.3", "After those mana abilities, it cannot be played this way.")
_BAD_X = Reason("prohibited", "107.3a", "Its text does not allow that value of X.")
_ZONE_FOR = {"discard": Zone.HAND, "exile": Zone.GRAVEYARD, "delve": Zone.GRAVEYARD}
_TAPPING = ("mana", "tap", "convoke", "improvise", "waterbend")


class Replayed(msgspec.Struct, frozen=True, eq=False):
    """The referee's verdict on some steps."""

    steps: Steps
    after: Referee | None = None
    """The referee's state once they are taken, if they pay the cost."""
    price: Price | None = None
    reasons: tuple[Reason, ...] = ()
    """Why not; or only doubts, about either answer."""
    step: int | None = None
    """The one that is refused, from 1."""
    subject: Id | None = None
    """The copy that is played, once that is settled."""

    def progress(self) -> tuple[bool, bool, int]:
        """How far the steps got. Of several readings of a payment, the furthest is reported."""
        sure = self.after is not None and not self.reasons
        doubted = any(reason.code in DOUBTS for reason in self.reasons)
        return sure, doubted, self.step or (len(self.steps) + 1 if self.price else 0)


class Announced(msgspec.Struct, frozen=True, eq=False):
    """A play that has begun, with the total costs that it may be locked in at."""

    board: Board
    proposal: Proposal
    prices: list[Price]
    doubts: tuple[Reason, ...]


class PaymentReplay:
    def __init__(self, candidate: Candidate, subject: Id, choice: Choice) -> None:
        """`subject` is the play's own object, or one of its copies."""
        self.candidate, self.subject, self.choice = candidate, subject, choice
        self.board = candidate.analysis.board

    def announce(self, referee: Referee) -> Announced | tuple[Reason, ...]:
        """The play as it is in the referee's state, or why it cannot begin there."""
        board, doubts = referee.board, []
        if referee.trigger_doubt:
            card, text = referee.trigger_doubt
            doubts.append(Reason("unread", "117.5", f"{card} may trigger.", card, text=text))
        proposal = self._proposal(referee.board_with_trigger if referee.triggered else board)
        if doubts and proposal and proposal.reasons:
            proposal = self._proposal(board)
        else:
            board, doubts = referee.board_with_trigger if referee.triggered else board, []
        if proposal is None:
            return (_GONE,)
        analysis = self.candidate.analysis.later(board, referee.pool)
        found = self._announcements(analysis, proposal)
        if isinstance(found, tuple):
            return weigh(board, proposal, found) or found
        doubts += [*proposal.reasons, *weigh(board, proposal, ())]
        return Announced(board, proposal, found, tuple(doubts))

    def _proposal(self, board: Board) -> Proposal | None:
        obj, key = board.by_id(self.subject), key_of(self.candidate.proposal)
        proposals = propose(board, only=obj, everything=True) if obj else []
        return next((each for each in proposals if key_of(each) == key), None)

    def _announcements(
        self, analysis: Analysis, proposal: Proposal
    ) -> list[Price] | tuple[Reason, ...]:
        if against := tuple(reason for reason in proposal.reasons if reason.code not in DOUBTS):
            return against
        candidate, x = Candidate(analysis, proposal), self.choice.x
        if proposal.has_x:
            most = ranges.stated_most(candidate)
            if x < ranges.least_x(candidate) or (most is not None and x > most):
                return (_BAD_X,)
        announcements = analysis.announcements(proposal, self.choice)
        if isinstance(announcements, Reason):
            return (announcements,)
        return analysis.prices(proposal, announcements, self.choice)

    def replay(self, steps: Steps) -> Replayed:
        referee = Referee(self.board).with_a_view_to(self.candidate.proposal.attempt)
        for number, step in enumerate(steps, 1):
            if not step.before:
                break
            try:
                referee = referee.activate(step)
            except IllegalPlayError as error:
                return Replayed(
                    steps, reasons=(_refusal(error, steps[number - 1 :])[0],), step=number
                )
        announced = self.announce(referee)
        if isinstance(announced, tuple):
            return Replayed(steps, reasons=announced)
        readings = (
            self.pay(announced, price, each)
            for price in announced.prices
            for each in _completed(steps, price)
        )
        return furthest(readings) or Replayed(steps, reasons=self.no_price(announced))

    def no_price(self, announced: Announced) -> tuple[Reason, ...]:
        against = (Reason("cost", "601.2h", "Nothing in the position can pay its cost."),)
        return weigh(announced.board, announced.proposal, against) or against

    def pay(
        self,
        announced: Announced,
        price: Price,
        steps: Steps,
        at: tuple[Referee, int] | None = None,
    ) -> Replayed:
        """Replays the steps against one price. `at` is the referee after so many of them."""
        referee, taken = at or (Referee(self.board), 0)
        try:
            after = referee.pay(price.total, steps[taken:])
        except IllegalPlayError as error:
            reason, number = _refusal(error, steps[taken:])
            lifted = weigh(announced.board, announced.proposal, (reason,))
            return Replayed(steps, None, price, lifted or (reason,), number and number + taken)
        return Replayed(steps, after, price, announced.doubts + price.announcement.doubts)


def furthest(readings: Iterator[Replayed]) -> Replayed | None:
    best = None
    for replayed in readings:
        if best is None or replayed.progress() > best.progress():
            best = replayed
        if best.progress()[0]:
            break
    return best


def _completed(steps: Steps, price: Price) -> list[Steps]:
    """The readings of the steps: with a final `pay` added, if they have none, and as given."""
    if any(step.do == "pay" for step in steps) or not price.total.mana.mana_value():
        return [steps]
    return [(*steps, Step("pay")), steps]


def _refusal(error: IllegalPlayError, steps: Sequence[Step]) -> tuple[Reason, int | None]:
    match = _REFUSAL.fullmatch(str(error))
    assert match is not None
    number = int(match[1]) if match[1] else None
    is_mana = steps[number - 1].do in ("mana", "pay") if number else "the mana" in match[2]
    code: Code = "mana" if is_mana else "cost"
    card = steps[number - 1].card if number else None
    return Reason(code, match[3], f"{match[2][0].upper()}{match[2][1:]}.", card), number


def with_ids(steps: Steps, board: Board, subject: Id) -> Steps:
    """The steps, each bare name given the id of the likeliest copy that is still free."""
    used = {(_kind(part), part.id) for step in steps for part in (step, *step.costs)}

    def filled(step: Step, source: Step | None = None) -> Step:
        if step.id is None and source and step.card == source.card and step.card:
            step = replace(step, id=source.id)
        elif step.id is None and step.card:
            step = replace(step, id=_likeliest(board, step, used, subject))
            used.add((_kind(step), step.id))
        return replace(step, costs=tuple(filled(cost, step) for cost in step.costs))

    return tuple(map(filled, steps))


def _kind(step: Step) -> str:
    return "tap" if step.do in _TAPPING else step.do


def _likeliest(
    board: Board, step: Step, used: set[tuple[str, Id | None]], subject: Id
) -> Id | None:
    kind, zone = _kind(step), _ZONE_FOR.get(step.do, Zone.BATTLEFIELD)
    named = [
        obj
        for obj in board.seen
        if obj.entry.card and step.card in (obj.name, *(f.name for f in obj.entry.card.faces))
    ]
    named.sort(
        key=lambda obj: (
            obj.controller != YOU,
            (kind, obj.id) in used,
            obj.zone is not zone,
            (obj.entry.tapped or ("tap", obj.id) in used) == (kind == "tap"),
            obj.entry.summoning_sick,
            (obj.id == subject) != (obj.zone is Zone.BATTLEFIELD),
        )
    )
    return named[0].id if named else None
