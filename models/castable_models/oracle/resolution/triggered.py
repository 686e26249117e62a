"""One triggered ability: its event, its intervening "if" and its effect (CR 603.1, 603.4)."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.counting import with_x_for_event
from castable_models.oracle.resolution.event_facts import cause_of, with_past_test
from castable_models.oracle.resolution.events import EVENTS, waits_for_another_step
from castable_models.oracle.resolution.picks import read_test
from castable_models.oracle.resolution.programs import read_program
from castable_models.oracle.resolution.reach import not_modelled
from castable_models.oracle.resolution.steps import read_step, steps_in
from castable_models.oracle.resolution.unread_events import WHEN, unread_trigger, zone_of
from castable_models.oracle.text import event_end
from castable_models.vocabulary.effects import NotModelled, Program, Trigger
from castable_models.vocabulary.terms import Zone

_ANOTHER_EVENT = lazy(r" (?:and|or) when(?:ever)? |, or (?=an? |another )")
_ANOTHER_DEED = lazy(r"(you|an opponent|a player) (.+?) or ((?:cast|play|activate)s? .+)")
_ONCE = lazy(r"\. (?:this ability triggers|do this) only once each turn")
_AND_AT = lazy(r" (?:and|or) (?=at the beginning of )")
_LISTED_SUBJECTS = lazy(
    r"when(?:ever)? (?:an?|another|one or more) (?:[\w-]+, )+[^,.]*? "
    r"(?:enters?|dies?|(?:is|are) put|attacks?|deals?|leaves?|becomes?)\b[^,]*"
)
_SEVERAL = lazy(r"one or more (?!(?:\S+ )?counters|\{e\}|colors|targets)")
_PLAINER = (
    (lazy(r"with a mana cost that contains \{x\}"), "with {x} in its mana cost"),
    (
        lazy(
            r"or activate an ability, if that spell's mana cost or that ability's activation cost "
            r"contains \{x\},"
        ),
        "with {x} in its mana cost and whenever you activate an ability with {x} in its cost,",
    ),
    (lazy(r", if it isn't a mana ability,"), " that isn't a mana ability,"),
    (lazy(r"(?<=whenever you sacrifice )it,|(?<=when you sacrifice )it,"), "~,"),
)


def read_triggered(line: str, items: list[str]) -> Iterator[Trigger]:
    """A trigger for each event that the line names, with no text. `items` are its modes."""
    for words, plainer in _PLAINER:
        line = words.sub(plainer, line)
    end = _end_of_event(line)
    event, effect = WHEN.sub("", line[:end], count=1), line[end + 2 :]
    is_step = event.startswith("at ")
    if len(events := (_ANOTHER_EVENT if is_step else _AND_AT).split(event)) > 1:
        for each in events:
            opening = "" if each.startswith("at ") else "when "
            yield from read_triggered(f"{opening}{each}{line[end:]}", items)
        return
    if not steps_in(event) if is_step else waits_for_another_step(event):
        return
    trigger = read_step(event) if is_step else EVENTS.read(event)
    if trigger is None and is_step:
        yield Trigger("", steps_in(event), Program(), zone=zone_of(line), unread=NotModelled(line))
    elif trigger is None and len(events := _apart(event)) > 1:
        for each in events:
            yield from read_triggered(f"when {each}{line[end:]}", items)
    elif trigger is None or (trigger.needs_tap and re.search(r"\badds?\b", effect)):  # CR 605.1b
        gap = not_modelled(" ".join([effect, *items]))
        yield from unread_trigger(event, line, replace(gap, text=line))
    else:
        batched = trigger.batched or bool(_SEVERAL.search(event))
        trigger = replace(
            trigger, batched=batched, zone=zone_of(line), takes_x="with {x} in" in line
        )
        trigger = with_effect(trigger, effect, items)
        yield trigger
        if "~ is in the command zone" in line:  # CR 113.6b
            yield replace(trigger, zone=Zone.COMMAND)


def _end_of_event(line: str) -> int:
    """A list that begins the effect looks like one that ends the event."""
    listed = _LISTED_SUBJECTS.match(line)
    end, first = listed.end() if listed else event_end(line), line.find(", ")
    if 0 < first < end and not EVENTS.read(WHEN.sub("", line[:end], count=1)):
        is_list = re.match(r", (?:[\w-]+, )+and [\w-]+ you control (?:get|gain)", line[first:])
        return first if is_list else end
    return end


def _apart(event: str) -> list[str]:
    """The events of an ability that has several."""
    if len(events := _ANOTHER_EVENT.split(event)) == 1 and (two := _ANOTHER_DEED.fullmatch(event)):
        deeds = [f"{two[1]} {two[2]}", f"{two[1]} {two[3]}"]
        return deeds if all(map(EVENTS.read, deeds)) else events
    return events


def with_effect(trigger: Trigger, effect: str, items: list[str]) -> Trigger:
    """The trigger with its intervening "if" and its program."""
    once = trigger.once or bool(_ONCE.search(effect))
    trigger, effect = with_past_test(trigger, _ONCE.sub("", effect))
    if trigger.happenings == {"cast"}:
        effect = re.sub(r'^it gains (?="[^"]*"$)', "that spell gains ", effect)
        effect = effect.replace("that spell or ability", "that spell")
    trigger, effect = with_x_for_event(trigger, effect)
    condition = trigger.condition
    for words, rest in cuts(effect[3:], ", ") if effect.startswith("if ") else ():
        if condition := read_test(words):
            effect = rest
            break
    whole = " ".join([effect, *items])
    cause = cause_of(trigger, whole)
    return replace(
        trigger,
        program=read_program(effect, items) if cause else Program((not_modelled(whole),)),
        condition=condition,
        once=once,
        cause=cause or "object",
        unread_if=effect.startswith("if "),
    )
