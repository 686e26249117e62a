"""What could have been chosen as a permanent entered (CR 614.12), where the options are few."""

import re
from functools import lru_cache
from itertools import combinations

import msgspec

from castable_models.cards.card import Card, Face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.lexicon import singulars
from castable_models.oracle.text import normalise, printed_lines
from castable_models.vocabulary.type_words import (
    BASIC_LAND_TYPES,
    CARD_TYPES,
    CREATURE_TYPES,
    OUTLAWS,
    PARTY,
    PERMANENT_TYPES,
)

Options = tuple[tuple[str | int, ...], ...]
"""Each is a value for a position's `chosen`."""

_COLORS = ("white", "blue", "black", "red", "green")
_KINDS = {
    "color": _COLORS,
    "basic land type": tuple(sorted(BASIC_LAND_TYPES)),
    "card type": tuple(sorted(PERMANENT_TYPES | {"instant", "kindred", "sorcery"})),
}
_BATCHES = {"party": PARTY, "outlaw": OUTLAWS}
_CHOICE = lazy(r"\bchooses? (?!one\b|up to |(?:new |any )?target)")
_AS_IT_ENTERS = lazy(
    r"(?:\bas (?:~|it) enters(?: the battlefield)?, choose|player's upkeep, that player chooses)"
    r" ([^.]+?)(?: at random)?(?:\.|$)"
)
_OF_A_KIND = lazy(r"an? (color|basic land type|card type)(?: other than (\w+(?: or \w+)?))?")
_A_NAME = lazy(r"an? ([a-z, ]+) card name")
_LISTED = lazy(r"\w+(?:, \w+)*,? or \w+")


def options_of(face: Face, you: str, opponents: tuple[str, ...], game: msgspec.Struct) -> Options:
    """All that its one choice could be. Empty if it has none, several, or too many to list.

    `you` and `opponents` are the ids of its controller and of the other players. Of the creature
    types that nothing in the `game` names, one stands for all.
    """
    words = _asked_by(face)
    if words == "two colors":
        return tuple(combinations(_COLORS, 2))
    singles = (
        _creature_types(game) if words == "a creature type" else _singles(words, you, opponents)
    )
    return tuple((option,) for option in singles)


@lru_cache(maxsize=4096)
def could_name(chooser: Face, named: Card) -> bool:
    """False if the chooser asks for a kind of name that no face of this card has (CR 201.4)."""
    kind = _A_NAME.fullmatch(_asked_by(chooser))
    words = re.findall(r"\w+", kind[1]) if kind else []
    if not {word.removeprefix("non") for word in words} <= CARD_TYPES | {"basic"}:
        return True
    return any(
        all(
            (word.removeprefix("non") in face.type_line.lower().split()) != word.startswith("non")
            for word in words
        )
        for face in named.faces
    )


@lru_cache(maxsize=1024)
def _asked_by(face: Face) -> str:
    text = ". ".join(normalise(line, face) for line in printed_lines(face.oracle_text))
    choice = _AS_IT_ENTERS.search(text)
    return choice[1] if choice and len(_CHOICE.findall(text)) == 1 else ""


def _creature_types(game: msgspec.Struct) -> tuple[str, ...]:
    words = _words_in(game)
    words = words.union(*(types for word, types in _BATCHES.items() if word in words))
    named = {kind for kind in CREATURE_TYPES if words.issuperset(kind.split())}
    return (*sorted(CREATURE_TYPES - named)[:1], *sorted(named))


def _words_in(part: object) -> frozenset[str]:
    """Every word anywhere in it, as written and in the singular."""
    found: set[str | Card] = set()
    parts = [part]
    for each in parts:
        if isinstance(each, str | Card):
            found.add(each)
        elif isinstance(each, msgspec.Struct):
            parts += filter(None, msgspec.structs.astuple(each))
        elif isinstance(each, tuple | list | frozenset):
            parts += each
    words = [_words_of(each) if isinstance(each, str) else _words_of_card(each) for each in found]
    return frozenset().union(*words)


@lru_cache(maxsize=4096)
def _words_of_card(card: Card) -> frozenset[str]:
    return _words_in(msgspec.structs.astuple(card))


@lru_cache(maxsize=4096)
def _words_of(text: str) -> frozenset[str]:
    words = {word for cut in (r"[\w'-]+", r"[a-z]+") for word in re.findall(cut, text.lower())}
    return frozenset(words).union(*map(singulars, words))


def _singles(words: str, you: str, opponents: tuple[str, ...]) -> tuple[str | int, ...]:
    if kind := _OF_A_KIND.fullmatch(words):
        barred = (kind[2] or "").split()
        return tuple(option for option in _KINDS[kind[1]] if option not in barred)
    if _LISTED.fullmatch(words):
        return tuple(int(w) if w.isdecimal() else w for w in re.split(r",? or |, ", words))
    return {"an opponent": opponents, "a player": (you, *opponents)}.get(words, ())
