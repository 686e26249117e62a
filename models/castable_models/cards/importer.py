"""Builds a new card store beside the old one, then swaps it in with one rename."""

import os
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from castable_models.cards import catalog
from castable_models.cards.arena_ids import ArenaId
from castable_models.cards.files import Advance, read_records
from castable_models.cards.languages import language_name, language_of_file
from castable_models.cards.name_table import Columns, NameTable
from castable_models.cards.names import fold
from castable_models.cards.records import Skipped
from castable_models.cards.starter import built_in_names, starter_version
from castable_models.cards.store import (
    APPLICATION_ID,
    FORMAT,
    SCHEMA,
    LaterFormatError,
    Store,
    store_path,
)
from castable_models.cards.writer import MAX_PROBLEMS, Record, Report, StoreWriter
from castable_models.errors import CardDataError

NAMES_FROM = "sha256 "
"""Before a language's code, the key in `meta` for the download that its names came from."""
_ABANDONED_AFTER = 3600  # seconds


def import_cards(
    file: IO[bytes],
    label: str,
    advance: Advance = lambda _: None,
    updated_at: str = "",
    lang: str | None = None,
    checksum: str = "",
    on_wait: Callable[[], None] = lambda: None,
) -> Report:
    """Replace the store's cards with those of `file`, or add its Arena ids or names to them.

    With `lang`, a file of cards gives only its names in that language, unless the store has no
    cards yet; `checksum` is kept to say where they came from. On any failure the old store stays.
    Imports take turns, and `on_wait` hears if this one must wait.
    """
    path = Path(store_path())
    report = Report(str(path), lang=lang)
    records = read_records(file, label, advance, bool(lang or language_of_file(label)))
    with scratch_file() as scratch, _turn(path, on_wait):
        old = open_old_store()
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


@contextmanager
def _turn(path: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Keeps other imports out, since each builds on the last. A killed holder lets go."""
    lock = FileLock(path.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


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
    writer, has_cards = StoreWriter(db, report, label), bool(old and old.has_cards)
    if isinstance(first, NameTable):
        _start_from(old, db, report)
        _add_table(first, old, writer, label, report)
    elif isinstance(first, ArenaId):
        if not has_cards:
            raise CardDataError(f"{label}: Arena's ids need cards to name; import the cards first")
        _start_from(old, db, report)
        writer.take(_of_cards(rest, _known_names(old), label))
    elif report.lang and has_cards:
        _start_from(old, db, report)
        writer.take_names(rest, _known_names(old))
    else:
        writer.write(rest, updated_at)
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


def _of_cards(rows: Iterable[Record], known: list[tuple[str, str]], label: str) -> Iterator[Record]:
    """The rows of an id table, which is refused at its end if it names no card at all."""
    keys, names_a_card = dict(known), False
    for row in rows:
        names_a_card = names_a_card or (isinstance(row, ArenaId) and fold(row.name) in keys)
        yield row
    if not names_a_card:
        raise CardDataError(f"{label}: this is no table of Arena's ids: no row has a card's name")


def _add_table(
    table: NameTable, old: Store | None, writer: StoreWriter, label: str, report: Report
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
