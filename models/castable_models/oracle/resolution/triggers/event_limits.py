"""Words around an event that narrow it or add another: "during your turn", "the first time"."""

from functools import lru_cache

from msgspec.structs import replace

from castable_models.oracle import phrases
from castable_models.oracle.resolution.triggers.events import EVENTS
from castable_models.oracle.resolution.triggers.happenings import waits_for_another_step
from castable_models.vocabulary import terms
from castable_models.vocabulary.effects import Trigger
from castable_models.vocabulary.terms import THIS, Who, all_of

_LIFE_COUNTS = {frozenset({"gain_life"}): "life_gained", frozenset({"lose_life"}): "life_lost"}


@lru_cache(maxsize=2048)
def read_event(words: str) -> Trigger | None:
    """A trigger with no text and no program."""
    return EVENTS.read(words)


@EVENTS.on(r"(.+) for the first time (each turn|during each of (?:your|their) turns)")
def _first_time(event: str, turns: str) -> Trigger | None:
    trigger = read_event(event)
    if trigger is None:
        return None
    whose = Who.YOU if "your" in turns else Who.THAT
    when = terms.both(trigger.when, None if turns == "each turn" else terms.During(whose))
    if key := _LIFE_COUNTS.get(trigger.happenings):
        first = terms.Compare(terms.ThisTurn(key, Who.THAT), "==", terms.X())
        return replace(trigger, when=terms.both(when, first), counts="amount", batched=True)
    if trigger.filter != THIS:  # It may have happened before the source was there to see it.
        unseen = all_of(
            terms.Is("entered_this_turn"), terms.Unstated("what happened before it came")
        )
        when = terms.both(when, terms.Not(terms.ThisIs(unseen)))
    is_for_each = not (trigger.filter == THIS or event.startswith(("one or more", "you ")))
    return None if is_for_each else replace(trigger, when=when, once=True)


@EVENTS.on(r"(.+) while <condition>")
def _while(event: str, condition: terms.Condition) -> Trigger | None:
    trigger = read_event(event)
    return trigger and replace(trigger, when=terms.both(trigger.when, condition))


@EVENTS.on(r"one or more players (discard|sacrifice) (one or more .+)")
def _several_do(verb: str, what: str) -> Trigger | None:
    return read_event(f"a player {verb}s {what}")


@EVENTS.on(r"(.+) (during .+)")
def _during(event: str, words: str) -> Trigger | None:
    trigger = read_event(event) or read_event(f"{event} each turn")
    words = words.replace("each of your turns", "your turn").replace("each opp", "an opp")
    during = terms.During(Who.THAT) if words == "during their turn" else phrases.read_during(words)
    return replace(trigger, when=terms.both(trigger.when, during)) if trigger and during else None


@EVENTS.on(r"(.+) and when(?:ever)? (.+)")
def _two_events(first: str, second: str) -> Trigger | None:
    later = waits_for_another_step(second)
    one, other = read_event(first), None if later else read_event(second)
    if later or one is None or other is None:
        return one if later else None
    alike = replace(other, happenings=one.happenings) == one and one.filter == THIS
    return replace(one, happenings=one.happenings | other.happenings) if alike else None
