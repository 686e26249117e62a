"""Which Magic: The Gathering plays are legal, and how best to pay for each.

The names in `__all__` are the whole public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from castable.api.version import VERSION as __version__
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
    from castable.api.advancing import advance
    from castable.api.asking import can_pay, legal_plays, pay, unread, why
    from castable.api.available import available_mana
    from castable.api.combat import combat_cost
    from castable.api.decks import load_deck
    from castable.api.lazy_outcomes import Outcome
    from castable.api.lines import LineStep, Plan
    from castable.api.model import ConstraintModel, model
    from castable.api.outcomes import resolve
    from castable.api.payment import Payment
    from castable.api.planning import plan
    from castable.api.play import Play
    from castable.api.position import Position, load, load_all
    from castable.api.views import CardView, ObjectView, PlayerView, card
    from castable.board.reasons import Reason
    from castable.casting.reports import Range
    from castable.explain.choice import Merit
    from castable.referee.steps import Step
    from castable.resolving.decision import Decision
    from castable.verifying.judgement import Judgement, verify
    from castable_models.decks.deck import Deck

_HOMES = {
    "CardView": "api.views",
    "ConstraintModel": "api.model",
    "Decision": "resolving.decision",
    "Deck": "api.decks",
    "Judgement": "verifying.judgement",
    "LineStep": "api.lines",
    "ObjectView": "api.views",
    "Outcome": "api.lazy_outcomes",
    "Merit": "explain.choice",
    "Payment": "api.payment",
    "Plan": "api.lines",
    "Play": "api.play",
    "PlayerView": "api.views",
    "Position": "api.position",
    "Range": "casting.reports",
    "Reason": "board.reasons",
    "Step": "referee.steps",
    "advance": "api.advancing",
    "available_mana": "api.available",
    "can_pay": "api.asking",
    "card": "api.views",
    "combat_cost": "api.combat",
    "legal_plays": "api.asking",
    "load": "api.position",
    "load_all": "api.position",
    "load_deck": "api.decks",
    "model": "api.model",
    "pay": "api.asking",
    "plan": "api.planning",
    "resolve": "api.outcomes",
    "unread": "api.asking",
    "verify": "verifying.judgement",
    "why": "api.asking",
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
    "CardView",
    "CastableError",
    "ChoiceError",
    "ConstraintModel",
    "Decision",
    "Deck",
    "IllegalPlayError",
    "Judgement",
    "LineStep",
    "Merit",
    "ObjectView",
    "Outcome",
    "Payment",
    "Plan",
    "Play",
    "PlayerView",
    "Position",
    "PositionError",
    "Range",
    "Reason",
    "Step",
    "UnknownCardError",
    "UnsureError",
    "__version__",
    "advance",
    "available_mana",
    "can_pay",
    "card",
    "combat_cost",
    "legal_plays",
    "load",
    "load_all",
    "load_deck",
    "model",
    "pay",
    "plan",
    "resolve",
    "unread",
    "verify",
    "why",
]
