"""The card store: one SQLite file that is replaced whole and never changed in place."""

import os
import re
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from castable_models.cards.card import Card
from castable_models.errors import CardDataError

FORMAT = 1
APPLICATION_ID = 0x43415354  # "CAST"
FILE_NAME = "cards.sqlite"

# `translations` and `arena_ids` refer to English names, not to rows, so they outlive an import.
SCHEMA = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE cards (
    id INTEGER PRIMARY KEY, oracle_id TEXT, legal_in TEXT NOT NULL, card BLOB NOT NULL
);
CREATE TABLE names (
    key TEXT, card INTEGER, face INTEGER, name TEXT, claim INTEGER NOT NULL,
    PRIMARY KEY (key, card, face, name)
) WITHOUT ROWID;
CREATE TABLE tails (tail TEXT, name TEXT, PRIMARY KEY (tail, name)) WITHOUT ROWID;
CREATE TABLE translations (
    lang TEXT, key TEXT, english TEXT, name TEXT NOT NULL, PRIMARY KEY (lang, key, english)
) WITHOUT ROWID;
CREATE INDEX translations_by_english ON translations (english, lang);
CREATE TABLE arena_ids (arena_id INTEGER PRIMARY KEY, english TEXT NOT NULL);
"""

_REMEDY = "`castable cards sync` or `castable cards import FILE` builds a new one"
_decode_card = msgspec.json.Decoder(Card).decode

# One lock for all stores, held across a fork so that no child inherits a query half done.
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class LaterFormatError(CardDataError):
    """The store was written by a later version, and holds things that we would lose."""


class Match(NamedTuple):
    name: str
    rank: int
    card: Card
    face: int


def store_path() -> str:
    home = os.environ.get("CASTABLE_HOME")
    return os.path.join(os.path.expanduser(home) if home else _default_home(), FILE_NAME)


@cache
def _default_home() -> str:
    import platformdirs

    return platformdirs.user_data_dir("castable", appauthor=False)


class Store:
    """One edition of the store. It stays readable after another has taken its place."""

    def __init__(self, path: str) -> None:
        self.path = path
        uri = f"{Path(path).absolute().as_uri()}?mode=ro&immutable=1"
        try:
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
        except sqlite3.Error as error:
            raise CardDataError(f"cannot open the card store {path}: {error}") from None
        self.close = weakref.finalize(self, self._db.close)
        if self.rows("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise self._damaged("not a card store")
        ((version,),) = self.rows("PRAGMA user_version")
        if version > FORMAT:
            raise LaterFormatError(
                f"the card store {path} has format {version}, and this version of castable reads "
                f"format {FORMAT}; upgrade castable, or delete the file and import the cards again"
            )
        self.meta: dict[str, str] = dict(self.rows("SELECT key, value FROM meta"))
        if "version" not in self.meta:
            raise self._damaged("it names no card data")
        self.has_cards = bool(self.meta["version"])
        """False if only translated names have been imported."""

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            with _lock:
                return self._db.execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._damaged(error) from None

    def copy_to(self, db: sqlite3.Connection) -> None:
        with _lock:
            self._db.backup(db)

    def matches(self, key: str) -> list[Match]:
        query = (
            "SELECT name, claim, cards.card, face FROM names JOIN cards ON names.card = id "
            "WHERE key = ? ORDER BY id, face"
        )
        rows = self.rows(query, key)
        return [Match(name, rank, self._card(card), face) for name, rank, card, face in rows]

    def cards(self, legal_in: str | None = None) -> Iterator[Card]:
        query = "SELECT id, legal_in, card FROM cards WHERE id > ? ORDER BY id LIMIT 500"
        last = 0
        while page := self.rows(query, last):
            last = page[-1][0]
            for _, formats, card in page:
                if legal_in is None or legal_in in formats.split():
                    yield self._card(card)

    def cards_with(self, word: str) -> list[Card]:
        """The cards that may have this word, capitalised. It reads the whole table."""
        query = "SELECT card FROM cards WHERE instr(CAST(card AS TEXT), ?)"
        return [self._card(card) for (card,) in self.rows(query, re.split(r"\W", word)[0].title())]

    def names(self) -> list[tuple[str, str]]:
        """Every name, after its key."""
        return self.rows("SELECT key, name FROM names")

    def names_with(self, key: str) -> list[str]:
        """The names in which `key` starts at the start of a word."""
        query = "SELECT DISTINCT name FROM tails WHERE tail BETWEEN ? AND ?"
        return [name for (name,) in self.rows(query, key, key + "\U0010ffff")]

    def languages(self) -> tuple[str, ...]:
        """The languages that it has names in. One seek each: DISTINCT would read every name."""
        query = "SELECT min(lang) FROM translations WHERE lang > ?"
        found = [""]
        while lang := self.rows(query, found[-1])[0][0]:
            found.append(lang)
        return tuple(found[1:])

    def arena_name(self, arena_id: int) -> str | None:
        rows = self.rows("SELECT english FROM arena_ids WHERE arena_id = ?", str(arena_id))
        return str(rows[0][0]) if rows else None

    def _card(self, data: bytes) -> Card:
        try:
            return _decode_card(data)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
            raise self._damaged(error) from None

    def _damaged(self, cause: object) -> CardDataError:
        return CardDataError(f"the card store {self.path} is damaged ({cause}); {_REMEDY}")
