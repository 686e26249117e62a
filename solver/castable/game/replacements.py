"""Effects that change an event before it happens (CR 614). `Snapshot` asks here for each change.

Those on damage and life are in `board.life`, since what a mana ability costs depends on them.
"""

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches
from castable.board.objects import GameObject
from castable_models.vocabulary.continuous import ChangesCounters, ExileInstead
from castable_models.vocabulary.terms import Zone


def destination(board: Board, obj: GameObject, zone: Zone, discarded: bool = False) -> Zone:
    """Where the object goes when it would go to this zone.

    Raises Undecided if the position cannot tell.
    """
    if discarded and "madness" in obj.traits.keywords:  # CR 702.35a
        return Zone.EXILE
    dies = zone is Zone.GRAVEYARD and obj.zone is Zone.BATTLEFIELD
    if dies and dict(obj.entry.counters).get("finality"):  # CR 122.1h
        return Zone.EXILE
    for source, effect in board.statics(ExileInstead):  # CR 614.1a
        if zone is not Zone.GRAVEYARD and (zone is effect.to or not effect.wherever_to):
            continue
        context = Context(board, source)
        reaches = effect.from_zones is None or obj.zone in effect.from_zones
        if reaches and matches(effect.filter, obj, context) and holds(effect.condition, context):
            return effect.to
    return zone


def counters_put(board: Board, obj: GameObject, kind: str, amount: int) -> int:
    """How many counters the permanent gets in place of so many (CR 614.16).

    Raises Undecided where that depends on the order, which a player would choose (CR 616.1).
    """
    changes = [
        change
        for source, change in board.statics(ChangesCounters)
        if change.filter is not None
        and change.kind in (None, kind)
        and matches(change.filter, obj, Context(board, source))
        and holds(change.condition, Context(board, source))
    ]
    if len({(change.plus, change.times) for change in changes}) > 1:
        raise Undecided("unread", obj.name, "in which order its counters are changed")
    for change in changes:
        amount = max(0, amount * change.times + change.plus)
    return amount


def counter_spent_instead(obj: GameObject, event: str) -> str | None:
    """The kind of counter that the permanent loses in place of this event (CR 122.1c-d)."""
    kind = {"destroy": "shield", "untap": "stun"}[event]
    return kind if dict(obj.entry.counters).get(kind) else None
