"""What printed type lines tell of subtypes that are newer than the lists of CR 205.3."""

from collections.abc import Iterable
from functools import lru_cache

from castable_models.cards import catalog
from castable_models.cards.card import Card
from castable_models.vocabulary.type_words import CARD_TYPES, SUBTYPES, SUBTYPES_OF

_CREATURES = frozenset({"creature", "kindred"})


@lru_cache(maxsize=4096)
def unlisted_in(type_line: str) -> frozenset[tuple[str, str]]:
    """Each subtype that the lists lack, with its card type: on any creature, that is creature."""
    line = type_line.lower().replace("\u2019", "'").replace(" - ", "\u2014")
    before, _, after = line.replace("time lord", "").partition("\u2014")
    types = set(before.split()).intersection(SUBTYPES_OF)
    kinds = ["creature"] if types & _CREATURES else types
    words = set(after.split()) - SUBTYPES - CARD_TYPES
    return frozenset((word, kind) for word in words for kind in kinds)


def is_creature_type(word: str, cards: Iterable[Card]) -> bool | None:
    """For a word in no list, going by these cards and then the store. None if no card has it."""
    kinds = _kinds(word, cards) or _stored_kinds(word, catalog.current())
    # On an artifact creature it may be an artifact type, which a plain artifact would show.
    return kinds == {"creature"} if kinds else None


def is_stored_subtype(word: str) -> bool:
    """Whether a word in no list is a subtype of some card in the store."""
    return bool(_stored_kinds(word, catalog.current()))


def _kinds(word: str, cards: Iterable[Card]) -> set[str]:
    found = [pair for card in cards for face in card.faces for pair in unlisted_in(face.type_line)]
    return {kind for other, kind in found if other == word}


@lru_cache(maxsize=256)
def _stored_kinds(word: str, cards: catalog.Catalog) -> set[str]:
    return _kinds(word, cards.store.cards_with(word) if cards.store else ())
