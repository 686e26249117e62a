"""Card names as people type them, and which card a shared name means."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from castable_models.cards.card import Card

TOKEN_LAYOUTS = frozenset({"token", "double_faced_token", "emblem"})

# Applied before Unicode decomposition, which would turn an acute accent into a space.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‛ʼ´`′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("®™\u00ad\u200b\ufeff", "")
    | {"æ": "ae", "œ": "oe", "꞉": ":"}
)
# Only Latin, Greek and Cyrillic accents: a kana's voicing mark makes another letter.
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[\w+]+")


class NameRank(IntEnum):
    """Which card a shared name means: the lowest rank wins. The store holds these numbers."""

    CARD = 0
    FRONT_FACE = 10
    OTHER_FACE = 20
    PREDEFINED_TOKEN = 30
    TOKEN = 40


class ReadAs(NamedTuple):
    """How a name was read, if it is in another language or could mean another card."""

    name: str
    lang: str
    card: str
    instead_of: str | None = None
    """The other card that has this name."""


def plain(name: str) -> str:
    """`name` without letter case, accents or typography, but with its punctuation."""
    name = name.casefold()
    if not name.isascii():
        letters = _ACCENT.sub("", unicodedata.normalize("NFKD", name.translate(_TYPOGRAPHY)))
        name = unicodedata.normalize("NFC", letters).casefold()
    return " ".join(name.replace("`", "'").split())


def fold(name: str) -> str:
    """The key that a name is filed under: its words alone. Part of the store's format."""
    return " ".join(_WORD.findall(plain(name).replace("'", "")))


def tails(key: str) -> list[str]:
    """`key` from each of its words on, so that any part of a name is the start of one tail."""
    words = key.split()
    return [" ".join(words[start:]) for start in range(len(words))]


def names_of(card: Card) -> Iterator[tuple[str, int, NameRank]]:
    """Each name that the card goes by, with the face that it means."""
    token = card.layout in TOKEN_LAYOUTS
    yield card.name, 0, NameRank.TOKEN if token else NameRank.CARD
    for index, face in enumerate(card.faces):
        if face.name != card.name:
            rank = NameRank.OTHER_FACE if index else NameRank.FRONT_FACE
            yield face.name, index, NameRank.TOKEN if token else rank
