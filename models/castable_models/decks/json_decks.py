"""Decks in JSON, as MTGJSON, Scryfall and Moxfield write them: a list of entries for each part."""

from collections.abc import Iterator
from typing import Any

import msgspec

from castable_models.decks.deck import DeckPart, DeckRow, DeckRows
from castable_models.decks.headings import part_named, part_of_section
from castable_models.errors import CardDataError


def rows_of_json(text: str) -> DeckRows:
    try:
        document = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise CardDataError(f"the JSON is cut short or malformed ({error})") from None
    deck = _inside(document, "data")
    rows: list[DeckRow] = []
    for part, entries in _parts(deck):
        for key, entry in _keyed(_inside(entries, "cards")):
            if reading := _reading(key, entry):
                rows.append(DeckRow(len(rows) + 1, (reading,), part))
    if not rows:
        raise CardDataError("this JSON is not a deck: expected cards under a key like `mainBoard`")
    name = deck.get("name")
    return DeckRows(rows, name if isinstance(name, str) else None, unit="entry")


def _inside(value: Any, key: str) -> Any:
    return value.get(key, value) if isinstance(value, dict) else value


def _parts(deck: Any) -> Iterator[tuple[DeckPart, Any]]:
    if not isinstance(deck, dict):
        return
    if isinstance(sections := deck.get("entries"), dict):
        yield from ((part_of_section(key), entries) for key, entries in sections.items())
    elif isinstance(boards := _inside(deck, "boards"), dict):
        for key, entries in boards.items():
            # Moxfield's `main` is the card on the deck's cover.
            if (part := part_named(key)) and not (key == "main" and "mainboard" in boards):
                yield part, entries


def _keyed(entries: Any) -> list[tuple[str, Any]]:
    if isinstance(entries, dict):
        return list(entries.items())
    return [("", entry) for entry in entries] if isinstance(entries, list) else []


def _reading(key: str, entry: Any) -> tuple[str, str] | None:
    """The count and the name. None for the empty rows that Scryfall keeps."""
    if not isinstance(entry, dict):
        return (str(entry), key) if key else ("1", str(entry))
    card = entry.get("card") or entry.get("card_digest") or entry
    name = (card.get("name") if isinstance(card, dict) else card) or entry.get("raw_text", key)
    if not name and "raw_text" in entry:
        return None
    return str(entry.get("count", entry.get("quantity", 1))), str(name)
