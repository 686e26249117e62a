"""Resolved effects and emblems: what still applies when the spell or ability is gone."""

from collections.abc import Iterator
from functools import partial

from castable_models.cards.card import Face
from castable_models.oracle import families
from castable_models.oracle.layout import blocks, read_text_box
from castable_models.oracle.lines import read_line
from castable_models.oracle.prevention import changing_counters
from castable_models.oracle.unread import sort_unread_effect
from castable_models.oracle.verdicts import as_printed, enforced, guarded, irrelevant, unread
from castable_models.vocabulary.abilities import Line, Touches
from castable_models.vocabulary.markers import MARKERS

_ONLY_IN_COMBAT = (
    "target creature can't block this turn",
    "target creature can't be blocked this turn",
    "target creature blocks this turn if able",
)


def read_lasting_lines(face: Face) -> Iterator[Line]:
    if face.type_line.startswith("Emblem"):
        yield from read_text_box(face)  # CR 114.4
        return
    for printed, plain in blocks(face):
        for text, line in zip(printed, plain, strict=True):
            yield as_printed(guarded(partial(_lasting, line, face), line, face), text)


def read_stated_effect(face: Face) -> Iterator[Line]:
    """A line with a duration, or a static ability as an emblem would have it."""
    for printed, plain in blocks(face):
        line = " ".join(plain)
        yield as_printed(guarded(partial(_stated, line, face), line, face), "\n".join(printed))


def _lasting(line: str, face: Face) -> Line:
    found = families.read_lasting(line.removeprefix("• "), face)
    if found is not None:
        return enforced(found or changing_counters(line), "nothing_lasts")
    return unread(sort_unread_effect(line))


def _stated(line: str, face: Face) -> Line:
    if face.oracle_text in MARKERS:
        return irrelevant("nothing_lasts")
    found = families.read_lasting(line, face)
    if found:
        return enforced(found)
    static = read_line(line, [], face)
    if static.status == "enforced":
        return static
    if static.status == "irrelevant" and (found is not None or static.rule != "trigger"):
        return static
    if found is not None and line.endswith("can't be countered this turn"):
        return irrelevant("can't be countered")
    if line in _ONLY_IN_COMBAT:
        return irrelevant("nothing_lasts")
    doubts = sort_unread_effect(line)
    # The position gives it as an effect that applies, so its words must show that it is harmless.
    if found is not None and all(doubt.touches == {Touches.SIZE} for doubt in doubts):
        return irrelevant("nothing_lasts")
    return unread(doubts)
