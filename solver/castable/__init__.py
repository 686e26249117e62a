"""Which Magic: The Gathering plays are legal, and how best to pay for each.

The names in `__all__` are the whole public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from castable.questions.version import VERSION as __version__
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
    from castable.board.reasons import Reason
    from castable.questions.asking import can_pay, legal_plays, unread, why
    from castable.questions.lines import LineStep, Plan
    from castable.questions.outcomes import Outcome, resolve
    from castable.questions.planning import plan
    from castable.questions.play import Play
    from castable.questions.position import Position, load, load_all
    from castable.referee.steps import Step
    from castable.resolving.game import Decision
    from castable.rulings.payment import Payment, Range

_HOMES = {
    "Decision": "resolving.game",
    "LineStep": "questions.lines",
    "Outcome": "questions.outcomes",
    "Payment": "rulings.payment",
    "Plan": "questions.lines",
    "Play": "questions.play",
    "Position": "questions.position",
    "Range": "rulings.payment",
    "Reason": "board.reasons",
    "Step": "referee.steps",
    "can_pay": "questions.asking",
    "legal_plays": "questions.asking",
    "load": "questions.position",
    "load_all": "questions.position",
    "plan": "questions.planning",
    "resolve": "questions.outcomes",
    "unread": "questions.asking",
    "why": "questions.asking",
}
"""Each name is imported on first use, so that a command loads only what it needs."""


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'castable' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"castable.{_HOMES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return __all__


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
    "unread",
    "why",
]
