"""Which family reads a line (CR 113.3): keywords, a trigger, an activated ability, or the rest."""

from castable_models.cards.card import Face
from castable_models.oracle import families
from castable_models.oracle.activated import read_activated
from castable_models.oracle.patterns import lazy
from castable_models.oracle.shapes import is_activated
from castable_models.oracle.spells import is_spell, read_enchant, read_spell_line
from castable_models.oracle.text import sentences
from castable_models.oracle.triggers import is_trigger, read_trigger
from castable_models.oracle.unread import sort_unread
from castable_models.oracle.verdicts import merged, unread
from castable_models.vocabulary.abilities import Line

_SEPARATOR = lazy(r"[,;] ")
_NO_KEYWORD = lazy(r"(?:~|as|if|you|each|all|other|enchanted|equipped|target|creatures) ")
_MOST_KEYWORDS = 16


def read_line(line: str, items: list[str], face: Face) -> Line:
    """The verdict on a normalised line and the modes or die results listed under it."""
    return _read(line, items, face) or unread(sort_unread(" ".join([line, *items]), face))


def _read(line: str, items: list[str], face: Face) -> Line | None:
    if is_trigger(line, face):
        return read_trigger(line, face)
    if is_activated(line):
        return read_activated(line, items, face) or _keywords(line, face)
    if not items and (keywords := _keywords(line, face)):
        return keywords
    if is_spell(face):
        return read_spell_line(line, items, face)
    if items:
        return None
    if line.startswith("enchant "):
        return read_enchant(line)
    return families.read_static_text(line, face) or _by_sentence(sentences(line), face)


def _keywords(line: str, face: Face) -> Line | None:
    """One keyword, or a list. "Protection from a, from b, and from c" has commas of its own."""
    if _NO_KEYWORD.match(line):
        return None
    if whole := families.read_keyword(line, face):
        return whole
    commas = list(_SEPARATOR.finditer(line))
    if len(commas) > _MOST_KEYWORDS:
        return None
    for comma in reversed(commas):
        first = families.read_keyword(line[: comma.start()], face)
        if first is not None:
            rest = _keywords(line[comma.end() :], face)
            return rest and merged([first, rest])
    return None


def _by_sentence(parts: list[str], face: Face) -> Line | None:
    """Runs of sentences, longest first, each read by some family until none is left."""
    if not 1 < len(parts) <= 8:
        return None
    read: list[Line] = []
    start = 0
    while start < len(parts):
        if start and is_trigger(parts[start], face):
            trigger = read_trigger(". ".join(parts[start:]), face)
            return trigger and merged([*read, trigger])
        for end in range(len(parts) - (start == 0), start, -1):
            run = ". ".join(parts[start:end])
            if line := families.read_static_text(run, face) or _keywords(run, face):
                break
        else:
            return None
        read.append(line)
        start = end
    return merged(read)
