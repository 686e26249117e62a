"""The layout of a text box: which paragraphs belong together, and when each one applies."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.oracle.costs import read_cost
from castable_models.oracle.lines import read_line
from castable_models.oracle.links import with_links, with_upkeep_effect
from castable_models.oracle.mentions import has_target
from castable_models.oracle.modes import is_mode
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import mark_new_subtypes, read_condition
from castable_models.oracle.text import MAX_LINE, normalise, printed_lines, reminders, without_label
from castable_models.oracle.unread import sort_unread
from castable_models.oracle.verdicts import (
    as_printed,
    enforced,
    gated,
    guarded,
    irrelevant,
    unread,
)
from castable_models.vocabulary.abilities import Keyword, Line
from castable_models.vocabulary.casting import Activated, SpellAbility
from castable_models.vocabulary.terms import both

Gate = tuple[str, ...]
"""Conditions, in words, that must all hold for an object to have an ability."""

_LEVEL_SYMBOL = lazy(r"level (\d{1,3})(?:-(\d{1,3})|\+)")
_CLASS_LEVEL = lazy(r"([^:]+): level (\d{1,3})")
_STATION = lazy(r"(\d{1,3})\+ \| (.+)|station (\d{1,3})\+")
_SIZE = lazy(r"[\d*+]+/[\d*+]+")
_CHAPTER = lazy(r"([ivx]+)(?:, [ivx]+)* — (.+)")
_GAINS_FOR_GOOD = lazy(r'~ gains "([^"]+)"')
_DIE_RESULT = lazy(r"\d+(?: ?[—-] ?\d+|\+| or (?:less|more|\d+))? (?:\||—) ")
_ROLLS = lazy(r"\broll(?:s|ed)?\b")
_ANCHOR = lazy(r"• ([^—]+) — (.+)")
_CHAPTERS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_DESIGNATIONS = {
    "max speed": "you have max speed",  # CR 702.178a
    "solved": "~ is solved",  # CR 720.3c
    "∞": "~ is harnessed",  # CR 702.186b
}


def read_text_box(face: Face) -> Iterator[Line]:
    """A verdict for each paragraph. A list of modes or die results goes with its heading."""
    gate: Gate = ()
    for printed, plain in blocks(face):
        head, text = plain[0], "\n".join(printed)
        if symbol := _LEVEL_SYMBOL.fullmatch(head):
            gate = _between("level", symbol[1], symbol[2])
            yield as_printed(irrelevant("level_symbol"), text)
        elif "Class" in face.type_line and (bar := _CLASS_LEVEL.fullmatch(head)):
            gate = (f"~ is level {bar[2]} or greater",)
            yield as_printed(guarded(partial(_class_level, bar, face), head, face), text)
        elif "station" in face.oracle_text.lower() and (station := _STATION.fullmatch(head)):
            gate = _between("charge", station[1] or station[3], None)
            yield as_printed(_station(station, plain[1:], gate, face), text)
        elif head.startswith("as ~ enters, choose ") and len(plain) > 1:
            yield from _anchored(printed, head, face)
        else:
            if gate and _SIZE.fullmatch(head):
                head = f"~ has base power and toughness {head}"  # CR 711.2
            line = _paragraph(head, plain[1:], gate, face)
            if line.status == "unread":
                line = _with_new_subtypes(printed, gate, face) or line
            elif "(" in text and _hides_a_target(line, text, " ".join(plain)):
                line = unread(sort_unread(" ".join(plain), face))
            yield as_printed(line, text)


def blocks(face: Face) -> Iterator[tuple[list[str], list[str]]]:
    """Each paragraph with the list under it, printed and normalised. Reminders are left out."""
    printed: list[str] = []
    plain: list[str] = []
    for paragraph in printed_lines(face.oracle_text):
        line = normalise(paragraph, face)
        if not line:
            continue
        if plain and not (is_mode(line) or (_ROLLS.search(plain[0]) and _DIE_RESULT.match(line))):
            yield printed, plain
            printed, plain = [], []
        printed.append(paragraph)
        plain.append(line)
    if plain:
        yield printed, plain


def _between(kind: str, least: str, most: str | None) -> Gate:
    enough = f"~ has {least} or more {kind} counters on it"
    return (enough, f"~ has {most} or fewer {kind} counters on it") if most else (enough,)


def _paragraph(head: str, items: list[str], gate: Gate, face: Face) -> Line:
    label, _, rest = head.partition(" — ")
    gained = None
    if rest and label in _DESIGNATIONS:
        head, gate = without_label(rest), (*gate, _DESIGNATIONS[label])
    elif chapter := _CHAPTER.fullmatch(head):
        gained = _GAINS_FOR_GOOD.fullmatch(chapter[2])
        if not gained or chapter[1] not in _CHAPTERS:
            return irrelevant("chapter")  # CR 715.2b: a triggered ability.
        # It keeps what a past chapter gave it, and its lore counters tell which are past.
        head = re.sub(r"(?<!\w)'(.+?)'(?!\w)", r'"\1"', without_label(gained[1]).removesuffix("."))
        gate = (*gate, *_between("lore", str(_CHAPTERS.index(chapter[1]) + 1), None))
    whole = " ".join([head, *items])

    def read() -> Line:
        line = with_upkeep_effect(read_line(head, items, face), head)
        return with_links(_behind(line, gate, whole, face), head, face)

    line = guarded(read, whole, face)
    if gained:
        return replace(line, abilities=tuple(replace(a, gained=True) for a in line.abilities))
    return line


def _with_new_subtypes(printed: list[str], gate: Gate, face: Face) -> Line | None:
    """A second try, taking unknown capitalised words for subtypes newer than this reader."""
    if any(len(paragraph) > MAX_LINE for paragraph in printed):
        return None
    marked = [mark_new_subtypes(paragraph, face) for paragraph in printed]
    if marked == printed:
        return None
    head, *items = (normalise(paragraph, face) for paragraph in marked)
    line = _paragraph(head, items, gate, face)
    return None if line.status == "unread" else line


def _hides_a_target(line: Line, printed: str, plain: str) -> bool:
    """A keyword action that is newer than this reader may target, as its reminder then says."""
    if any(isinstance(ability, Keyword) for ability in line.abilities):
        return False
    is_effect = line.rule == "spell_effect" or any(
        isinstance(ability, Activated | SpellAbility) for ability in line.abilities
    )
    spoken = "target" in plain or plain.startswith("enchant ") or has_target(plain)
    return is_effect and not spoken and has_target(reminders(printed))


def _behind(line: Line, gate: Gate, whole: str, face: Face) -> Line:
    if not gate or not line.abilities:
        return line
    conditions = [read_condition(words) for words in gate]
    condition = both(*conditions)
    if condition is None or None in conditions:
        return unread(sort_unread(whole, face))
    return gated(line, condition)


def _class_level(bar: re.Match[str], face: Face) -> Line:
    """CR 717.2a."""
    cost = read_cost(bar[1])
    before = read_condition(f"~ is level {int(bar[2]) - 1}")
    if cost is None or before is None:
        return unread(sort_unread(bar[0], face))
    return enforced([Activated(bar[0], cost, keyword="level", timing="sorcery", condition=before)])


def _station(symbol: re.Match[str], items: list[str], gate: Gate, face: Face) -> Line:
    """CR 722.2. The power and toughness box belongs to the last symbol."""
    line = _paragraph(symbol[2], items, gate, face) if symbol[2] else irrelevant("level_symbol")
    symbols = re.findall(r"(?im)^(?:station )?(\d+)\+", face.oracle_text)
    if face.power is None or symbols[-1:] != [symbol[1] or symbol[3]]:
        return line
    size = f"base power and toughness {face.power}/{face.toughness}"
    body = _paragraph(f"~ is a creature with {size} in addition to its other types", [], gate, face)
    abilities = line.abilities + body.abilities
    return Line("", "unread" if "unread" in (line.status, body.status) else "enforced", abilities)


def _anchored(printed: list[str], head: str, face: Face) -> Iterator[Line]:
    """CR 614.12c: it has the ability whose anchor word was chosen."""
    yield as_printed(irrelevant("anchor_choice"), printed[0])
    for paragraph in printed[1:]:
        anchor = _ANCHOR.fullmatch(paragraph)
        if anchor and anchor[1].lower() in head:
            gate = (f"the chosen word is {anchor[1].lower()}",)
            line = _paragraph(normalise(anchor[2], face), [], gate, face)
        else:
            line = unread(sort_unread(normalise(paragraph, face), face))
        yield as_printed(line, paragraph)
