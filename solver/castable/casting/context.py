"""What all proposals on one board have in common."""

from collections.abc import Sequence
from typing import TypeVar

from castable.board.board import Board
from castable.board.context import Attempt
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.casting.judging import applies
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Keyword, Plays
from castable_models.vocabulary.casting import (
    AlternativeCost,
    AsThoughFlash,
    OptionalCost,
    Permission,
    Prohibition,
)
from castable_models.vocabulary.footprint import SETTING, footprint
from castable_models.vocabulary.terms import Who, Zone

_P = TypeVar("_P", Permission, AlternativeCost, OptionalCost, AsThoughFlash)

NOT_YOUR_TURN = "it is not your turn"
NOT_A_MAIN_PHASE = "it is not a main phase"
STACK_IS_NOT_EMPTY = "the stack is not empty"
RESOLVING = "something is resolving"


class CastingContext:
    """The moment, and the abilities of other objects that bear on your plays."""

    __slots__ = (
        *("alternatives", "bans", "board", "flashes", "late", "options", "permissions"),
        "split_second",
    )

    def __init__(self, board: Board) -> None:
        self.board = board
        self.late = _why_no_sorcery(board)
        """Why a sorcery could not be cast now (CR 307.1); None if it could."""
        bans = board.statics(Prohibition)
        self.bans = [ban for ban in bans if _may_be_for_you(ban[0], ban[1].plays)] if bans else []
        self.permissions = _of_other_cards(board.statics(Permission))
        self.alternatives = _of_other_cards(board.statics(AlternativeCost))
        self.options = _of_other_cards(board.statics(OptionalCost))
        self.flashes = _of_other_cards(board.statics(AsThoughFlash))
        self.split_second = _split_second(board) if board.stack else None

    @property
    def only_instants(self) -> bool:
        """Whether it is no time for a sorcery, and no other object could make an exception."""
        return bool(self.late) and not (self.flashes or self.permissions or self.alternatives)


def may_hasten(board: Board, attempt: Attempt) -> bool:
    """False only if no other object can give the play flash, whatever mana abilities change."""
    for source, flash in board.statics(AsThoughFlash):
        plays = flash.plays
        if not (plays and attempt.action in plays.actions and _may_be_for_you(source, plays)):
            continue
        is_settled = attempt.action == "cast" and not footprint(plays).reads & ~SETTING
        if not is_settled or board.changes_cards_in(Zone.STACK):
            return True
        if applies(board, source, plays, None, attempt) is not False:
            return True
    return False


def _of_other_cards(statics: Sequence[tuple[GameObject, _P]]) -> list[tuple[GameObject, _P]]:
    return [pair for pair in statics if pair[1].plays] if statics else []


def _may_be_for_you(source: GameObject, plays: Plays) -> bool:
    return plays.by is not (Who.OPPONENT if source.controller == YOU else Who.YOU)


def _why_no_sorcery(board: Board) -> str | None:
    state = board.state
    if state.active != YOU:
        return NOT_YOUR_TURN
    if state.step not in ("main1", "main2"):
        return NOT_A_MAIN_PHASE
    if state.stack:
        return STACK_IS_NOT_EMPTY
    return None if state.has_priority else RESOLVING


def _split_second(board: Board) -> Reason | None:
    """The ban of CR 702.61a, or the doubt whether a spell has split second."""
    doubt = None
    for obj in board.stack:
        if not obj.on_stack or obj.on_stack.ability:
            continue
        for keyword in obj.traits.of(Keyword):
            if keyword.name != "split second":
                continue
            verdict = applies(board, obj, None, keyword.condition, None)
            if verdict is True:
                message = f"{obj.name} has split second and is on the stack."
                return Reason("prohibited", "702.61a", message, obj.name)
            doubt = verdict or doubt
    return doubt
