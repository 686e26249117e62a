"""What an effect that is kept as words may do. The planner prunes by these, so each errs to yes."""

import re
from collections.abc import Set

from castable_models.oracle.patterns import lazy
from castable_models.vocabulary.effects import Lasting, NotModelled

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


def may_cause(text: str, events: Set[str]) -> bool:
    """Whether an effect with these words could bring about any of these EVENTS."""
    return any(re.search(_CAUSES[event], text.lower()) for event in events)


def may_take_from_graveyard(effect: NotModelled) -> bool:
    return _FROM_A_GRAVEYARD.search(effect.text) is not None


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
