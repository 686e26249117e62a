"""Builds a new card store beside the old one, then swaps it in with one rename."""

import hashlib
import os
import sqlite3
import time
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import IO

import msgspec

from castable_models.cards import catalog
from castable_models.cards.arena_ids import ArenaId
from castable_models.cards.files import Advance, read_records
from castable_models.cards.languages import language_name, language_of_file
from castable_models.cards.name_table import Columns, NameTable
from castable_models.cards.names import TOKEN_LAYOUTS, fold, names_of, tails
from castable_models.cards.records import CardRecord, Skipped
from castable_models.cards.starter import built_in_names, starter_version
from castable_models.cards.store import (
    APPLICATION_ID,
    FORMAT,
    SCHEMA,
    LaterFormatError,
    Store,
    store_path,
)
from castable_models.cards.translations import translations_of
from castable_models.errors import CardDataError

Record = CardRecord | ArenaId | Skipped

MAX_PROBLEMS = 10
NAMES_FROM = "sha256 "
"""Before a language's code, the key in `meta` for the download that its names came from."""
_ABANDONED_AFTER = 3600  # seconds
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


def import_cards(
    file: IO[bytes],
    label: str,
    advance: Advance = lambda _: None,
    updated_at: str = "",
    lang: str | None = None,
    checksum: str = "",
) -> Report:
    """Replace the store's cards with those of `file`, or add its Arena ids or names to them.

    With `lang`, a file of cards gives only its names in that language, unless the store has no
    cards yet; `checksum` is kept to say where they came from. On any failure the old store stays.
    """
    path = Path(store_path())
    report = Report(str(path), lang=lang)
    old = open_old_store()
    records = read_records(file, label, advance, bool(lang or language_of_file(label)))
    with scratch_file() as scratch:
        try:
            with closing(_create(scratch)) as db:
                _fill(db, old, records, label, updated_at, report)
                if checksum:
                    row = (f"{NAMES_FROM}{lang}", checksum)
                    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", row)
                db.commit()
        except sqlite3.Error as error:
            raise _unwritable(error) from None
        finally:
            if old:
                old.close()
        catalog.forget()  # Windows cannot replace a file that is open
        _swap(scratch, path)
    catalog.forget()
    return report


def _fill(
    db: sqlite3.Connection,
    old: Store | None,
    records: Iterator[Record | NameTable],
    label: str,
    updated_at: str,
    report: Report,
) -> None:
    head = list(islice(records, 1))
    first = head[0] if head else None
    rest = (record for record in chain(head, records) if not isinstance(record, NameTable))
    writer, has_cards = _StoreWriter(db, report), bool(old and old.has_cards)
    if isinstance(first, NameTable):
        _start_from(old, db, report)
        _add_table(first, old, writer, label, report)
    elif isinstance(first, ArenaId):
        if not has_cards:
            raise CardDataError(f"{label}: Arena's ids need cards to name; import the cards first")
        _start_from(old, db, report)
        writer.take(rest)
    elif report.lang and has_cards:
        _start_from(old, db, report)
        writer.take_names(rest, _known_names(old))
    else:
        writer.write(rest, label, updated_at)
        if old:
            _carry_over(old, db, report)
    if report.lang and not report.translations:
        causes = "".join(f"; {cause}" for cause in report.problems[:1])
        raise CardDataError(f"{label}: found no name in {language_name(report.lang)}{causes}")


def _start_from(old: Store | None, db: sqlite3.Connection, report: Report) -> None:
    """Copies the old store's cards, for an import that only adds to them."""
    if old:
        old.copy_to(db)
    else:
        db.execute("INSERT INTO meta VALUES ('version', '')")
    report.version = (old and old.meta["version"]) or starter_version()


def _known_names(store: Store | None) -> list[tuple[str, str]]:
    built_in = [(key, match.name) for key, matches in built_in_names().items() for match in matches]
    return built_in + (store.names() if store else [])


def _add_table(
    table: NameTable, old: Store | None, writer: "_StoreWriter", label: str, report: Report
) -> None:
    try:
        columns = Columns(table, _known_names(old), report.lang, language_of_file(label))
    except CardDataError as error:
        raise CardDataError(f"{label}: {error}") from None
    report.lang = columns.lang
    for pair in columns.pairs():
        if isinstance(pair, Skipped):
            writer.take([pair])
            continue
        english = columns.printed(pair.english)
        writer.add_name(columns.lang, pair.name, english or pair.english)
        if english is None:
            report.unknown_names += 1
            # Against the starter pool alone, nearly every name is unknown.
            if old and old.has_cards and report.unknown_names <= MAX_PROBLEMS:
                report.problems.append(f"line {pair.line}: no card is named {pair.english!r}")
    if old and old.has_cards and report.unknown_names == report.translations > 0:
        raise CardDataError(f"{label}: neither column has English card names; {report.problems[0]}")


def open_old_store() -> Store | None:
    """The store that an import would replace. A damaged one may go; one of a later format not."""
    try:
        return Store(store_path())
    except LaterFormatError:
        raise
    except CardDataError:
        return None


