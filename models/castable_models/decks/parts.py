"""Sorts a deck's cards into its parts, where the file leaves that to custom."""

from typing import NamedTuple

from castable_models.cards.card import Card
from castable_models.decks.deck import Deck, DeckPart

_LIMITED, _CONSTRUCTED, _COMMANDER = 40, 60, 100
"""The sizes of decks (CR 100.2a, 100.2b and 903.5a)."""
_LARGEST_SIDEBOARD = 15
"""In constructed play (CR 100.4a)."""


class Copies(NamedTuple):
    card: Card
    number: int
    part: DeckPart
    block: int


def deck_of(name: str | None, entries: list[Copies]) -> Deck:
    entries = _with_sideboard(_with_commanders(entries))
    parts: dict[DeckPart, list[str]] = {part: [] for part in DeckPart}
    for entry in entries:
        parts[entry.part] += [entry.card.name] * entry.number
    # Arena lists the companion in the sideboard as well, and some sites the commander in the deck.
    for part, others in (
        (DeckPart.COMPANION, (DeckPart.SIDEBOARD,)),
        (DeckPart.COMMANDERS, (DeckPart.SIDEBOARD, DeckPart.MAIN)),
    ):
        for card in dict.fromkeys(parts[part]):
            if other := next((other for other in others if card in parts[other]), None):
                parts[other].remove(card)
    return Deck(
        name=name,
        main=tuple(parts[DeckPart.MAIN]),
        sideboard=tuple(parts[DeckPart.SIDEBOARD]),
        companion=tuple(parts[DeckPart.COMPANION]),
        commanders=tuple(parts[DeckPart.COMMANDERS]),
    )


def _size(entries: list[Copies]) -> int:
    return sum(entry.number for entry in entries)


def _in(part: DeckPart, entries: list[Copies]) -> list[Copies]:
    return [entry for entry in entries if entry.part is part]


def _moved(entries: list[Copies], chosen: list[Copies], part: DeckPart) -> list[Copies]:
    moving = set(chosen)
    return [entry._replace(part=part) if entry in moving else entry for entry in entries]


def _with_commanders(entries: list[Copies]) -> list[Copies]:
    """Programs with no word for commanders put them in the sideboard, or apart at either end."""
    if not entries or _in(DeckPart.COMMANDERS, entries):
        return entries
    ends = [[e for e in entries if e.block == end.block] for end in (entries[-1], entries[0])]
    for few in (_in(DeckPart.SIDEBOARD, entries), *ends):
        if len(few) in (1, 2) and _size(few) == len(few):
            rest = [entry for entry in _in(DeckPart.MAIN, entries) if entry not in few]
            total = _size(rest) + len(few)
            legends = all("Legendary" in entry.card.faces[0].type_line for entry in few)
            singleton = 2 * len(rest) > _size(rest)
            if total == _COMMANDER or (total == _CONSTRUCTED and legends and singleton):
                return _moved(entries, few, DeckPart.COMMANDERS)
    return entries


def _with_sideboard(entries: list[Copies]) -> list[Copies]:
    """The last run of lines is the sideboard, unless blank lines only sort the main deck."""
    main = _in(DeckPart.MAIN, entries)
    blocks = len({entry.block for entry in main})
    if blocks < 2 or _in(DeckPart.SIDEBOARD, entries):
        return entries
    last = [entry for entry in main if entry.block == main[-1].block]
    total = _size(main) + _size(_in(DeckPart.COMMANDERS, entries))
    before = total - _size(last)
    if total in (_LIMITED, _CONSTRUCTED, _COMMANDER):
        return entries
    if _size(last) <= _LARGEST_SIDEBOARD:
        is_sideboard = blocks == 2 or before >= _LIMITED
    else:
        is_sideboard = before in (_LIMITED, _CONSTRUCTED, _COMMANDER) and total != _COMMANDER - 1
    return _moved(entries, last, DeckPart.SIDEBOARD) if is_sideboard else entries
