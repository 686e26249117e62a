"""What a triggered ability's words ask about its own event."""

import re

from msgspec.structs import replace

from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.picks import read_test
from castable_models.vocabulary import terms
from castable_models.vocabulary.effects import A_PLAYER, Cause, Trigger, cast_from
from castable_models.vocabulary.terms import ANYTHING, THIS, Zone

ANY_CAST = frozenset(map(cast_from, Zone))
"""The ways in which a permanent that was cast can enter."""
NO_CAST = frozenset(zone.value for zone in Zone)

_IT = r"(?:it|he|she|~|they|that creature|one or more of them)"
_HOW_IT_CAME = (
    (lazy(rf"you cast (?:{_IT}|him|her)|{_IT} was cast"), ANY_CAST),
    (lazy(rf"you cast {_IT} from your hand"), frozenset({cast_from(Zone.HAND)})),
    (lazy(rf"you didn't cast {_IT}|{_IT} wasn't cast"), NO_CAST),
    (
        lazy(rf"you didn't cast {_IT} from your hand"),
        NO_CAST | ANY_CAST - {cast_from(Zone.HAND)},
    ),
    (
        lazy(
            rf"{_IT} entered from (a|your) graveyard or (?:was cast|you cast it) from \1 graveyard"
        ),
        frozenset({Zone.GRAVEYARD.value, cast_from(Zone.GRAVEYARD)}),
    ),
)
_PRESENT = (
    (lazy(r"^(?:it|he|she|~) had (?=counters)"), "it has one or more "),
    (lazy(r"^(?:it|he|she|~) had "), "it has "),
    (
        lazy(r"^(?:it|he|she|~|that creature) was(n't)? (?!cast|kicked|sacrificed|dealt|put)"),
        r"it is\1 ",
    ),
    (lazy(r"^its (power|toughness|mana value) was "), r"its \1 is "),
)
_LEAVING = frozenset({"dies", "leaves"})
_OF_A_PLAYER = lazy(r"\bthat (?:player|opponent)|\bthey\b|\bthem\b")
_OF_AN_OBJECT = lazy(r"\b(?:its?|that (?:creature|permanent|source))\b")
_OF_THE_STACK = lazy(r"\bthat (?:spell|ability)|\bcounter it\b|\bcopy it\b")


def with_past_test(trigger: Trigger, effect: str) -> tuple[Trigger, str]:
    """The trigger with an intervening "if" about the event itself, and the rest of the effect.

    Such a test cannot come out otherwise as the ability resolves, so it is made only once.
    """
    for words, rest in cuts(effect[3:], ", ") if effect.startswith("if ") else ():
        if narrower := _narrowed(trigger, words):
            return narrower, rest
    return trigger, effect


def _narrowed(trigger: Trigger, test: str) -> Trigger | None:
    if "~" in test and trigger.filter != THIS:
        return None
    if trigger.happenings == {"enter"} and not trigger.kinds:
        for words, ways in _HOW_IT_CAME:
            if words.fullmatch(test):
                is_anyones = trigger.filter != THIS and terms.YOURS not in terms.walk(
                    trigger.filter
                )
                if "your graveyard" in test:
                    owned = terms.all_of(trigger.filter, terms.OwnedBy(terms.Who.YOU))
                    trigger = trigger if trigger.filter == THIS else replace(trigger, filter=owned)
                elif "you " in test and is_anyones:
                    return None
                return replace(trigger, kinds=ways)
    if test == "it wasn't put onto the battlefield with this ability":
        return replace(trigger, not_by_itself=True) if trigger.happenings == {"enter"} else None
    if trigger.happenings == {"leaves"} and test == "it didn't die" and not trigger.kinds:
        return replace(trigger, kinds=NO_CAST - {Zone.GRAVEYARD.value})
    if trigger.happenings <= _LEAVING:  # CR 603.10a: it is tested on the object as it last was.
        for words, present in _PRESENT:
            if words.search(test) and (condition := read_test(words.sub(present, test))):
                return replace(trigger, when=terms.both(trigger.when, condition))
    if re.fullmatch(r"it(?: isn't|'s not) (?:that player's|their) turn", test):
        theirs = terms.During(terms.Who.THAT)
        return replace(trigger, when=terms.both(trigger.when, terms.Not(theirs)))
    return None


def cause_of(trigger: Trigger, effect: str) -> Cause | None:
    """Which one thing of the event its entry on the stack must keep. None if it may need two."""
    if not trigger.happenings.isdisjoint(("targeted", "activate")) and _OF_THE_STACK.search(effect):
        return "dealer"
    if "damage" in trigger.happenings and trigger.dealer != THIS and _OF_AN_OBJECT.search(effect):
        if trigger.filter in (A_PLAYER, ANYTHING):
            return "dealer"
        if trigger.dealer != ANYTHING or "that source" in effect:
            return None
    is_of_another = trigger.filter not in (A_PLAYER, ANYTHING, THIS)
    if "damage" in trigger.happenings and is_of_another and "each other" in effect:
        return None  # That is other than what was dealt the damage.
    is_of_nothing = trigger.filter == A_PLAYER or trigger.happenings <= {"gain_life", "lose_life"}
    return "player" if is_of_nothing and _OF_A_PLAYER.search(effect) else "object"
