"""The record of a choice made while something resolved."""

import msgspec

from castable_models.position.state import Id


class Decision(msgspec.Struct, frozen=True, omit_defaults=True):
    """A choice that was made, and the card that asked for it."""

    card: str
    choice: str
    """What was asked: discard, search, explore, target, may..."""
    ids: tuple[Id, ...] = ()
    cards: tuple[str, ...] = ()
    """The objects or players chosen, by id and by name."""
    answer: str | None = None

    def __str__(self) -> str:
        parts = filter(None, (", ".join(self.cards), self.answer))
        return f"{self.choice}: {' -> '.join(parts) or 'nothing'}"
