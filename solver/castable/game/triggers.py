"""Which triggered abilities events set off (CR 603.2)."""

from collections.abc import Iterator, Sequence

import msgspec

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches, players
from castable.board.objects import GameObject
from castable.game.events import LOOKING_BACK, Event
from castable.game.scripts import event_rules, scripts, scripts_now, watched, watchers
from castable.game.snapshot import Snapshot
from castable_models.oracle.resolution import delayed_triggers
from castable_models.position.state import Entry
from castable_models.vocabulary.effects import Trigger
from castable_models.vocabulary.terms import ANYTHING, THIS, Filter, Zone


class SetOff(msgspec.Struct, frozen=True, eq=False):
    """An ability that an event has set off. If the trigger is `unread`, it only may have."""

    trigger: Trigger
    owner: GameObject
    event: Event
    times: int = 1
    doubt: Undecided | None = None
    """Why the position does not tell whether it has."""


def set_off(now: Snapshot, events: Sequence[Event], before: Board | None = None) -> list[SetOff]:
    """What these events, which happen together, set off.

    `now` is the game just after them, and `before` the board on which their objects still were.
    """
    back = [event for event in events if before and event.name in LOOKING_BACK]
    rest = [event for event in events if not (before and event.name in LOOKING_BACK)]
    found = list(_seen_by(Snapshot(before.state, [before]), back)) if before and back else []
    return found + list(_seen_by(now, rest)) if rest else found


def _seen_by(game: Snapshot, events: list[Event]) -> Iterator[SetOff]:
    names = {event.name for event in events}
    ids = {event.obj.id for event in events if event.obj}
    seen = set()
    for entry, zone in watchers(game.state, names):
        for trigger in _triggers(entry, names):
            # Most triggers are on their own object, and ruling those out takes no board.
            may_fit = trigger.zone is zone and (trigger.filter != THIS or entry.id in ids)
            if may_fit and (owner := game.board.by_id(entry.id)):
                seen.add((entry.id, trigger))
                yield from _firings(game.board, owner, trigger, events)
    for event in events:  # A card's own "when you cast", "cycle" or "discard" works from anywhere.
        obj, card = event.obj, event.obj and event.obj.entry.card
        if obj and card and (obj.entry.gains or event.name in watched(card, Zone.BATTLEFIELD)):
            for trigger in _triggers(obj.entry, {event.name}):
                own = trigger.filter == THIS or THIS in getattr(trigger.filter, "parts", ())
                if own and (obj.id, trigger) not in seen:
                    yield from _firings(game.board, obj, trigger, [event])
    effects = (effect for player in game.state.players for effect in player.effects)
    for index, effect in enumerate(effects):
        for trigger in delayed_triggers(effect.card, effect.face, effect.text):
            if cause := next((e for e in events if e.name in trigger.happenings), None):
                yield SetOff(trigger, game.board.effects[index], cause)


def _triggers(entry: Entry, names: set[str]) -> Iterator[Trigger]:
    for script in scripts(entry):
        yield from (t for t in script.triggers if not t.happenings.isdisjoint(names))


def _firings(
    board: Board, owner: GameObject, trigger: Trigger, events: list[Event]
) -> Iterator[SetOff]:
    for event in events:
        try:
            if not _sets_off(board, owner, trigger, event):
                continue
            times = 1 if trigger.unread or trigger.chapter else _times(board, owner, event)
        except Undecided as undecided:
            yield SetOff(trigger, owner, event, doubt=undecided)
            continue
        if times:
            yield SetOff(trigger, owner, event, 1 if trigger.once else times)
            if trigger.batched or trigger.once or trigger.unread:
                return


def _sets_off(board: Board, owner: GameObject, trigger: Trigger, event: Event) -> bool:
    if event.name not in trigger.happenings or (trigger.once and has_triggered(owner)):
        return False
    context = Context(board, owner, None, event.obj, event.player)
    return (
        event.player in players(trigger.who, context)
        and _fits(trigger.filter, event.obj, context)
        and (event.name != "damage" or _fits(trigger.dealer, event.dealer, context))
        and holds(trigger.when, context)
        and holds(trigger.condition, context)
        and any(trigger in script.triggers for script in scripts_now(board, owner))
    )


def _fits(wanted: Filter, obj: GameObject | None, context: Context) -> bool:
    if wanted == ANYTHING or obj is None:
        return wanted == ANYTHING
    return obj.id == context.source.id if wanted == THIS else matches(wanted, obj, context)


def has_triggered(obj: GameObject) -> bool:
    """Whether its ability that triggers only once each turn has done so."""
    used = obj.entry.used
    return used if isinstance(used, bool) else "trigger" in used


def _times(board: Board, owner: GameObject, event: Event) -> int:
    """How often an event sets off an ability of `owner` (CR 603.2d). "Don't" wins (CR 101.2)."""
    # One move from the battlefield to a graveyard goes by several names.
    name = "dies" if event.name in ("leaves", "graveyard") and event.dies else event.name

    def count(of: str) -> int:
        return sum(
            name in rule.happenings
            and holds(rule.when, context)
            and event.obj is not None
            and matches(rule.filter, event.obj, context)
            and (
                rule.bearer is None
                or (owner.zone is Zone.BATTLEFIELD and matches(rule.bearer, owner, context))
            )
            for rule, context in event_rules(board, of, owner.controller)
        )

    if name not in ("enter", "dies"):
        return 1
    return 0 if count("no trigger") else 1 + count("trigger again")
