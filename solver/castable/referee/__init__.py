"""Takes one step at a time by the rules and replays payments. Knows no solver."""

from castable.referee.referee import Referee
from castable.referee.steps import Receipt

__all__ = ["Receipt", "Referee"]
