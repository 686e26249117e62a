"""Which objects nothing on a board tells apart."""

from castable.board.board import Board
from castable.board.objects import Characteristics, GameObject
from castable.structs import replace
from castable_models.cards.card import Card
from castable_models.position.state import Entry


def copies_among(board: Board, objects: list[GameObject]) -> list[list[GameObject]]:
    """The objects in groups of indistinguishable ones, in their order."""
    groups: list[list[GameObject]] = []
    latest: dict[Card | None, int] = {}
    earlier: list[int] = []  # For each group, the one before it with the same card, or -1.
    for obj in objects:
        card = obj.entry.card
        at = last = latest.get(card, -1)
        while at >= 0 and not _is_alike(board, obj, groups[at][0]):
            at = earlier[at]
        if at >= 0:
            groups[at].append(obj)
        else:
            latest[card] = len(groups)
            earlier.append(last)
            groups.append([obj])
    return groups


def is_copy_of(entry: Entry, other: Entry) -> bool:
    """Whether nothing but their ids and timestamps tells them apart."""
    if entry.tapped != other.tapped:
        return False
    return replace(entry, id=other.id, timestamp=other.timestamp) == other


def _is_alike(board: Board, obj: GameObject, other: GameObject) -> bool:
    if obj.zone is not other.zone or obj.controller != other.controller or obj.on_stack:
        return False
    if obj.traits is not other.traits and _shown(obj.traits) != _shown(other.traits):
        return False
    pointed_at = board.pointed_at()
    if pointed_at and (obj.entry.id in pointed_at or other.entry.id in pointed_at):
        return False
    return is_copy_of(obj.entry, other.entry)


def _shown(t: Characteristics) -> object:
    return t.names, t.types, t.colors, t.power, t.toughness, t.abilities
