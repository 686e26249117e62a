"""The one reader of decks. A file's content tells its format, and its name does not matter."""

import io
import os
import re
import sys

from castable_models.cards.card import Card
from castable_models.cards.catalog import Catalog, current
from castable_models.decks.deck import BadLine, Deck, DeckPart, DeckReading, DeckRow, DeckRows
from castable_models.decks.lines import rows_of_lines
from castable_models.decks.parts import Copies, deck_of
from castable_models.decoding import open_text
from castable_models.errors import CardDataError, UnknownCardError

LARGEST_FILE = 5_000_000
MOST_CARDS = 250_000
"""Enough for a collection."""
_MOST_ADVISED = 10
"""Looking for the names that a bad one is like takes a tenth of a second."""
_WHOLE_NUMBER = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?x?")


def read_deck(path: str | os.PathLike[str]) -> Deck:
    """The deck in a file; `-` is standard input. Its first bad line raises."""
    is_piped = path == "-"
    place = "standard input" if is_piped else os.fspath(path)
    try:
        with open(sys.stdin.fileno() if is_piped else path, "rb", closefd=not is_piped) as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise CardDataError(f"{place}: {getattr(error, 'strerror', error)}") from None
    if len(data) > LARGEST_FILE:
        raise CardDataError(f"{place}: too large for a decklist")
    text = open_text(io.BufferedReader(io.BytesIO(data))).read()
    deck, bad_lines, unit = parse_deck(text, place, most_advised=1)
    if bad_lines:
        first, others = bad_lines[0], [str(line.number) for line in bad_lines[1:]]
        more = ", ".join(others[:_MOST_ADVISED]) + (", ..." if others[_MOST_ADVISED:] else "")
        also = f" (also wrong: {unit} {more})" if others else ""
        kind = UnknownCardError if first.is_unknown_card else CardDataError
        raise kind(f"{place}, {unit} {first.number}: {first.message}{also}")
    if deck == Deck(name=deck.name):
        raise CardDataError(f"{place}: no card is listed")
    return deck


def parse_deck(
    text: str, place: str = "the deck", lang: str | None = None, most_advised: int = _MOST_ADVISED
) -> DeckReading:
    """The deck that the good lines make, and the bad lines. Only a broken file raises.

    A name is read in `lang`, or else in the language of the headings, before any other.
    """
    catalog = current()
    try:
        listed = _rows(text.removeprefix("\ufeff"), catalog)
    except CardDataError as error:
        raise CardDataError(f"{place}: {error}") from None
    lang = lang or listed.lang
    entries: list[Copies] = []
    bad_lines: list[BadLine] = []
    total = 0
    for row in listed.rows:
        if row.part is DeckPart.LEFT_OUT:
            continue
        count, card = _look_up(row, catalog, lang)
        number = _WHOLE_NUMBER.fullmatch(count)
        if card is None:
            why = _why_unknown(row.readings[-1][1], catalog, lang, len(bad_lines) < most_advised)
            bad_lines.append(BadLine(row.number, why, is_unknown_card=True))
        elif number is None or total + int(number[1]) > MOST_CARDS:
            why = f"a deck has at most {MOST_CARDS:,} cards"
            why = why if count.isdecimal() else f"{count[:20]!r} is not a number of cards"
            bad_lines.append(BadLine(row.number, why))
        elif copies := int(number[1]):
            total += copies
            entries.append(Copies(card, copies, row.part, row.block))
    return DeckReading(deck_of(listed.name, entries), tuple(bad_lines), listed.unit)


def _rows(text: str, catalog: Catalog) -> DeckRows:
    return rows_of_lines(text, lambda name: catalog.read(name)[0] is not None)


def _look_up(row: DeckRow, catalog: Catalog, lang: str) -> tuple[str, Card | None]:
    for count, name in row.readings:
        if found := catalog.read(name, lang)[0]:
            return count, found[0]
    return "", None


def _why_unknown(name: str, catalog: Catalog, lang: str, with_advice: bool) -> str:
    if with_advice:
        try:
            catalog.find_card(name, lang)
        except UnknownCardError as error:
            return str(error)
    return f"no card named {name[:150]!r}"
