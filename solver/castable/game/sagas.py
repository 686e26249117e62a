"""Sagas: their last chapter, and when they are finished (CR 715)."""

from collections.abc import Collection

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.evaluate.facts import tallied
from castable.board.objects import GameObject
from castable.game.scripts import scripts_now
from castable.game.snapshot import Snapshot
from castable_models.position.state import Id


def final_chapter(board: Board, saga: GameObject) -> int:
    """It is 0 if the Saga has lost its chapter abilities (CR 715.2d)."""
    triggers = [trigger for script in scripts_now(board, saga) for trigger in script.triggers]
    return max([trigger.chapter for trigger in triggers], default=0)


def finished_sagas(start: Board, now: Snapshot, waiting: Collection[Id | None]) -> list[GameObject]:
    """Those to be sacrificed (CR 715.4). `waiting` has the sources of triggers not yet stacked."""
    found = []
    for player in now.state.players:
        for entry in player.battlefield:
            lore = tallied(entry.counters, "lore") if entry.counters else 0
            if not lore or entry.id in waiting or _is_on_stack(now.board, entry.id):
                continue
            saga, was = now.board.by_id(entry.id), start.by_id(entry.id)
            is_as_stated = was is not None and was.entry.counters == entry.counters
            if saga is None or (is_as_stated and not _is_on_stack(start, entry.id)):
                continue
            try:
                if 0 < final_chapter(now.board, saga) <= lore:
                    found.append(saga)
            except Undecided:  # That was named when the chapter would have triggered.
                continue
    return found


def _is_on_stack(board: Board, id: Id) -> bool:
    """Whether an ability of the Saga is. One whose entry names no `source` goes by its card."""
    for item in board.state.stack:
        if item.ability and item.source == id:
            return True
        if item.ability and item.source is None and item.text is None:
            saga = board.by_id(id)
            if saga is not None and saga.entry.card == item.entry.card:
                return True
    return False
