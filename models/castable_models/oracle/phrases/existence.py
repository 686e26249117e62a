"""Statements that there are so many of something: "three or more artifacts", "a Plains"."""

from collections.abc import Callable, Iterator

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.qualifiers import Bound
from castable_models.oracle.phrases.quantities import read_many
from castable_models.vocabulary.terms import Amount, Both, Compare, Condition, Either

Counter = Callable[[str], Amount | None]
"""Reads a noun phrase, without its number, as how many there are."""

_NEXT = lazy(
    r"(?:,? (and|or|and/or)|,) (?=(?:an?|another|no|at least|exactly|two|three|four|five|one) )"
)


def _numbered(text: str) -> Iterator[tuple[Bound, str]]:
    if text.startswith("another "):
        yield (">=", 1), text
    words = text.split(" ")
    for length in range(min(4, len(words) - 1), 0, -1):
        if bound := read_many(" ".join(words[:length])):
            yield bound, " ".join(words[length:])


def _one(text: str, count: Counter) -> Condition | None:
    for bound, things in _numbered(text):
        if (amount := count(things)) is not None:
            return Compare(amount, *bound)
    return None


def so_many(text: str, count: Counter) -> Condition | None:
    """ "Two or more Elves", "an artifact and an enchantment", "a Plains or a Swamp"."""
    if whole := _one(text, count):
        return whole
    pieces = _NEXT.split(text)
    joiners = {joiner for joiner in pieces[1::2] if joiner}
    parts = tuple(part for piece in pieces[::2] if (part := _one(piece, count)))
    if len(joiners) != 1 or len(parts) != len(pieces[::2]):
        return None
    return Both(parts) if joiners == {"and"} else Either(parts)
