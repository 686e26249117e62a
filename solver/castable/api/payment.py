"""What a play costs and how it is paid, as callers see it."""

from typing import Any

import msgspec

from castable.api.owing import Owed, owed_after
from castable.board.board import Board
from castable.casting.announcing import id_of
from castable.legality.paying import ScoredPayment
from castable.referee.steps import Step
from castable_models.position.state import Id


class Payment(msgspec.Struct, frozen=True, kw_only=True):
    """One way to pay for a play. Cards are named by what happens to them; `steps` has their ids."""

    tapped: tuple[str, ...] = ()
    sacrificed: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    exiled: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()
    life: int = 0
    lethal: bool = False
    floating: str = ""
    optimal: bool = True
    """Whether it is proved that no payment is better."""
    total_cost: str = "{0}"
    x: int | None = None
    repeats: dict[str, int] = {}
    modes: tuple[int, ...] = ()
    targets: tuple[Id, ...] = ()
    spliced: tuple[Id, ...] = ()
    steps: tuple[Step, ...] = ()
    owed: tuple[Owed, ...] = ()
    """What its choices will be asked for afterwards, such as ward."""

    def __hash__(self) -> int:
        return hash((self.total_cost, self.x, self.modes, self.targets, self.steps))

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return data


def payment_of(scored: ScoredPayment, board: Board) -> Payment:
    receipt, announcement = scored.receipt, scored.price.announcement
    attempt = announcement.attempt
    return Payment(
        tapped=receipt.tapped,
        sacrificed=receipt.sacrificed,
        discarded=receipt.discarded,
        exiled=receipt.exiled,
        returned=receipt.returned,
        life=receipt.life,
        lethal=receipt.lethal,
        floating=receipt.floating,
        optimal=scored.optimal,
        total_cost=str(scored.price.shown),
        x=attempt.x if scored.proposal.has_x or attempt.x else None,
        repeats=dict(scored.price.repeats),
        modes=announcement.modes,
        targets=tuple([id_of(board, aim) for aim in attempt.targets]),
        spliced=announcement.spliced,
        steps=scored.steps,
        owed=owed_after(board, scored),
    )
