"""Effects that change an event before it happens (CR 614). `Snapshot` asks here for each change."""

from castable.board.board import Board
from castable.board.context import Context
from castable.board.evaluate import holds, matches, players
from castable.board.objects import GameObject
from castable_models.vocabulary.continuous import Cannot, ExileInstead
from castable_models.vocabulary.terms import Zone


def in_place_of_graveyard(board: Board, obj: GameObject) -> Zone:
    """Where the object goes when it would go to a graveyard: there, unless that is replaced.

    CR 614.1a, and 122.1h for a finality counter. Raises Undecided if the position cannot tell.
    """
    if obj.zone is Zone.BATTLEFIELD and dict(obj.entry.counters).get("finality"):
        return Zone.EXILE
    for source, effect in board.statics(ExileInstead):
        context = Context(board, source)
        reaches = effect.from_zones is None or obj.zone in effect.from_zones
        if reaches and matches(effect.filter, obj, context) and holds(effect.condition, context):
            return effect.to
    return Zone.GRAVEYARD


def destination(board: Board, obj: GameObject, zone: Zone) -> Zone:
    """Where the object goes when it would go to this zone."""
    return in_place_of_graveyard(board, obj) if zone is Zone.GRAVEYARD else zone


def life_gain(board: Board, player: int, amount: int) -> int:
    """How much life the player gains in place of this much (CR 119.7)."""
    for source, ban in board.statics(Cannot):
        context = Context(board, source)
        applies = ban.event == "gain_life" and player in players(ban.who, context)
        if applies and holds(ban.condition, context):
            return 0
    return amount


def counter_spent_instead(obj: GameObject, event: str) -> str | None:
    """The kind of counter that the permanent loses in place of this event (CR 122.1c-d)."""
    kind = {"damage": "shield", "destroy": "shield", "untap": "stun"}[event]
    return kind if dict(obj.entry.counters).get(kind) else None
