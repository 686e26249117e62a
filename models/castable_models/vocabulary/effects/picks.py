"""The objects and players that an instruction acts on."""

from typing import Literal

from castable_models.vocabulary.terms import (
    Amount,
    Condition,
    Filter,
    Objects,
    Quantity,
    Term,
    Who,
)


class Pick(Term, frozen=True):
    """The objects or players that an instruction acts on."""


class Known(Pick, frozen=True):
    """`it` is whatever was last spoken of, and `that` the same but never the source.

    `linked` is the one card that another ability of the source exiled (CR 607.2a), and `rest`
    what is left of the cards that were last turned up. `spell` is the spell last spoken of.
    """

    which: Literal[
        "this",
        "it",
        "that",
        "host",
        "linked",
        "rest",
        "spell",
        "that player",
        "its controller",
        "its owner",
        "convokers",
    ]


class Targeted(Pick, frozen=True):
    index: int
    """Which instance of the word "target", counting from 0 within the text or the mode."""


class Every(Pick, frozen=True):
    objects: Objects
    but: Pick | None = None
    """ "Each other": other than these, or than the source if the pick is a player."""


class Tie(Term, frozen=True):
    """What objects that are chosen together must meet as a group."""

    how: Literal["different names", "share a land type", "total mana value", "one of each type"]
    most: Amount = 0


ALL = 10**6
"""As the `least` of a choice: all that fit."""


class Some(Pick, frozen=True):
    """Chosen as the instruction is followed (CR 608.2d)."""

    objects: Objects
    least: Amount = 1
    most: Amount | None = 1
    among: bool = False
    """From the cards last turned up or spoken of, wherever they are now."""
    tie: Tie | None = None
    at_random: bool = False
    of: Pick | None = None
    """With `among`, from these objects."""


class Namesakes(Pick, frozen=True):
    """The object, and all such others that share a name with it."""

    of: Pick
    objects: Objects


class Seats(Pick, frozen=True):
    who: Who
    when: Condition | None = None
    """What each, as Who.THAT, must meet."""
    did: bool | None = None
    """Only those who did, or did not, what the last instruction asked of them."""
    one: bool = False
    """You choose one of them."""


class Top(Pick, frozen=True):
    """Of your library, or of that player's."""

    count: Amount = 1
    theirs: bool = False
    until: Filter | None = None
    """Down to where `count` such cards have turned up. Those are then what is spoken of."""


class ThatMany(Quantity, frozen=True):
    """How many objects the last instruction acted on."""

    greatest: bool = False
    """For any one player."""


class LifeLost(Quantity, frozen=True):
    """By all the players that the last instruction to lose life was about."""


SOURCE, IT, THAT = Known("this"), Known("it"), Known("that")
CONTROLLER = Seats(Who.YOU)
