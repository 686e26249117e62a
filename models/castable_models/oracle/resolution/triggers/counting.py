"""Triggers whose effect needs a number from their event. X stands for that number."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_some
from castable_models.vocabulary import terms
from castable_models.vocabulary.effects import (
    WITH_AN_AMOUNT,
    Counted,
    CountResolution,
    Instructions,
    Trigger,
)

_TO_CAST = r" to cast (?:it|that spell)"
_ITS_VALUE = terms.StatOf("mana_value", "subject")
_OF_A_SPELL: tuple[tuple[re.Pattern[str], str, Counted], ...] = (
    (lazy(rf"no mana was spent{_TO_CAST}"), "x is at most 0", "mana"),
    (lazy(rf"no colored mana was spent{_TO_CAST}"), "x is at most 0", "colored mana"),
    (
        lazy(rf"(?:at least (\w+)|(\w+) or more) mana was spent{_TO_CAST}"),
        r"x is at least \1\2",
        "mana",
    ),
    (lazy(rf"the amount of mana spent{_TO_CAST} is greater than"), "x is more than", "mana"),
    (lazy(rf"the amount of mana spent{_TO_CAST}"), "x", "mana"),
    (lazy(r"\b1 life for each of that spell's colors"), "x life", "colors"),
    (
        lazy(r"\ban? (\S+) counter( on ~) for each of that spell's colors"),
        r"x \1 counters\2",
        "colors",
    ),
    (lazy(rf"mana from a treasure was spent{_TO_CAST}"), "x is at least 1", "treasure mana"),
    (lazy(r"the number of colors that spell is"), "x", "colors"),
    (lazy(r"with lesser mana value"), "with mana value less than x", _ITS_VALUE),
    (lazy(r"with equal or lesser mana value"), "with mana value x or less", _ITS_VALUE),
)
_THAT_MUCH = lazy(r"\bthat (?:much|many|amount of)\b")
_MAKES_A_NUMBER = lazy(
    r"\b(?:discard|sacrifice|mill|exile|remove|pay|reveal|draw|deal|lose)s? .*(?:\. |, | and )"
)
_MILLED = lazy(r"the number of [\w ]*cards milled this way")
_ITS_SIZE = lazy(
    r"(?<=equal to |ere x is )(its|that creature's|~'s) (power|toughness)(?=$|[.,]| to | on )"
)
_ITS_COUNTERS = lazy(
    r"the number of (?:(\S+) )?counters (?:on (it|that creature|~)|(it) had on it)"
)
_FOR_EACH_COUNTER = lazy(
    r"\b(?:an?|1) ((?:[^.,]+ )?(?:token|card|life)) for each (?:(\S+) )?counter on (it|~)(?=$|\.)"
)
_NAMES_ANOTHER = lazy(r"target (?!player|opponent)|another|reveal|mill|discard|search|sacrifice a")
_NTH_TIME = lazy(
    r"(?:this is|it's) the (first or second|first|second|third|fourth) time"
    r"(?: this ability has resolved this turn|(?=,))"
)
_OF_ONE_OBJECT = frozenset({"cast", "copy", "enter", "dies", "sacrifice", "discard", "leaves"})
_THAN_IT = (
    ("with equal or lesser mana value", "with mana value x or less"),
    ("with lesser mana value", "with mana value less than x"),
    ("with mana value equal to x", "with mana value x"),
)
_MOVES_ANOTHER = lazy(r"\b(?:sacrifice|discard|exile|reveal) (?!cards from)[^.]*[.,].* lesser")
_X_IS_X = lazy(r", where x is x\b(?! (?:plus|minus))")


def with_x_for_event(trigger: Trigger, effect: str) -> tuple[Trigger, str]:
    """The trigger with what its X counts, and the effect reworded.

    An effect with an X of its own is left as it is.
    """
    for counted, plainer in _readings(trigger, effect):
        has_own = re.search(r"\bx\b", effect) and not _X_IS_X.search(plainer)
        if not has_own and trigger.counts in (None, counted):
            return replace(trigger, counts=counted), _X_IS_X.sub("", plainer)
    return trigger, effect


def with_x_for_its_object(trigger: Trigger, effect: str) -> Iterator[tuple[Counted, str]]:
    """Rewordings for an effect that asks about its event's spell or permanent after other objects.

    Only what cannot change before the ability resolves is asked as it triggers.
    """
    if trigger.counts or trigger.batched or not trigger.happenings <= _OF_ONE_OBJECT:
        return
    noun = "spell" if trigger.happenings <= {"cast", "copy"} else "(?:creature|permanent|card)"
    has_x = re.search(r"\bx\b", effect)
    plainer = re.sub(rf"that {noun}'s mana value|the mana value of that {noun}", "x", effect)
    if noun != "spell" and _NAMES_ANOTHER.search(effect.partition("that ")[0]):
        plainer = effect
    for words, with_x in () if _MOVES_ANOTHER.search(effect) else _THAN_IT:
        plainer = plainer.replace(words, with_x)
    if plainer != effect and (not has_x or _X_IS_X.search(plainer)):
        yield terms.StatOf("mana_value", "subject"), _X_IS_X.sub("", plainer)
    test = re.search(r"if that spell is (an? [\w ]+?),", effect) if noun == "spell" else None
    if test and not has_x and (such := read_some(f"{test[1].removesuffix(' spell')} spell")):
        one = terms.Objects(terms.all_of(terms.SUBJECT, such.filter), (terms.Zone.STACK,))
        yield terms.Count(one), effect.replace(test[0], "if x is at least 1,")


def _readings(trigger: Trigger, effect: str) -> list[tuple[Counted, str]]:
    if trigger.happenings == {"cast"} and trigger.filter != terms.THIS:
        return [(n, words.sub(x, effect)) for words, x, n in _OF_A_SPELL if words.search(effect)]
    if trigger.happenings <= WITH_AN_AMOUNT or trigger.batched:
        uses = list(_THAT_MUCH.finditer(effect))
        if uses and not _MAKES_A_NUMBER.search(
            _THAT_MUCH.split(effect)[0] if len(uses) == 1 else effect
        ):
            return [("amount", _THAT_MUCH.sub("x", effect))]
        if trigger.happenings == {"mill"} and _MILLED.search(effect):
            return [("amount", _MILLED.sub("x", effect))]
    elif trigger.happenings <= {"dies", "leaves", "sacrifice"}:
        return _as_it_last_was(trigger, effect)
    return []


def _as_it_last_was(trigger: Trigger, effect: str) -> list[tuple[Counted, str]]:
    """A number of the permanent that has left (CR 608.2h)."""
    number: terms.Quantity
    if found := _ITS_SIZE.search(effect):
        whose, plainer = found[1], "x"
        number = terms.StatOf("power" if found[2] == "power" else "toughness", "subject")
    elif found := _ITS_COUNTERS.search(effect):
        whose, plainer = found[2] or found[3], "x"
        number = terms.CountersOn(found[1], terms.Objects(terms.SUBJECT))
    elif found := _FOR_EACH_COUNTER.search(effect):
        whose, plainer = found[3], f"x {found[1]}" + "s" * (not found[1].endswith("life"))
        number = terms.CountersOn(found[2], terms.Objects(terms.SUBJECT))
    else:
        return []
    before = effect[: found.start()]
    if whose.startswith("~"):
        is_of_it = trigger.filter == terms.THIS
    else:
        is_its_own = trigger.filter != terms.THIS and whose.startswith("it") and "~" in before
        is_of_it = not (is_its_own or _NAMES_ANOTHER.search(before))
    return [(number, effect.replace(found[0], plainer))] if is_of_it else []


def with_x_for_resolutions(effect: str) -> tuple[str, Instructions]:
    """For an ability that asks how often it has resolved: the effect reworded, and the count."""
    if "has resolved this turn" not in effect or re.search(r"\bx\b", effect):
        return effect, ()
    bounds = {"first": "exactly 1", "second": "exactly 2", "third": "exactly 3"}
    bounds |= {"fourth": "exactly 4", "first or second": "at most 2"}
    return _NTH_TIME.sub(lambda nth: f"x is {bounds[nth[1]]}", effect), (CountResolution(),)
