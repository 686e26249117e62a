"""What to say of a card that there is no way to play at all."""

from collections.abc import Iterable

from castable.board.board import Board
from castable.board.context import Attempt
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.casting import propose
from castable.casting.proposal import Proposal
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone


def refusals(board: Board, ids: Iterable[Id]) -> list[Proposal]:
    """For objects that the board's own proposals pass over, proposals that say why."""
    places: dict[object, GameObject] = {}
    for obj in filter(None, map(board.by_id, ids)):
        places.setdefault((obj.zone, obj.controller), obj)
    return [proposal for obj in places.values() for proposal in _refusals(board, obj)]


def _refusals(board: Board, obj: GameObject) -> list[Proposal]:
    found = propose(board, only=obj, everything=True)
    barred = [each for each in found if any(r.code == "permission" for r in each.reasons)]
    if barred:
        return barred
    is_land = "land" in obj.traits.types
    attempt = Attempt("land" if is_land else "cast", obj, obj.zone)
    name = obj.traits.names[0] if len(obj.traits.names) == 1 else obj.name
    reason = Reason("permission", "305.1" if is_land else "601.3", _why(obj, name))
    return [Proposal(obj, attempt, name, reasons=(reason,))]


def _why(obj: GameObject, name: str) -> str:
    if obj.zone is Zone.STACK:
        return f"{name} is on the stack already."
    if obj.zone is not Zone.BATTLEFIELD:
        return f"{name} is not a card that can be played."
    if obj.controller != YOU:
        return f"{name} is an opponent's permanent, and has no ability that you may activate."
    if ManaAbility in obj.traits.by_kind:
        return (
            f"{name} is on the battlefield already. It has only mana abilities, which are used "
            "in payments and not listed as plays."
        )
    return f"{name} is on the battlefield already, and has no ability to activate."
