"""What every question starts from: an analysis of the position, and the rulings on a card."""

from collections.abc import Sequence

from castable.board.board import Board
from castable.board.context import Undecided
from castable.budget import OutOfWorkError, current
from castable.casting import propose
from castable.casting.judging import doubt
from castable.casting.keys import key_of
from castable.explain.no_play import refusals
from castable.legality.analysis import Analysis
from castable.legality.candidate import Candidate, limit_of
from castable.legality.ruling import Ruling, candidates_of
from castable.payment.solve import Engine, Payer
from castable_models.errors import UnsureError
from castable_models.position.state import GameState, Id


class _Certain:
    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error is None:
            return
        if isinstance(error, OutOfWorkError):
            raise UnsureError(limit_of(error).message) from None
        if isinstance(error, Undecided):
            reason = doubt(error)
            words = f" ({reason.text})" if reason.text else ""
            raise UnsureError(reason.message + words) from None


def certain() -> _Certain:
    """In a `with`, turns what the solver cannot tell into the error that callers are promised."""
    return _Certain()


def board_of(state: GameState, near: Board | None) -> Board:
    """The state's board, derived from one near it if there is one."""
    return near.after(state) if near else Board(state)


def inquire(state: GameState, engine: Engine = "auto", near: Board | None = None) -> Analysis:
    """An analysis under the settings of the question in hand, which it keeps for later answers."""
    return Analysis(board_of(state, near), Payer(engine), current().time_limit)


def every_way(analysis: Analysis, ids: Sequence[Id]) -> list[Ruling]:
    """The ruling on every way to play these objects, illegal ones too, with reasons."""
    wanted = set(ids)
    found = []
    for candidate in candidates_of(analysis, propose(analysis.board, everything=True)):
        if not wanted.isdisjoint((candidate.proposal.object.id, *candidate.proposal.same_as)):
            if candidate.proposal.object.id not in wanted:
                candidate = _of_copy(
                    candidate, next(id for id in candidate.proposal.same_as if id in wanted)
                )
            ruling = Ruling(candidate, explain=candidate.native)
            if candidate.native or ruling.verdict != "illegal":
                found.append(ruling)
    refused = [] if found else refusals(analysis.board, ids)
    return found or [Ruling(Candidate(analysis, each), explain=True) for each in refused]


def _of_copy(candidate: Candidate, id: Id) -> Candidate:
    """The same play, made with the copy that the caller named, so that its steps have that id."""
    analysis, first = candidate.analysis, candidate.proposal
    if not candidate.native:  # It is known only by the copy that a what-if board has moved.
        return candidate
    for twin in propose(analysis.board, analysis.board.by_id(id), everything=True):
        if key_of(twin) == key_of(first):
            twin.same_as = tuple(each for each in (first.object.id, *first.same_as) if each != id)
            return Candidate(analysis, twin)
    return candidate


def ruling_on(analysis: Analysis, id: Id, key: str) -> Ruling:
    """The ruling on the play with this id and key, which the position must have."""
    listed = [
        Ruling(candidate)
        for candidate in candidates_of(analysis, propose(analysis.board))
        if candidate.proposal.object.id == id and key_of(candidate.proposal) == key
    ]
    return (
        [ruling for ruling in listed if ruling.verdict != "illegal"]
        or [way for way in every_way(analysis, [id]) if key_of(way.candidate.proposal) == key]
        or listed
    )[0]
