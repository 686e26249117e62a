"""Finds cards by name: in the store if there is one, and among the built-in cards."""

import os
from collections.abc import Iterator
from functools import lru_cache

from castable_models.cards.card import Card, Face
from castable_models.cards.languages import ENGLISH, how_to_get, language_name
from castable_models.cards.names import TOKEN_LAYOUTS, NameRank, ReadAs, fold, plain
from castable_models.cards.starter import (
    built_in_names,
    predefined_tokens,
    starter_cards,
    starter_version,
)
from castable_models.cards.store import Match, Store, store_path
from castable_models.cards.translations import Translation, Translations, is_unspaced
from castable_models.errors import CardDataError, UnknownCardError

Found = tuple[Card, int]

MAX_REMEMBERED = 16_384
MAX_NAME = 400
"""Longer than any card's name, so longer text is neither looked up nor remembered."""

_GET_ALL = (
    "`castable cards sync` downloads all cards, and `castable cards import FILE` loads a file"
)
_IF_NEW = "If it is new, `castable cards sync` gets all cards"
_IF_FOREIGN = "For names in another language, use `castable cards sync --lang CODE`"
_SAID_IN_ENGLISH = " (en)"


class Catalog:
    """One edition of the card data. Its answers never change, and threads may share it."""

    def __init__(self, store: Store | None = None) -> None:
        self.store = store if store and store.has_cards else None
        self.translations = Translations(store)
        self._found: dict[str | tuple[str, str], Found | None] = {}
        self._read: dict[tuple[str, str], tuple[Found | None, ReadAs | None]] = {}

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

    def read(self, name: str, lang: str = "en") -> tuple[Found | None, ReadAs | None]:
        """As `lookup`, for what a person typed: after `lang` and English, any language."""
        if len(name) > MAX_NAME:
            return None, None
        if (known := self._read.get((name, lang))) is None:
            if len(self._read) >= MAX_REMEMBERED:
                self._read.clear()
            known = self._read[name, lang] = self._reading(name, lang)
        return known

    def _reading(self, name: str, lang: str) -> tuple[Found | None, ReadAs | None]:
        if name.lower().endswith(_SAID_IN_ENGLISH):
            return self.lookup(name[: -len(_SAID_IN_ENGLISH)]), None
        found, rows = self.lookup(name, lang), self._translated(name)
        if not rows:
            return found, None
        own = [row for row in rows if row.lang == lang]
        if found is None:
            foreign = [] if own or self._english(name) else self._cards_of(rows)
            if len(foreign) != 1:
                return None, None
            card, face = foreign[0].card, foreign[0].face
            return (card, face), ReadAs(name, rows[0].lang, card.faces[face].name)
        rivals = self._english(name) if lang != ENGLISH else self._cards_of(rows)
        other = next(
            (m.name for m in rivals if m.card != found[0] and m.rank < NameRank.TOKEN), None
        )
        read_as = ReadAs(name, lang if own else ENGLISH, found[0].faces[found[1]].name, other)
        return found, read_as if other else None

    def find_card(self, name: str, lang: str = "en") -> Found:
        """As `lookup`, but raises UnknownCardError, with advice, in place of None."""
        found = self.lookup(name, lang)
        if found is None:
            raise UnknownCardError(self._why_unknown(name, lang))
        return found

    def lookup_part(self, part: str, lang: str = "en") -> Found | None:
        """The one card whose name has these whole words or, failing that, has them as a start."""
        names = self.search(part, MAX_REMEMBERED, lang)
        found: dict[Card, Found] = {}
        for name in _with_words(fold(part), names) or names:
            if meant := self._lookup_card(name, lang):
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

    def search(self, part: str, limit: int = 20, lang: str = "en") -> list[str]:
        """Names in which `part` starts a word: whole words first, then the starts of names.

        Among equals, names in `lang` come before English ones.
        """
        key = fold(part[:MAX_NAME])
        if not key:
            return []
        names = {name for other, name in _built_in() if f" {key}" in f" {other}"}
        names.update(self.store.names_with(key) if self.store else ())
        translated = {row.name for row in self._held(self.translations.containing(key, lang))}

        def order(name: str) -> tuple[bool, bool, bool, bool, str]:
            other = fold(name)
            fit = other != key, f" {key} " not in f" {other} ", not other.startswith(key)
            return *fit, name not in translated, name

        return sorted(names | translated, key=order)[:limit]

    def nearest(self, name: str, lang: str = "en") -> list[str]:
        """Up to three names that `name` could be a misspelling or a part of."""
        key = fold(name[:MAX_NAME])
        english = _built_in() + (self.store.names() if self.store else [])
        spelt = _spelt_like(key, english + self._spellings(key, (lang,)))
        long_enough = len(key) > 2 or is_unspaced(key)
        parts = [
            p for p in self.search(name, lang=lang) if long_enough and self._lookup_card(p, lang)
        ]
        found = list(dict.fromkeys(_with_words(key, parts) + spelt + parts))[:3]
        return found or _spelt_like(key, self._spellings(key, self.translations.languages))

    def _spellings(self, key: str, languages: tuple[str, ...]) -> list[tuple[str, str]]:
        rows = [row for lang in languages for row in self.translations.about_as_long(key, lang)]
        return [(row.key, row.name) for row in self._held(rows)]

    def _held(self, rows: list[Translation]) -> list[Translation]:
        """A table can name far more cards than the starter pool has."""
        if self.store or not rows:
            return rows
        names = {name for _, name in _built_in()}
        return [row for row in rows if row.english in names]

    def _lookup_card(self, name: str, lang: str) -> Found | None:
        """The card of this name, but not an emblem or a token that is named after a card."""
        found = self.lookup(name, lang)
        return found if found and found[0].layout not in TOKEN_LAYOUTS else None

    def _meanings(self, name: str, lang: str) -> list[Match]:
        """What the name could mean. A name in `lang` beats an English one."""
        rows = self._translated(name, lang) if lang != ENGLISH else []
        if not rows:
            return self._english(name)
        # A card that keeps its English name gives way: it can still be named in English.
        renamed = [row for row in rows if fold(row.english) != row.key]
        return self._cards_of(renamed or rows)

    def _translated(self, name: str, lang: str | None = None) -> list[Translation]:
        """The rows for a name, in one language or in all."""
        rows = [row for row in self.translations.named(name) if lang in (None, row.lang)]
        front, _, back = name.partition("//")
        if back and not rows and "//" not in back:
            # Most tables have a line for each face, and none for the two together.
            fronts, backs = self._translated(front, lang), self._translated(back, lang)
            whole = ((a, f"{a.english} // {b.english}") for a in fronts for b in backs)
            return [row._replace(english=both) for row, both in whole if self._english(both)]
        # Accents matter only where they tell two names of one language apart.
        exact = [row for row in rows if row.name.casefold() == name.casefold()]
        spelt = {row.lang for row in exact}
        return exact + [row for row in rows if row.lang not in spelt]

    def _cards_of(self, rows: list[Translation]) -> list[Match]:
        matches = [match for row in rows for match in self._english(row.english)]
        return list({match.card: match for match in matches}.values())

    def _english(self, name: str) -> list[Match]:
        """The best-ranked card of this name, or else all the tokens that share it."""
        key, typed = fold(name), plain(name)
        matches = self.store.matches(key) if self.store else []
        # Nothing built in can beat this, so an ordinary position need not load the starter pool.
        if len(matches) == 1 and matches[0].rank < NameRank.FRONT_FACE and matches[0].name == name:
            return matches
        matches += built_in_names().get(key, ())
        # Punctuation matters only where it tells two names apart.
        matches = [match for match in matches if plain(match.name) == typed] or matches
        matches.sort(key=lambda match: match.rank)
        if matches and matches[0].rank < NameRank.TOKEN:
            return matches[:1]
        return list({match.card.faces[match.face]: match for match in reversed(matches)}.values())

    def _why_unknown(self, name: str, lang: str) -> str:
        meanings, rows = [], []
        if len(name) <= MAX_NAME:
            rows = self._translated(name, lang) or self._translated(name)
            meanings = self._meanings(name, lang) or self._cards_of(rows)
        if rows and len(meanings) == 1:
            return f"{name!r} is {language_name(rows[0].lang)} for {meanings[0].name!r}; set `lang`"
        if any(match.rank < NameRank.TOKEN for match in meanings):
            choices = " or ".join(repr(match.name) for match in meanings)
            return f"{name!r} could be {choices}; give the English name"
        if meanings:
            return (
                f"{len(meanings)} different tokens are named {name!r}; describe yours with "
                "`token`, `type_line`, and any `colors`, `power`, `toughness` and `oracle_text`"
            )
        shown = repr(name if len(name) <= 150 else name[:150] + "...")
        if rows:
            where = "the card store" if self.store else "the built-in starter pool"
            meant = f"{language_name(rows[0].lang)} for {rows[0].english!r}"
            return f"{shown} is {meant}, which is not in {where}. {_GET_ALL}."
        nearest = self.nearest(name, lang)
        hint = f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
        where = "" if self.store else " in the built-in starter pool"
        advice = [_IF_NEW if self.store else _GET_ALL]
        if lang not in self.translations.imported:
            advice.append(_IF_FOREIGN if lang == ENGLISH else how_to_get(lang))
        return f"no card named {shown}{where}.{hint} {'. '.join(advice)}."


def _spelt_like(key: str, keyed_names: list[tuple[str, str]]) -> list[str]:
    from rapidfuzz import fuzz, process

    names = dict(keyed_names)
    # One wrong character is a large part of a Japanese or Chinese name.
    least = 60 if is_unspaced(key) else 75
    close = process.extract(key, list(names), scorer=fuzz.ratio, limit=3, score_cutoff=least)
    return [names[other] for other, score, _ in close if score >= close[0][1] - 5]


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
    """The current catalog. It costs one `stat`, so ask once for each position."""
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
