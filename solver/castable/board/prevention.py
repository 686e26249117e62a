"""The few prevention and replacement effects that change what a mana ability does."""

from typing import TYPE_CHECKING

from castable.board.context import Context
from castable.board.evaluate import holds, players
from castable.board.objects import GameObject
from castable_models.oracle.clues import clues_of
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.clues import Clue
from castable_models.vocabulary.continuous import (
    Cannot,
    ChangesCounters,
    GainsNoLife,
    PreventsDamage,
    Shield,
)
from castable_models.vocabulary.terms import ANYTHING

if TYPE_CHECKING:
    from castable.board.board import Board


def prevents_damage(board: "Board") -> bool:
    """Whether all the damage that your own permanents would deal you is prevented (CR 615.1)."""
    return _is_protected(board) or any(
        source.controller == YOU and holds(effect.condition, Context(board, source))
        for source, effect in board.statics(PreventsDamage)
    )


def _is_protected(board: "Board") -> bool:
    """CR 702.16j."""
    for source, shield in board.statics(Shield):
        if shield.kind == "protection" and shield.player and shield.against == ANYTHING:
            context = Context(board, source)
            if YOU in players(shield.player, context) and holds(shield.condition, context):
                return True
    return False


def stops_gain(board: "Board") -> bool:
    """Whether the life that you would gain is replaced by none (CR 614.1a)."""
    for source, effect in board.statics(GainsNoLife):
        context = Context(board, source)
        if YOU in players(effect.who, context) and holds(effect.condition, context):
            return True
    return False


def changes_counters(board: "Board") -> GameObject | None:
    """An object that may change how many counters are put on a permanent."""
    found = [source for source, _ in board.statics(ChangesCounters)]
    found += [source for source, rule in board.statics(Cannot) if rule.event == "counters"]
    found += [
        source
        for source, line in board.statics(Unread)
        if Clue.CHANGES_COUNTERS in clues_of(line, source.entry.card)
    ]
    return found[0] if found else None
