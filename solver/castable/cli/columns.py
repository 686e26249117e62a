"""Measures and wraps text by the columns that it takes on a terminal, not by its length."""

import re
import textwrap
import unicodedata

_MARKS = ("Mn", "Me", "Cf")


def columns(text: str) -> int:
    """The width on a terminal: two for a CJK character, and none for a combining accent."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def _columns(letter: str) -> int:
    if unicodedata.category(letter) in _MARKS:
        return 0
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def wrap(text: str, width: int, first: str = "", later: str = "") -> list[str]:
    """Lines of at most `width` columns, indented by `first` and then by `later`."""
    if columns(text) == len(text):
        return textwrap.wrap(
            text, width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
        )
    lines, gap = [first], ""
    for word in re.findall("[^ ]+", text):
        if gap and columns(f"{lines[-1]} {word}") > width >= columns(later + word):
            lines.append(later)
            gap = ""
        for letter in word:
            if lines[-1].strip() and columns(lines[-1] + gap + letter) > width:
                lines.append(later)
                gap = ""
            lines[-1] += gap + letter
            gap = ""
        gap = " "
    return lines
