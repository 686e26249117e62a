"""Outcomes, and the list that works them out only as far as it is read."""

from collections import UserList
from collections.abc import Callable, Iterator
from threading import Lock
from typing import Any, SupportsIndex, overload

import msgspec

from castable.api.inquiry import certain
from castable.api.position import Position
from castable.api.replies import as_json
from castable.api.settings import QuestionSettings
from castable.board.board import Board
from castable.board.reasons import Reason
from castable.budget import GRACE, WORK, OutOfWorkError, Share, current
from castable.payment.solve import ENGINE
from castable.resolving import Decision, Game, Gap, branches
from castable.structs import replace

LISTED_OUTCOMES = 2000
WORK_OF_OUTCOMES = 4 * WORK
"""Each outcome is a whole position, so a list of them has more than one question's work."""
_CUT_SHORT = Reason("limit", None, f"Only the first {LISTED_OUTCOMES} outcomes are listed.")
_UNFINISHED = Reason("limit", None, "The work or the time ran out, so there may be more outcomes.")


class Outcome(msgspec.Struct, frozen=True):
    """One way in which things can go, up to the next time that you have priority."""

    position: Position
    choices: tuple[Decision, ...] = ()
    not_modelled: tuple[Reason, ...] = ()
    """What should have happened too, or may have, and is missing from the position."""
    lost: bool = False
    won: bool = False

    def to_dict(self) -> dict[str, Any]:
        return as_json(self)


def reason_for(gap: Gap) -> Reason:
    what = f'{gap.card}: "{gap.text}"' if gap.card else gap.text.capitalize()
    if gap.limit:
        message = f"{what} is more than is worked out."
        return Reason("limit", None, message, gap.card or None, text=gap.text)
    if gap.hidden:
        message = f"{what} depends on an unknown card or on another player's choice."
        return Reason("hidden", None, message, gap.card or None, text=gap.text)
    return Reason("unread", None, f"{what} is not modelled.", gap.card or None, text=gap.text)


def position_of(game: Game) -> Position:
    return Position(game.state, game.now.latest[0])


def outcome_of(game: Game) -> Outcome:
    gaps = tuple(map(reason_for, dict.fromkeys(game.gaps))) if game.gaps else ()
    return Outcome(
        position_of(game), tuple(game.decisions), gaps, game.lost, game.won and not game.lost
    )


class Outcomes(UserList[Outcome]):
    """The distinct outcomes of an act on a board. It can be used as a list is.

    The first is worked out at once, and each other when it is needed, under the engine and with
    what is left of the work and the time of the question that made the list.
    """

    def __init__(self, board: Board, act: Callable[[Game], None]) -> None:
        self._board, self._act = board, act
        self._engine, self._time_limit = ENGINE.get(), current().time_limit
        self._lock = Lock()
        self._found: list[Outcome] = []
        self._positions: set[Position] = set()
        self._is_whole = False
        self._begin()
        self._search(1)

    def _begin(self) -> None:
        self._games = branches(self._board, self._act)
        self._tried = 0
        self._work: float = WORK_OF_OUTCOMES

    def _first(self, count: int | None) -> list[Outcome]:
        """At least so many outcomes, if there are so many. None asks for all."""
        if not self._is_whole and (count is None or len(self._found) < count):
            with self._lock, QuestionSettings(self._engine, self._time_limit):
                try:
                    self._search(count)
                except BaseException:
                    self._begin()  # An error ends the generator, which must not pass for the end.
                    raise
        return self._found

    def _search(self, count: int | None) -> None:
        with certain(), Share(self._work, grace=GRACE) as share:
            try:
                while not self._is_whole and (count is None or len(self._found) < count):
                    self._try_next()
            except OutOfWorkError:
                if not self._found:
                    raise
                self._cut_short(_UNFINISHED)
            self._work = share.work

    def _try_next(self) -> None:
        game = next(self._games, None)
        if game is None:
            self._is_whole = True
        elif self._tried == LISTED_OUTCOMES:
            self._cut_short(_CUT_SHORT)
        else:
            self._tried += 1
            self._add(outcome_of(game))
            self._is_whole = not game.taken

    def _add(self, outcome: Outcome) -> None:
        if self._found:  # Hashing a position is slow, and most callers read only the first.
            if not self._positions:
                self._positions.add(self._found[0].position)
            known = len(self._positions)
            self._positions.add(outcome.position)
            if len(self._positions) == known:
                return
        self._found.append(outcome)

    def _cut_short(self, why: Reason) -> None:
        self._found = [replace(o, not_modelled=(*o.not_modelled, why)) for o in self._found]
        self._is_whole = True

    @property
    def data(self) -> list[Outcome]:
        """All of them. The methods of UserList work on this."""
        return self._first(None)

    @data.setter
    def data(self, outcomes: list[Outcome]) -> None:
        self._found, self._is_whole = outcomes, True

    @overload  # type: ignore[override]
    def __getitem__(self, index: SupportsIndex) -> Outcome: ...

    @overload
    def __getitem__(self, index: slice) -> list[Outcome]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Outcome | list[Outcome]:
        if isinstance(index, int) and index >= 0:
            return self._first(index + 1)[index]
        if isinstance(index, slice) and index.stop is not None:
            is_forward = min(index.start or 0, index.stop, index.step or 0) >= 0
            return self._first(index.stop + 1 if is_forward else None)[index]
        return self.data[index]

    def __iter__(self) -> Iterator[Outcome]:
        index = 0
        # It looks one ahead, so that the last can say that the list was cut short.
        while index < len(found := self._first(index + 2)):
            yield found[index]
            index += 1

    def __bool__(self) -> bool:
        return bool(self._found)

    @property  # type: ignore[misc]
    def __class__(self) -> type[list[Outcome]]:  # type: ignore[override]
        """It passes for the list that callers expect, and what is made from it is one."""
        return list

    def copy(self) -> Any:
        return self.data.copy()

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.data,)
