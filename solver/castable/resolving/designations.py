"""Speed, the city's blessing, and day and night, as events change them."""

from collections.abc import Sequence

from castable.board.board import Board
from castable.board.evaluate import this_turn
from castable.board.evaluate.facts import EARNED, designation, tallied
from castable.board.objects import GameObject
from castable.game.events import Event
from castable.resolving.game import Game
from castable_models.position.state import YOU, Tally
from castable_models.vocabulary.terms import DESIGNATIONS

OF_PLAYERS = frozenset(
    {"day", "night", "monarch", "initiative", "speed", "city's blessing", "enduring story"}
    | {"dungeons completed"}
)
"""They belong among a player's counters, but count in `this_turn` too."""
_MAX_SPEED = 4
_PERMANENTS_FOR_BLESSING = 10


def follow_events(game: Game, events: Sequence[Event], before: Board | None) -> None:
    """Raise the active player's speed, and state what a permanent that has left had earned."""
    for event in events:
        if event.name == "lose_life" and event.player != game.state.active:
            _speed_up(game)
        elif event.name == "leaves" and before and event.obj:
            for kind in EARNED:  # CR 702.131b: it is for the rest of the game.
                _raise_to(game, event.player, kind, designation(before, event.player, kind))


def _speed_up(game: Game) -> None:
    """CR 702.179d. It rises at once, with no trigger on the stack.

    A speed above 1 has risen this turn just if an opponent had lost life already.
    """
    player, start = game.state.active, game.start
    speed = designation(game.now.rules, player, "speed")
    if 0 < speed < _MAX_SPEED and speed <= max(1, designation(start, player, "speed")):
        others = [seat for seat in range(len(start.state.players)) if seat != player]
        if speed == 1 or not any(this_turn(start.state, seat, "life_lost") for seat in others):
            _raise_to(game, player, "speed", speed + 1)


def _raise_to(game: Game, player: int, kind: str, value: int) -> None:
    more = value - tallied(game.player(player).counters, kind)
    if more > 0:
        game.now = game.now.with_player_counters(player, kind, more)


def ascend(game: Game, player: int) -> None:
    """As an instant or sorcery with ascend resolves (CR 702.131a)."""
    permanents = [each for each in game.player(player).battlefield if not each.phased_out]
    if len(permanents) >= _PERMANENTS_FOR_BLESSING:
        _raise_to(game, player, "city's blessing", 1)


def strip(game: Game, obj: GameObject, kind: str) -> None:
    """The permanent no longer has this designation."""
    game.change_entry(obj, counters=tuple([each for each in obj.entry.counters if each[0] != kind]))


def true_counters(counters: Tally) -> list[tuple[str, int]]:
    """Those of a permanent's or a player's `counters` that are counters, and not designations."""
    return [
        (kind, count)
        for kind, count in counters
        if count and kind not in DESIGNATIONS and kind not in OF_PLAYERS
    ]


def is_night(game: Game) -> bool:
    return _is(game, "night")


def begin_day(game: Game) -> None:
    """It becomes day if it is neither day nor night (CR 702.145d)."""
    if not (_is(game, "day") or _is(game, "night")):
        _raise_to(game, YOU, "day", 1)


def _is(game: Game, kind: str) -> bool:
    seats = game.state.players
    return any(tallied(seat.counters, kind) or tallied(seat.this_turn, kind) for seat in seats)
