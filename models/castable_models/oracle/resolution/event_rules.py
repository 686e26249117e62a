"""Static abilities that stop or multiply draws, searches, triggers and tokens."""

import re

from castable_models.oracle import phrases
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.effects import EventRule
from castable_models.vocabulary.terms import (
    YOURS,
    Compare,
    ControlledBy,
    InZone,
    Objects,
    ThisTurn,
    Who,
    all_of,
    any_of,
)

EVENT_RULES: Rules[EventRule] = Rules()

_PLAYERS = r"(players|each player|your opponents|each opponent|you)"
_CAUSES = r"(entering or dying|entering|dying)"
_HAPPENINGS = {"entering": "enter", "dying": "dies"}


def _who(words: str) -> Who:
    return Who.YOU if words == "you" else Who.OPPONENT if "opponent" in words else Who.ANYONE


def _happenings(words: str) -> frozenset[str]:
    return frozenset(_HAPPENINGS[word] for word in words.split(" or "))


@EVENT_RULES.on(rf"{_PLAYERS} can't draw (cards|more than one card each turn)")
def _no_draw(players: str, how_many: str) -> EventRule:
    has_drawn = Compare(ThisTurn("cards_drawn", Who.THAT), ">=", 1)
    return EventRule("", "no draw", _who(players), None if how_many == "cards" else has_drawn)


@EVENT_RULES.on(rf"{_PLAYERS} can't search libraries")
def _no_search(players: str) -> EventRule:
    return EventRule("", "no search", _who(players))


@EVENT_RULES.on(
    r"spells and abilities your opponents control can't cause their controller "
    r"to search their library"
)
def _no_own_search() -> EventRule:
    return EventRule("", "no own search", Who.OPPONENT)


@EVENT_RULES.on(
    rf"<objects> {_CAUSES} don't cause abilities( of permanents your opponents control)? to trigger"
)
def _no_trigger(objects: Objects, causes: str, theirs: str | None) -> EventRule:
    bearer = ControlledBy(Who.OPPONENT) if theirs else None
    return EventRule(
        "", "no trigger", Who.ANYONE, None, _happenings(causes), objects.filter, bearer
    )


@EVENT_RULES.on(
    rf"if <some> {_CAUSES} causes a triggered ability of (an? [^,]+) to trigger, "
    r"that ability triggers an additional time"
)
def _trigger_again(objects: Objects, causes: str, whose: str) -> EventRule | None:
    bearers = phrases.read_some(whose)
    if bearers is None:
        return None
    happenings = _happenings(causes)
    return EventRule(
        "", "trigger again", Who.ANYONE, None, happenings, objects.filter, bearers.filter
    )


@EVENT_RULES.on(
    r"if an effect would create one or more tokens under your control, "
    r"it creates twice that many of those tokens instead",
    r"if one or more tokens would be created under your control, "
    r"twice that many of those tokens are created instead",
)
def _twice_the_tokens() -> EventRule:
    return EventRule("", "tokens", Who.YOU)


@EVENT_RULES.on(
    r"if a triggered ability of (an?(?:other)? [^,]+) triggers, "
    r"(?:that ability|it) triggers an additional time"
)
def _always_again(whose: str) -> EventRule | None:
    parts = re.split(r" or (?=an(?:other)? |a )", whose)
    if whose.endswith(" you control"):
        parts = [part.removesuffix(" you control") + " you control" for part in parts]
    bearers = [read for part in parts if (read := phrases.read_some(part))]
    if len(bearers) < len(parts):
        return None
    such = any_of(*(all_of(each.filter, InZone(each.zones)) for each in bearers))
    zones = tuple(dict.fromkeys(zone for each in bearers for zone in each.zones))
    return EventRule("", "trigger again", bearer=such, bearer_zones=zones)


@EVENT_RULES.on(
    r"if you casting or copying <some> causes a triggered ability of a permanent you control "
    r"to trigger, that ability triggers an additional time"
)
def _again_for_spells(spells: Objects) -> EventRule:
    such = all_of(spells.filter, YOURS)
    return EventRule("", "trigger again", Who.YOU, None, frozenset({"cast", "copy"}), such, YOURS)
