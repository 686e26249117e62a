"""Effects that change an event before it happens (CR 614). `Snapshot` asks here for each change.

Those on damage and life are in `board.life`, since what a mana ability costs depends on them.
"""

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches, players
from castable.board.life import in_any_order
from castable.board.objects import GameObject
from castable_models.position.state import YOU, Tally
from castable_models.vocabulary.continuous import ChangesCounters, ExileInstead
from castable_models.vocabulary.terms import Zone

_WANTED = {"+1/+1": True, "loyalty": True, "energy": True, "-1/-1": False, "poison": False}
"""Whether a player would have more of these counters or fewer."""


def destination(board: Board, obj: GameObject, zone: Zone, discarded: bool = False) -> Zone:
    """Where the object goes when it would go to this zone.

    Raises Undecided if the position cannot tell.
    """
    if discarded and "madness" in obj.traits.keywords:  # CR 702.35a
        return Zone.EXILE
    dies = zone is Zone.GRAVEYARD and obj.zone is Zone.BATTLEFIELD
    if dies and dict(obj.entry.counters).get("finality"):  # CR 122.1h
        return Zone.EXILE
    found = _exiling(board, obj, zone, only_first=True)
    return found[0][1].to if found else zone


def _exiling(
    board: Board, obj: GameObject, zone: Zone, only_first: bool = False
) -> list[tuple[GameObject, ExileInstead]]:
    """The effects that would send it somewhere else (CR 614.1a)."""
    found = []
    for source, effect in board.statics(ExileInstead):
        if zone is not Zone.GRAVEYARD and (zone is effect.to or not effect.wherever_to):
            continue
        context = Context(board, source)
        reaches = effect.from_zones is None or obj.zone in effect.from_zones
        if reaches and matches(effect.filter, obj, context) and holds(effect.condition, context):
            found.append((source, effect))
            if only_first:
                break
    return found


def counters_in_exile(
    board: Board, obj: GameObject, zone: Zone, discarded: bool
) -> tuple[Tally, GameObject | None]:
    """The counters on a card that is exiled in place of this zone.

    With them comes the source of an effect that would give it others, if it went first (CR 616.1).
    """
    found = _exiling(board, obj, zone)
    marking = [source for source, effect in found if effect.marks]
    if not marking:
        return (), None
    marks = {effect.marks for _, effect in found}
    if (discarded and "madness" in obj.traits.keywords) or "finality" in dict(obj.entry.counters):
        marks.add(())
    return min(marks), marking[0] if len(marks) > 1 else None


def counters_put(
    board: Board, on: GameObject | int, kind: str, amount: int, by: int, by_effect: bool = True
) -> int:
    """How many counters a permanent or player gets in place of so many (CR 614.16).

    Of your orders for several changes (CR 616.1), the one that is plainly best is taken. Raises
    Undecided where none is, or where the order is an opponent's.
    """
    found = [
        (source, change)
        for source, change in board.statics(ChangesCounters)
        if change.kind in (None, kind)
        and (by_effect or not change.by_effect)
        and _changes(change, on, by, Context(board, source))
    ]
    changes = [change for _, change in found]
    if len({(change.plus, change.times, change.halved) for change in changes}) < 2:
        for change in changes:
            amount = _counters_after(change, amount) or 0
        return amount
    ends = in_any_order(amount, changes, _counters_after)
    is_yours = (on if isinstance(on, int) else on.controller) == YOU
    if len(ends) > 1 and not (is_yours and kind in _WANTED):
        text = "in which order it and other effects change the number of counters"
        raise Undecided("unread" if is_yours else "hidden", found[0][0].name, text)
    return max(ends) if _WANTED.get(kind) else min(ends)


def _changes(change: ChangesCounters, on: GameObject | int, by: int, context: Context) -> bool:
    if isinstance(on, int):
        is_meant = change.players is not None and on in players(change.players, context)
    else:
        is_meant = change.filter is not None and matches(change.filter, on, context)
    return is_meant and by in players(change.by, context) and holds(change.condition, context)


def _counters_after(change: ChangesCounters, amount: int) -> int | None:
    """None where there are none to change."""
    if not amount:
        return None
    return max(0, amount // 2 if change.halved else amount * change.times + change.plus)


def counter_spent_instead(obj: GameObject, event: str) -> str | None:
    """The kind of counter that the permanent loses in place of this event (CR 122.1c-d)."""
    kind = {"destroy": "shield", "untap": "stun"}[event]
    return kind if dict(obj.entry.counters).get(kind) else None
