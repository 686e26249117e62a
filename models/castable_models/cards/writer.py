"""Writes the records of an import into a new card store."""

import hashlib
import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from castable_models.cards.arena_ids import ArenaId
from castable_models.cards.card import Card
from castable_models.cards.catalog import MAX_NAME
from castable_models.cards.names import TOKEN_LAYOUTS, fold, names_of, tails
from castable_models.cards.records import CardRecord, Skipped
from castable_models.cards.translations import translations_of
from castable_models.errors import CardDataError

Record = CardRecord | ArenaId | Skipped

MAX_PROBLEMS = 10
MAX_HELD = 100 << 20
"""Bytes of cards in memory, which is about three times what all real cards take."""
_OVERHEAD = 400
"""About the bytes that Python needs to hold a card, besides the card's own."""
_MOST_LAYOUTS = 100
_FORGET_NAMES = (
    "DELETE FROM translations INDEXED BY translations_by_english WHERE english = ? AND lang = ?"
)


@dataclass
class Report:
    """What an import did."""

    store: str
    version: str = ""
    cards: int = 0
    tokens: int = 0
    arena_ids: int = 0
    """The rows of an id table."""
    translations: int = 0
    lang: str | None = None
    """The language of the translations, if only one was taken."""
    unknown_names: int = 0
    """Translations of English names that no card has. They are kept for cards still to come."""
    duplicates: int = 0
    skipped_layouts: Counter[str] = field(default_factory=Counter)
    malformed: int = 0
    problems: list[str] = field(default_factory=list)
    """What is wrong with the first few malformed records, and with the old store."""


class _Printing(NamedTuple):
    """The best record of a card so far. It is held as JSON, so that its size is known."""

    card: bytes
    oracle_id: str | None
    legal_in: str
    merit: tuple[bool, bool, str]
    is_reversible: bool

    @property
    def size(self) -> int:
        return _OVERHEAD + len(self.card) + len(self.oracle_id or "") + len(self.legal_in)


