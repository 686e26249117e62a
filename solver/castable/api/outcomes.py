"""What a play, or the top of the stack, leads to."""

from collections.abc import Callable
from random import Random

from castable.api.choosing import Chooser, as_chosen
from castable.api.inquiry import board_of, certain
from castable.api.lazy_outcomes import WORK_OF_OUTCOMES, Outcomes, position_of
from castable.api.payment import Payment
from castable.api.play import Play
from castable.api.position import Position, state_with_priority
from castable.api.request import in_range
from castable.api.settings import QuestionSettings, checked_seed
from castable.board.board import Board
from castable.board.reasons import DOUBTS, Reason
from castable.budget import GRACE, Budget
from castable.casting import propose
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.game.snapshot import Snapshot
from castable.legality.analysis import Analysis, Choice
from castable.payment.solve import Engine
from castable.referee import Referee
from castable.resolving import Game, PaidPlay, make, resolve_top
from castable.resolving.playing import refereed, trusted
from castable_models.errors import ChoiceError, IllegalPlayError, UnsureError


def resolve(
    position: Position,
    *,
    choose: Chooser | None = None,
    seed: int | None = None,
    engine: Engine = "auto",
    time_limit: float | None = None,
) -> Outcomes:
    """Each outcome of the top of the stack, with the choices that lead to it.

    The list works each out only when it is read, so `resolve(position)[0]` is quick.
    With `choose`, it has one: that function gets the options of each choice, and returns one.
    With a `seed`, cards that come from a `shuffled` library are dealt at random.
    """
    checked_seed(seed)
    if choose is not None and not callable(choose):
        raise ChoiceError("`choose` must be a function from a list of options to one of them")

    def act(game: Game) -> None:
        game.chance = None if seed is None else Random(seed)
        resolve_top(game)

    with QuestionSettings(engine, time_limit):
        if not state_with_priority(position).stack:
            raise ChoiceError("the stack is empty, so there is nothing to resolve")
        board = board_of(position._state, position._near)
        return Outcomes(board, as_chosen(board, act, choose) if choose else act)


def outcomes(position: Position, play: Play, payment: object) -> Outcomes:
    with certain(), Budget(WORK_OF_OUTCOMES, grace=GRACE):
        act = making(position, play, payment)
    return Outcomes(play._board, act)


def apply(position: Position, play: Play, payment: object) -> Position:
    with certain(), Budget(WORK_OF_OUTCOMES, grace=GRACE):
        act = making(position, play, payment)
        game = Game(play._board)
        act(game)
        return position_of(game)


def making(position: Position, play: Play, payment: object) -> Callable[[Game], None]:
    """What makes the play in a game on its board."""
    if not isinstance(play, Play):
        raise ChoiceError("give a Play from legal_plays, and a payment of it or None")
    board = play._board
    if board.state is not position._state and board.state != position._state:
        raise IllegalPlayError(f"{play.key!r} is a play of another position")
    play = play._under_settings()
    if play.verdict == "illegal":
        raise IllegalPlayError(
            " ".join([f"{play.key!r} is illegal.", *(r.message for r in play.reasons)])
        )
    if not isinstance(payment, Payment | None):
        from castable.verifying.judging import accepted  # The solver's own payments never need it.

        play, payment = accepted([play], payment, play.id)
    made, paid = _with_default_payment(play) if payment is None else _with_payment(play, payment)
    return lambda game: make(game, made, paid)


def _with_default_payment(play: Play) -> tuple[PaidPlay, Snapshot]:
    if play._example:
        raise UnsureError(f"{play.key!r} has no certain payment. {play._ruling.settled[0].message}")
    best = play._best_payment()
    if best is None:
        why = "".join(f" {reason.message}" for reason in play.reasons)
        raise UnsureError(f"No payment is known for {play.key!r}.{why}")
    said = best.price.announcement
    made = PaidPlay(
        best.proposal, best.total, best.steps, said.modes, best.price.repeats, said.spliced
    )
    if play.verdict == "legal" and not best.receipt.floating:
        return made, trusted(play._board, made)
    return made, refereed(play._board, made)


def _with_payment(play: Play, payment: Payment) -> tuple[PaidPlay, Snapshot]:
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
