"""Which cards in your graveyard a face returns or counts."""

import re
from collections.abc import Iterator
from functools import lru_cache

from castable_models.cards.card import Face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter
from castable_models.oracle.text import sentences
from castable_models.oracle.worth.scanning import last_phrase, lines_of, number
from castable_models.vocabulary.terms import ANYTHING, THIS, Filter, Is, Non, all_of
from castable_models.vocabulary.worth import GraveyardUse, GraveyardWant

_REWORDINGS = tuple(
    (lazy(pattern), plain)
    for pattern, plain in (
        (r"(from your graveyard) (to the battlefield|to your hand) (.+?cards?)\b", r"\3 \1 \2"),
        (r"play (?:a land|lands)(?= from your graveyard)", "play land cards"),
        (r"play (?:a land|lands) and cast .*?(?= from your graveyard)", "cast cards"),
        (r"(cast [^.]*?)spell(s?)(?=[^.,]* (?:from|in) your graveyard)", r"\1card\2"),
        (r"(?<=card) at random|(?<=cards) (?:at random|each(?= with)|are(?= in))", ""),
        (r"from graveyards", "from all graveyards"),
        (r"^(.*)fewer than (\w+)", r"\1\2 or more"),
        (r" from among cards(?= in your graveyard)", ""),
        (r"(an? \w+ card) and (an? \w+ card)( in your graveyard)", r"\1\3 and there is \2\3"),
        (r"your graveyard has (\w+ or more cards) in it", r"there are \1 in your graveyard"),
    )
)
_CARDS = lazy(
    r"\bcards?(?P<which> (?:with|without|that|named|of)\b(?:(?! cards? )[^:~]|~'s|(?<=named )~)*?)?"
    r" (?:(?:in|from)"
    r" (?P<whose>your|a|all|any|each|their|that player's)|(?P<leaves>leaves?) your) graveyards?"
)
_ANY_CARD = (Is("card"), all_of(Non(THIS), Is("card")))
_AT_LEAST = lazy(r"(?:(\w+) or more|at least (\w+)|(?:there is|there's|if|as long as) (an?))$")
_EACH = lazy(r"(?:for each|for each .* and each|number of|among)(?: other)?$")
_CARD_TYPES = lazy(r"(?:(\w+) or more )?(?:card|permanent) types? among$")
_HOW_MANY = lazy(r"(\w+)(?: other)?(?: target)?$")
_ALL = lazy(r"\b(?:all|each|any number of|x)(?: other)?(?: target)?$")
_PLAYS_IT = lazy(r"\b(?:cast|play|cop(?:y|ies)|gains?|has|have)\b(?! \w+ life)")


@lru_cache(maxsize=4096)
def read_graveyard_wants(face: Face) -> tuple[GraveyardWant, ...]:
    """All that the face wants of your graveyard, but for the fuel that any card would be."""
    if "graveyard" not in face.oracle_text:
        return ()
    wants = (want for line in lines_of(face) for want in _wants(line.text, line.lasting))
    return tuple(dict.fromkeys(wants))


def _wants(line: str, lasting: bool) -> Iterator[GraveyardWant]:
    if "graveyard" not in line:
        return
    for pattern, plain in _REWORDINGS:
        line = pattern.sub(plain, line)
    parts = sentences(line)
    for index, sentence in enumerate(parts):
        for found in _CARDS.finditer(sentence):
            after = ". ".join([sentence[found.end() :], *parts[index + 1 :]])
            if want := _want(found, after, lasting):
                yield want


def _want(found: re.Match[str], after: str, lasting: bool) -> GraveyardWant | None:
    noun = "cards" if found[0].startswith("cards") else "card"
    head = found.string[: found.start()] + noun
    before, cards = last_phrase(head)
    if cards is None:
        return None
    cards = _qualified(head[len(before) :].strip(), found["which"]) or cards
    cards = ANYTHING if cards in _ANY_CARD else cards
    everywhere = found["whose"] in ("a", "all", "any", "each")

    def want(how: GraveyardUse, count: int | None) -> GraveyardWant:
        return GraveyardWant(how, cards, count, everywhere, lasting)

    if found["leaves"]:
        return want("leaves", None)
    if types := _CARD_TYPES.search(before):
        return want("card_types", number(types[1]))
    if least := _AT_LEAST.search(before):
        return want("number", number(least[1] or least[2] or least[3]) or 1)
    if _EACH.search(before):
        return want("number", None)
    said = _HOW_MANY.search(before)
    count = number(said[1] if said else None) or (
        None if noun == "cards" or _ALL.search(before) else 1
    )
    verb = before.rpartition(": ")[2].rpartition(", ")[2]
    if "exiled this way onto the battlefield" in after:
        return want("battlefield", count)
    if "exile" in verb and not re.search(r"\bcop(?:y|ies)\b|may (?:cast|play)", after):
        is_fuel = found["whose"] == "your" and cards != ANYTHING
        return want("number", count) if is_fuel else None
    if "to the battlefield" in after or before == "enchant":
        return want("battlefield", count)
    if re.search(
        r"to (?:your|their|its owner's) hand|on top of (?:your|its owner's) library", after
    ):
        return want("hand", count)
    return want("cast", count) if _PLAYS_IT.search(f"{verb} {after}") else None


def _qualified(head: str, which: str | None) -> Filter | None:
    """The phrase with its qualifier, unless that has an X, which is not chosen yet."""
    return read_filter(head + which) if which and " x" not in which else None
