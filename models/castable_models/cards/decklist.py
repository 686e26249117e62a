"""Decklists as deck sites and MTG Arena export them: a count and a name on each line."""

import re
from collections.abc import Iterator

from castable_models.cards.card import Card
from castable_models.cards.catalog import Catalog
from castable_models.errors import UnknownCardError

_HEADING = re.compile(
    r"(?i)(?:deck|main ?(?:deck|board)?|sideboard|maybeboard|commanders?|companion|about)"
    r"(?: \(\d+\))?:?|name .*"
)
_COUNT = re.compile(r"(?i)^(?:sb: ?)?\d+x? ")
_TAG = re.compile(r" (?:\(\w{2,6}\)(?: [\w★-]+)?|\[[^\]]*\]|<[^>]*>|\*\w+\*)$")
_MOST_TAGS = 4
_LONGEST_LINE = 300


def cards_in(text: str, place: str, catalog: Catalog) -> Iterator[Card]:
    """The card on each line, sideboard and commander included. `place` names the list in errors."""
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.split())[:_LONGEST_LINE]
        if not line or line.startswith(("#", "//")):
            continue
        names = list(_readings(line))
        found = next(filter(None, map(catalog.lookup, names)), None)
        if found is None and _HEADING.fullmatch(line):
            continue
        try:
            yield (found or catalog.find_card(names[-1]))[0]
        except UnknownCardError as error:
            raise UnknownCardError(f"{place}, line {number}: {error}") from None


def _readings(line: str) -> Iterator[str]:
    """The names that a line could mean, longest first: a name can begin with a number."""
    yield line
    name = _COUNT.sub("", line)
    for _ in range(_MOST_TAGS + 1):
        yield name
        name = _TAG.sub("", name)
