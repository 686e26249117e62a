"""What happens next: making a play, and resolving the top of the stack (CR 601-608)."""

from castable.resolving import (  # noqa: F401  They add handlers.
    cards,
    control,
    copying,
    damage,
    keyword_actions,
    keywords,
    libraries,
    naming,
    permanents,
    ranging,
    setting_up,
    spell_copies,
    tallies,
)
from castable.resolving.decision import Decision
from castable.resolving.game import Game, Gap, branches
from castable.resolving.playing import PaidPlay, make
from castable.resolving.stack import resolve_top

__all__ = ["Decision", "Game", "Gap", "PaidPlay", "branches", "make", "resolve_top"]
