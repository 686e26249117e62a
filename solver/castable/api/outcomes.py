"""What a play, or the top of the stack, leads to."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from castable.api.inquiry import certain, inquire
from castable.api.payment import Payment
from castable.api.play import Play
from castable.api.position import Position, state_with_priority
from castable.api.replies import as_json
from castable.api.request import in_range
from castable.api.settings import QuestionSettings
from castable.board.board import Board
from castable.board.reasons import DOUBTS, Reason
from castable.budget import GRACE, WORK, Budget, OutOfWorkError, Share
from castable.casting import propose
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.legality.analysis import Analysis, Choice
from castable.payment.solve import Engine
from castable.referee import Referee
from castable.resolving import Decision, Game, Gap, PaidPlay, branches, make, resolve_top
from castable.resolving.playing import Paid, refereed
from castable_models.errors import ChoiceError, IllegalPlayError, UnsureError

LISTED_OUTCOMES = 2000
WORK_OF_OUTCOMES = 4 * WORK
"""Each outcome is a whole position, so a list of them has more than one question's work."""
_CUT_SHORT = Reason("limit", None, f"Only the first {LISTED_OUTCOMES} outcomes are listed.")
_UNFINISHED = Reason("limit", None, "The work or the time ran out, so there may be more outcomes.")


class Outcome(msgspec.Struct, frozen=True):
    """One way in which things can go, up to the next time that you have priority."""

    position: Position
    choices: tuple[Decision, ...] = ()
    not_modelled: tuple[Reason, ...] = ()
    """What should have happened too, or may have, and is missing from the position."""
    lost: bool = False

    def to_dict(self) -> dict[str, Any]:
        return as_json(self)


def reason_for(gap: Gap) -> Reason:
    what = f'{gap.card}: "{gap.text}"' if gap.card else gap.text.capitalize()
    if gap.limit:
        message = f"{what} is more than is worked out."
        return Reason("limit", None, message, gap.card or None, text=gap.text)
    if gap.hidden:
        message = f"{what} depends on an unknown card or on another player's choice."
        return Reason("hidden", None, message, gap.card or None, text=gap.text)
    return Reason("unread", None, f"{what} is not modelled.", gap.card or None, text=gap.text)


def _position_of(game: Game) -> Position:
    return Position(game.state, game.now.latest[0])


def outcome_of(game: Game) -> Outcome:
    gaps = tuple(map(reason_for, dict.fromkeys(game.gaps)))
    return Outcome(_position_of(game), tuple(game.decisions), gaps, game.lost)


def _distinct(games: Iterator[Game]) -> list[Outcome]:
    found: dict[Position, Outcome] = {}
    with certain(), Share(WORK_OF_OUTCOMES, grace=GRACE):
        try:
            for count, game in enumerate(games):
                if count == LISTED_OUTCOMES:
                    return _marked(found.values(), _CUT_SHORT)
                outcome = outcome_of(game)
                found.setdefault(outcome.position, outcome)
        except OutOfWorkError:
            if not found:
                raise
            return _marked(found.values(), _UNFINISHED)
    return list(found.values())


def _marked(found: Iterable[Outcome], reason: Reason) -> list[Outcome]:
    return [replace(each, not_modelled=(*each.not_modelled, reason)) for each in found]


def resolve(
    position: Position, *, engine: Engine = "auto", time_limit: float | None = None
) -> list[Outcome]:
    """Each outcome of the top of the stack, with the choices that lead to it."""
    with QuestionSettings(engine, time_limit):
        if not state_with_priority(position).stack:
            raise ChoiceError("the stack is empty, so there is nothing to resolve")
        board = inquire(position._state, near=position._near).board
        return _distinct(branches(board, resolve_top))


def outcomes(position: Position, play: Play, payment: Payment | None) -> list[Outcome]:
    return _distinct(_games(position, play, payment))


def apply(position: Position, play: Play, payment: Payment | None) -> Position:
    with certain(), Budget(WORK_OF_OUTCOMES, grace=GRACE):
        return _position_of(next(_games(position, play, payment)))


def _games(position: Position, play: Play, payment: Payment | None) -> Iterator[Game]:
    if not isinstance(play, Play) or not isinstance(payment, Payment | None):
        raise ChoiceError("give a Play from legal_plays, and a Payment of it or None")
    board = play._board
    if board.state is not position._state and board.state != position._state:
        raise IllegalPlayError(f"{play.key!r} is a play of another position")
    play = play._under_settings()
    if play.verdict == "illegal":
        raise IllegalPlayError(
            " ".join([f"{play.key!r} is illegal.", *(r.message for r in play.reasons)])
        )
    made, paid = _with_default_payment(play) if payment is None else _with_payment(play, payment)
    yield from branches(board, lambda game: make(game, made, paid))


def _with_default_payment(play: Play) -> tuple[PaidPlay, Paid]:
    best = play._best_payment()
    if best is None:
        why = "".join(f" {reason.message}" for reason in play.reasons)
        raise UnsureError(f"No payment is known for {play.key!r}.{why}")
    said = best.price.announcement
    made = PaidPlay(
        best.proposal, best.total, best.steps, said.modes, best.price.repeats, said.spliced
    )
    return made, refereed(play._board, made)


def _with_payment(play: Play, payment: Payment) -> tuple[PaidPlay, Paid]:
    """The caller's payment, against each total cost that its choices can come to."""
    board, payer = play._board, play._ruling.candidate.analysis.payer
    used = {part.id for step in payment.steps for part in (step, *step.costs)}
    analysis = Analysis(_announced_on(board, payment), payer, apart=frozenset(used - {None}))  # type: ignore[arg-type]
    proposal = _same_play(analysis.board, play)
    choice = Choice(
        payment.x or 0,
        tuple(payment.repeats.items()),
        payment.modes or None,
        payment.targets,
        payment.spliced,
    )
    if (choice.x and not (proposal.has_x or proposal.x_rule)) or not in_range(
        play._ruling.candidate, choice
    ):
        raise IllegalPlayError(f"the X of {play.key!r} cannot be {choice.x} (CR 107.3)")
    announcements = analysis.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        raise IllegalPlayError(announcements.message)
    refusal = IllegalPlayError(f"{play.key!r} cannot be paid for in this way")
    prices = analysis.prices(proposal, announcements, choice)
    for price in sorted(prices, key=lambda each: str(each.shown) == payment.total_cost):
        said = price.announcement
        made = PaidPlay(
            proposal, price.total, payment.steps, said.modes, price.repeats, said.spliced
        )
        try:
            return made, refereed(board, made)
        except IllegalPlayError as error:
            refusal = error
    raise refusal


def _announced_on(board: Board, payment: Payment) -> Board:
    """The board once the mana abilities that come before the play are done."""
    referee = Referee(board)
    for step in payment.steps:
        referee = referee.activate(step) if step.before else referee
    if referee.triggered and not referee.trigger_doubt:
        return referee.board_with_trigger
    return referee.board


def _same_play(board: Board, play: Play) -> Proposal:
    if board is play._board and play._ruling.candidate.native:
        found: Proposal | None = play._proposal
    else:
        obj = board.by_id(play.id)
        others = propose(board, only=obj, everything=True) if obj else []
        found = next((each for each in others if key_of(each) == play.key), None)
    against = [r.message for r in found.reasons if r.code not in DOUBTS] if found else []
    if found is None or against:
        raise IllegalPlayError(" ".join([f"{play.key!r} cannot follow these steps.", *against]))
    return found
