"""A position, as callers see it."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from castable_models.errors import ChoiceError, PositionError
from castable_models.position.changes import changed
from castable_models.position.fields import shown
from castable_models.position.parse import parse_position
from castable_models.position.state import Entry, GameState, Id
from castable_models.position.write import to_dict

if TYPE_CHECKING:
    from castable.api.lazy_outcomes import Outcomes
    from castable.api.payment import Payment
    from castable.api.play import Play
    from castable.api.views import ObjectView, PlayerView
    from castable.board.board import Board
    from castable.payment.solve import Engine
    from castable_models.decks.deck import Deck

_MOST_NAMED = 8
_HOW_TO_MAKE = "use Position.from_dict(data) or castable.load(path)"


class Position:
    """A moment of a game at which you may act. Immutable, hashable and picklable."""

    __slots__ = ("_near", "_state")
    _state: GameState
    _near: "Board | None"
    """The board of this position or of one just before it, to derive its own from."""

    def __init__(self, state: GameState, _near: "Board | None" = None) -> None:
        """Internal: use `from_dict` or `castable.load`."""
        if not isinstance(state, GameState):
            raise PositionError(f"a Position is not made directly: {_HOW_TO_MAKE}")
        object.__setattr__(self, "_state", state)
        object.__setattr__(self, "_near", _near)

    @classmethod
    def from_dict(cls, data: object) -> "Position":
        """Read a position in the format of docs/positions.md."""
        return cls(parse_position(data))

    @classmethod
    def opening(
        cls,
        deck: "Deck | str | os.PathLike[str]",
        *,
        seed: int | None = None,
        on_the_draw: bool = False,
    ) -> "Position":
        """Your first upkeep with this deck or deck file: seven cards, and the rest `shuffled`."""
        from castable.api.opening import opening

        return cls(opening(deck, seed, on_the_draw))

    def to_dict(self) -> dict[str, Any]:
        """Data from which `from_dict` makes an equal position, with every id spelled out."""
        return to_dict(self._state)

    @property
    def name(self) -> str | None:
        return self._state.name

    @property
    def warnings(self) -> tuple[str, ...]:
        """What could not be carried over, from another program's file or by `advance`."""
        return self._state.warnings

    @property
    def you(self) -> "PlayerView":
        return self._players()[0]

    @property
    def opponents(self) -> "tuple[PlayerView, ...]":
        return self._players()[1:]

    @property
    def stack(self) -> "tuple[ObjectView, ...]":
        """Bottom first."""
        from castable.api.views import view_of

        if not self._state.stack:
            return ()
        board = self._board()
        return tuple(view_of(board, obj) for obj in board.stack)

    @property
    def active(self) -> Id:
        """The id of the player whose turn it is."""
        return self._state.players[self._state.active].id

    @property
    def step(self) -> str:
        return self._state.step

    @property
    def turn(self) -> int | None:
        return self._state.turn

    @property
    def key(self) -> str:
        """A text that is equal for positions which differ only in ids, or in an idle order."""
        from castable.api.transposition import key_of_position

        return key_of_position(self._board())

    def find(self, id: Id) -> "ObjectView | None":
        """The object with this id, wherever it is."""
        from castable.api.views import object_with_id

        return object_with_id(self._board(), id)

    def _players(self) -> "tuple[PlayerView, ...]":
        from castable.api.views import PlayerView

        board = self._board()
        return tuple(PlayerView(board, number) for number in range(len(self._state.players)))

    def _board(self) -> "Board":
        from castable.api.inquiry import board_of

        board = board_of(self._state, self._near)
        object.__setattr__(self, "_near", board)
        return board

    def replace(self, **changes: Any) -> "Position":
        """With new values for keys of the format: `replace(step="end", you={"life": 3})`."""
        return Position(changed(self._state, changes))

    def apply(
        self,
        play: "Play",
        payment: "Payment | Mapping[str, Any] | Sequence[Any] | None" = None,
        *,
        engine: "Engine" = "auto",
        time_limit: float | None = None,
    ) -> "Position":
        """The position once the play is paid for: the first of `outcomes`."""
        from castable.api.outcomes import apply
        from castable.api.settings import QuestionSettings

        with QuestionSettings(engine, time_limit):
            return apply(self, play, payment)

    def outcomes(
        self,
        play: "Play",
        payment: "Payment | Mapping[str, Any] | Sequence[Any] | None" = None,
        *,
        engine: "Engine" = "auto",
        time_limit: float | None = None,
    ) -> "Outcomes":
        """Each way to make the choices that a land or a trigger asks for as the play is made."""
        from castable.api.outcomes import outcomes
        from castable.api.settings import QuestionSettings

        with QuestionSettings(engine, time_limit):
            return outcomes(self, play, payment)

    def advance(
        self,
        step: str,
        *,
        seed: int | None = None,
        engine: "Engine" = "auto",
        time_limit: float | None = None,
    ) -> "Position":
        """The next time that you reach this step of your turn. See `castable.advance`."""
        from castable.api.advancing import advance

        return advance(self, step, seed=seed, engine=engine, time_limit=time_limit).position

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Position cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Position cannot be changed")

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._state,)

    def __repr__(self) -> str:
        state, you = self._state, self._state.players[0]
        whose = f"{self.active}'s" if state.active else "your"
        parts = [
            f"{whose} {state.step}" + (f" of turn {state.turn}" if state.turn is not None else ""),
            "life " + " to ".join(str(player.life) for player in state.players),
            *_named("hand", you.hand),
            *_named("battlefield", you.battlefield),
            *_named("stack", [item.entry for item in state.stack]),
        ]
        return f"<Position{f' {self.name!r}' if self.name else ''}: {'; '.join(parts)}>"


def _named(zone: str, entries: Sequence[Entry]) -> list[str]:
    counts = Counter(entry.card.name if entry.card else "unknown" for entry in entries)
    names = [f"{count} {name}" if count > 1 else name for name, count in counts.items()]
    names[_MOST_NAMED:] = ["..."] if names[_MOST_NAMED:] else []
    return [f"{zone} {', '.join(names)}"] if names else []


def state_of(position: Position) -> GameState:
    """For the public functions, whose callers may pass the data or its path by mistake."""
    if not isinstance(position, Position):
        raise PositionError(f"expected a Position, got {shown(position)}: {_HOW_TO_MAKE}")
    return position._state


def state_with_priority(position: Position) -> GameState:
    """The state, for a question that has no answer while something is resolving."""
    state = state_of(position)
    if state.prompt:
        raise ChoiceError(
            "the position has a prompt: answer it with `apply`, or leave it out to decline"
        )
    return state


def _path(path: str | os.PathLike[str]) -> str | os.PathLike[str]:
    if not isinstance(path, str | os.PathLike):
        raise PositionError(f"expected a file's path, got {shown(path)}")
    return path


def load(path: str | os.PathLike[str]) -> Position:
    """Read the one position in a YAML, JSON, JSON Lines or Forge file."""
    from castable_models.position.files import read_documents

    documents = read_documents(_path(path))
    state = next(documents).parse()
    if next(documents, None) is not None:
        raise PositionError(f"{os.fspath(path)} holds several positions: read it with load_all")
    return Position(state)


def load_all(path: str | os.PathLike[str]) -> Iterator[Position]:
    """Read each position in a file, one at a time."""
    from castable_models.position.files import read_documents

    return (Position(document.parse()) for document in read_documents(_path(path)))
