"""Words about what an effect has itself done, and instructions that go through a group."""

from typing import Literal

from castable_models.vocabulary.effects.instructions import Instruction, Instructions
from castable_models.vocabulary.effects.picks import Pick, Some
from castable_models.vocabulary.terms import ANYTHING, Filter, Objects, Quantity, Stat

Deed = Literal[
    "destroyed", "died", "exiled", "discarded", "milled", "sacrificed", "drawn", "revealed",
    "countered", "tapped", "damaged", "returned", "to hand", "to battlefield", "to graveyard",
]  # fmt: skip


class ThisWay(Pick, frozen=True):
    """The objects to which this effect has done the deed. The filter sees them as they were."""

    deed: Deed
    filter: Filter = ANYTHING


class OfThose(Quantity, frozen=True):
    """A number of those objects as they were (CR 608.2h)."""

    those: ThisWay
    how: Literal["count", "card types", "total", "greatest"] = "count"
    stat: Stat = "mana_value"


class DamageDealt(Quantity, frozen=True):
    """By this effect so far, after prevention."""


class Together(Pick, frozen=True):
    """Several picks that one verb acts on at once."""

    picks: tuple[Pick, ...]


class ForPlayers(Instruction, frozen=True):
    """Once for each of the players in turn order (CR 101.4), who is then "that player"."""

    who: Pick
    do: Instructions


class ForEach(Instruction, frozen=True):
    """Once for each of the objects, which is then "it"."""

    what: Pick
    do: Instructions


class ChooseWord(Instruction, frozen=True):
    """It is "the chosen" one for the rest of this effect."""

    kind: Literal["creature type", "color", "card name", "parity"]


class Extract(Instruction, frozen=True):
    """Exile the namesakes of what was last spoken of from one player's graveyard, hand and library.

    The player then shuffles.
    """

    whose: Pick
    draws: bool
    """They draw a card for each that was in their hand."""


class Process(Instruction, frozen=True):
    """It is followed once more each time that it comes to an `Again`."""

    do: Instructions


class Again(Instruction, frozen=True):
    """ "Repeat this process"."""


class KeepOnly(Instruction, frozen=True):
    """Each player sacrifices those of their permanents that none of the choices picks."""

    who: Pick
    among: Objects
    choices: tuple[Some, ...]
    you_choose: bool = False
