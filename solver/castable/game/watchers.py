"""The cards that wait for events. Finding them takes no board of the state, so it costs little."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Final

from castable.board.board import Board
from castable.board.context import Context
from castable.board.evaluate import players
from castable.board.objects import GameObject
from castable.game.scripts import scripts, scripts_now
from castable.structs import FrozenStruct
from castable_models.cards.card import Card
from castable_models.oracle.facts import may_trigger_in_exile
from castable_models.oracle.resolution import script_of
from castable_models.position.state import Entry, GameState
from castable_models.vocabulary.effects import EventRule, Script
from castable_models.vocabulary.terms import THIS, Zone
from castable_models.vocabulary.type_words import stays_in_command_zone

_BATTLEFIELD: Final = Zone.BATTLEFIELD
_WATCHING: Final = (Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.COMMAND, Zone.EXILE)
_KEY: Final = "watchers"


class Awaited(FrozenStruct):
    """The names of the events that a card may wait for in one zone."""

    names: frozenset[str]
    of_others: frozenset[str]
    """Those that may set it off although they happen to another object, or to none."""


class Watcher(FrozenStruct):
    """A card that may wait for some event."""

    entry: Entry
    zone: Zone
    awaited: Awaited


class _Pile(FrozenStruct):
    """One zone of one player, with its watchers and all that they may wait for."""

    entries: tuple[Entry, ...]
    watchers: tuple[Watcher, ...]
    names: frozenset[str]


_EMPTY: Final = _Pile((), (), frozenset())


def may_watch(state: GameState, near: Board, names: Collection[str]) -> list[Watcher]:
    """The cards of which some face waits for such events.

    `near` is the board of any state like this one. A zone is scanned only if it has changed since.
    """
    piles: dict[int, _Pile] | None = near.lineage.get(_KEY)
    if piles is None:
        piles = near.lineage[_KEY] = {}
    found, place = [], 0
    for player in state.players:
        for entries in (player.battlefield, player.graveyard, player.command, player.exile):
            pile = piles.get(place, _EMPTY)
            if pile.entries is not entries:
                pile = piles[place] = _scanned(entries, _WATCHING[place % 4], pile)
            if not pile.names.isdisjoint(names):
                for watcher in pile.watchers:
                    if not watcher.awaited.names.isdisjoint(names):
                        found.append(watcher)
            place += 1
    return found


def watchers(state: GameState, near: Board, name: str) -> list[Watcher]:
    """The cards that wait for this event, before any effect takes their abilities away."""
    found = may_watch(state, near, (name,))
    return found and [w for w in found if any(name in s.watches for s in scripts(w.entry))]


def _scanned(entries: tuple[Entry, ...], zone: Zone, old: _Pile) -> _Pile:
    known = old if entries[: len(old.entries)] == old.entries else _EMPTY
    found, names = list(known.watchers), known.names
    for entry in entries[len(known.entries) :]:
        waits = awaited(entry.card, zone)
        if entry.gains:
            every = frozenset([name for script in scripts(entry) for name in script.watches])
            waits = Awaited(every, every)
        if waits.names:
            found.append(Watcher(entry, zone, waits))
            names |= waits.names
    return _Pile(entries, tuple(found), names)


@lru_cache(maxsize=8192)
def awaited(card: Card | None, zone: Zone) -> Awaited:
    """What any face of the card waits for in this zone."""
    if card and zone is Zone.EXILE and not may_trigger_in_exile(card):  # It need not be read.
        card = None
    faces = [script_of(card, index) for index in range(len(card.faces))] if card else []
    triggers = [t for script in faces for t in script.triggers if t.zone is zone]
    names = [name for trigger in triggers for name in trigger.happenings]
    if zone is _home(card):
        names = [name for script in faces for name in script.watches]
    others = [name for t in triggers if t.filter != THIS for name in t.happenings]
    return Awaited(frozenset(names), frozenset(others))


def _home(card: Card | None) -> Zone:
    """Where the card's static abilities work (CR 113.6, 113.6p)."""
    is_command = card is not None and stays_in_command_zone(card.faces[0].type_line)
    return Zone.COMMAND if is_command else _BATTLEFIELD


def watching(board: Board, name: str) -> Iterator[tuple[GameObject, Script]]:
    """The permanents that wait for this event, with each script that they have now."""
    for watcher in watchers(board.state, board, name):
        if watcher.zone is _home(watcher.entry.card) and (source := board.by_id(watcher.entry.id)):
            for script in scripts_now(board, source):
                yield source, script


def event_rules(board: Board, of: str, player: int) -> Iterator[tuple[EventRule, Context]]:
    """The static abilities of this kind that are about a player. `when` is not yet tested."""
    for source, script in watching(board, of):
        context = Context(board, source, None, None, player)
        for rule in script.rules:
            if rule.of == of and player in players(rule.who, context):
                yield rule, context
