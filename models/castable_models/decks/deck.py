"""A deck, and what each reader of a deck file makes of the file."""

from enum import Enum
from typing import NamedTuple

import msgspec


class Deck(msgspec.Struct, frozen=True, kw_only=True):
    """Full English card names, one for each copy. No copy is in two parts."""

    name: str | None = None
    main: tuple[str, ...] = ()
    sideboard: tuple[str, ...] = ()
    companion: tuple[str, ...] = ()
    commanders: tuple[str, ...] = ()


def every_name(deck: Deck) -> tuple[str, ...]:
    """The names in all four parts, each once."""
    return tuple(dict.fromkeys(deck.commanders + deck.companion + deck.main + deck.sideboard))


class DeckPart(Enum):
    MAIN = "main"
    SIDEBOARD = "sideboard"
    COMPANION = "companion"
    COMMANDERS = "commanders"
    TOKENS = "tokens"
    LEFT_OUT = "left out"
    """Planes, cards under consideration and the like."""


NOT_IN_A_DECK = (DeckPart.TOKENS, DeckPart.LEFT_OUT)


class DeckRow(NamedTuple):
    """One entry of a file, before its card is looked up."""

    number: int
    """Its line, or in JSON its place among the entries."""
    readings: tuple[tuple[str, str], ...]
    """The counts and names that it could mean, as written. The last is the plainest."""
    part: DeckPart = DeckPart.MAIN
    block: int = 0
    """Which run of lines it is in, where a blank line may be all that parts a sideboard."""


class DeckRows(NamedTuple):
    rows: list[DeckRow]
    name: str | None = None
    lang: str = "en"
    unit: str = "line"
    """What a row's number counts."""


class BadLine(NamedTuple):
    number: int
    message: str
    is_unknown_card: bool = False


class DeckReading(NamedTuple):
    """The deck that the good lines make, and what is wrong with each of the others."""

    deck: Deck
    bad_lines: tuple[BadLine, ...]
    unit: str = "line"
