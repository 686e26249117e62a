"""What filters, quantities and conditions come to on a board.

Each term is compiled once into a closure. Where a hidden card, unread text or a fact that the
position does not state decides the result, and only there, Undecided is raised.
"""

from castable.board.evaluate.conditions import holds
from castable.board.evaluate.facts import players, this_turn
from castable.board.evaluate.filters import matcher, matches
from castable.board.evaluate.plays import covers
from castable.board.evaluate.quantities import value
from castable.board.evaluate.selection import any_object, partition, select
from castable.board.evaluate.traits import stat_of

__all__ = [
    "any_object",
    "covers",
    "holds",
    "matcher",
    "matches",
    "partition",
    "players",
    "select",
    "stat_of",
    "this_turn",
    "value",
]
