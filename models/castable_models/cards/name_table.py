"""A table of translated names: on each line an English name and its translation."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from castable_models.cards.languages import ENGLISH, languages_in
from castable_models.cards.names import fold
from castable_models.cards.records import Skipped
from castable_models.decoding import decode
from castable_models.errors import CardDataError

MAX_TABLE = 1 << 25
MAX_ROWS = 250_000
_LONGEST_NAME = 300
_LONGEST_LINE = 4000
_MOST_COLUMNS = 30
_SEPARATORS = "\t;|,"
_LINES_TO_SNIFF = 200
_WINDOWS_1252 = ("de", "es", "fr", "it", "pt")
_COMMENT = re.compile(r"\s*(?:#|sep=.$|[\s|:;,\"-]*$)")
_GARBLED = re.compile("Ã[\xa0-\xbf]|\0")
"""What shows that text in Windows-1252 is really Unicode with a fault in it."""
_JSON_LINE = re.compile(r'^\[?\{ ?"\w+":', re.M)
_NO_NAME = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd]|^#|^(?:n/?a|null|nan)$", re.I)
_HEADING = re.compile(
    r"(?:(?:card|printed|translated|foreign|local|oracle)[ _]?)?"
    r"(?:name|nom|nombre|nome|card|carte|original|translation|translated|traduction)"
)
_REMARKS = re.compile(
    r"(?:note|notiz|notizen|nota|remark|remarque|comment|commentaire|kommentar|bemerkung|source)s?"
)
_ENOUGH_TO_TELL = 20
"""So many different cells in a column that is nearly full look like names, and not remarks."""

Row = tuple[int, list[str]]
"""A line's number and its cells."""


class Pair(NamedTuple):
    line: int
    english: str
    name: str


class NameTable(NamedTuple):
    rows: list[Row]
    separator: str
    is_unicode: bool


def is_name_table(head: str) -> bool:
    """Whether a file that starts so is a table, and not JSON (even under a comment) or a page."""
    if head.lstrip().startswith(("{", "[", "<")) or _JSON_LINE.search(head):
        return False
    return _separator(_lines(head.lstrip())) is not None


def read_name_table(data: bytes) -> NameTable:
    if len(data) > MAX_TABLE:
        raise CardDataError(f"a table of names is past the limit of {MAX_TABLE >> 20} MB")
    text, is_unicode = decode(data)
    if not is_unicode and _GARBLED.search(text):
        raise CardDataError("the text is damaged, or not UTF-8 or UTF-16")
    if max(text.count("\n"), text.count("\r") // 2) > MAX_ROWS:
        raise CardDataError(f"a table of names is past the limit of {MAX_ROWS:,} lines")
    lines = _lines(text)
    separator = _separator(lines) or "\t"
    return NameTable([(n, _cells(line, separator)) for n, line in lines], separator, is_unicode)


def _lines(text: str) -> list[tuple[int, str]]:
    lines = enumerate(re.split("\r*\n|\r", text.replace("\ufeff", "")), 1)
    return [(number, line[:_LONGEST_LINE]) for number, line in lines if not _COMMENT.match(line)]


def _separator(lines: list[tuple[int, str]]) -> str | None:
    """The first separator that half of the lines have; more for a comma, which names have too."""
    first = [line for _, line in lines[:_LINES_TO_SNIFF]]
    for separator in _SEPARATORS:
        count = sum(separator in line for line in first)
        if count and 2 * count >= len(first) + (separator == ","):
            return separator
    return None


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))[:_MOST_COLUMNS]
    except csv.Error:
        return [line]


def _is_name(cell: str) -> bool:
    return len(cell) <= _LONGEST_NAME and not _NO_NAME.search(cell) and bool(re.search(r"\w", cell))


