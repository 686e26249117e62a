"""Which Magic: The Gathering plays are legal, and how best to pay for each."""

from castable.board.reasons import Reason
from castable.questions.asking import can_pay, legal_plays, why
from castable.questions.payment import Payment, Range
from castable.questions.play import Play
from castable.questions.position import Position, load, load_all
from castable.questions.version import VERSION as __version__
from castable.referee.steps import Step
from castable_models.errors import (
    CardDataError,
    CastableError,
    ChoiceError,
    IllegalPlayError,
    PositionError,
    UnknownCardError,
    UnsureError,
)

__all__ = [
    "CardDataError",
    "CastableError",
    "ChoiceError",
    "IllegalPlayError",
    "Payment",
    "Play",
    "Position",
    "PositionError",
    "Range",
    "Reason",
    "Step",
    "UnknownCardError",
    "UnsureError",
    "__version__",
    "can_pay",
    "legal_plays",
    "load",
    "load_all",
    "why",
]
