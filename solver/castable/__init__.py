"""Which Magic: The Gathering plays are legal, and how best to pay for each."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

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

if TYPE_CHECKING:
    from castable.questions.lines import LineStep, Plan
    from castable.questions.outcomes import Outcome, resolve
    from castable.questions.planning import plan
    from castable.resolving.game import Decision

_ON_FIRST_USE = {
    "Decision": "castable.resolving.game",
    "LineStep": "castable.questions.lines",
    "Plan": "castable.questions.lines",
    "plan": "castable.questions.planning",
    "Outcome": "castable.questions.outcomes",
    "resolve": "castable.questions.outcomes",
}
"""Listing legal plays does not wait for these to load."""


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'castable' has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)


__all__ = [
    "CardDataError",
    "CastableError",
    "ChoiceError",
    "Decision",
    "IllegalPlayError",
    "LineStep",
    "Outcome",
    "Payment",
    "Plan",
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
    "plan",
    "resolve",
    "why",
]
