"""One triggered ability: its event, its intervening "if" and its effect (CR 603.1, 603.4)."""

import re
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import Rewordings, lazy
from castable_models.oracle.resolution.picks import read_test
from castable_models.oracle.resolution.programs import read_program
from castable_models.oracle.resolution.reach import not_modelled
from castable_models.oracle.resolution.rewording import with_the_difference
from castable_models.oracle.resolution.triggers.counting import (
    with_x_for_event,
    with_x_for_its_object,
)
from castable_models.oracle.resolution.triggers.event_facts import cause_of, with_past_test
from castable_models.oracle.resolution.triggers.event_limits import read_event
from castable_models.oracle.resolution.triggers.happenings import waits_for_another_step
from castable_models.oracle.resolution.triggers.steps import read_step, steps_in
from castable_models.oracle.resolution.triggers.unread_events import WHEN, unread_trigger, zone_of
from castable_models.oracle.text import event_end
from castable_models.vocabulary.effects import (
    A_PLAYER,
    IT,
    Damage,
    If,
    May,
    NotModelled,
    Program,
    Trigger,
    UseUp,
)
from castable_models.vocabulary.terms import (
    ANYTHING,
    THIS,
    Is,
    Non,
    Not,
    ThisIs,
    Zone,
    both,
    substituted,
    walk,
)

_ANOTHER_EVENT = lazy(r" (?:and|or) when(?:ever)? |, or (?=an? |another )")
_DOER = lazy(r"you |an opponent |a player |~ |enchanted \w+ |equipped creature ")
_ONCE = lazy(r"\. (?:this ability triggers|do this) only once each turn")
_DONE_ONCE = ". do this only once each turn"
_AND_AT = lazy(r" (?:and|or) (?=at the beginning of )")
_LISTED_SUBJECTS = lazy(
    r"when(?:ever)? (?:an?|another|one or more) (?:[\w-]+, )+[^,.]*? "
    r"(?:enters?|dies?|(?:is|are) put|attacks?|deals?|leaves?|becomes?)\b[^,]*"
    r"|when[^,]* an? non\w+, non\w+ [^,]*"
)
_THAT_ONE = lazy(r"^that (?:spell|creature|permanent|land|card)('s)?(?= )")
_IT_DEALS = lazy(r"(you may have |)(?:it|that creature|that spell) deal")
_SEVERAL = lazy(r"one or more (?!(?:\S+ )?counters|\{e\}|colors|targets)")
_COUNTERS_ON = r"(?:put|remove) [^.,]* counters? (?:on|from) "
_NAMED_IN_ITS_IF = lazy(
    rf"^(if ~ (?:(?!that )[^,])*, (?:you may )?(?:\w+ |{_COUNTERS_ON})?)it\b(?!')"
)
"""The "it" after such an intervening "if" is the source, and not the object of the event."""
_PLAINER = Rewordings(
    (
        r"((?:that targets (?:only )?~"
        r"|~ deals (?:combat )?damage(?: to an? (?:opponent|player))?"
        r"|~ enters and whenever you (?:expend|cast) [^,]*), (?:you may )?"
        rf"(?:{_COUNTERS_ON}|untap |tap |transform |sacrifice |(?=it gets )))it\b",
        r"\1~",
    ),
    (r"(\. if ~ is(?:n't)? an? \w+, )it becomes ", r"\1~ becomes "),
    (r"\ban adventure instant or sorcery spell", "an adventure spell"),  # CR 205.3k
    (r"\b(plays? a land)( or casts? a spell)( from [^,]+)", r"\1\3\2\3"),
    (r"with a mana cost that contains \{x\}", "with {x} in its mana cost"),
    (
        r"or activate an ability, if that spell's mana cost or that ability's activation cost "
        r"contains \{x\},",
        "with {x} in its mana cost and whenever you activate an ability with {x} in its cost,",
    ),
    (r"(?<=, )s?he (?=gets |gains |becomes |explores|connives|fights )", "~ "),
    (r"\byou may have (it|~) (connive|explore|fight|become)\b", r"you may \1 \2s"),
    (
        r"\b(?:an?|1) ([^,.]+? counter)( on [^,.]+) for each 1 life you gained",
        r"that many \1s\2",
    ),
    (r", (its controller may [^,.]+) if (its [^,.]+)$", r", then if \2, \1"),
    (r", if it isn't a mana ability,", " that isn't a mana ability,"),
    (r"(?<=whenever you sacrifice )it,|(?<=when you sacrifice )it,", "~,"),
    everywhere=True,
)


def read_triggered(line: str, items: list[str]) -> Iterator[Trigger]:
    """A trigger for each event that the line names, with no text. `items` are its modes."""
    line = _PLAINER.apply(line)
    end = _end_of_event(line)
    event, effect = _event_in(line[:end]), line[end + 2 :]
    is_step = event.startswith("at ")
    if len(events := (_ANOTHER_EVENT if is_step else _AND_AT).split(event)) > 1:
        for each in events:
            opening = "" if each.startswith("at ") else "when "
            yield from read_triggered(f"{opening}{each}{line[end:]}", items)
        return
    if not steps_in(event) if is_step else waits_for_another_step(event):
        return
    trigger = read_step(event) if is_step else read_event(event)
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


