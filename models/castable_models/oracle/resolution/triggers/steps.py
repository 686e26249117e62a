"""Triggers on the passing of the turn: the beginning of a step, and a Saga's chapters."""

import re

from castable_models.oracle.patterns import lazy
from castable_models.vocabulary.effects import Program, Trigger, beginning_of
from castable_models.vocabulary.terms import ANYTHING, Who

CHAPTER = lazy(r"([ivx]+(?:, [ivx]+)*) — (?:[^—.]+ — )?(.+)")
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_STEPS = (
    (r"upkeep(?: step)?", ("upkeep",)),
    (r"draw step", ("draw",)),
    (r"(?:first|precombat) main phase", ("main1",)),
    (r"(?:second|postcombat) main phase", ("main2",)),
    (r"main phase", ("main1", "main2")),
    (r"end of combat", ("end_combat",)),
    (r"combat(?: step)?", ("begin_combat",)),
    (r"end step", ("end",)),
    (r"cleanup step", ("cleanup",)),
)
_WHOSE = (
    (r"(?:each of )?your _s?|_ on your turn", Who.YOU),
    (r"(?:the |each |each player's )?_|_ on each player's turn", Who.ANYONE),
    (r"each (?:opponent|other player)'s _|_ on each opponent's turn", Who.OPPONENT),
    (r"enchanted (?:player|opponent)'s _|the _ of enchanted \w+'s controller", Who.ENCHANTED),
    (r"the chosen player's _", Who.CHOSEN),
)
_OPENING = lazy(r"at (?:the beginning of |the (?=end of combat))?")


def steps_in(event: str) -> frozenset[str]:
    """The beginning of each step that the words might be about."""
    named = (steps for words, steps in _STEPS if re.search(words, event))
    return frozenset(map(beginning_of, next(named, ("end",) if "turn" in event else ())))


def read_step(event: str) -> Trigger | None:
    """ "At the beginning of your upkeep", as a trigger with no text and no program (CR 603.2b)."""
    words = _OPENING.sub("", event, count=1)
    for step, _ in _STEPS:
        for whose, who in _WHOSE:
            if re.fullmatch(whose.replace("_", f"(?:{step})"), words):
                return Trigger("", steps_in(event), Program(), ANYTHING, who)
    return None


def chapter_numbers(numerals: str) -> list[int]:
    """CR 715.2a."""
    return [_NUMERALS.index(each) + 1 for each in numerals.split(", ")]
