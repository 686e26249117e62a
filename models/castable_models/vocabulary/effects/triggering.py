"""Triggered abilities that are given or set up, and what triggers do to their own spell."""

from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.effects.instructions import Enters, Instruction
from castable_models.vocabulary.effects.picks import Pick
from castable_models.vocabulary.effects.programs import Program


class QuotedTrigger(Ability, frozen=True):
    """A triggered ability that an effect gives to a permanent (CR 113.10). It is read on demand."""

    text: str


class Reflexive(Instruction, frozen=True):
    """ "When you do": an ability with this text triggers at once (CR 603.12)."""

    text: str
    program: Program


class ChangeSpell(Instruction, frozen=True):
    """The spell gains a line, or will enter with counters. With no `change`, its X is doubled."""

    what: Pick
    change: Enters | None = None


class UseUp(Instruction, frozen=True):
    """What may be done only once each turn has now been done."""


class CountResolution(Instruction, frozen=True):
    """X is how often the ability has resolved this turn, this time included."""


class Prepare(Instruction, frozen=True):
    """The permanent becomes prepared, or unprepared (CR 723.3a-b)."""

    what: Pick
    prepared: bool = True
