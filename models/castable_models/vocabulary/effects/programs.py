"""Instructions that hold other instructions, and all that one spell or ability does (CR 608.2)."""

from enum import IntEnum

from castable_models.vocabulary.demands import Toll
from castable_models.vocabulary.effects.instructions import Instruction, Instructions
from castable_models.vocabulary.effects.picks import CONTROLLER, SOURCE, Pick
from castable_models.vocabulary.targets import NO_TARGETS, Targeting
from castable_models.vocabulary.terms import (
    Amount,
    Condition,
    Quantity,
    Term,
)


class May(Instruction, frozen=True):
    """It can be chosen only if its first instruction can be followed in full (CR 608.2d)."""

    do: Instructions
    otherwise: Instructions = ()
    who: Pick = CONTROLLER
    """The one player who chooses."""


class Pay(Instruction, frozen=True):
    """A cost that is paid as an effect resolves (CR 118.12). It comes only first in a `May`."""

    toll: Toll
    who: Pick = CONTROLLER
    """The player, or the object whose controller pays."""


class OneWay(Instruction, frozen=True):
    """The player picks one, by its label."""

    ways: tuple[tuple[str, Instructions], ...]
    who: Pick = CONTROLLER


class If(Instruction, frozen=True):
    condition: Condition
    then: Instructions
    otherwise: Instructions = ()
    about: Pick = SOURCE
    """The condition's subject."""


class IfDone(Instruction, frozen=True):
    """ "If you do", after an instruction that was not optional (CR 118.12)."""

    then: Instructions
    otherwise: Instructions = ()


class WithX(Instruction, frozen=True):
    """ "Where X is", or with `repeat`, "X times"."""

    amount: Amount
    do: Instructions
    repeat: bool = False
    about: Pick | None = None
    """What "its" stands for in the amount, if nothing has been spoken of before."""
    briefly: bool = False
    """The text has no such X, so later words keep their own."""
    signed: bool = False
    """It may be negative (CR 107.1b)."""


class Reach(IntEnum):
    """What an effect that is not modelled could change."""

    NOTHING = 0
    """Nothing that a play depends on: combat, an opponent's life or hand."""
    CARDS = 1
    """Which cards are in your hand, library and graveyard."""
    ANYTHING = 2


class NotModelled(Instruction, frozen=True):
    text: str
    reach: Reach = Reach.ANYTHING
    optional: bool = False
    """Leaving it out is a choice that its controller has."""


class Program(Term, frozen=True):
    """All that one spell or ability does."""

    do: Instructions = ()
    targeting: Targeting = NO_TARGETS
    modes: tuple[Instructions, ...] = ()
    paid: tuple[str, Quantity] | None = None
    """Its X is this number of the object that a step of this name took, to pay for it."""
