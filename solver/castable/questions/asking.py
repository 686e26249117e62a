"""The library's questions."""

from collections.abc import Iterable

from castable.payment.tiers import Engine
from castable.proposals.doubts import unread_in
from castable.questions.aftermath import affordable_at_all
from castable.questions.inquiry import Inquiry
from castable.questions.naming import face_named, objects_named
from castable.questions.play import Play, certain, every_way, inquire, kept, plays_of
from castable.questions.position import Position
from castable.questions.wishes import ways_to_play
from castable_models.position.state import Id


def legal_plays(position: Position, *, engine: Engine = "auto") -> list[Play]:
    """Every legal or unsure play. Payments are worked out when they are asked for."""
    return plays_of(inquire(position._state, engine))


def why(position: Position, card: Id, *, engine: Engine = "auto") -> list[Play]:
    """Every way to play the card, illegal ones too, each with its verdict and reasons."""
    return ways_of(inquire(position._state, engine), card)


def ways_of(inquiry: Inquiry, card: Id) -> list[Play]:
    objects = objects_named(inquiry.board, card)
    face = face_named(objects[0], card)
    plays = every_way(inquiry, [obj.id for obj in objects])
    return [play for play in plays if face in (None, play.face)] or plays


def can_pay(position: Position, plays: Iterable[Id | Play], *, engine: Engine = "auto") -> bool:
    """Whether these plays, or cards, can all be paid for, whatever their timing and targets."""
    inquiry = inquire(position._state, engine)
    items = [plays] if isinstance(plays, str | Play) else plays
    with certain():
        ways = tuple(ways_to_play(inquiry, kept(item)) for item in items)
        if not ways:
            return True
        if affordable_at_all(inquiry, ways):
            return True
        if undecided := inquiry.till.take_doubt() or inquiry.till.sources.doubt:
            raise undecided
    return False


def unread(position: Position) -> list[tuple[str, str]]:
    """Each card and line that could bear on the answer and cannot be read."""
    return unread_in(inquire(position._state).board)
