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
from castable_models.cards.entry import Entry, Skipped
from castable_models.cards.files import Advance, read_entries
from castable_models.cards.names import TOKEN_LAYOUTS, fold, names_of, tails
from castable_models.cards.store import (
    APPLICATION_ID,
    FORMAT,
    SCHEMA,
    LaterFormatError,
    Store,
    store_path,
)
from castable_models.errors import CardDataError

Record = Entry | ArenaId | Skipped

MAX_PROBLEMS = 10
_ABANDONED_AFTER = 3600  # seconds


@dataclass
class Report:
    """What an import did. Each record of the file is in exactly one of the counts."""

    store: str
    version: str = ""
    cards: int = 0
    tokens: int = 0
    arena_ids: int = 0
    """The rows of an id table."""
    duplicates: int = 0
    skipped_layouts: Counter[str] = field(default_factory=Counter)
    malformed: int = 0
    problems: list[str] = field(default_factory=list)
    """What is wrong with the first few malformed records, and with the old store."""


def import_cards(
    file: IO[bytes], label: str, advance: Advance = lambda _: None, updated_at: str = ""
) -> Report:
    """Replace the store's cards with those of `file`, or add its Arena ids to them.

    On any failure the old store stays.
    """
    path = Path(store_path())
    report = Report(str(path))
    old = open_old_store()
    with scratch_file() as scratch:
        try:
            with closing(_create(scratch)) as db:
                _fill(db, old, read_entries(file, label, advance), label, updated_at, report)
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
    records: Iterator[Record],
    label: str,
    updated_at: str,
    report: Report,
) -> None:
    first = list(islice(records, 1))
    writer = _Writer(db, report)
    if first and isinstance(first[0], ArenaId):
        if old is None:
            raise CardDataError(f"{label}: Arena's ids need cards to name; import the cards first")
        old.copy_to(db)
        report.version = old.meta["version"]
        writer.take(chain(first, records))
        return
    writer.write(chain(first, records), label, updated_at)
    if old:
        _carry_over(old, db, report)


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
    """Translated names and Arena ids come from many files, so they add up."""
    try:
        for (lang,) in old.rows("SELECT DISTINCT lang FROM translations"):
            names = old.rows("SELECT * FROM translations WHERE lang = ?", lang)
            db.executemany("INSERT OR IGNORE INTO translations VALUES (?, ?, ?, ?)", names)
        ids = old.rows("SELECT arena_id, english FROM arena_ids")
        db.executemany("INSERT OR IGNORE INTO arena_ids VALUES (?, ?)", ids)
    except CardDataError:
        report.problems.append("the old store was damaged: its translations and Arena ids are lost")


class _Writer:
    def __init__(self, db: sqlite3.Connection, report: Report) -> None:
        self._db = db
        self._report = report
        self._best: dict[object, Entry] = {}

    def take(self, records: Iterable[Record]) -> None:
        for record in records:
            if isinstance(record, Skipped):
                self._skip(record)
            elif isinstance(record, ArenaId):
                self._db.execute("INSERT OR REPLACE INTO arena_ids VALUES (?, ?)", record)
                self._report.arena_ids += 1
            else:
                self._add(record)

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

    def _add(self, entry: Entry) -> None:
        card = entry.card
        if entry.arena_id:
            row = (entry.arena_id, card.name)
            self._db.execute("INSERT OR REPLACE INTO arena_ids VALUES (?, ?)", row)
        for lang, name, english in entry.translations:
            names = (lang, fold(name), english, name)
            self._db.execute("INSERT OR REPLACE INTO translations VALUES (?, ?, ?, ?)", names)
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

    def _write_names(self, number: int, entry: Entry) -> None:
        for name, face, claim in names_of(entry.card):
            key = fold(name)
            # Among equal claims, a tournament card comes before a playtest or joke card.
            row = (key, number, face, name, claim + (not entry.legal_in))
            self._db.execute("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?, ?)", row)
            parts = [(tail, name) for tail in tails(key)]
            self._db.executemany("INSERT OR IGNORE INTO tails VALUES (?, ?)", parts)


def _merit(entry: Entry) -> tuple[bool, str]:
    """Of two records of one name, a tournament card's wins, then the later printing's."""
    return bool(entry.legal_in), entry.released
