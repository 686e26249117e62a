"""A cost on its own, as a caller writes it: "{2}{U}, Discard a card"."""

import re
from functools import lru_cache

from castable_models.cards.card import Face
from castable_models.oracle.costs import read_cost
from castable_models.oracle.text import NO_FACE, normalise
from castable_models.vocabulary.costs import (
    Costs,
    PayManaCost,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    UntapSymbol,
)
from castable_models.vocabulary.terms import HOST, THIS, StatOf, Term, walk

EXAMPLES = 'write it as on a card, such as "{2}{U}", "Pay 3 life" or "{1}, Discard a card"'


@lru_cache(maxsize=1024)
def read_written_cost(text: str, source: Face = NO_FACE) -> Costs | None:
    """The parts of the cost, or None unless all of it is read. It may name its source."""
    # Brackets would be dropped as reminder text, and a bare number be taken for loyalty.
    if "(" in text or re.fullmatch(r"\W*(?:\d+|[Xx])\W*", text.replace("{", "_")):
        return None
    words = normalise(text, source)
    return read_cost(words) or read_cost(f"pay {words}")


def as_written(words: str) -> str:
    """A normalised cost with the capitals that a card would give it."""
    words = re.sub(r"^pay (?=\{)", "", words).replace("~", "this permanent")
    return re.sub(
        r"\{[^{}]*\}|^\w|(?<=\}, )(?!where)\w|\bx\b", lambda found: found[0].upper(), words
    )


def speaks_of_its_source(costs: Costs) -> bool:
    """Whether the cost takes, or asks about, the object that it is printed on."""
    return any(map(_is_of_source, walk(costs)))


def _is_of_source(term: Term) -> bool:
    match term:
        case RemoveCounters(among=None) | PutCounters(on=None) | StatOf(of="this" | "host"):
            return True
    return term in (THIS, HOST) or isinstance(term, TapSymbol | UntapSymbol | PayManaCost)
