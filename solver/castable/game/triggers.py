"""Which triggered abilities events set off (CR 603.2)."""

from collections.abc import Iterator, Sequence
from typing import Final

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import holds, matches, players, value
from castable.board.objects import GameObject
from castable.game.events import LOOKING_BACK, Event
from castable.game.scripts import granted, scripts, scripts_now, with_granted
from castable.game.snapshot import Snapshot
from castable.game.watchers import awaited, event_rules, may_watch
from castable.structs import FrozenStruct
from castable_models.oracle.resolution import delayed_triggers, script_of_text
from castable_models.oracle.resolution.triggers.quoted import as_gained
from castable_models.position.state import Entry, Id
from castable_models.vocabulary.effects import (
    A_PLAYER,
    GIVES_KEYWORDS,
    WITH_AN_AMOUNT,
    QuotedTrigger,
    Trigger,
    cast_from,
)
from castable_models.vocabulary.terms import ANYTHING, THIS, AnyOf, Filter, Zone

_BATTLEFIELD: Final = Zone.BATTLEFIELD
_OF_KEYWORDS: Final = frozenset({"enter", "dies", "cast", "discard", "targeted"})
"""The events of its own object that a granted keyword can wait for."""
_OF_PERMANENTS: Final = frozenset({"targeted", "counters"})
_RULES_ON_TRIGGERS: Final = ("no trigger", "trigger again")


class SetOff(FrozenStruct):
    """An ability that an event has set off. If the trigger is `unread`, it only may have."""

    trigger: Trigger
    owner: GameObject
    event: Event
    times: int = 1
    doubt: Undecided | None = None
    """Why the position does not tell whether it has."""
    x: int = 0
    """The number that the trigger `counts`."""
    several: bool = False
    """It triggered once for events of several objects."""


def set_off(now: Snapshot, events: Sequence[Event], before: Board | None = None) -> list[SetOff]:
    """What these events, which happen together, set off.

    `now` is the game just after them, and `before` the board on which their objects still were.
    """
    found: list[SetOff] = []
    if before is not None and (back := [e for e in events if e.name in LOOKING_BACK]):
        _find(Snapshot(before.state, [before]), back, found)
        events = [event for event in events if event.name not in LOOKING_BACK]
    if events:
        _find(now, events, found)
    return found


def _find(game: Snapshot, events: Sequence[Event], found: list[SetOff]) -> None:
    """Add what the events set off in this game."""
    names: set[str] = set()
    ids: set[Id] = set()
    for event in events:
        names.add(event.name)
        if event.obj is not None:
            ids.add(event.obj.entry.id)
    seen: set[tuple[Id, Trigger]] = set()
    gives_keywords = False
    for watcher in may_watch(game.state, game.latest[0], names):
        gives_keywords |= GIVES_KEYWORDS in watcher.awaited.names
        # Most triggers are on their own object, and ruling those out takes no board.
        entry = watcher.entry
        if entry.id in ids or not watcher.awaited.of_others.isdisjoint(names):
            for trigger in _triggers(entry, names):
                fits = trigger.zone is watcher.zone and (trigger.filter != THIS or entry.id in ids)
                if fits and (owner := game.board.by_id(entry.id)):
                    seen.add((entry.id, trigger))
                    found += _firings(game.board, owner, trigger, events)
    for event in events:  # A card's own "when you cast", "cycle" or "discard" works from anywhere.
        obj = event.obj
        if obj is None or obj.entry.card is None:
            continue
        if obj.zone is not _BATTLEFIELD and event.name in _OF_PERMANENTS:  # CR 113.6
            continue
        if obj.entry.gains or event.name in awaited(obj.entry.card, _BATTLEFIELD).names:
            for trigger in _triggers(obj.entry, {event.name}):
                own = trigger.filter == THIS or THIS in getattr(trigger.filter, "parts", ())
                if own and (obj.entry.id, trigger) not in seen:
                    found += _firings(game.board, obj, trigger, [event])
        if event.name in _OF_KEYWORDS:
            _find_granted(game, obj, [event], True, found)
    index = 0
    for player in game.state.players:
        for effect in player.effects:
            for trigger in delayed_triggers(effect.card, effect.face, effect.text):
                if trigger.happenings.isdisjoint(names):
                    continue
                if GIVES_KEYWORDS in trigger.happenings:
                    gives_keywords = True
                else:
                    found += _firings(game.board, game.board.effects[index], trigger, events, True)
            index += 1
    if gives_keywords:
        for bearer in game.board.objects(_BATTLEFIELD):
            _find_granted(game, bearer, events, False, found)
            _find_quoted(game.board, bearer, events, found)


