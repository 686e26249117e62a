"""State-based actions (CR 704).

A position in which you have priority is taken at its word: what was already so on the `start`
board is let be.
"""

from typing import Final, Literal, TypeVar

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.difference import comparison_for
from castable.board.evaluate import holds, players
from castable.board.evaluate.facts import tallied
from castable.board.objects import GameObject
from castable.board.printed import printed
from castable.game.edits import unlinked
from castable.game.events import moved_ids
from castable.game.holding import released
from castable.game.snapshot import Snapshot
from castable.structs import replace
from castable_models.position.state import YOU, GameState, Player
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.losing import CannotLose
from castable_models.vocabulary.terms import Zone

S = TypeVar("S", bound=Snapshot)

_LETHAL_POISON: Final = 10
_BATTLEFIELD: Final = Zone.BATTLEFIELD
_IN_PLAY: Final = frozenset({_BATTLEFIELD})


def state_based(start: Board, now: S) -> S:
    """The snapshot after all the state-based actions that leave no choice (CR 704.3)."""
    while True:
        now = now.with_state(unlinked(now.state, moved_ids(now.events)))
        if not may_need_action(start, now.state):
            return now
        board = now.board
        changed = changed_permanents(start, board)
        dying = doomed(start, changed)
        if not dying:
            return with_counters_cancelled(start, now, changed)
        for obj in dying:
            now = released(now.moving(obj, Zone.GRAVEYARD, board), obj)


def may_need_action(start: Board, state: GameState) -> bool:
    """False if it is plain, with no board, that no permanent can be in need of one."""
    if state is start.state:
        return False
    if effects := start.statics(Continuous):  # A size may rest on life, a hand, being untapped...
        comparison = comparison_for(tuple([effect for _, effect in effects]))
        reads_more = "tapped" in comparison.inputs.status or not comparison.zones <= _IN_PLAY
        if reads_more or not comparison.same_setting(start.state, state):
            return True
    for number, now in enumerate(state.players):
        was = start.state.players[number]
        if now.effects is not was.effects or len(now.battlefield) != len(was.battlefield):
            return True
        if now.battlefield is not was.battlefield:
            for place, entry in enumerate(now.battlefield):
                old = was.battlefield[place]
                if entry is not old and entry != replace(old, tapped=entry.tapped):
                    return True
    return False


def changed_permanents(start: Board, board: Board) -> list[GameObject]:
    """The permanents that may not be as they were. No other is in need of an action."""
    old = set(start.objects(_BATTLEFIELD))
    return [obj for obj in board.objects(_BATTLEFIELD) if obj not in old]


def doomed(start: Board, changed: list[GameObject]) -> list[GameObject]:
    """Those of these permanents that are to be put into a graveyard, the legend rule aside."""
    return [
        obj
        for obj in changed
        if is_doomed(obj) and not ((was := _as_it_was(start, obj)) and is_doomed(was))
    ]


def superseded(start: Board, board: Board, changed: list[GameObject]) -> list[GameObject]:
    """The world permanents and Roles that a newer one puts into a graveyard (CR 704.5k, 704.5z)."""
    found: list[GameObject] = []
    for new in changed:
        kind = "world" if "world" in new.traits.types else "role"
        if kind in new.traits.types and not _as_it_was(start, new):
            for old in board.objects(_BATTLEFIELD):
                place = old.controller, old.entry.attached_to
                rivals = kind == "world" or place == (new.controller, new.entry.attached_to)
                is_older = old is not new and old.entry.timestamp <= new.entry.timestamp
                if kind in old.traits.types and rivals and is_older and old not in found:
                    found.append(old)
    return found


def _as_it_was(start: Board, obj: GameObject) -> GameObject | None:
    was = start.by_id(obj.id)
    return was if was and was.zone is Zone.BATTLEFIELD else None


def is_doomed(obj: GameObject) -> bool:
    """Whether a state-based action that leaves no choice would take the permanent as it is."""
    types, toughness, entry = obj.traits.types, obj.traits.toughness, obj.entry
    if "creature" in types and toughness is not None:  # CR 704.5f-g
        is_destroyed = toughness <= entry.damage and "indestructible" not in obj.traits.keywords
        if is_destroyed or toughness <= 0:
            return True
    if "planeswalker" in types and "loyalty" not in dict(entry.counters):  # CR 704.5i
        return True
    if "battle" in types and "siege" not in types:  # CR 704.5w. A Siege has a trigger.
        return "defense" not in dict(entry.counters)
    if "aura" in types and entry.attached_to is None:  # CR 704.5m
        return "creature" not in printed(entry.card, entry.face).types  # CR 702.103f
    return False


def with_counters_cancelled(start: Board, now: S, changed: list[GameObject]) -> S:
    """The snapshot with pairs of +1/+1 and -1/-1 counters removed (CR 704.5q)."""
    for obj in changed:
        if len(obj.entry.counters) > 1:
            counters, was = dict(obj.entry.counters), _as_it_was(start, obj)
            pairs = min(counters.get("+1/+1", 0), counters.get("-1/-1", 0))
            if pairs and not (was and was.entry.counters == obj.entry.counters):
                left = [(k, n - pairs * (k in ("+1/+1", "-1/-1"))) for k, n in counters.items()]
                now = now.with_entry(obj, counters=tuple((k, n) for k, n in left if n))
    return now


def rival_legends(start: Board, board: Board, changed: list[GameObject]) -> list[list[GameObject]]:
    """Each group of your legendary permanents of which you may keep only one (CR 704.5j)."""
    if not [obj for obj in changed if "legendary" in obj.traits.types]:
        return []
    legends: dict[object, list[GameObject]] = {}
    for obj in board.zone(YOU, Zone.BATTLEFIELD):
        if "legendary" in obj.traits.types:
            legends.setdefault(obj.traits.names, []).append(obj)
    groups = [group for group in legends.values() if len(group) > 1]
    yours = [(obj.id, obj.name) for obj in start.zone(YOU, _BATTLEFIELD)]
    return [group for group in groups if not all((obj.id, obj.name) in yours for obj in group)]


def is_poisoned(seat: Player) -> bool:
    """Whether the player has enough poison counters to lose the game (CR 704.5c)."""
    return tallied(seat.counters, "poison") >= _LETHAL_POISON


def has_lost(now: Snapshot, player: int, drew_from_nothing: bool = False) -> bool:
    """Whether the player loses the game (CR 704.5a-c). Raises Undecided if that is not known."""
    seat = now.state.players[player]
    if drew_from_nothing or is_poisoned(seat):
        return not cannot_lose(now.board, player, "anything")
    return seat.life <= 0 and not cannot_lose(now.board, player, "life")


def cannot_lose(board: Board, player: int, to: Literal["life", "anything"]) -> bool:
    """Whether an effect keeps the player in the game: at 0 life, or whatever happens.

    Raises Undecided if one that is not modelled would replace the loss.
    """
    doubt = None
    for source, effect in board.statics(CannotLose):
        context = Context(board, source)
        applies = effect.to in ("anything", to) and player in players(effect.who, context)
        if applies and holds(effect.condition, context):
            if not effect.instead:
                return True
            doubt = Undecided("unread", source.name, effect.instead)
    if doubt:
        raise doubt
    return False


def survives(board: Board, to: Literal["life", "anything"] = "life") -> bool:
    """Whether you are known to stay in the game at 0 life, or whatever happens."""
    try:
        return cannot_lose(board, YOU, to)
    except Undecided:
        return False
