"""Decks with a card on each line: plain lists, and the files of Forge, XMage and Workstation."""

import re
from collections.abc import Callable
from itertools import groupby

from castable_models.cards.languages import ENGLISH
from castable_models.decks.deck import DeckPart, DeckRow, DeckRows
from castable_models.decks.headings import DeckHeading, heading, part_of_section

_LONGEST_LINE = 400
_MOST_TAGS = 8

_COMMENT = ("#", "//", ";")
_RULE = re.compile(r"[-=_*~ ]+")
_NAME = re.compile(r"(?i)(?://\s*)?(?:deck ?)?name\s*[:=]\s*(.*)")
_ABOUT = re.compile(r"(?i)(?:layout \w+|author|format|creator|https?) ?:.*")
_FORGE_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
_FORGE_OTHERS = ("metadata", "general", "quest", "shop", "duel", "conspiracy")
_PREFIXES = {
    **dict.fromkeys(("sb", "sideboard"), DeckPart.SIDEBOARD),
    **dict.fromkeys(("cm", "cmdr", "commander"), DeckPart.COMMANDERS),
    "companion": DeckPart.COMPANION,
}
_PREFIX = re.compile(rf"(?ai)({'|'.join(_PREFIXES)}): ?")
_COUNT_FIRST = re.compile(r"(?i)(?:[-*•] )?[x×]?([-−]?\d+(?:[.,]\d+)?)(?: ?[x×])? (.+)")
_COUNT_JOINED = re.compile(r"(\d+)[x×]?([^\W\d].*|《.+)")
_COUNT_LAST = re.compile(r"(?i)(.+?) (?:[x×] ?(\d+))")
_SET_FIRST = re.compile(r"^\[[^\]]*\] ?")
_JAPANESE_AND_ENGLISH = re.compile(r"《[^/》]+/([ -~]+)》")
_TAG = re.compile(
    r"(?: \([\w:-]{0,10}\)(?: (?:[\w-]*\d[\w★†*+-]*|[A-Z]{1,3}))?| ?\[[^\]]*\](?: \d+\w?)?| <[^>]*>"
    r"| \{[^}]*\}| \*\w+(?::\w+)?\*| \^[^^]*\^| `[^`]*`| #.*|\+?\|.*)$"
)
_LABEL = re.compile(
    r"\*(CMDR|CMPN)\*|[# ]!(Commander|Companion)(?= ?[#!]|$)| \[([^\],]*)[^\]]*\]| `([^`]*)`"
)
_MARKS = {"CMDR": DeckPart.COMMANDERS, "CMPN": DeckPart.COMPANION}
_OWN_HEADING = re.compile(r"\D.*(?::|\(\d+\))")
_FEW_CARDS = (DeckPart.COMMANDERS, DeckPart.COMPANION)


def rows_of_lines(text: str, is_card: Callable[[str], bool]) -> DeckRows:
    lines = [" ".join(line.split())[:_LONGEST_LINE] for line in re.split(r"\r\n?|\n", text)]
    reader = _LineReader(is_card, _own_headings(lines, is_card))
    for number, line in enumerate(lines, 1):
        reader.take(number, line)
    tokens = [row for row in reader.rows if row.part is DeckPart.TOKENS]
    if all(any(is_card(name) for _, name in row.readings) for row in tokens):
        # "Tokens" is also what people call the cards that make them.
        makers = {row.number: row._replace(part=DeckPart.MAIN) for row in tokens}
        reader.rows = [makers.get(row.number, row) for row in reader.rows]
    return DeckRows(reader.rows, reader.name or None, reader.lang)