@contextmanager
def scratch_file() -> Iterator[Path]:
    """A fresh name beside the store, so on the same file system. Its file is removed afterwards."""
    home = Path(store_path()).parent
    scratch = home / f"cards-{uuid.uuid4().hex}.partial"
    try:
        home.mkdir(parents=True, exist_ok=True)
        for left in home.glob("cards-*.partial"):
            with suppress(OSError):  # a young one may belong to an import that is running
                if time.time() - left.stat().st_mtime > _ABANDONED_AFTER:
                    left.unlink()
        yield scratch
    except OSError as error:
        raise _unwritable(error.strerror or error) from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def _unwritable(cause: object) -> CardDataError:
    return CardDataError(f"cannot write the card store {store_path()}: {cause}; it is unchanged")


def _create(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path)
    # Nobody reads this file until it is whole, so it needs no journal.
    db.executescript(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000;"
        f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {SCHEMA}"
    )
    return db


def _swap(scratch: Path, path: Path) -> None:
    with scratch.open("rb+") as file:
        os.fsync(file.fileno())
    scratch.replace(path)
    with suppress(OSError):  # not every system can flush a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _carry_over(old: Store, db: sqlite3.Connection, report: Report) -> None:
    """Keeps the old store's translated names and Arena ids, which come from many files."""
    try:
        for (lang,) in old.rows("SELECT DISTINCT lang FROM translations"):
            names = old.rows("SELECT * FROM translations WHERE lang = ?", lang)
            db.executemany("INSERT OR IGNORE INTO translations VALUES (?, ?, ?, ?)", names)
        sources = [item for item in old.meta.items() if item[0].startswith(NAMES_FROM)]
        db.executemany("INSERT OR IGNORE INTO meta VALUES (?, ?)", sources)
        ids = old.rows("SELECT arena_id, english FROM arena_ids")
        db.executemany("INSERT OR IGNORE INTO arena_ids VALUES (?, ?)", ids)
    except CardDataError:
        report.problems.append("the old store was damaged: its translations and Arena ids are lost")


class _StoreWriter:
    """Writes records into a new card store, keeping the best printing of each card."""

    def __init__(self, db: sqlite3.Connection, report: Report) -> None:
        self._db = db
        self._report = report
        self._best: dict[object, CardRecord] = {}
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
                self._db.execute(_FORGET_NAMES, card)
            self._db.execute("INSERT OR REPLACE INTO translations VALUES (?, ?, ?, ?)", row)
        self._report.translations += 1

    def _add_names(self, entry: CardRecord) -> list[str]:
        names = [n for n in dict.fromkeys(entry.translations) if self._report.lang in (None, n[0])]
        for lang, name, english in names:
            self.add_name(lang, name, english)
        return [english for _, _, english in names]

    def write(self, records: Iterable[Record], label: str, updated_at: str) -> None:
        self.take(records)
        if not self._best:
            layouts = [f"unknown layout {name!r}" for name in self._report.skipped_layouts]
            causes = "".join(f"; {cause}" for cause in (self._report.problems + layouts)[:1])
            raise CardDataError(f"{label}: found no Scryfall or MTGJSON AtomicCards card{causes}")
        self._write_cards()
        meta = {"version": self._report.version, "updated_at": updated_at}
        self._db.executemany("INSERT INTO meta VALUES (?, ?)", meta.items())

    def _skip(self, skipped: Skipped) -> None:
        if skipped.layout is not None:
            self._report.skipped_layouts[skipped.layout] += 1
            return
        self._report.malformed += 1
        if len(self._report.problems) < MAX_PROBLEMS:
            self._report.problems.append(skipped.problem)

    def _add(self, entry: CardRecord) -> None:
        card = entry.card
        if entry.arena_id:
            row = (entry.arena_id, card.name)
            self._db.execute("INSERT OR REPLACE INTO arena_ids VALUES (?, ?)", row)
        self._add_names(entry)
        # A name means one card (CR 201.2), but many different tokens share theirs.
        identity = card if card.layout in TOKEN_LAYOUTS else card.name
        if rival := self._best.get(identity):
            self._report.duplicates += 1
            if _merit(rival) >= _merit(entry):
                return
        self._best[identity] = msgspec.structs.replace(entry, translations=())

    def _write_cards(self) -> None:
        # Sorted, so that the store and its version do not depend on the order of the file.
        rows = sorted(
            ((msgspec.json.encode(entry.card), entry) for entry in self._best.values()),
            key=lambda row: row[0],
        )
        digest = hashlib.sha256()
        for number, (data, entry) in enumerate(rows, 1):
            digest.update(data)
            row = (number, entry.oracle_id, " ".join(entry.legal_in), data)
            self._db.execute("INSERT INTO cards VALUES (?, ?, ?, ?)", row)
            self._write_names(number, entry)
        self._report.tokens = sum(entry.card.layout in TOKEN_LAYOUTS for _, entry in rows)
        self._report.cards = len(rows) - self._report.tokens
        self._report.version = f"store-{digest.hexdigest()[:12]}"

    def _write_names(self, number: int, entry: CardRecord) -> None:
        for name, face, rank in names_of(entry.card):
            key = fold(name)
            # Among equal claims, a tournament card comes before a playtest or joke card.
            row = (key, number, face, name, rank + (not entry.legal_in))
            self._db.execute("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?, ?)", row)
            parts = [(tail, name) for tail in tails(key)]
            self._db.executemany("INSERT OR IGNORE INTO tails VALUES (?, ?)", parts)


def _merit(entry: CardRecord) -> tuple[bool, str]:
    """Ranks records of one name: a tournament card's wins, then the later printing's."""
    return bool(entry.legal_in), entry.released
