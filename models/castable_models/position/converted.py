"""What the readers of other programs' files have in common."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from castable_models.cards.card import Card, Face
from castable_models.cards.catalog import Catalog
from castable_models.errors import PositionError
from castable_models.oracle.reader import read_effect
from castable_models.vocabulary.abilities import Ability, Unread
from castable_models.vocabulary.type_words import CARD_TYPES, SUPERTYPES

Data = dict[str, Any]

MAX_WARNINGS = 100


class LineError(PositionError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class Warnings:
    """What could not be carried over into one position, each thing once."""

    def __init__(self) -> None:
        self._texts: dict[str, None] = {}

    def add(self, text: str) -> None:
        self._texts[text] = None

    def listed(self) -> list[str]:
        texts = list(self._texts)
        more = len(texts) - MAX_WARNINGS
        return texts if more <= 0 else [*texts[:MAX_WARNINGS], f"and {more:,} more"]


def given(**values: Any) -> Data:
    """The values that are not false, 0 or empty, which are the defaults."""
    return {key: value for key, value in values.items() if value}


def quoted(text: str) -> str:
    """A piece of the file, short enough for a message."""
    return repr(text if len(text) <= 120 else text[:120] + "...")


def type_line_of(words: Iterable[str]) -> str:
    words = list(dict.fromkeys(words))
    first = [word for word in words if word.lower() in SUPERTYPES]
    first += [word for word in words if word.lower() in CARD_TYPES]
    rest = [word for word in words if word not in first]
    return " — ".join(" ".join(part) for part in (first, rest) if part)


def words_of(type_line: str) -> set[str]:
    return set(type_line.lower().replace("’", "'").split()) - {"—", "//", "token"}


def described_token(face: Face) -> Data:
    """The entry for a token with these characteristics."""
    sizes = (("power", face.power), ("toughness", face.toughness))
    return {
        "token": face.name,
        "type_line": face.type_line.removeprefix("Token "),
        **given(colors=list(face.colors)),
        **{key: int(size) for key, size in sizes if size and size.removeprefix("-").isdecimal()},
        "oracle_text": face.oracle_text,
    }


def tokens_like(catalog: Catalog, face: Face) -> list[Face]:
    """The known tokens of this name and these colours, and of this size if it has one."""
    return [
        known
        for known in catalog.tokens_named(face.name)
        if set(known.colors) == set(face.colors)
        and (face.power is None or (known.power, known.toughness) == (face.power, face.toughness))
    ]


@lru_cache(maxsize=1024)
def lasts(card: Card, face: int, kind: type[Ability] = Ability) -> bool:
    """Whether the card, named in `effects`, is known to leave an ability of this kind.

    Its other lines may be unread: the solver lists those itself.
    """
    abilities = read_effect(card, face).abilities
    return any(isinstance(one, kind) and not isinstance(one, Unread) for one in abilities)
