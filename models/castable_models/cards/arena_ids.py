"""A table of MTG Arena's card ids: on each line a number and the name of a card or a face."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from castable_models.cards.records import Skipped

_ROW = re.compile(r'[,;]*"?([0-9]{1,9})(?:\.0)?"? *([\t,;]) *(\S.{0,400})')
_HEADINGS = 5
"""How many lines may come before the first row."""


class ArenaId(NamedTuple):
    id: int
    name: str


def is_id_table(head: str) -> bool:
    if head.lstrip().startswith(("{", "[")):
        return False
    lines = head.splitlines()[: _HEADINGS + 1]
    return any(_row(line) for line in lines)


def read_id_table(chunks: Iterable[str]) -> Iterator[ArenaId | Skipped]:
    """Each row, and each bad line once a row has come. Lines without digits above are headings."""
    started, further, between = False, 0, 0
    bad: list[int] = []
    lines = (line for chunk in chunks for line in chunk.splitlines())
    for number, line in enumerate(lines, 1):
        if row := _row(line, further, between):
            started = True
            yield row
        elif re.search(r"\w" if started else r"\d", line) and not line.startswith("#"):
            bad.append(number)
        elif not started and not line.startswith("#") and re.search(r"[\t,;]", line):
            titles = [title.strip('" ').lower() for title in re.split(r"[\t,;]", line.strip())]
            further = max(0, line.count(",") - 1)
            between = max(0, titles.index("name") - 1) if "name" in titles else 0
        while started and bad:
            yield Skipped(problem=f"line {bad.pop(0)}: expected a number, a tab and a card's name")


def _row(line: str, further: int = 0, between: int = 0) -> ArenaId | None:
    """The id and name on a line, given how many more columns there are, and how many between."""
    match = _ROW.fullmatch(line.strip())
    if match is None or "\0" in line:
        return None
    number, separator, rest = match.groups()
    if separator != "\t" and "\t" in rest:
        return None  # `70,012` is no id 70
    if between:
        cells = next(csv.reader([rest], delimiter=separator))[between:]
        return ArenaId(int(number), cells[0].strip()) if cells and cells[0].strip() else None
    # Many names have a comma, which a person does not quote.
    name = rest.split("\t")[0].rstrip(",; ")
    if separator == ";" or re.fullmatch(r'"(?:[^"]|"")*"(?:[\t,;].*)?', rest):
        name = next(csv.reader([rest], delimiter=separator))[0]
    elif separator == "," and further:
        # A comma inside a name comes before a space, or before the thousands of a number.
        name = re.split(r",(?! |000\b)", name)[0]
    return ArenaId(int(number), name.strip()) if name.strip() else None
