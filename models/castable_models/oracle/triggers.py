"""Triggered abilities (CR 603).

One that uses the stack resolves only after priority is passed, so it cannot help or hinder a play
that is made now. Those that tapping for mana sets off are part of what a mana source does.
"""

import re

from castable_models.caching import cached
from castable_models.cards.card import Face
from castable_models.oracle import families
from castable_models.oracle.patterns import lazy
from castable_models.oracle.text import event_end, unquoted
from castable_models.oracle.verdicts import enforced, irrelevant
from castable_models.vocabulary.abilities import Line
from castable_models.vocabulary.mana_abilities import ManaAbility

_STARTS = ("when ", "whenever ", "at the beginning of ", "at end of ", "at the end of ")
_TARGET_IN_EVENT = lazy(r"when(?:ever)? (?:[^,]* )?(?<!the )(?<!single )(?<!that )target ")
_BY_MANA_ABILITY = lazy(
    r"\bfor (?:mana|\{[wubrgc]\})|activates? a mana ability|mana ability of|causes you to add"
)
_BY_TAPPING = lazy(r"when(?:ever)? .*becomes? tapped")
_HURTS_CONTROLLER = lazy(
    r"damage to (?:you|each player|(?:that \w+'s|its) controller|that player)"
    r"|\b(?:you|controller|that player|each player) loses? \w+ life"
)
_REFLEXIVE = lazy(r"(?i)\. (?:when you do,|roll a d)")


def is_trigger(line: str, face: Face) -> bool:
    """CR 603.1. "When target creature dies this turn" is instead what a spell does (CR 603.7)."""
    if line.startswith(_STARTS):
        spell = "Instant" in face.type_line or "Sorcery" in face.type_line
        return not (spell and _TARGET_IN_EVENT.match(line))
    # CR 702.159a, 720.3a.
    return line.startswith(("visit — ", "prize — ", "to solve — "))


@cached(4096)
def has_reflexive_trigger(ability: ManaAbility) -> bool:
    """Whether its own effect puts a triggered ability on the stack (CR 603.12)."""
    return _REFLEXIVE.search(ability.text) is not None


def read_trigger(line: str, face: Face) -> Line | None:
    """None if a mana ability sets it off, it makes mana or costs life, and it cannot be read."""
    event = unquoted(line)[: event_end(line)]
    if _BY_MANA_ABILITY.search(event) or _BY_TAPPING.match(event):
        found = families.read_mana(line, face)
        if found is not None:
            return enforced(found, "trigger")
        is_mana_ability = _BY_MANA_ABILITY.search(event) and re.search(r"\badds?\b", line)
        if is_mana_ability or _HURTS_CONTROLLER.search(line):  # CR 605.1b
            return None
    if "the target of" in event:
        from castable_models.oracle.wards import read_ward_trigger  # Few cards need it.

        return Line("", "irrelevant", read_ward_trigger(line), "trigger")
    return irrelevant("trigger")
