"""Finding lines and noun phrases in a text box."""

from functools import lru_cache
from typing import NamedTuple

from castable_models.cards.card import Face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter, read_number
from castable_models.oracle.text import MAX_LINE, normalise, printed_lines
from castable_models.vocabulary.terms import Filter

_MOST_LINES = 20
_MOST_WORDS = 10
_OVER_ONCE_ENTERED = lazy(
    r"when (?:~ enters(?! or| and)|you cast ~|you cycle ~)|as (?:~ enters|an additional cost)"
    r"|~ (?:costs|enters|escapes|can't be countered)|you may have ~ enter|[^:]*discard ~:"
    r"|(?:flash|convoke|delve|improvise|sunburst)$|(?:affinity|kicker|evoke|escape|madness)\b"
    r"|[a-z]*cycling\b"
)


class TextLine(NamedTuple):
    text: str
    lasting: bool
    """It still does something once its permanent has entered."""


@lru_cache(maxsize=1024)
def lines_of(face: Face) -> tuple[TextLine, ...]:
    """The normalised lines of a face. A mode lasts if the line that offers it does."""
    found: list[TextLine] = []
    for printed in printed_lines(face.oracle_text)[:_MOST_LINES]:
        text = normalise(printed, face) if len(printed) <= MAX_LINE else ""
        if text.startswith("•") and found:
            found.append(TextLine(text, found[-1].lasting))
        elif text:
            found.append(TextLine(text, not _OVER_ONCE_ENTERED.match(text)))
    return tuple(found)


def last_phrase(text: str) -> tuple[str, Filter | None]:
    """The longest noun phrase that ends the text, after the words that come before it."""
    words = text.split(" ")
    for start in range(max(0, len(words) - _MOST_WORDS), len(words)):
        if found := read_filter(" ".join(words[start:])):
            return " ".join(words[:start]), found
    return text, None


def number(word: str | None) -> int | None:
    """The number that a word spells, if it is a fixed one."""
    return read_number(word) if word else None
