"""What keeps a player from losing the game (CR 104.3)."""

from typing import Literal

from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.terms import Who


class CannotLose(Ability, frozen=True):
    who: Who
    to: Literal["life", "anything"] = "anything"
    """`life`: they are safe only from having 0 or less life (CR 704.5a)."""
    instead: str = ""
    """The words of what happens in place of losing, which is not modelled."""
