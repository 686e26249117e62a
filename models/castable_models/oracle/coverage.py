"""How much of a set of cards the reader reads, and which unread lines block the most."""

import re
from collections import defaultdict
from collections.abc import Iterable

import msgspec

from castable_models.cards.card import Card
from castable_models.oracle.reader import read_face
from castable_models.oracle.text import normalise

_MANA = re.compile(r"(?:\{(?![tqe]\})[^{}]+\})+")
_NUMBER = re.compile(r"\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten)\b")


class Pattern(msgspec.Struct, frozen=True):
    """Unread lines that differ only in their numbers and mana symbols."""

    pattern: str
    example: str
    """One of them, as printed on the first card."""
    cards: tuple[str, ...]


class Coverage(msgspec.Struct, frozen=True):
    cards: int
    covered: int
    """The cards with no unread line on any face."""
    lines: dict[str, int]
    """How many are enforced, irrelevant and unread."""
    unread: tuple[Pattern, ...]
    """Those that block the most cards first."""

    @property
    def share(self) -> float:
        return self.covered / self.cards if self.cards else 1.0


def measure(cards: Iterable[Card]) -> Coverage:
    """Each card counts once, however many copies there are."""
    seen: set[str] = set()
    lines = {"enforced": 0, "irrelevant": 0, "unread": 0}
    blocked: dict[str, dict[str, str]] = defaultdict(dict)
    for card in cards:
        if card.name in seen:
            continue
        seen.add(card.name)
        for index, face in enumerate(card.faces):
            for line in read_face(card, index).lines:
                lines[line.status] += 1
                if line.status == "unread":
                    blocked[_pattern(normalise(line.text, face))].setdefault(card.name, line.text)
    patterns = [Pattern(key, on[min(on)], tuple(sorted(on))) for key, on in blocked.items()]
    patterns.sort(key=lambda found: (-len(found.cards), found.pattern))
    uncovered = {name for found in patterns for name in found.cards}
    return Coverage(len(seen), len(seen) - len(uncovered), lines, tuple(patterns))


def _pattern(line: str) -> str:
    return _NUMBER.sub("N", _MANA.sub("{M}", line))
