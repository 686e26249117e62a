"""What happens next: making a play, and resolving the top of the stack (CR 601-608)."""

from castable.resolving import instructions  # noqa: F401  It adds the handlers.
from castable.resolving.decision import Decision
from castable.resolving.game import Game, Gap, branches
from castable.resolving.playing import PaidPlay, make
from castable.resolving.stack import resolve_top

__all__ = ["Decision", "Game", "Gap", "PaidPlay", "branches", "make", "resolve_top"]
