"""Finds the objects that a caller means by an id, a name, or a unique part of a name."""

from castable.board.board import Board
from castable.board.objects import GameObject
from castable_models.cards.names import fold, names_of
from castable_models.errors import ChoiceError
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.terms import Zone


def _known(board: Board) -> list[GameObject]:
    hidden = (Zone.LIBRARY, Zone.OUTSIDE)
    objects = [*board.seen, *board.stack, *(obj for zone in hidden for obj in board.objects(zone))]
    objects += board.objects(Zone.HAND)
    return [obj for obj in dict.fromkeys(objects) if obj.entry.card]


def _names(obj: GameObject) -> list[str]:
    return [fold(name) for name, _, _ in names_of(obj.entry.card)] if obj.entry.card else []


def objects_named(board: Board, word: Id) -> list[GameObject]:
    """Yours first. An id wins over a name, and a whole name over a part of one."""
    if (obj := board.by_id(word)) is not None:
        return [obj]
    wanted, known = fold(str(word)), _known(board)
    found = [obj for obj in known if wanted in _names(obj)]
    for fits in (lambda name: f" {wanted} " in f" {name} ", lambda name: wanted in name):
        if wanted and not found:
            found = [obj for obj in known if any(map(fits, _names(obj)))]
    cards = sorted({obj.name for obj in found})
    if not found:
        raise ChoiceError(f"no card or id in the position matches {word!r}{_hint(wanted, known)}")
    if len(cards) > 1 and not all(wanted in _names(obj) for obj in found):
        raise ChoiceError(f"{word!r} could be {' or '.join(map(repr, cards[:6]))}")
    return sorted(found, key=lambda obj: obj.controller != YOU)


def _hint(wanted: str, known: list[GameObject]) -> str:
    from rapidfuzz import process

    names = {name: obj.name for obj in known for name in _names(obj)}
    nearest = process.extractOne(wanted, list(names), score_cutoff=75)
    return f"; did you mean {names[nearest[0]]!r}?" if nearest else ""


def face_named(obj: GameObject, word: Id) -> str | None:
    """The face that the word picks out, if it names one face and not the whole card."""
    card = obj.entry.card
    if card is None or len(card.faces) == 1 or word == obj.id:
        return None
    faces = [face.name for face in card.faces if fold(face.name) == fold(str(word))]
    return faces[0] if len(faces) == 1 else None
