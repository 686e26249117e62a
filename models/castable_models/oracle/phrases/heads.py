"""The part of a noun phrase before its qualifiers: "another nontoken artifact or creature"."""

from itertools import pairwise
from typing import NamedTuple

from castable_models.oracle.phrases.lexicon import Rank, Word, look_up
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import Filter, Is
from castable_models.vocabulary.type_words import BASIC_LAND_TYPES, SUBTYPES_OF

JOINERS = frozenset({",", "or", "and", "and/or"})

Token = Word | str
"""A word, or what joins two: a comma or a conjunction."""


class Head(NamedTuple):
    """One alternative of a list."""

    filter: Filter
    noun: str
    """card, spell, ability, source or permanent; empty when there are only adjectives."""
    words: frozenset[str]
    plural: bool


def read_heads(texts: list[str]) -> tuple[Head, ...] | None:
    """The alternatives, each with the words that it shares with the others."""
    tokens = _tokens(texts)
    if tokens is None:
        return None
    groups: list[list[Word]] = [[]]
    joined = _join_adjectives(tokens)
    for token in joined:
        if isinstance(token, str):
            groups.append([])
        else:
            groups[-1].append(token)
    joiners = [token for token in joined if isinstance(token, str)]
    if not all(groups) or joiners[-1:] == [","] or _may_mean_both(tokens):
        return None
    last, first = groups[-1], groups[0]
    groups = [group + _shared_end(group, last) for group in groups[:-1]] + [last]
    groups[1:] = [_shared_start(first, group) + group for group in groups[1:]]
    heads = [_head(group) for group in groups]
    if "and" in joiners and not _alike_in_number(groups):
        return None
    return None if None in heads else tuple(head for head in heads if head)


def _alike_in_number(groups: list[list[Word]]) -> bool:
    """ "A card and another card" and "a creature and other creatures" are two things each."""
    if any(group[0].text == "another" for group in groups[1:]) and groups[0][0].text != "another":
        return False
    last_words = [group[-1] for group in groups]
    sure = {word.plural for word in last_words if word.plural or word.rank > Rank.SUBTYPE}
    return len(sure) <= 1


def _tokens(texts: list[str]) -> list[Token] | None:
    tokens: list[Token] = []
    for text in texts:
        if text in JOINERS:
            if tokens[-1:] == [","]:
                tokens.pop()
            tokens.append(text)
        elif word := look_up(text):
            tokens.append(word)
        else:
            return None
    return tokens


def _may_mean_both(tokens: list[Token]) -> bool:
    """ "A red and white creature" has both colours; "red and white creatures" may have either."""
    words = [token for token in tokens if isinstance(token, Word)]
    return (
        "and" in tokens
        and not words[-1].plural
        and any(
            joiner == "and" and isinstance(word, Word) and word.rank is Rank.ADJECTIVE
            for word, joiner in pairwise(tokens)
        )
    )


def _join_adjectives(tokens: list[Token]) -> list[Token]:
    """ "Red, white, or blue" becomes one adjective; "nonartifact, nonblack" stays two."""
    joined: list[Token] = []
    at = 0
    while at < len(tokens):
        first, run, joiners = tokens[at], [], []
        if isinstance(first, Word) and first.rank is Rank.ADJECTIVE:
            run = [first]
            while at + 2 < len(tokens) and isinstance(tokens[at + 1], str):
                word = tokens[at + 2]
                if not isinstance(word, Word) or word.rank is not Rank.ADJECTIVE:
                    break
                run.append(word)
                joiners.append(tokens[at + 1])
                at += 2
        if not joiners:
            joined.append(first)
        elif joiners[-1] == ",":
            joined += run
        else:
            joined.append(run[0]._replace(filter=terms.any_of(*(word.filter for word in run))))
        at += 1
    return joined


def _shared_end(group: list[Word], last: list[Word]) -> list[Word]:
    """What "instant" takes from "or sorcery card", and "Elf" from "or Goblin creature"."""
    end = group[-1]
    if end.plural or end.rank is Rank.NOUN:
        return []
    kind = next((i for i, word in enumerate(last) if word.rank >= Rank.SUBTYPE), len(last) - 1)
    if end.rank < Rank.SUBTYPE:
        return last[kind + 1 :] or last[-1:]
    if last[kind].rank is Rank.NOUN and last[kind].text != "permanent":
        # "Artifact or legendary card" is a card either way; "creature or suspended card" is not.
        described = kind > 0 and last[kind - 1].group in ("color", "quality", "non")
        return last[kind:] if described and last[kind].text in ("card", "spell") else []
    if last[kind].text == end.text:
        return []
    return [
        word
        for word in last[kind + 1 :]
        if word.rank is Rank.NOUN or end.text in SUBTYPES_OF.get(word.text, ())
    ]


def _shared_start(first: list[Word], group: list[Word]) -> list[Word]:
    """What "creature" takes from "another tapped artifact or"."""
    other = [word for word in first if word.rank is Rank.OTHER]
    if group[0].rank <= Rank.ADJECTIVE or first[-1].rank <= Rank.ADJECTIVE:
        return other
    if first[-1].text == group[-1].text and first[-1].rank is not Rank.NOUN:
        return other  # "Enchanted creature or enchantment creature" is two whole phrases.
    adjectives = [word for word in first if word.rank is Rank.ADJECTIVE]
    if group[0].rank is Rank.NOUN:
        colored = first[-1].rank is Rank.NOUN and group[0].text != "ability"
        return other + [word for word in adjectives if colored and word.group == "color"]
    if first[-1].rank is Rank.NOUN:
        return other
    return other + [word for word in adjectives if _reaches(word, group[0])]


def _reaches(adjective: Word, word: Word) -> bool:
    if adjective.text in ("basic", "nonbasic"):
        return word.text in BASIC_LAND_TYPES
    if adjective.text in ("attacking", "blocking"):
        return word.text == "creature" or word.text in SUBTYPES_OF["creature"]
    return adjective.text != f"non{word.text}"


def _head(group: list[Word]) -> Head | None:
    noun = group[-1].text if group[-1].rank is Rank.NOUN else ""
    filters = []
    for place, word in enumerate(group):
        if place < len(group) - 1 and word.rank is Rank.NOUN:
            if word.plural or word.text not in ("permanent", "token"):
                return None
            filters.append(Is("permanent_type") if word.text == "permanent" else word.filter)
        elif place < len(group) - 1 and word.plural:
            return None
        else:
            filters.append(word.filter)
    if noun == "token" or (not noun and group[-1].rank >= Rank.SUBTYPE):
        noun = "permanent"  # CR 109.2
    elif not noun and any(word.rank >= Rank.SUBTYPE for word in group):
        return None
    return Head(
        terms.all_of(*filters), noun, frozenset(word.text for word in group), group[-1].plural
    )
