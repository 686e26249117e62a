"""Copies of permanents, spells and abilities (CR 707)."""

from castable_models.vocabulary.effects.instructions import Instruction
from castable_models.vocabulary.effects.picks import CONTROLLER, SOURCE, Pick
from castable_models.vocabulary.terms import Amount, Filter, Term


class Exceptions(Term, frozen=True):
    """How a copy differs from what it copies (CR 707.9)."""

    keeps_name: bool = False
    adds: tuple[str, ...] = ()
    """Supertypes, card types and subtypes."""
    creature_types: tuple[str, ...] | None = None
    """In place of those that it would have."""
    not_legendary: bool = False
    colors: str | None = None
    size: tuple[int, int] | None = None
    halved: bool = False
    """Its power and toughness are half, rounded up, of what the object had."""
    no_mana_cost: bool = False
    lines: tuple[str, ...] = ()
    keeps_ability: bool = False
    """It has the ability that makes it a copy."""
    counters: tuple[tuple[str, Amount, str], ...] = ()
    """Each kind that it enters with, how many, and a type that it must have for that."""


EXACTLY = Exceptions()


class CreateCopy(Instruction, frozen=True):
    """Tokens that are copies of each object (CR 707.2)."""

    what: Pick
    count: Amount = 1
    tapped: bool = False
    but: Exceptions = EXACTLY
    who: Pick = CONTROLLER
    of_card: bool = False
    """Otherwise a permanent that has left is copied as it last was (CR 608.2h)."""


class EnterAsCopy(Instruction, frozen=True):
    """The permanent that is about to enter does so as a copy (CR 707.5)."""

    what: Pick
    but: Exceptions = EXACTLY
    until_end_of_turn: bool = False
    if_embalmed: bool = False
    """The exceptions apply only then."""


class BecomeCopy(Instruction, frozen=True):
    of: Pick
    but: Exceptions = EXACTLY
    until_end_of_turn: bool = False
    what: Pick = SOURCE


class CopySpell(Instruction, frozen=True):
    """Copy a spell or an ability (CR 707.10)."""

    what: Pick
    count: Amount = 1
    new_targets: bool = False
    who: Pick = CONTROLLER
    optional: bool = False
    at_each: Filter | None = None
    """In place of `count`, there is one aimed at each other such object that it could target."""


class ChangeTargets(Instruction, frozen=True):
    """Of a spell or an ability. Unless it is `optional`, they change if they can (CR 115.7)."""

    what: Pick
    optional: bool = False
