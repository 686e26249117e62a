"""Where a spell goes as it resolves, and with which counters (CR 608.2n, 608.3)."""

from collections import Counter

from castable.board.board import Board
from castable.board.context import Attempt
from castable.casting.judging import applies
from castable.casting.parts import CardPart
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.casting import (
    Counters,
    EntersWith,
    LeavesTo,
    OptionalCost,
    Permission,
)
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.terms import Zone

_INSETS = {"adventure": Zone.EXILE, "omen": Zone.LIBRARY}
"""CR 716.3d, 721.3d."""


def destination(
    board: Board,
    attempt: Attempt,
    part: CardPart,
    permission: Permission,
    options: tuple[OptionalCost, ...],
) -> Zone | None:
    """For an instant or sorcery, by its own text and the way in which it is cast.

    None for a copy, or where the position does not decide it.
    """
    spell = attempt.subject
    if part.kind == "prepared":  # CR 704.5e
        return None
    forced = permission.goes_to if permission.via != "normal" else None  # CR 702.34a
    for own in spell.traits.of(LeavesTo):
        # One that returns to the battlefield is exiled first, so that nothing is replaced.
        is_free = forced is None or own.zone is Zone.BATTLEFIELD
        if is_free and (verdict := applies(board, spell, None, own.condition, attempt)):
            return own.zone if verdict is True else None
    if forced:
        return forced
    if part.kind in _INSETS:
        return _INSETS[part.kind]
    for option in options:
        if option.goes_to:
            return option.goes_to
    if permission.goes_to:
        return permission.goes_to
    if attempt.zone is Zone.HAND and "rebound" in spell.traits.keywords:  # CR 702.88a
        return Zone.EXILE
    if "paradigm" in spell.traits.keywords:
        return Zone.EXILE
    return Zone.GRAVEYARD


def in_place_of_graveyard(board: Board, attempt: Attempt) -> Zone | None:
    """Where other effects send a spell that would go to a graveyard (CR 614.1a)."""
    for source, effect in board.statics(ExileInstead):
        if effect.from_zones is None or Zone.STACK in effect.from_zones:
            plays = Plays(filter=effect.filter)
            if verdict := applies(board, source, plays, effect.condition, attempt):
                return effect.to if verdict is True else None
    return Zone.GRAVEYARD


def entering_counters(board: Board, attempt: Attempt, given: Counters) -> Counters:
    """For a permanent spell: `given`, and what its text adds for this way of casting it."""
    spell = attempt.subject
    for ability in spell.traits.of(EntersWith):
        if applies(board, spell, None, ability.condition, attempt) is True:
            given += ability.counters
    if len(given) < 2:
        return given
    total: Counter[str] = Counter()
    for kind, count in given:
        total[kind] += count
    return tuple(sorted(total.items()))
