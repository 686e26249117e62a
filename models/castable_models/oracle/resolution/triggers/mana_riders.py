"""What mana does to the spell that it is spent on (CR 106.6)."""

from collections.abc import Iterator

from castable_models.oracle import phrases
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.programs import read_program
from castable_models.oracle.resolution.triggers.triggered import with_effect
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.effects import (
    ON_ITS_MANA,
    UNCOUNTERABLE,
    Enters,
    Later,
    NotModelled,
    Program,
    Trigger,
)
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import ANYTHING, SUBJECT, THIS, CommanderCasts

_SPENT = lazy(
    r"\. (if|when) (?:(?:that|this|any of that) mana is spent (?:on|to cast)"
    r"|you spend this mana to cast) ([^,]+), (.+)"
)
_CHANGE = lazy(
    r"(?:it|that creature|that spell) (?:gains (haste)(?: until end of turn)?"
    r"|enters with an additional (\S+) counter on it|can't be countered)"
)
_BY_CASTS = lazy(
    r"it enters with a number of additional (\S+) counters on it equal to the number of times it's "
    r"been cast from the command zone this game"
)
_OF_ITS_COST = lazy(r"\b(?:x|that|this way|sacrificed|exiled|discarded)\b")
_SAFE = ", and that spell can't be countered"
_HAPPENINGS = frozenset({ON_ITS_MANA})


def riders(line: str) -> Iterator[Trigger]:
    """The rider of a mana ability that has one. It is unread unless all of it can be read."""
    spent = _SPENT.search(line)
    spells = phrases.read_some(spent[2]) if spent else None
    such = spells.filter if spells else ANYTHING
    if line.endswith(_SAFE):
        do = Enters("gaining", UNCOUNTERABLE)
        yield Trigger("", _HAPPENINGS, Program((do,)), static=True)
    elif spent and spells and spent[1] == "when":
        yield Trigger("", _HAPPENINGS, read_program(spent[3], []), such)
    elif spent and spells and (change := _CHANGE.fullmatch(spent[3])):
        gains = Enters("gaining", "Haste" if change[1] else UNCOUNTERABLE)
        do = Enters("with counters", change[2]) if change[2] else gains
        yield Trigger("", _HAPPENINGS, Program((do,)), such, static=True)
    elif spent and spells and (change := _BY_CASTS.fullmatch(spent[3])):
        do = Enters("with counters", change[1], CommanderCasts(SUBJECT))
        yield Trigger("", _HAPPENINGS, Program((do,)), such, static=True)
    else:
        yield Trigger("", _HAPPENINGS, Program(), such, unread=NotModelled(line), static=True)


def follows_mana_ability(line: str, abilities: tuple[Ability, ...]) -> Trigger | None:
    """For a mana ability that goes on with "when you do" or "when you next cast".

    It is `static`, since the referee knows of the first, and the second only sets a trigger up.
    """
    if not any(isinstance(each, ManaAbility) for each in abilities):
        return None
    if effect := line.partition(". when you do, ")[2]:  # CR 603.12
        trigger = Trigger("", frozenset({"reflexive"}), Program(), THIS, static=True)
        return None if _OF_ITS_COST.search(effect) else with_effect(trigger, effect, [])
    _, found, rest = line.partition(". when you next cast ")
    if not found:
        return None
    do = read_program(f"when you next cast {rest}", []).do
    is_read = len(do) == 1 and isinstance(do[0], Later)
    return Trigger("", frozenset({"mana"}), Program(do), THIS, static=True) if is_read else None
