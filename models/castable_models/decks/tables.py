"""Decks and collections in CSV, or in any table that a spreadsheet saves as text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from castable_models.cards.names import fold
from castable_models.decks.deck import DeckPart, DeckRow, DeckRows
from castable_models.decks.headings import part_of_section
from castable_models.errors import CardDataError

_SEPARATORS = ",;\t|"
_COMMENT = re.compile("#(?![A-Z])")
"""Not a spreadsheet's error, such as `#N/A`."""
_ROWS_TO_SNIFF = 12
_TEXT_TO_SNIFF = 20_000
_TITLES = {
    "name": "card name, cardname, name, card, nom, nombre, nome, carte, karte, carta",
    "count": "count, quantity, qty, amount, copies, total qty, quantityx, quantite, anzahl, "
    "menge, cantidad, quantita, quantidade",
    "section": "section, board, zone, category, categories",
    "sideboard": "sideboarded, sideboard, is sideboard",
    "commanders": "commander, is commander",
    "companion": "companion, is companion",
    "left out": "maybeboard, is maybeboard",
}
"""For each column that is read, its titles from best to worst."""
_FLAGS = (DeckPart.COMMANDERS, DeckPart.COMPANION, DeckPart.LEFT_OUT, DeckPart.SIDEBOARD)
_YES = ("yes", "y", "true", "1", "1.0", "x")
_TOTALS = ("total", "totals", "sum", "grand total")


class TableLayout(NamedTuple):
    separator: str
    heading: int
    """The number of the heading's line, or 0."""
    columns: dict[str, int]


def headed_layout(text: str) -> TableLayout | None:
    """The layout of a table whose heading, perhaps under a title, has a column of names."""
    found = []
    for separator in _SEPARATORS:
        for number, cells in _first_rows(text, separator):
            columns = _columns(cells)
            if "name" in columns and len(cells) > 1:
                found.append(TableLayout(separator, number, columns))
    return max(found, key=lambda layout: len(layout.columns), default=None)


def guessed_layout(text: str, is_card: Callable[[str], bool]) -> TableLayout | None:
    """The layout of a table with no heading, in which most rows have a count and a name."""
    for separator in _SEPARATORS[:-1]:  # After a bar, Forge has the number of a picture.
        rows = [cells for _, cells in _first_rows(text, separator)]
        count, name = _column_of(rows, str.isdecimal), _column_of(rows, is_card)
        # A list with a tab after each count may have headings and tags, like any other list.
        if count is not None and name is not None and (separator, count, name) != ("\t", 0, 1):
            return TableLayout(separator, 0, {"count": count, "name": name})
    return None


def rows_of_table(text: str, layout: TableLayout) -> DeckRows:
    rows = []
    try:
        for number, cells in _rows(text, layout.separator):
            if number <= layout.heading or _COMMENT.match(cells[0]):
                continue
            values = {key: "".join(cells[at : at + 1]) for key, at in layout.columns.items()}
            name, count = values["name"], values.get("count", "1")
            is_heading = not count.isdecimal() and "name" in _columns(cells)
            if not is_heading and fold(name or cells[0]) not in _TOTALS:
                rows.append(DeckRow(number, ((count, name),), _part(values)))
    except csv.Error as error:
        place = f"after line {rows[-1].number if rows else layout.heading}"
        raise CardDataError(f"the table is malformed {place} ({error})") from None
    return DeckRows(rows)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each after the number of its first line."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    number = 1
    for cells in reader:
        if any(stripped := [cell.strip() for cell in cells]):
            yield number, stripped
        number = reader.line_num + 1


def _first_rows(text: str, separator: str) -> list[tuple[int, list[str]]]:
    return list(islice(_rows(text[:_TEXT_TO_SNIFF], separator), _ROWS_TO_SNIFF))


def _columns(cells: list[str]) -> dict[str, int]:
    titles = [fold(cell[:40].replace("_", " ")) for cell in cells]
    found = {}
    for key, known in _TITLES.items():
        if title := next((title for title in known.split(", ") if title in titles), None):
            found[key] = titles.index(title)
    return found


def _column_of(rows: list[list[str]], fits: Callable[[str], bool]) -> int | None:
    """The first column that fits in most rows."""
    for at in range(min(max(map(len, rows), default=0), _ROWS_TO_SNIFF)):
        if 2 * sum(at < len(cells) and fits(cells[at]) for cells in rows) > len(rows):
            return at
    return None


def _part(values: dict[str, str]) -> DeckPart:
    flagged = (part for part in _FLAGS if values.get(part.value, "").lower() in _YES)
    return next(flagged, None) or part_of_section(values.get("section", "").partition(",")[0])
