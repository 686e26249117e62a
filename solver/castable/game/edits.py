"""Plain edits of a state. They apply no replacement effect and record no event."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Final

from castable.board.evaluate import this_turn
from castable.board.objects import GameObject
from castable.structs import replace
from castable_models.position.state import YOU, Entry, GameState, Id, StackEntry, Tally
from castable_models.vocabulary.effects import Place
from castable_models.vocabulary.terms import Zone

_STACK: Final = Zone.STACK
_OUTSIDE: Final = Zone.OUTSIDE
_LIBRARY: Final = Zone.LIBRARY
_FIELDS: Final = {zone: zone.value for zone in Zone}
"""The field of a player that holds each zone."""


def added(tally: Tally, name: str, amount: int) -> Tally:
    """The tally with more of one thing, or less. What comes to nothing is left out."""
    counts = dict(tally)
    counts[name] = counts.get(name, 0) + amount
    return tuple(sorted((key, count) for key, count in counts.items() if count > 0))


def as_new(old: Entry) -> Entry:
    """The entry of the new object that it becomes in another zone (CR 400.7)."""
    return Entry(
        old.id,
        old.original or old.card,
        old.owner,
        old.timestamp,
        commander=old.commander,
        casts=old.casts,
    )


def with_player(state: GameState, number: int, **changes: Any) -> GameState:
    players = list(state.players)
    players[number] = replace(players[number], **changes)
    return replace(state, players=tuple(players))


def with_entry(state: GameState, obj: GameObject, **changes: Any) -> GameState:
    """The state with these fields of the object's entry changed."""
    zone, id = _FIELDS[obj.zone], obj.entry.id
    entries = getattr(state.players[obj.controller], zone)
    changed = tuple([replace(e, **changes) if e.id == id else e for e in entries])
    return with_player(state, obj.controller, **{zone: changed})


def counted(state: GameState, keys: Sequence[str], player: int = YOU, amount: int = 1) -> GameState:
    """The state with more of these things in a player's `this_turn` than the position shows."""
    if not keys:
        return state
    counts = dict(state.players[player].this_turn)
    for key in keys:
        counts[key] = this_turn(state, player, key) + amount
    tally = sorted([pair for pair in counts.items() if pair[1] > 0])
    return with_player(state, player, this_turn=tuple(tally))


def without(state: GameState, obj: GameObject) -> GameState:
    """The state with the object taken out of its zone."""
    player, id = state.players[obj.controller], obj.entry.id
    if obj.zone is _OUTSIDE:
        is_companion = player.companion is not None and player.companion.id == id
        return with_player(state, obj.controller, companion=None) if is_companion else state
    if obj.zone is _STACK:
        return replace(state, stack=tuple([item for item in state.stack if item.entry.id != id]))
    zone = _FIELDS[obj.zone]
    changes: dict[str, Any] = {zone: tuple([e for e in getattr(player, zone) if e.id != id])}
    if obj.zone is _LIBRARY:
        changes["shuffled"] = tuple([e for e in player.shuffled if e.id != id])
        if player.library_size is not None:
            changes["library_size"] = player.library_size - 1
    return with_player(state, obj.controller, **changes)


def surely_left(shuffled: Iterable[Entry], taken: int) -> tuple[Entry, ...]:
    """The shuffled cards that remain once so many unknown ones are taken, which may be any."""
    copies: Counter[object] = Counter()
    left = []
    for entry in shuffled:
        copies[entry.card] += 1
        if copies[entry.card] > taken:
            left.append(entry)
    return tuple(left)


def with_card(state: GameState, entry: Entry, zone: Zone, place: Place | None = None) -> GameState:
    """The state with the card in its owner's zone (CR 400.3).

    In a library it goes to `place`. With none, it joins the part that is unknown.
    """
    owner = state.players[entry.owner]
    if zone is not _LIBRARY:
        return with_player(
            state, entry.owner, **{_FIELDS[zone]: (*getattr(owner, _FIELDS[zone]), entry)}
        )
    size = owner.library_size
    changes: dict[str, Any] = {"library_size": None if size is None else size + 1}
    if place == "top":
        changes["library"] = (entry, *owner.library)
    elif place == "bottom" and size == len(owner.library):
        changes["library"] = (*owner.library, entry)
    elif place and entry.card:
        changes["shuffled"] = (*owner.shuffled, entry)
    return with_player(state, entry.owner, **changes)


def announced(state: GameState, obj: GameObject, face: int) -> GameState:
    """The state with the card on the stack as your spell (CR 601.2a)."""
    state = without(state, obj)
    spell = StackEntry(replace(as_new(obj.entry), face=face), YOU)
    return replace(state, stack=(*state.stack, spell))


def unlinked(state: GameState, gone: set[Id]) -> GameState:
    """The state with nothing attached to, aimed at or caused by these objects (CR 400.7)."""
    if not gone:
        return state
    for number, player in enumerate(state.players):
        for entry in player.battlefield:
            if (
                entry.attached_to in gone
                or entry.imprinted in gone
                or (entry.chosen and entry.chosen[0] in gone)
            ):
                battlefield = tuple([_detached(each, gone) for each in player.battlefield])
                state = with_player(state, number, battlefield=battlefield)
                break
        if player.effects and any(effect.target in gone for effect in player.effects):
            effects = tuple(effect for effect in player.effects if effect.target not in gone)
            state = with_player(state, number, effects=effects)
    for item in state.stack:
        if item.source in gone or item.cause in gone or not gone.isdisjoint(item.targets):
            return replace(state, stack=tuple([_unaimed(each, gone) for each in state.stack]))
    return state


def _detached(entry: Entry, gone: set[Id]) -> Entry:
    if len(entry.chosen) == 1 and entry.chosen[0] in gone and isinstance(entry.chosen[0], str):
        entry = replace(entry, chosen=("none",))  # CR 702.95e: it was the id of a permanent.
    if entry.attached_to in gone:
        entry = replace(entry, attached_to=None)
    return replace(entry, imprinted=None) if entry.imprinted in gone else entry


def _unaimed(item: StackEntry, gone: set[Id]) -> StackEntry:
    return replace(
        item,
        targets=tuple([id for id in item.targets if id not in gone]),
        source=None if item.source in gone else item.source,
        cause=None if item.cause in gone else item.cause,
    )
