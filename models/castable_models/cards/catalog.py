"""Finds cards by name: in the store if there is one, and among the built-in cards."""

import os
from collections.abc import Iterator
from functools import lru_cache

from castable_models.cards.card import Card, Face
from castable_models.cards.names import TOKEN_LAYOUTS, Claim, fold, plain
from castable_models.cards.starter import (
    built_in_names,
    predefined_tokens,
    starter_cards,
    starter_version,
)
from castable_models.cards.store import Match, Store, store_path
from castable_models.errors import CardDataError, UnknownCardError

Found = tuple[Card, int]

MAX_REMEMBERED = 16_384
MAX_NAME = 400
"""Longer than any card's name, so longer text is neither looked up nor remembered."""

_GET_ALL = (
    "`castable cards sync` downloads all cards, and `castable cards import FILE` loads a file"
)


class Catalog:
    """One edition of the card data. Its answers never change, and threads may share it."""

    def __init__(self, store: Store | None = None) -> None:
        self.store = store
        self._found: dict[str | tuple[str, str], Found | None] = {}

    @property
    def version(self) -> str:
        return self.store.meta["version"] if self.store else starter_version()

    def lookup(self, name: str, lang: str = "en") -> Found | None:
        """The card, and the index of the face named; None unless the name means just one."""
        question = name if lang == "en" else (name, lang)
        try:
            return self._found[question]
        except KeyError:
            if len(name) > MAX_NAME:
                return None
        meanings = self._meanings(name, lang)
        found = (meanings[0].card, meanings[0].face) if len(meanings) == 1 else None
        if len(self._found) >= MAX_REMEMBERED:
            self._found.clear()
        self._found[question] = found
        return found

    def find_card(self, name: str, lang: str = "en") -> Found:
        """As `lookup`, but raises UnknownCardError, with advice, in place of None."""
        found = self.lookup(name, lang)
        if found is None:
            raise UnknownCardError(self._why_unknown(name, lang))
        return found

    def lookup_part(self, part: str) -> Found | None:
        """The one card whose name has these whole words or, failing that, has them as a start."""
        names = self.search(part, MAX_REMEMBERED)
        found: dict[Card, Found] = {}
        for name in _with_words(fold(part), names) or names:
            if meant := self._lookup_card(name):
                found.setdefault(meant[0], meant)
            if len(found) > 1:
                return None
        return next(iter(found.values()), None)

    def is_trimmed(self, card: Card) -> bool:
        """Whether it is the starter pool's version, which lacks some lines of the real card."""
        return any(card is other for other in starter_cards())

    def find_token(self, name: str) -> Card | None:
        return find_token(name)

    def tokens_named(self, name: str) -> list[Face]:
        """Every token that goes by this name, even where a card has the name too."""
        key = fold(name[:MAX_NAME])
        matches = [*built_in_names().get(key, ()), *(self.store.matches(key) if self.store else ())]
        return [m.card.faces[m.face] for m in matches if m.card.layout in TOKEN_LAYOUTS]

    def find_arena_card(self, arena_id: int) -> tuple[Card, int] | None:
        name = self.store.arena_name(arena_id) if self.store else None
        return self.lookup(name) if name else None

    def all_cards(self, legal_in: str | None = None) -> Iterator[Card]:
        """The store's cards, or else the starter pool, which knows no formats. No tokens."""
        if self.store is None:
            return iter(() if legal_in else starter_cards())
        return (card for card in self.store.cards(legal_in) if card.layout not in TOKEN_LAYOUTS)

    def search(self, part: str, limit: int = 20) -> list[str]:
        """Names in which `part` starts a word: whole words first, then the starts of names."""
        key = fold(part[:MAX_NAME])
        if not key:
            return []
        names = {name for other, name in _built_in() if f" {key}" in f" {other}"}
        names.update(self.store.names_with(key) if self.store else ())

        def order(name: str) -> tuple[bool, bool, bool, str]:
            other = fold(name)
            return other != key, f" {key} " not in f" {other} ", not other.startswith(key), name

        return sorted(names, key=order)[:limit]

    def nearest(self, name: str) -> list[str]:
        """Up to three names that `name` could be a misspelling or a part of."""
        from rapidfuzz import fuzz, process

        key = fold(name[:MAX_NAME])
        names = dict(_built_in() + (self.store.names() if self.store else []))
        close = process.extract(key, list(names), scorer=fuzz.ratio, limit=3, score_cutoff=75)
        spelt = [names[other] for other, score, _ in close if score >= close[0][1] - 5]
        parts = [part for part in self.search(name) if len(key) > 2 and self._lookup_card(part)]
        return list(dict.fromkeys(_with_words(key, parts) + spelt + parts))[:3]

    def _lookup_card(self, name: str) -> Found | None:
        """Part of a name means a card, and not the emblem or token that is named after it."""
        found = self.lookup(name)
        return found if found and found[0].layout not in TOKEN_LAYOUTS else None

    def _meanings(self, name: str, lang: str) -> list[Match]:
        """What the name could mean. A name in `lang` beats an English one."""
        if lang == "en" or self.store is None or not lang.isascii():
            return self._english(name)
        rows = self.store.translations(lang, fold(name))
        rows = [row for row in rows if row[0].casefold() == name.casefold()] or rows
        matches = [match for _, english in rows for match in self._english(english)]
        return list({match.card: match for match in matches}.values()) or self._english(name)

    def _english(self, name: str) -> list[Match]:
        """The card with the best claim to the name, or else all the tokens that share it."""
        key, typed = fold(name), plain(name)
        matches = self.store.matches(key) if self.store else []
        # Nothing built in can beat this, so an ordinary position need not load the starter pool.
        if len(matches) == 1 and matches[0].claim < Claim.FRONT_FACE and matches[0].name == name:
            return matches
        matches += built_in_names().get(key, ())
        # Punctuation matters only where it tells two names apart.
        matches = [match for match in matches if plain(match.name) == typed] or matches
        matches.sort(key=lambda match: match.claim)
        if matches and matches[0].claim < Claim.TOKEN:
            return matches[:1]
        return list({match.card.faces[match.face]: match for match in reversed(matches)}.values())

    def _why_unknown(self, name: str, lang: str) -> str:
        meanings = self._meanings(name, lang) if len(name) <= MAX_NAME else []
        if any(match.claim < Claim.TOKEN for match in meanings):
            choices = " or ".join(repr(match.name) for match in meanings)
            return f"{name!r} could be {choices}; give the English name"
        if meanings:
            return (
                f"{len(meanings)} different tokens are named {name!r}; describe yours with "
                "`token`, `type_line`, and any `colors`, `power`, `toughness` and `oracle_text`"
            )
        shown = repr(name if len(name) <= 150 else name[:150] + "...")
        nearest = self.nearest(name)
        hint = f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
        if self.store is None:
            return f"no card named {shown} in the built-in starter pool.{hint} {_GET_ALL}."
        return f"no card named {shown}.{hint} If it is new, `castable cards sync` gets all cards."