class _LineReader:
    def __init__(self, is_card: Callable[[str], bool], own_headings: set[int]) -> None:
        self.rows: list[DeckRow] = []
        self.name: str | None = None
        self.lang = ENGLISH
        self._is_card, self._own_headings = is_card, own_headings
        self._part = DeckPart.MAIN
        self._in_metadata = self._after_gap = self._is_divided = self._has_categories = False
        self._since_heading = self._block = 0

    def take(self, number: int, line: str) -> None:
        if not line or _RULE.fullmatch(line):
            self._after_gap = True
        elif named := _NAME.fullmatch(line):
            self.name = self.name or named[1]
        elif section := _FORGE_SECTION.fullmatch(line):
            self._in_metadata = section[1].lower() in _FORGE_OTHERS
            if not self._in_metadata:
                self._begin(heading(line) or DeckHeading(DeckPart.MAIN))
        elif self._in_metadata or _ABOUT.fullmatch(line):
            pass
        elif (found := heading(line)) and not self._is_counted_card(line):
            self._begin(found)
        elif line.startswith(_COMMENT):
            if self._after_gap and self._part in _FEW_CARDS and self._since_heading:
                self._begin(DeckHeading(None))
        elif not self.rows and line.lower() in ("about", "name", "card name"):
            pass
        elif line.startswith("Name ") and not self._is_card(line):
            self.name = line.removeprefix("Name ")
        elif number in self._own_headings:
            self._begin(DeckHeading(None))
        else:
            self._add(number, line)

    def _is_counted_card(self, line: str) -> bool:
        """`24 Lands` is a heading, but not if a card has that name in some language."""
        counted = _COUNT_FIRST.fullmatch(line)
        return bool(counted and self._is_card(counted[2]))

    def _begin(self, found: DeckHeading) -> None:
        if found.part:
            self._part, self._is_divided = found.part, False
        elif self._part in _FEW_CARDS or self._is_one_category():
            self._part = DeckPart.MAIN
        self._is_divided |= found.part is None
        self._has_categories |= found.part is None and self._part is DeckPart.MAIN
        if found.lang != ENGLISH:
            self.lang = found.lang
        self._since_heading, self._in_metadata, self._after_gap = 0, False, False

    def _is_one_category(self) -> bool:
        """Whether the part stands among "Lands" and "Sorceries", and does not contain them."""
        return self._has_categories and not self._is_divided and self._since_heading > 0

    def _add(self, number: int, line: str) -> None:
        if self._after_gap and self._since_heading:
            self._block += 1
            if self._part in _FEW_CARDS:
                self._part = DeckPart.MAIN
        part = self._part
        if prefix := _PREFIX.match(line):
            part = _PREFIXES[prefix[1].lower()]
            line = line[prefix.end() :]
        part = _labelled(line) or part
        self.rows.append(DeckRow(number, _readings(line), part, self._block))
        self._since_heading += 1
        self._after_gap = False


def _own_headings(lines: list[str], is_card: Callable[[str], bool]) -> set[int]:
    """The numbers of a title and of headings such as "Ramp", in a list whose cards have counts."""
    numbered = [(n, line) for n, line in enumerate(lines, 1) if not line.startswith(_COMMENT)]
    runs = [list(run) for filled, run in groupby(numbered, lambda pair: bool(pair[1])) if filled]
    found = {
        number
        for number, line in numbered
        if _OWN_HEADING.fullmatch(line) and not _names_a_card(line, is_card)
        if not _PREFIX.match(line)
    }
    rest = [line for run in runs for number, line in run[1:] if number not in found]
    if not rest or not all(_has_count(line) or heading(line) for line in rest):
        return found
    if len(runs) > 1 and all(len(run) > 1 and not _has_count(run[0][1]) for run in runs):
        return found | {run[0][0] for run in runs}
    number, title = runs[0][0]
    stands_apart = len(runs[0]) == 1 or heading(runs[0][1][1])
    if stands_apart and not _has_count(title) and not _names_a_card(title, is_card):
        found.add(number)
    return found


def _names_a_card(line: str, is_card: Callable[[str], bool]) -> bool:
    return any(is_card(name) for _, name in _readings(line))


def _has_count(line: str) -> bool:
    return bool(_COUNT_FIRST.fullmatch(line) or _PREFIX.match(line))


def _labelled(line: str) -> DeckPart | None:
    """The part that a label on the line puts it in. Archidekt's first category decides."""
    for mark, *labels in _LABEL.findall(line):
        part = _MARKS.get(mark) or part_of_section("".join(labels))
        if part is not DeckPart.MAIN:
            return part
    return None


def _readings(line: str) -> tuple[tuple[str, str], ...]:
    """Longest first: a name can begin with a number, or end like a tag."""
    found = [("1", line)]
    counted = _COUNT_FIRST.fullmatch(line) or _COUNT_JOINED.fullmatch(line)
    count, name = counted.groups() if counted else ("1", line)
    name = _SET_FIRST.sub("", name)
    if bilingual := _JAPANESE_AND_ENGLISH.fullmatch(name):
        name = bilingual[1]
    for _ in range(_MOST_TAGS):
        found.append((count, name))
        if not counted and (last := _COUNT_LAST.fullmatch(name)):
            name, count = last.groups()
        else:
            name = _TAG.sub("", name)
    return tuple(dict.fromkeys(found))
