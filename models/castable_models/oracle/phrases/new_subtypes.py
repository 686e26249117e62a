"""Subtypes that are newer than the lists of CR 205.3, told by their capital letter."""

import re

from castable_models.cards.card import Face
from castable_models.cards.subtypes import is_stored_subtype
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.lexicon import NEW_SUBTYPE, Rank, look_up, singulars

_CAPITALISED = lazy(r"(?<![\w'’{/-])(non-)?([A-Z][a-z]+(?:-[A-Z][a-z]+)?)(?![\w'’}-])")
_NAME = lazy(r"\b(?:named|[Pp]artner with|[Mm]elds? (?:with|them into)) [^.:]*")
_AS_A_KIND = lazy(
    r"(?: (?:spell|creature|card|permanent|token)s?)? (?:you|your opponents|in your) "
)
"""At the start of a sentence, only the card data tells such a word from a new adjective."""
_LAST_WORD = lazy(r"([\w'’/-]+)(,?) $")


def mark_new_subtypes(line: str, face: Face) -> str:
    """The printed `line`, with each such subtype marked so that it is read as one in lower case."""
    names = [found.span() for found in _NAME.finditer(line)]
    own_types = face.type_line.lower().split()
    own_name = re.findall(r"[\w-]+", face.name)

    def mark(found: re.Match[str]) -> str:
        word = found[2].lower()
        if (
            look_up(word)
            or word == "time"
            or any(start <= found.start() < end for start, end in names)
        ):
            return found[0]
        if found[2] in own_name and line.startswith(face.name, found.start()):
            return found[0]
        printed_on_it = any(form in own_types for form in (word, *singulars(word)))
        before = line[max(0, found.start() - 30) : found.start()]
        told = found[2] not in own_name and (found[1] or _inside_a_sentence(before))
        if not (told or printed_on_it) and _AS_A_KIND.match(line, found.end()):
            told = any(map(is_stored_subtype, (word, *singulars(word))))
        return f"{found[1] or ''}{NEW_SUBTYPE}{found[2]}" if printed_on_it or told else found[0]

    return _CAPITALISED.sub(mark, line)


def _inside_a_sentence(before: str) -> bool:
    """A sentence, a part of a cost and a flavour word start with a capital whatever they are."""
    last = _LAST_WORD.search(before)
    if last is None or last[1] == "the":
        return False
    known = look_up(last[1].lower())
    if last[2]:
        return known is not None and known.rank is Rank.SUBTYPE and not _in_a_cost(before)
    return last[1].islower() or known is not None or last[1] in ("Target", "Each", "Enchant", "All")


def _in_a_cost(before: str) -> bool:
    return bool(re.search(r"\b(?:Sacrifice|Discard|Tap|Exile|Return|Reveal) ", before))