def _find_quoted(
    board: Board, bearer: GameObject, events: Sequence[Event], found: list[SetOff]
) -> None:
    """Add what is set off of the triggers that it is given in quotation marks."""
    for quoted in bearer.traits.of(QuotedTrigger):
        line = as_gained(quoted)
        for trigger in script_of_text(line).triggers:
            for fired in _firings(board, with_granted(bearer, (line,)), trigger, events):
                try:
                    if holds(quoted.condition, Context(board, bearer)):
                        found.append(fired)
                except Undecided as undecided:
                    found.append(SetOff(trigger, bearer, fired.event, doubt=undecided))


def _find_granted(
    game: Snapshot, obj: GameObject, events: Sequence[Event], own: bool, found: list[SetOff]
) -> None:
    """Add what is set off of its granted keywords: by events of its `own`, or by others."""
    for keyword in granted(obj):
        for trigger in script_of_text(keyword).triggers:
            if (trigger.filter == THIS) == own and any(
                e.name in trigger.happenings for e in events
            ):
                found += _firings(game.board, with_granted(obj, (keyword,)), trigger, events)


def _triggers(entry: Entry, names: set[str]) -> list[Trigger]:
    return [t for s in scripts(entry) for t in s.triggers if not t.happenings.isdisjoint(names)]


def _firings(
    board: Board,
    owner: GameObject,
    trigger: Trigger,
    events: Sequence[Event],
    is_delayed: bool = False,
) -> Iterator[SetOff]:
    fitting: list[Event] = []
    for event in events:
        if event.name not in trigger.happenings:
            continue
        try:
            if (not trigger.needs_tap or _is_tapped_in(events, event.obj)) and _is_its_event(
                board, owner, trigger, event
            ):
                fitting.append(event)
        except Undecided as undecided:
            yield SetOff(trigger, owner, event, doubt=undecided)
    for together in _occurrences(trigger, fitting):
        event = together[0]
        try:
            x = _counted(board, owner, trigger, together)
            if not _sets_off(board, owner, trigger, event, x):
                continue
            if not (is_delayed or any([trigger in s.triggers for s in scripts_now(board, owner)])):
                continue
            times = 1 if trigger.unread else _times(board, owner, event, bool(trigger.chapter))
        except Undecided as undecided:
            yield SetOff(trigger, owner, event, doubt=undecided)
            continue
        if times:
            times *= event.x if trigger.one_by_one else 1
            several = trigger.batched and len({e.obj.id for e in together if e.obj}) > 1
            yield SetOff(trigger, owner, event, 1 if trigger.once else times, None, x, several)
            is_spent = is_delayed and not trigger.lasts  # CR 603.7b
            if trigger.once or trigger.unread or trigger.of_a_state or is_spent:
                return


def _occurrences(trigger: Trigger, events: list[Event]) -> list[list[Event]]:
    """The events, with those together that set the trigger off only once (CR 603.2c)."""
    if len(events) < 2 or trigger.batched:
        return [events] if events else []
    found: dict[object, list[Event]] = {}
    for at, event in enumerate(events):
        key: object = at
        if event.name == "counters" and event.obj and not trigger.one_by_one:
            key = event.name, event.obj.id
        elif event.name == "damage" and event.dealer and trigger.filter == ANYTHING:
            key = event.name, event.dealer.id
        found.setdefault(key, []).append(event)
    return list(found.values())


def _is_tapped_in(events: Sequence[Event], obj: GameObject | None) -> bool:
    return any(e.name == "tap" and e.obj and obj and e.obj.id == obj.id for e in events)


