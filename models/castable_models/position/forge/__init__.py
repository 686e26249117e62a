"""Forge's puzzles and saved game states. The human player is `you`, and has priority."""

from castable_models.errors import CastableError
from castable_models.position.converted import LineError
from castable_models.position.documents import Document
from castable_models.position.forge.game import convert
from castable_models.position.forge.text import split


def read_state(text: str, source: str) -> Document:
    """The file's one position."""
    name, settings = split(text)
    head = {"name": name} if name else {}
    try:
        return Document(source, None, head | convert(settings), is_converted=True)
    except LineError as error:
        return Document(source, error.line, head, str(error))
    except CastableError as error:
        return Document(source, None, head, str(error))
