"""The point of view from which a term is evaluated."""

from typing import TYPE_CHECKING, Literal

from castable.board.objects import GameObject
from castable.structs import MutableStruct
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Action
from castable_models.vocabulary.terms import Zone

if TYPE_CHECKING:
    from castable.board.board import Board


class Attempt(MutableStruct):
    """A play, or a mana ability's activation, as other abilities see it."""

    action: Action
    subject: GameObject
    """The spell as it is on the stack, the land, or the ability's source."""
    zone: Zone
    """Where the card was when the play was announced."""
    keywords: frozenset[str] = frozenset()
    """Its `via`, its options and the ability's keyword."""
    x: int = 0
    targets: tuple[GameObject | int, ...] = ()
    """Objects, and players by number."""
    mana_ability: bool = False
    player: int = YOU
    repeats: tuple[tuple[str, int], ...] = ()
    """How often each repeatable cost is paid."""
    only_mana: str = ""
    """The only mana types that may pay for the ability; empty is any."""


class Context(MutableStruct):
    board: "Board"
    source: GameObject
    """The object that has the ability: "this", whose controller is "you"."""
    attempt: Attempt | None = None
    subject: GameObject | None = None
    """The object that a continuous effect is being applied to; else the attempt's subject."""
    player: int | None = None
    """Who.THAT."""


class Undecided(Exception):
    """A hidden card or unread text decides the value asked for."""

    def __init__(
        self,
        code: Literal["hidden", "unread"],
        card: str | None = None,
        text: str = "",
        least: int | None = None,
        most: int | None = None,
    ) -> None:
        super().__init__(code, card, text, least, most)
        self.code = code
        self.card = card
        self.text = text
        self.least = least
        self.most = most