def _is_its_event(board: Board, owner: GameObject, trigger: Trigger, event: Event) -> bool:
    if trigger.once and has_triggered(owner):
        return False
    if event.name == "targeted" and event.obj is None and event.x != owner.controller:
        return False
    context = Context(board, owner, None, event.obj, event.player)
    if not (
        event.player in players(trigger.who, context)
        and _fits(trigger.filter, event.obj, context)
        and (trigger.dealer == ANYTHING or _fits(trigger.dealer, dealer_of(board, event), context))
    ):
        return False
    if trigger.kinds and not event.kind:  # A spell enters, and it is not said from where.
        casts = {cast_from(zone) in trigger.kinds for zone in Zone}
        if len(casts) > 1:
            raise Undecided("hidden")
        return True in casts
    return not trigger.kinds or event.kind in trigger.kinds


def dealer_of(board: Board, event: Event) -> GameObject | None:
    """The source of damage, or the spell or ability that has just been put on the stack."""
    if event.name in ("targeted", "activate") and board.stack:
        return board.stack[-1]
    return event.dealer


def _sets_off(board: Board, owner: GameObject, trigger: Trigger, event: Event, x: int) -> bool:
    attempt = None
    # Of a permanent that is entering, its entry tells all about how it was cast.
    if trigger.counts or (event.name == "enter" and trigger.filter == THIS):
        attempt = Attempt("activate", owner, owner.zone, x=x, player=owner.controller)
    context = Context(board, owner, attempt, event.obj, event.player)
    return holds(trigger.when, context) and holds(trigger.condition, context)


def _counted(board: Board, owner: GameObject, trigger: Trigger, events: list[Event]) -> int:
    """The X of a trigger that counts something of these events."""
    counts, event = trigger.counts, events[0]
    if counts is None:
        return 0
    if not isinstance(counts, str):
        return max(0, value(counts, Context(board, owner, None, event.obj, event.player)))
    if counts == "amount":
        return sum([each.x if each.name in WITH_AN_AMOUNT else 1 for each in events])
    if counts == "colors":
        return len(event.obj.traits.colors) if event.obj else 0
    if counts == "treasure mana":
        if event.treasures is None:
            raise Undecided("hidden")
        return event.treasures
    earlier = len(board.state.players[event.player].cast_this_turn) - 1
    if counts == "expended" and event.spent and earlier:  # CR 700.14
        raise Undecided("hidden")  # A position does not hold what those took.
    return len(event.spent.replace("C", "") if counts == "colored mana" else event.spent)


def _fits(wanted: Filter, obj: GameObject | None, context: Context) -> bool:
    if wanted == ANYTHING:
        return True
    if obj is None:
        return wanted == A_PLAYER or (isinstance(wanted, AnyOf) and A_PLAYER in wanted.parts)
    return obj.id == context.source.id if wanted == THIS else matches(wanted, obj, context)


def has_triggered(obj: GameObject) -> bool:
    """Whether its ability that triggers only once each turn has done so."""
    used = obj.entry.used
    return used if isinstance(used, bool) else "trigger" in used


def _times(board: Board, owner: GameObject, event: Event, is_chapter: bool) -> int:
    """How often an event sets off an ability of `owner` (CR 603.2d). "Don't" wins (CR 101.2)."""
    # One move from the battlefield to a graveyard goes by several names.
    name = "dies" if event.name in ("leaves", "graveyard") and event.dies else event.name
    name = "chapter" if is_chapter else name
    if not may_watch(board.state, board, _RULES_ON_TRIGGERS):
        return 1

    def count(of: str) -> int:
        return sum(
            (name in rule.happenings or not rule.happenings)
            and holds(rule.when, context)
            and _fits(rule.filter, event.obj, context)
            and (
                rule.bearer is None
                or (owner.zone in rule.bearer_zones and matches(rule.bearer, owner, context))
            )
            for rule, context in event_rules(board, of, owner.controller)
        )

    return 0 if count("no trigger") else 1 + count("trigger again")
