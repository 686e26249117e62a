"""The delayed trigger that an effect's text states (CR 603.7). "It" is the effect's target."""

import re
from functools import lru_cache

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.sentences import read_delayed
from castable_models.oracle.resolution.this_way import read_amount
from castable_models.oracle.resolution.triggers.happenings import waits_for_another_step
from castable_models.oracle.resolution.triggers.quoted import as_sentences
from castable_models.oracle.resolution.triggers.steps import steps_in
from castable_models.oracle.resolution.triggers.triggered import read_triggered, with_effect
from castable_models.oracle.resolution.turn_rules import expiry_of
from castable_models.oracle.text import MAX_LINE, normalise, sentences
from castable_models.vocabulary.effects import (
    Instruction,
    Later,
    Program,
    Reflexive,
    Trigger,
    WithX,
)
from castable_models.vocabulary.terms import HOST, Extreme, Who

REBOUND = "At the beginning of your next upkeep, you may cast it without paying its mana cost."
"""CR 702.88a."""

_ECHO = lazy(r"(?m)(?:^E|, e)cho ((?:\{\w+\})+)")
_STATED = lazy(
    r"(at the beginning of (the|your) next "
    r"(?:end step|upkeep|turn's upkeep|cleanup step|main phase)"
    r"|when it dies (?:this turn|or is exiled)), ([^~\n]+?)\.?"
)
_WAITING = (
    lazy(r"when you next (?P<deed>[^,]+) this turn, (?P<effect>.+)"),
    lazy(r"(?P<event>whenever [^,]+) (?P<end>this turn|until your next turn), (?P<effect>.+)"),
    lazy(r'you get an emblem with "(?P<event>(?:when|at )[^,"]+), (?P<effect>[^"]+?)\.?"'),
)
_OF_ITS_MAKER = lazy(r"~|\b(?:that|those|it|target|chosen|another|other|this way|enchanted)\b")
_OF_ITS_DEED = lazy(r"\bthat (?:many|much|player)|this way|the (?:sacrificed|discarded|exiled)")
_THIS_TURN_FIRST = lazy(r"^until end of turn, (whenever [^,]+), ")
_NEXT_TURN_FIRST = lazy(r"^(until your next turn), (whenever [^,]+), ")
_GOES_ON = lazy(r"^you may choose (?:a )?new target|^if you do|^(?:it|that \w+) |^\w+ them ")
_DONE_THIS_WAY = lazy(
    r"when you (discard|sacrifice|exile|mill) (an?|one or more) ([\w ]+) this way, (.+)"
)
_REFLEXIVE = "when you do, "


@lru_cache(maxsize=1024)
def delayed_trigger(text: str) -> Trigger | None:
    """None unless the text is one trigger, and its event is read."""
    if len(text) > MAX_LINE:
        return None
    found = _STATED.fullmatch(text.lower())
    if found is None:
        try:
            trigger = _waiting(text)
        except Exception:  # A position can say anything. What breaks a template is not modelled.
            return None
        return trigger and replace(trigger, text=text)
    do = read_delayed(found[3]) if "target" not in found[3] else None
    if do is None:
        return None
    if found[2] is None:
        happening = "leaves" if found[1].endswith("exiled") else "dies"
        return Trigger(text, frozenset({happening}), Program(do), HOST, cause="its target")
    who = Who.YOU if found[2] == "your" else Who.ANYONE
    return Trigger(text, steps_in(found[1]), Program(do), who=who, cause="its target")


