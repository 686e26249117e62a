"""What an effect that is kept as words may do. The planner prunes by these, so each errs to yes."""

import re
from collections.abc import Set

from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.reach import reach_of
from castable_models.vocabulary.effects import Lasting, NotModelled, Reach
from castable_models.vocabulary.type_words import CREATURE_TYPES

_BURYING = r"discard|mill|sacrific|graveyard"
_CAUSES = {
    **dict.fromkeys(("discard", "mill", "graveyard", "dies", "leaves", "sacrifice"), _BURYING),
    **dict.fromkeys(("lose_life", "damage"), r"\blos[et]|\bdeals"),
    "draw": "draw",
    "search": "search",
    "hand": r"discard|draw|exile",
}
"""For each event, the words of an effect that could bring it about. `hand` is any change to one."""
EVENTS = frozenset(_CAUSES)
_TOPICS = {
    "size": r"\bgets? |\bgains? (?!\w+ life|life)|power|toughness",
    "saving": r"\bprevent\b(?! all combat)|\bregenerate\b|indestructible",
    "piercing": r"can't be prevented",
    "exile instead": r"would die",
    "monarch": r"monarch",
    "name": r"card name",
}
_FROM_A_GRAVEYARD = lazy(r"from [\w' ]*graveyard")
_OCCASION = lazy(r"^when(?:ever)? [^,]+, ")
_MAKES_NO_MANA = lazy(
    r"\b(?:destroy|deals?|damage|fights?|tap|additional|already|enters? with"
    r"|counters?|ward|put(?= \w+ [+-]))\b|[+-]\w/[+-]\w|exile [\w' ]*graveyards?$"
)
_OWN_GAIN = lazy(r"(?:you (?:may )?)?(?:create|draw|scry|surveil|amass|investigate|encore|ward)\b")
_OF_OTHERS = lazy(r"player|opponent|controller|owner|copy|\"")
_HARMING = lazy(
    r"\b(?:counter|destroy|exile|tap) (?:\w+ ){0,4}target|damage (?:\w+ ){0,8}target|/-"
    r"|owner's (?:hand|library)|target player (?:discards|sacrifices|loses)|\bfights?\b"
)


def may_cause(text: str, events: Set[str]) -> bool:
    """Whether an effect with these words could bring about any of these EVENTS."""
    return any(re.search(_CAUSES[event], text.lower()) for event in events)


def may_lead_to_mana(text: str, reach: Reach) -> bool:
    """Whether it could add mana, lower a cost, or let a card be used again."""
    if reach < Reach.ANYTHING:
        return reach is Reach.CARDS and _FROM_A_GRAVEYARD.search(text) is not None
    rest = _MAKES_NO_MANA.sub("", _OCCASION.sub("", text.lower()))
    words = [word for word in rest.rstrip(".").split() if word not in CREATURE_TYPES]
    return rest == text.lower() or reach_of(" ".join(words)) is not Reach.NOTHING


def is_about_its_controller(effect: NotModelled) -> bool:
    """Whether it only gives its controller cards or tokens."""
    text = _OCCASION.sub("", effect.text.lower())
    return _OWN_GAIN.match(text) is not None and _OF_OTHERS.search(text) is None


def has_target(effect: NotModelled) -> bool:
    return "target" in effect.text


def harms_its_target(effect: NotModelled) -> bool:
    return _HARMING.search(effect.text) is not None


def may_shrink(effect: Lasting) -> bool:
    """Whether it could lower a power or a toughness."""
    return "-" in effect.text


def may_kill_or_strip(effect: Lasting) -> bool:
    """Whether it could lower a toughness or take an ability away."""
    return "/-" in effect.text or " loses " in effect.text


def is_boost(effect: Lasting) -> bool:
    """Whether it raises one creature's power."""
    return " gets +" in effect.text


def topics_of(text: str) -> set[str]:
    """The ways in which an effect that is mostly for combat could bear on another card."""
    return {topic for topic, words in _TOPICS.items() if re.search(words, text)}
