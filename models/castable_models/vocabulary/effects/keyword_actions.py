"""Keyword actions that no plainer instruction spells out (CR 701)."""

from typing import Literal

from castable_models.vocabulary.effects.instructions import Instruction, Instructions
from castable_models.vocabulary.effects.picks import CONTROLLER, Pick
from castable_models.vocabulary.terms import Amount


class Happens(Instruction, frozen=True):
    """The keyword action counts as done, for the abilities that wait for it."""

    deed: str
    what: Pick | None = None


class Proliferate(Instruction, frozen=True):
    """CR 701.34a."""


class Designate(Instruction, frozen=True):
    """A position holds the designation as a counter of that name, though it is none."""

    what: Pick
    kind: str
    alone: bool = False
    """Whoever had it loses it: any player, or any permanent of yours."""


class PhaseOut(Instruction, frozen=True):
    what: Pick


class Manifest(Instruction, frozen=True):
    """Put the cards onto the battlefield face down (CR 701.40a, 701.58a).

    With `dread` only one is, and the rest go to the graveyard (CR 701.62a).
    """

    what: Pick
    how: Literal["manifest", "cloak", "dread"] = "manifest"
    who: Pick = CONTROLLER


class Blight(Instruction, frozen=True):
    """CR 701.68a."""

    who: Pick
    count: Amount


class SetAside(Instruction, frozen=True):
    """Exile the objects, so that their owners may cast them later in this way."""

    what: Pick
    how: Literal["airbend", "plot", "warp"]


class Exchange(Instruction, frozen=True):
    """Control of two permanents (CR 701.12b)."""

    what: Pick


class ExtraTurn(Instruction, frozen=True):
    """CR 500.7."""

    who: Pick


class Exploit(Instruction, frozen=True):
    """CR 702.110a-b."""


class Devour(Instruction, frozen=True):
    """CR 702.82a."""

    each: int


class Gift(Instruction, frozen=True):
    """The opponent to whom it was promised is "that player" (CR 702.174b)."""

    do: Instructions


class JoinAttack(Instruction, frozen=True):
    """The permanent that has just entered is attacking (CR 506.3)."""

    what: Pick


class PairUp(Instruction, frozen=True):
    """Soulbond, with the creature that entered, or with any as its own does (CR 702.95a)."""

    what: Pick | None = None


class Hideaway(Instruction, frozen=True):
    """CR 702.75a."""

    count: int


REMOVING = (Proliferate, PhaseOut, Blight, SetAside, Exchange, Exploit, Devour)
"""Those that can take a permanent away."""
