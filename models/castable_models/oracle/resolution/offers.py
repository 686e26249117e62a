"""Instructions that offer a card to be cast during a resolution (CR 608.2g)."""

from castable_models.oracle.costs import read_cost
from castable_models.oracle.templates import Rules
from castable_models.oracle.written_costs import as_written
from castable_models.vocabulary.demands import Toll
from castable_models.vocabulary.effects import (
    FREE,
    SOURCE,
    Cascade,
    Cast,
    Instructions,
    Known,
    Pick,
    Targeted,
)
from castable_models.vocabulary.terms import Amount

OFFERS: Rules[Instructions] = Rules()

_FOR_FREE = " without paying its mana cost"


@OFFERS.on(r"cascade")
def _cascade() -> Instructions:
    return (Cascade(),)


@OFFERS.on(r"(?:you )?discover <count>")
def _discover(most: Amount) -> Instructions:
    return (Cascade(most),)


@OFFERS.on(r"you may cast ~ for its (madness|miracle|suspend) cost of (.+)")
def _by_keyword(keyword: str, words: str) -> Instructions | None:
    """CR 702.35a, 702.62a, 702.94a."""
    cost = FREE if words == "nothing" else Toll(as_written(words), read_cost(words))
    return None if cost.costs is None else (Cast(SOURCE, cost, keyword),)


@OFFERS.on(rf"you may cast (?!the copy|that copy)<pick>{_FOR_FREE}")
def _for_free(what: Pick) -> Instructions | None:
    """A choice among cards is left unread: its words describe the spell, and not the card."""
    is_one = isinstance(what, Known | Targeted)
    return (Cast(what, FREE),) if is_one else None


@OFFERS.on(rf"you may copy the exiled card\. if you do, you may cast the copy{_FOR_FREE}")
def _copy_of_linked() -> Instructions:
    return (Cast(Known("linked"), FREE, copy=True),)