def _with_words(key: str, names: list[str]) -> list[str]:
    return [name for name in names if f" {key} " in f" {fold(name)} "]


def _built_in() -> list[tuple[str, str]]:
    return [(key, match.name) for key, matches in built_in_names().items() for match in matches]


class _Edition:
    """A catalog, with what identified its store when it was opened."""

    def __init__(self, home: str | None, path: str, stamp: tuple[int, ...] | None) -> None:
        self.home, self.path, self.stamp = home, path, stamp
        self.catalog = Catalog(Store(path) if stamp else None)


_edition: _Edition | None = None


def current() -> Catalog:
    """The catalog as of now, at the price of one `stat`. Ask once for each position."""
    global _edition
    edition, home = _edition, os.environ.get("CASTABLE_HOME")
    path = edition.path if edition and edition.home == home else store_path()
    try:
        status = os.stat(path)
        stamp = (status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size)
    except (FileNotFoundError, NotADirectoryError):
        stamp = None
    except OSError as error:
        raise CardDataError(f"cannot open the card store {path}: {error.strerror}") from None
    if edition is None or edition.home != home or edition.stamp != stamp:
        edition = _edition = _Edition(home, path, stamp)
    return edition.catalog


def forget() -> None:
    """Let go of the open store; the next question opens it afresh."""
    global _edition
    _edition = None


# SQLite asks that a child process open a connection of its own.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=forget)


def lookup(name: str, lang: str = "en") -> Found | None:
    """As `current().lookup`, but a name that was found before does not look at the disk."""
    edition = _edition
    if edition and lang == "en" and edition.home == os.environ.get("CASTABLE_HOME"):
        return edition.catalog._found.get(name) or current().lookup(name)
    return current().lookup(name, lang)


def find_card(name: str, lang: str = "en") -> Found:
    """The card, and the index of the face named. Raises UnknownCardError."""
    return lookup(name, lang) or current().find_card(name, lang)


def find_token(name: str) -> Card | None:
    """The predefined token (CR 111.10) of this name. Other tokens are found as cards are."""
    return _predefined(name) if len(name) <= MAX_NAME else None


@lru_cache(maxsize=1024)
def _predefined(name: str) -> Card | None:
    match = predefined_tokens().get(fold(name))
    # A back face is left to `lookup`, which can say which face was meant.
    return match.card if match and match.face == 0 else None


def all_cards(legal_in: str | None = None) -> Iterator[Card]:
    return current().all_cards(legal_in)


def data_version() -> str:
    """Names the card data that answers come from; equal cards give an equal name."""
    return current().version