class StoreWriter:
    """Writes records into a new card store, keeping the best printing of each card."""

    def __init__(self, db: sqlite3.Connection, report: Report, label: str) -> None:
        self._db = db
        self._report = report
        self._label = label
        self._best: dict[str | bytes, _Printing] = {}
        self._held = 0
        self._renamed: set[tuple[str, str]] = set()

    def take(self, records: Iterable[Record]) -> None:
        for record in records:
            if isinstance(record, Skipped):
                self._skip(record)
            elif isinstance(record, ArenaId):
                self._db.execute("INSERT OR REPLACE INTO arena_ids VALUES (?, ?)", record)
                self._report.arena_ids += 1
            else:
                self._add(record)

    def take_names(self, records: Iterable[Record], known: list[tuple[str, str]]) -> None:
        """Only the translations of the cards."""
        keys = dict(known)
        for record in records:
            if isinstance(record, CardRecord):
                added = self._add_names(record)
                self._report.unknown_names += sum(fold(english) not in keys for english in added)
            elif isinstance(record, Skipped):
                self._skip(record)

    def add_name(self, lang: str, name: str, english: str) -> None:
        """Adds a translation in place of those that earlier imports gave this card."""
        for row in translations_of(lang, name, english):
            if self._report.lang and (card := (row.english, lang)) not in self._renamed:
                self._renamed.add(card)
                self._hold(_OVERHEAD + len(row.english))
                self._db.execute(_FORGET_NAMES, card)
            self._db.execute("INSERT OR REPLACE INTO translations VALUES (?, ?, ?, ?)", row)
        self._report.translations += 1

    def _add_names(self, entry: CardRecord) -> list[str]:
        names = [n for n in dict.fromkeys(entry.translations) if self._report.lang in (None, n[0])]
        names = [row for row in names if max(map(len, row)) <= MAX_NAME]
        for lang, name, english in names:
            self.add_name(lang, name, english)
        return [english for _, _, english in names]

    def write(self, records: Iterable[Record], updated_at: str) -> None:
        self.take(records)
        if not self._best:
            layouts = [f"unknown layout {name!r}" for name in self._report.skipped_layouts]
            causes = "".join(f"; {cause}" for cause in (self._report.problems + layouts)[:1])
            raise CardDataError(
                f"{self._label}: found no Scryfall or MTGJSON AtomicCards card{causes}"
            )
        self._write_cards()
        meta = {"version": self._report.version, "updated_at": updated_at}
        self._db.executemany("INSERT INTO meta VALUES (?, ?)", meta.items())

    def _skip(self, skipped: Skipped) -> None:
        if skipped.layout is not None:
            self._report.skipped_layouts[skipped.layout] += 1
            if len(self._report.skipped_layouts) > _MOST_LAYOUTS:
                raise CardDataError(f"{self._label}: past the limit of {_MOST_LAYOUTS} layouts")
            return
        self._report.malformed += 1
        if len(self._report.problems) < MAX_PROBLEMS:
            self._report.problems.append(skipped.problem)

    def _add(self, entry: CardRecord) -> None:
        card = entry.card
        if len(card.name) > MAX_NAME:
            self._skip(Skipped(problem=f"{card.name[:60]!r}... is too long for a card's name"))
            return
        if entry.arena_id:
            row = (entry.arena_id, card.name)
            self._db.execute("INSERT OR REPLACE INTO arena_ids VALUES (?, ?)", row)
        self._add_names(entry)
        # A tournament card's record wins, then an ordinary printing's, then the later one's.
        merit = bool(entry.legal_in), not entry.is_reversible, entry.released
        data, formats = msgspec.json.encode(card), " ".join(entry.legal_in)
        printing = _Printing(data, entry.oracle_id, formats, merit, entry.is_reversible)
        # A name means one card (CR 201.2), but many different tokens share theirs.
        identity = data if card.layout in TOKEN_LAYOUTS else card.name
        if rival := self._best.get(identity):
            self._report.duplicates += 1
            if rival.merit >= merit:
                return
        self._hold(printing.size - (rival.size if rival else 0))
        self._best[identity] = printing

    def _hold(self, size: int) -> None:
        self._held += size
        if self._held > MAX_HELD:
            raise CardDataError(f"{self._label}: past the limit of {MAX_HELD >> 20} MB of cards")

    def _drop_partial_printings(self) -> None:
        """Drops a reversible printing that shows only some of the faces of another card."""
        named = {name: it for name, it in self._best.items() if isinstance(name, str)}
        ordinary = (name for name, printing in named.items() if not printing.is_reversible)
        faces = {face for name in ordinary if " // " in name for face in name.split(" // ")}
        for name, printing in named.items():
            if printing.is_reversible and faces.issuperset(name.split(" // ")):
                del self._best[name]
                self._report.duplicates += 1

    def _write_cards(self) -> None:
        self._drop_partial_printings()
        digest = hashlib.sha256()
        # Sorted, so that the store and its version do not depend on the order of the file.
        for number, printing in enumerate(sorted(self._best.values(), key=lambda p: p.card), 1):
            digest.update(printing.card)
            row = (number, printing.oracle_id, printing.legal_in, printing.card)
            self._db.execute("INSERT INTO cards VALUES (?, ?, ?, ?)", row)
            card = msgspec.json.decode(printing.card, type=Card)
            self._write_names(number, card, bool(printing.legal_in))
            self._report.tokens += card.layout in TOKEN_LAYOUTS
        self._report.cards = len(self._best) - self._report.tokens
        self._report.version = f"store-{digest.hexdigest()[:12]}"

    def _write_names(self, number: int, card: Card, is_legal: bool) -> None:
        for name, face, rank in names_of(card):
            key = fold(name)
            # Among equal claims, a tournament card comes before a playtest or joke card.
            row = (key, number, face, name, rank + (not is_legal))
            self._db.execute("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?, ?)", row)
            parts = [(tail, name) for tail in tails(key)]
            self._db.executemany("INSERT OR IGNORE INTO tails VALUES (?, ?)", parts)
