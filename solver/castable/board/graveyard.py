"""Which cards are worth keeping in a graveyard."""

from typing import TYPE_CHECKING

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers
from castable.board.objects import GameObject
from castable_models.oracle.facts import works_in_graveyard
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import Permission
from castable_models.vocabulary.terms import Zone

if TYPE_CHECKING:
    from castable.board.board import Board


def has_use(board: "Board", obj: GameObject) -> bool:
    """Whether a card in your graveyard can be played, or has an ability that works there."""
    if obj.controller != YOU:
        return False
    own: bool | None = obj.traits.memo.get("use in the graveyard")
    if own is None:
        own = obj.traits.memo["use in the graveyard"] = _has_own_use(obj)
    return own or any(_permits(board, *pair, obj) for pair in board.statics(Permission))


def _has_own_use(obj: GameObject) -> bool:
    card = obj.traits.text_of
    return (card is not None and works_in_graveyard(card)) or any(
        Zone.GRAVEYARD in ability.zones and Zone.LIBRARY not in ability.zones
        for ability in obj.traits.abilities
    )


def _permits(board: "Board", source: GameObject, permission: Permission, obj: GameObject) -> bool:
    if permission.plays is None or obj.traits.hidden:
        return False
    land = "land" in obj.traits.types
    attempt = Attempt("land" if land else "cast", obj if land else board.as_spell(obj), obj.zone)
    try:
        return covers(permission.plays, attempt, Context(board, source, attempt))
    except Undecided:
        return True