def _event_in(opening: str) -> str:
    return opening if opening.startswith("at ") else WHEN.sub("", opening, count=1)


def _end_of_event(line: str) -> int:
    """A list that begins the effect looks like one that ends the event."""
    listed = _LISTED_SUBJECTS.match(line)
    end, first = listed.end() if listed else event_end(line), line.find(", ")
    if 0 < first < end and not read_event(_event_in(line[:end])):
        is_list = re.match(r", (?:[\w-]+, )+and [\w-]+ you control (?:get|gain)", line[first:])
        return first if is_list else end
    return end


def _apart(event: str) -> list[str]:
    """The events of an ability that has several."""
    if len(events := _ANOTHER_EVENT.split(event)) > 1:
        return events
    doer = _DOER.match(event)
    for first, second in cuts(event, " or "):
        # "You cast or cycle ~" leaves out the first object, and "~ enters or dies" the second doer.
        firsts = (first, f"{first} {second.partition(' ')[2]}")
        for pair in product(firsts, (second, f"{doer[0] if doer else ''}{second}")):
            one, other = map(read_event, pair)
            if one and other and _are_distinct(one, other):
                return list(pair)
    return events


def _are_distinct(one: Trigger, other: Trigger) -> bool:
    """Whether no event is of both kinds, so that the ability does not trigger twice for it."""
    if one.filter == THIS and Non(THIS) in walk(other.filter):
        return True
    return one.happenings.isdisjoint(other.happenings) and not (
        one.once or other.once or one.when or other.when
    )


def with_effect(trigger: Trigger, effect: str, items: list[str]) -> Trigger:
    """The trigger with its intervening "if" and its program."""
    if effect.endswith(_DONE_ONCE):
        plain = with_effect(trigger, effect.removesuffix(_DONE_ONCE), items)
        return _done_once(plain)
    once = trigger.once or bool(_ONCE.search(effect))
    trigger, effect = with_past_test(trigger, with_the_difference(_ONCE.sub("", effect)))
    if trigger.filter != THIS and "that spell's" not in effect:
        effect = _NAMED_IN_ITS_IF.sub(r"\1~", effect)
    if trigger.happenings == {"cast"}:
        effect = re.sub(r'^it gains (?="[^"]*"$|[\w ]+$)', "that spell gains ", effect)
        effect = effect.replace("that spell or ability", "that spell")
    trigger, effect = with_x_for_event(trigger, effect)
    trigger = _with_program(replace(trigger, once=once), effect, items)
    if _has_gaps(trigger) and not items:
        for counted, plainer in with_x_for_its_object(trigger, effect):
            other = _with_program(replace(trigger, counts=counted, condition=None), plainer, items)
            if not _has_gaps(other):
                return other
    return trigger


def _done_once(trigger: Trigger) -> Trigger:
    """ "Do this only once each turn": an option that is declined can be taken later (CR 603.2h)."""
    first, *rest = trigger.program.do or (None,)
    if not isinstance(first, May) or rest:
        return replace(trigger, once=True)
    unused = Not(ThisIs(Is("used")))
    do = If(unused, (replace(first, do=(*first.do, UseUp())),))
    return replace(
        trigger, when=both(trigger.when, unused), program=replace(trigger.program, do=(do,))
    )


def _has_gaps(trigger: Trigger) -> bool:
    return any(isinstance(each, NotModelled) for each in walk(trigger.program))


def _with_program(trigger: Trigger, effect: str, items: list[str]) -> Trigger:
    condition = None
    for words, rest in cuts(effect[3:], ", ") if effect.startswith("if ") else ():
        if condition := read_test(words) or read_test(_THAT_ONE.sub(_as_it, words)):
            effect = rest
            break
    whole = " ".join([effect, *items])
    cause = cause_of(trigger, whole)
    program = Program((not_modelled(whole),)) if cause is None else _program(trigger, effect, items)
    return replace(
        trigger,
        program=program,
        condition=condition,
        cause=cause or "object",
        unread_if=effect.startswith("if "),
    )


def _program(trigger: Trigger, effect: str, items: list[str]) -> Program:
    """An effect that opens with "it deals" has the object of its event deal that damage."""
    is_of_another = trigger.filter not in (THIS, ANYTHING, A_PLAYER) or trigger.dealer not in (
        THIS,
        ANYTHING,
    )
    if not (is_of_another and _IT_DEALS.match(effect)):
        return read_program(effect, items)
    program = read_program(_IT_DEALS.sub(r"\1it deal", effect, count=1), items)
    blows = [each for each in walk(program.do) if isinstance(each, Damage)]
    if len(blows) > 1:
        return Program((not_modelled(effect),))
    do = substituted(program.do, blows[0], replace(blows[0], dealer=IT)) if blows else program.do
    return replace(program, do=do)


def _as_it(that: re.Match[str]) -> str:
    return "its" if that[1] else "it"
