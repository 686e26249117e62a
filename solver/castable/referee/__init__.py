"""Takes one step at a time by the rules and replays payments. Knows no solver."""

from castable.referee.scene import Receipt
from castable.referee.table import Table

__all__ = ["Receipt", "Table"]
