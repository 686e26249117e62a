"""Reading a deck."""

import os
from pathlib import Path

from castable_models.decks.deck import Deck
from castable_models.decks.reading import read_deck
from castable_models.errors import CardDataError


def load_deck(path: str | os.PathLike[str]) -> Deck:
    """Read a decklist, or the file of a deck builder, a game client or another engine."""
    if not isinstance(path, str | os.PathLike):
        raise CardDataError(f"expected a file's path, got a {type(path).__name__}")
    return read_deck(Path(path))
