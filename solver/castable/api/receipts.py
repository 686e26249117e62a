"""Writes a payment that the solver found as the one that callers see."""

from castable.api.owing import owed_after
from castable.api.payment import BASIS, Payment
from castable.board.board import Board
from castable.casting.announcing import id_of
from castable.legality.scored import ScoredPayment
from castable_models.caching import cached
from castable_models.mana import ManaCost

_SHORT = 20
_short_text = cached(4096)(ManaCost.__str__)


def _text(cost: ManaCost) -> str:
    return _short_text(cost) if len(cost.symbols) < _SHORT else str(cost)


def payment_of(scored: ScoredPayment, board: Board) -> Payment:
    receipt, announcement = scored.receipt, scored.price.announcement
    attempt = announcement.attempt
    payment = Payment(
        tapped=receipt.tapped,
        sacrificed=receipt.sacrificed,
        discarded=receipt.discarded,
        exiled=receipt.exiled,
        returned=receipt.returned,
        life=receipt.life,
        lethal=receipt.lethal,
        floating=receipt.floating,
        optimal=scored.optimal,
        total_cost=_text(scored.price.shown),
        x=attempt.x if scored.proposal.has_x or attempt.x else None,
        repeats=dict(scored.price.repeats) if scored.price.repeats else {},
        modes=announcement.modes,
        targets=tuple([id_of(board, aim) for aim in attempt.targets]),
        spliced=announcement.spliced,
        steps=scored.steps,
        owed=owed_after(board, scored),
    )
    payment.__dict__[BASIS] = scored
    return payment
