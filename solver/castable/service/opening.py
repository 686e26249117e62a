"""What a file that a player opens on the page holds: positions, or a deck."""

import gzip
import io
import zlib
from contextlib import suppress
from itertools import islice

from castable.api.replies import Answer
from castable_models.decks.reading import parse_deck
from castable_models.decoding import decode
from castable_models.errors import CastableError
from castable_models.position.documents import Document
from castable_models.position.files import read_documents
from castable_models.position.write import to_dict

MAX_POSITIONS = 300
_MAX_DECK_BYTES = 900_000
"""A deck's text comes back in a request, which has a limit of its own."""


def opened(name: str, content: bytes) -> Answer:
    """`positions` and whether there are `more`, or else the text of a `deck`."""
    documents = list(islice(read_documents(name, content), MAX_POSITIONS + 1))
    positions = [_position(document) for document in documents[:MAX_POSITIONS]]
    meant_as_position = (
        name.lower().endswith((".yaml", ".yml"))
        or any("position" in each for each in positions)
        or any(isinstance(each.data, dict) and "you" in each.data for each in documents)
    )
    if not meant_as_position and (deck := _deck_text(content)):
        return {"deck": deck}
    return {"positions": positions, "more": len(documents) > MAX_POSITIONS}


def _position(document: Document) -> Answer:
    try:
        return {"name": document.name, "position": to_dict(document.parse())}
    except CastableError as error:
        return {"name": document.name, "error": str(error)}


def _deck_text(content: bytes) -> str | None:
    """The text of gzipped content that lists more cards than it has bad lines."""
    with suppress(CastableError, OSError, EOFError, zlib.error):
        data = gzip.GzipFile(fileobj=io.BytesIO(content)).read(_MAX_DECK_BYTES + 1)
        if len(data) <= _MAX_DECK_BYTES:
            text = decode(data).text
            deck, bad_lines, _ = parse_deck(text, most_advised=0)
            if len(deck.main) + len(deck.commanders) > len(bad_lines):
                return text
    return None
