"""Single facts about cards, effects and instructions that resolving needs beside their programs."""

from functools import lru_cache

from castable_models.cards.card import Card, Face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.reader import read_effect_text
from castable_models.oracle.resolution.scripts import script_of_text, watched_for_others
from castable_models.oracle.resolution.triggers.delayed import delayed_trigger
from castable_models.oracle.resolution.triggers.quoted import quoted_triggers
from castable_models.oracle.resolution.triggers.steps import steps_in
from castable_models.oracle.resolution.unread_statics import left_by_effect
from castable_models.oracle.resolution.verbs.lasting import X_IN_A_SIZE
from castable_models.oracle.text import normalise, unquoted
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.effects import (
    GIVES_KEYWORDS,
    FaceHints,
    Lasting,
    NotModelled,
    Program,
    Trigger,
)
from castable_models.vocabulary.markers import MARKERS, REGENERATES
from castable_models.vocabulary.terms import HOST

_CONTROLS_HOST = lazy(r"(?m)^You control enchanted ")
_ASKS_WHAT_WAS_SPENT = lazy(r"(?m)^(?!.*Whenever).*spent to cast (?!that)|[Ss]unburst")
_NEXT_SPELL = lazy(r"(?i)\bnext [^.,]*(?:spell [^.,]*you cast|card you play)")
_AT_A_STEP = lazy(r"\bat (?:the beginning of|end of combat)[^,.]*")
_GIVES = lazy(r"\b(?:gains?|has|have) ")
_WAITS = lazy(r"(?i)\bwhen|\bat the beginning| would ")
_HARMS_A_TYPE = lazy(
    r"(?i)creatures of (?:that|the chosen) type (?:your opponents control )?(?:get -|don't|can't)"
    r"|(?:destroy|exile|gain control of) all creatures of (?:that|the chosen) type"
)
_TIME_COUNTERS = lazy(r"(?i)suspend (\d+)")


@lru_cache(maxsize=4096)
def facts_of(card: Card | None, index: int = 0) -> FaceHints:
    if card is None:
        return FaceHints()
    text = card.faces[index].oracle_text
    whole = "\n".join(face.oracle_text for face in card.faces)
    return FaceHints(
        quotation=text,
        controls_its_host=_CONTROLS_HOST.search(text) is not None,
        may_be_cast_in_a_search="searching your library, you may cast" in text,
        may_waive_legend_rule="legend rule" in whole,
        may_restrict_its_mana="this mana only" in whole,
        asks_what_was_spent=_ASKS_WHAT_WAS_SPENT.search(text) is not None,
        cannot_be_copied="can't be copied" in text,
        asks_who_convoked="each creature that convoked" in text.lower(),
        divides=" divided " in text or "istribute " in text,
        harms_the_chosen_type=_HARMS_A_TYPE.search(text) is not None,
        refers_to_exiled="exiled" in whole,
    )


def _effect_text(card: Card | None, index: int, text: str | None) -> str:
    return text or (card.faces[index].oracle_text if card else "")


@lru_cache(maxsize=1024)
def delayed_triggers(card: Card | None, index: int, text: str | None) -> tuple[Trigger, ...]:
    """The delayed triggers (CR 603.7) and replacements of a resolved effect."""
    if text == REGENERATES:  # CR 701.19a
        gap = NotModelled("whether it regenerates")
        return (Trigger(text, frozenset({"dies"}), Program(), HOST, unread=gap, static=True),)
    if text in MARKERS:
        return ()
    if text and (read := delayed_trigger(text)):
        return (read,)
    found = []
    face = card.faces[index] if card and not text else Face("")
    all_lasts = bool(text) or face.type_line.startswith("Emblem")
    for line in _effect_text(card, index, text).splitlines():
        start = line.lower().find("when")
        lasts = all_lasts or "turn" in line or "emblem" in line
        reading = read_effect_text(line) if text and _GIVES.search(line) else None
        if reading and GIVES_KEYWORDS in (names := watched_for_others(reading)):
            found.append(Trigger(line, frozenset(names), Program()))
        if reading and quoted_triggers(reading.abilities) and not _WAITS.search(unquoted(line)):
            continue
        if start >= 0 and lasts and " for mana" not in line:
            watches = script_of_text(line[start:]).watches
            found.append(Trigger(line, watches, Program(), unread=NotModelled(line)))
        if step := _AT_A_STEP.search(line.lower()):
            found.append(Trigger(line, steps_in(step[0]), Program(), unread=NotModelled(line)))
        found += left_by_effect(normalise(line, face), line, face.name, all_lasts)
    return tuple(found)


@lru_cache(maxsize=1024)
def ends_with_next_spell(card: Card | None, index: int, text: str | None) -> bool:
    """Whether a resolved effect is on "the next spell you cast"."""
    return _NEXT_SPELL.search(_effect_text(card, index, text)) is not None


def time_counters(suspend: Activated) -> int:
    """The N of "suspend N" (CR 702.62a). It is 0 where that is no number."""
    found = _TIME_COUNTERS.search(suspend.text)
    return int(found[1]) if found else 0


def is_boost(lasting: Lasting) -> bool:
    """Whether the effect raises a creature's power."""
    return " gets +" in lasting.text


def stated_with_x(lasting: Lasting, x: int) -> str:
    """The effect's words as a position holds them, with this number for X."""
    return X_IN_A_SIZE.sub(str(x), lasting.text).replace("+-", "-")


def same_ability(text: str, other: str) -> bool:
    """Whether two texts name one ability, apart from case, reminder text and a full stop."""
    first, second = (each.partition(" (")[0].lower().strip(" .") for each in (text, other))
    return first == second
