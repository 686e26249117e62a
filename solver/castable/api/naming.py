"""Finds the objects that a caller means by an id, a name, or a unique part of a name."""

import re
from collections.abc import Callable
from functools import cache, partial

from castable.board.board import Board
from castable.board.objects import GameObject
from castable_models.cards import catalog
from castable_models.cards.names import fold, names_of
from castable_models.errors import ChoiceError
from castable_models.position.naming import english_names
from castable_models.position.state import PROMPT_ID, YOU, Id
from castable_models.vocabulary.terms import Zone

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,19}")


def _known(board: Board) -> list[GameObject]:
    hidden = (Zone.LIBRARY, Zone.OUTSIDE)
    objects = [*board.seen, *board.stack, *(obj for zone in hidden for obj in board.objects(zone))]
    objects += board.objects(Zone.HAND)
    if (prompt := board.state.prompt) and prompt.cast is None:
        objects += filter(None, [board.by_id(PROMPT_ID)])
    return [obj for obj in dict.fromkeys(objects) if obj.entry.card]


def _names(obj: GameObject) -> list[str]:
    return [fold(name) for name, _, _ in names_of(obj.entry.card)] if obj.entry.card else []


def _translated(lang: str | None, obj: GameObject) -> list[str]:
    """Its names in one language, or in all."""
    of, card = catalog.current().translations.of, obj.entry.card
    rows = [row for name, _, _ in (names_of(card) if card else ()) for row in of(name)]
    keys = [row.key for row in rows if lang in (None, row.lang)]
    return keys + [" ".join(keys)] * (len(keys) > 1 and lang is not None)


def name_or_id(word: Id) -> Id:
    if isinstance(word, bool) or not isinstance(word, str | int):
        raise ChoiceError(f"{word!r} is neither a card's name nor an id")
    return word


def with_id(board: Board, word: Id) -> GameObject | None:
    """As in a position, `7` and `"7"` are the same id."""
    found = board.by_id(name_or_id(word))
    if found is None and isinstance(word, int):
        return board.by_id(str(word))
    if found is None and _INTEGER.fullmatch(str(word)):
        return board.by_id(int(word))
    return found


def has_name(board: Board, word: str) -> bool:
    """Whether this is the whole name of a card or a face in the position."""
    return any(fold(word) in _names(obj) for obj in _known(board))


def objects_named(board: Board, word: Id) -> list[GameObject]:
    """Yours first. An id wins over a name, and a whole name over a part of one."""
    if (obj := with_id(board, word)) is not None:
        return [obj]
    wanted, known = fold(str(word)), _known(board)
    found = [obj for obj in known if wanted in _names(obj)]
    if wanted and not found:
        found = _nearly_named(wanted, known, board.state.lang)
    cards = sorted({obj.name for obj in found})
    if not found:
        raise ChoiceError(f"no card or id in the position matches {word!r}{_hint(wanted, known)}")
    if len(cards) > 1 and not all(wanted in _names(obj) for obj in found):
        raise ChoiceError(f"{word!r} could be {' or '.join(map(repr, cards[:6]))}")
    return sorted(found, key=lambda obj: obj.controller != YOU)


def _nearly_named(wanted: str, known: list[GameObject], lang: str) -> list[GameObject]:
    """By a translated name or a part of any; the position's language and English come first."""
    own = cache(lambda obj: _names(obj) + _translated(lang, obj))
    foreign = cache(partial(_translated, None))
    whole, words, part = wanted.__eq__, lambda n: f" {wanted} " in f" {n} ", lambda n: wanted in n
    tries: list[tuple[Callable[[str], bool], Callable[[GameObject], list[str]]]] = [
        *((whole, own), (words, own), (whole, foreign)),
        *((part, own), (words, foreign)),
    ]
    for fits, names in tries:
        if found := [obj for obj in known if any(map(fits, names(obj)))]:
            return found
    return []


def _hint(wanted: str, known: list[GameObject]) -> str:
    from rapidfuzz import process

    names = {name: obj.name for obj in known for name in _names(obj) + _translated(None, obj)}
    nearest = process.extractOne(wanted, list(names), score_cutoff=75)
    return f"; did you mean {names[nearest[0]]!r}?" if nearest else ""


def face_named(obj: GameObject, word: Id) -> str | None:
    """The face that the word picks out, if it names one face and not the whole card."""
    card = obj.entry.card
    if card is None or len(card.faces) == 1 or word == obj.id:
        return None
    faces = [face.name for face in card.faces if fold(face.name) == fold(str(word))]
    if not faces:
        english = english_names(str(word))
        faces = [face.name for face in card.faces if face.name in english]
    return faces[0] if len(faces) == 1 else None
