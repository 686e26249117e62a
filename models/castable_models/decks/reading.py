"""The one reader of decks. A file's content tells its format, and its name does not matter."""

import io
import os
import re
import sys

from castable_models.cards.card import Card
from castable_models.cards.catalog import Catalog, current
from castable_models.cards.names import TOKEN_LAYOUTS
from castable_models.decks.deck import NOT_IN_A_DECK, BadLine, Deck, DeckReading, DeckRow, DeckRows
from castable_models.decks.json_decks import rows_of_json
from castable_models.decks.lines import rows_of_lines
from castable_models.decks.parts import Copies, deck_of
from castable_models.decks.tables import guessed_layout, headed_layout, rows_of_table
from castable_models.decoding import open_text
from castable_models.errors import CardDataError, UnknownCardError

LARGEST_FILE = 5_000_000
MOST_CARDS = 250_000
"""Enough for a collection."""
_MOST_LINES = 100_000
_MOST_BAD_LINES = 1_000
_MOST_FACES = 4
_MOST_ADVISED = 10
"""Looking for the names that a bad one is like takes a tenth of a second."""
_BINARY = {
    "PK\x03\x04": "a zip archive or a spreadsheet",
    "%PDF": "a PDF",
    "\x1f": "compressed data",
    "{\\rtf": "rich text",
}
_FENCE = re.compile(r"^```\w*", re.M)
_JSON = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])')
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0{1,2})?x?")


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
        listed = _rows(_FENCE.sub("", text.replace("\ufeff", "")), catalog)
    except CardDataError as error:
        raise CardDataError(f"{place}: {error}") from None
    lang = lang or listed.lang
    entries: list[Copies] = []
    bad_lines: list[BadLine] = []
    total = 0
    for row in listed.rows:
        if row.part in NOT_IN_A_DECK:
            continue
        if len(bad_lines) == _MOST_BAD_LINES:
            first = f"{listed.unit} {bad_lines[0].number}: {bad_lines[0].message}"
            raise CardDataError(f"{place}, {first} ({_MOST_BAD_LINES:,} or more are wrong)")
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
    def is_card(name: str) -> bool:
        found = catalog.read(name)[0]
        return found is not None and found[0].layout not in TOKEN_LAYOUTS

    if kind := next((kind for start, kind in _BINARY.items() if text.startswith(start)), None):
        raise CardDataError(f"this is {kind}; save the deck as text or CSV")
    if text.lstrip().startswith("<"):
        from castable_models.decks.markup import rows_of_xml  # The import is slow.

        return rows_of_xml(text)
    if _JSON.match(text):
        return rows_of_json(text)
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise CardDataError(f"past the limit of {_MOST_LINES:,} lines")
    layout = headed_layout(text) or guessed_layout(text, is_card)
    return rows_of_table(text, layout) if layout else rows_of_lines(text, is_card)


def _look_up(row: DeckRow, catalog: Catalog, lang: str) -> tuple[str, Card | None]:
    for count, name in row.readings:
        if found := catalog.read(name, lang)[0]:
            return count, found[0]
    # A reversible printing has its faces twice, and a meld card may have what it melds into.
    count, name = row.readings[-1]
    front, *others = name.split(" // ", _MOST_FACES)
    if others and (found := catalog.read(front, lang)[0]):
        faces = {face.name for face in found[0].faces}
        if faces.issuperset(others) or found[0].layout == "meld":
            return count, found[0]
    return "", None


def _why_unknown(name: str, catalog: Catalog, lang: str, with_advice: bool) -> str:
    if not name:
        return "the card has no name"
    if with_advice:
        try:
            catalog.find_card(name, lang)
        except UnknownCardError as error:
            return str(error)
    return f"no card named {name[:150]!r}"