def _waiting(text: str) -> Trigger | None:
    """One that waits for an event, for the rest of the turn or on an emblem; or a reflexive one."""
    line = normalise(text) if text[:4].lower() in ("when", "you ") else ""
    if line.startswith(_REFLEXIVE):
        trigger = Trigger("", frozenset(), Program())
        return replace(with_effect(trigger, line.removeprefix(_REFLEXIVE), []), cause="its target")
    found = next(
        (match.groupdict() for words in _WAITING if (match := words.fullmatch(line))), None
    )
    if found is None:
        return None
    event = found.get("event") or f"whenever you {found['deed']}"
    is_emblem = line.startswith("you get")
    end = "your next turn" if found.get("end") == "until your next turn" else "end of turn"
    if not is_emblem and expiry_of(None, 0, text) != end:
        return None
    if not is_emblem and "target" not in line and waits_for_another_step(event.partition(" ")[2]):
        return Trigger("", frozenset(), Program())
    if _OF_ITS_MAKER.search(event.replace(" that isn't", "")) or re.search(r"~(?! deals)", line):
        return None
    if "once each turn" in line:
        return None
    triggers = list(read_triggered(f"{event}, {found['effect']}", []))
    if len(triggers) != 1 or triggers[0].unread or triggers[0].once:
        return None
    return replace(triggers[0], lasts="deed" not in found)


def with_mana_counted(text: str, x: int) -> str | None:
    """A delayed trigger's text with this number in "add X {C}". None if it would add nothing."""
    if ", add X {" not in text or not text.startswith("At "):
        return text
    return text.replace(", add X {", f", add {x} {{") if x else None


def is_about_several(text: str) -> bool:
    """Whether the effects with this text, one for each of "them", make one trigger together."""
    return _STATED.fullmatch(text.lower()) is not None and re.search(r"\bthem\b", text) is not None


def _for_its_deed(
    effect: str, before: str, verb: str, how_many: str, noun: str, rest: str
) -> tuple[str, Instruction | None]:
    """ "When you discard a nonland card this way" triggers for each such card (CR 603.12a)."""
    text = as_sentences(_REFLEXIVE + rest)
    trigger = None if _OF_ITS_DEED.search(rest) or "choose one" in rest else delayed_trigger(text)
    plural = noun if how_many == "one or more" else f"{noun}s"
    count = read_amount(f"the number of {plural} {verb.removesuffix('e')}ed this way")
    if trigger is None or count is None:
        return effect, None
    times = Extreme("least", (count, 1)) if how_many == "one or more" else count
    return before, WithX(times, (Reflexive(text, trigger.program),), repeat=True)


def split_off(effect: str) -> tuple[str, Instruction | None]:
    """The effect without the trigger that its last sentences set up, and what sets that up.

    A reflexive trigger that has no target is left in: following it at once comes to the same.
    """
    parts = sentences(effect) if "when" in effect or "emblem" in effect else []
    for at, first in enumerate(parts):
        before, rest = ". ".join(parts[:at]), ". ".join(parts[at:])
        if at and (deed := _DONE_THIS_WAY.fullmatch(rest)):
            return _for_its_deed(effect, before, *deed.groups())
        if first.startswith(_REFLEXIVE) and "target" in rest and not _OF_ITS_DEED.search(rest):
            text = as_sentences(rest)
            trigger = delayed_trigger(text) if at and "choose one" not in rest else None
            return (before, Reflexive(text, trigger.program)) if trigger else (effect, None)
        rest = _NEXT_TURN_FIRST.sub(r"\2 \1, ", _THIS_TURN_FIRST.sub(r"\1 this turn, ", rest))
        if any(words.fullmatch(rest) for words in _WAITING):
            text = as_sentences(rest)
            trigger = delayed_trigger(text) if all(map(_GOES_ON.search, parts[at + 1 :])) else None
            has_x = re.search(r"\bx\b", rest.replace("{x}", "")) and "{x}" not in rest
            if trigger and not (has_x and "where x is" not in rest):
                return before, Later(text, None, trigger.program.do)
    return effect, None


@lru_cache(maxsize=1024)
def echo_of(face: Face) -> str | None:
    """Echo with a cost in mana, as the delayed trigger that it comes to (CR 702.30a)."""
    found = _ECHO.search(face.oracle_text)
    ask = "At the beginning of your next upkeep, pay {}. If you don't, sacrifice it."
    return ask.format(found[1]) if found else None