class Columns:
    """Works out a table's language and which column is English, from the names that are known."""

    def __init__(
        self, table: NameTable, known: Iterable[tuple[str, str]], lang: str | None, hint: str | None
    ) -> None:
        """`known` has each English name after its key. The heading beats the `hint`."""
        self._printed = dict(known)
        self._exact = set(self._printed.values())
        self._table = table
        self._heading = next((row for row in table.rows[:5] if self._is_heading(row[1])), None)
        titles = [languages_in(cell) for cell in self._heading[1]] if self._heading else []
        named = sorted(set().union(*titles) - {ENGLISH})
        if lang and named and lang not in named:
            raise CardDataError(f"its heading says {' and '.join(named)}, and not {lang}")
        chosen = lang or (named[0] if len(named) == 1 else hint)
        if chosen is None or (named and chosen not in named):
            raise CardDataError("say which language this table of names is in, as with --lang fr")
        if not table.is_unicode and chosen not in _WINDOWS_1252:
            raise CardDataError("the text is not UTF-8 or UTF-16; save the table as UTF-8")
        self.lang = chosen
        self._wanted = [
            next((at for at, title in enumerate(titles) if title == {code}), -1)
            for code in (ENGLISH, chosen)
        ]
        self._remarks = self._columns_of_remarks()

    def printed(self, name: str) -> str | None:
        """The English name as it is printed, if it is a known card's."""
        return name if name in self._exact else self._printed.get(fold(name))

    def pairs(self) -> list[Pair | Skipped]:
        found = list(self._in_order())
        some = [pair for pair in found[:: len(found) // 2000 + 1] if isinstance(pair, Pair)]
        lead = sum(bool(self.printed(p.english)) - bool(self.printed(p.name)) for p in some)
        if lead >= 0:
            return found
        return [Pair(p.line, p.name, p.english) if isinstance(p, Pair) else p for p in found]

    def _is_heading(self, cells: list[str]) -> bool:
        cells = list(filter(str.strip, cells))
        if len(cells) < 2 or any(map(self.printed, cells)):
            return False
        return sum(bool(languages_in(cell) or _HEADING.fullmatch(fold(cell))) for cell in cells) > 1

    def _columns_of_remarks(self) -> set[int]:
        """The columns beside the two of names. A further language is not taken for remarks."""
        rows = [row[1] for row in self._table.rows if row != self._heading]
        titles = [fold(cell) for cell in self._heading[1]] if self._heading else []
        width = max(map(len, rows), default=0)
        is_even = len(rows) > 1 and all(len(row) == width for row in rows)
        if self._table.separator == "," and len(titles) < 3 and not is_even:
            return set()  # A third cell may be the rest of a name with a comma.
        found: set[int] = set()
        for at in range(width):
            cells = [row[at].strip() for row in rows if row[at:] and row[at].strip()]
            is_titled = bool(titles[at:] and _REMARKS.fullmatch(titles[at]))
            is_numbers = all(cell.isdecimal() for cell in cells)
            is_full = len(set(cells)) >= max(_ENOUGH_TO_TELL, 0.9 * len(rows))
            if is_titled or is_numbers or (at - len(found) >= 2 and not is_full):
                found.add(at)
        return found

    def _in_order(self) -> Iterator[Pair | Skipped]:
        for number, cells in self._table.rows:
            if self._heading and cells == self._heading[1]:
                continue
            names = self._two(cells)
            if len(names) != 2:
                columns = "one column" if len(names) == 1 else f"{len(names)} columns"
                cause = f"expected an English name and its translation, got {columns}"
                yield Skipped(problem=f"line {number}: {cause}")
            elif bad := [name for name in names if not _is_name(name)]:
                yield Skipped(problem=f"line {number}: {bad[0][:60]!r} is no card's name")
            else:
                yield Pair(number, *names)

    def _has_loose_commas(self, cells: list[str]) -> bool:
        return len(cells) > 2 and "," in (self.printed(", ".join(cells[:2])) or "")

    def _two(self, cells: list[str]) -> list[str]:
        if self._heading and len(cells) == len(self._heading[1]) and min(self._wanted) >= 0:
            cells = [cells[at] for at in self._wanted]
        elif self._table.separator != "," or not self._has_loose_commas(cells):
            cells = [cell for at, cell in enumerate(cells) if at not in self._remarks]
        cells = [" ".join(cell.split()) for cell in cells if cell.strip()]
        if self._table.separator == "," and 2 < len(cells) <= 8:
            # Nobody quotes the comma in a name by hand: the English name shows where it ends.
            for cut in range(len(cells) - 1, 0, -1):
                english = self.printed(", ".join(cells[:cut]))
                if english and 0 < english.count(",") == cut - 1 >= len(cells) - cut - 1:
                    return [english, ", ".join(cells[cut:])]
        return cells
