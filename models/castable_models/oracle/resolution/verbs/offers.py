"""Instructions that offer a card to be cast during a resolution (CR 608.2g)."""

import re

from msgspec.structs import replace

from castable_models.oracle.costs import read_cost
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter
from castable_models.oracle.resolution.picks import read_count, read_pick
from castable_models.oracle.templates import Rules
from castable_models.oracle.written_costs import as_written
from castable_models.vocabulary.demands import Toll
from castable_models.vocabulary.effects import (
    FREE,
    IT,
    SOURCE,
    THAT,
    Cascade,
    Cast,
    If,
    Instructions,
    Known,
    Pick,
    Some,
    Targeted,
)
from castable_models.vocabulary.terms import (
    ANYTHING,
    YOURS,
    Amount,
    Condition,
    Filter,
    Objects,
    Zone,
    all_of,
)

OFFERS: Rules[Instructions] = Rules()

_SEVERAL = lazy(
    r"(?:(an?|up to \w+) |any number of |)(.+?) from (?:your (hand|graveyard)|among (?:them"
    r"|those cards|the (?:revealed|exiled|milled) cards"
    r"|(?:the )?cards (?:revealed|exiled|milled) this way))"
)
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


@OFFERS.on(
    r"you may (cast|play) (?!the copy|that copy)(.+?)( without paying (?:its|their) mana costs?)?"
    r"(?: if (?:that spell's|its) mana value is ([^.]+)| if it's an? (spell [^.]+|[^.]+ spell))?"
    r"(\. if (?:that spell|a spell cast this way) would be put into (?:a|your) graveyard, "
    r"exile it instead)?"
)
def _offer(
    verb: str, words: str, free: str | None, bound: str | None, kind: str | None, exiled: str | None
) -> Instructions | None:
    found = _offered(words)
    described = f"spell with mana value {bound}" if bound else kind
    also = _spells(described) if described else ANYTHING
    if found is None or also is None:
        return None
    cast = Cast(found[0], FREE if free else None, spell=all_of(found[1], also))
    return (replace(cast, then_exiled=bool(exiled), or_land=verb == "play"),)


def _offered(words: str) -> tuple[Pick, Filter] | None:
    """The cards, and what a spell that is cast from one must be."""
    several = _SEVERAL.fullmatch(words)
    if several is None or "target#" in words:
        what = read_pick(words)
        return (what, ANYTHING) if isinstance(what, Known | Targeted) and what != SOURCE else None
    how_many, such, zone = several[1], _spells(several[2]), several[3]
    most = read_count(how_many.removeprefix("up to ")) if how_many else None
    if such is None or (how_many and most is None):
        return None
    cards = Objects(YOURS, (Zone(zone),)) if zone else Objects()
    return Some(cards, 0, most, among=not zone), such


def _spells(words: str) -> Filter | None:
    return read_filter(words) if re.search(r"\bspells?\b", words) else None


@OFFERS.on(r"(you may (?:cast|play) .+ mana cost) if <test>")
def _on_a_condition(offer: str, test: Condition) -> Instructions | None:
    do = OFFERS.read(offer)
    return do and (If(test, do, (), IT),)


@OFFERS.on(
    r"you may cast that card by paying an amount of \{e\} equal to its mana value "
    r"rather than paying its mana cost"
)
def _for_energy() -> Instructions:
    return (Cast(THAT, for_energy=True),)


@OFFERS.on(rf"you may copy the exiled card\. if you do, you may cast the copy{_FOR_FREE}")
def _copy_of_linked() -> Instructions:
    return (Cast(Known("linked"), FREE, copy=True),)


@OFFERS.on(
    r"(?:you )?copy (it|that card|the exiled card)(?:\.|, and|, then| and) "
    rf"you may cast the copy({_FOR_FREE})?"
)
def _copy_of_a_card(words: str, free: str | None) -> Instructions:
    """CR 707.12."""
    return (Cast(IT if words == "it" else THAT, FREE if free else None, copy=True),)
