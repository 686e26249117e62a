"""Translated card names: those in the store, and the few that come built in."""

import re
from functools import cache, cached_property
from typing import NamedTuple

from castable_models.cards.names import fold
from castable_models.cards.pool import read_pool_file
from castable_models.cards.store import Store

BUILT_IN = "fr"
# Japanese cards print small kana over the kanji, which some data keeps, in brackets.
_FURIGANA = re.compile("(?<=[\u3005\u4e00-\u9fff])[（(][\u3041-\u30ff]+[）)]")
_UNSPACED = re.compile("[\u3041-\u30ff\u4e00-\u9fff]")


class Translation(NamedTuple):
    """A row of the store's `translations`."""

    lang: str
    key: str
    english: str
    name: str


def translations_of(lang: str, name: str, english: str) -> list[Translation]:
    """The rows to keep for one name. `Feu // Glace` also gives one for each half."""
    name = " ".join(_FURIGANA.sub("", name).split())
    names, faces = re.split(" ?//? ?", name), english.split(" // ")
    halves = zip(names, faces, strict=True) if len(names) == len(faces) > 1 else ()
    pairs = ((fold(part), whole, part) for part, whole in [(name, english), *halves])
    return [Translation(lang, *pair) for pair in pairs if pair[0]]


def is_unspaced(text: str) -> bool:
    """Whether the text is Japanese or Chinese, where a word can start anywhere."""
    return _UNSPACED.search(text) is not None


@cache
def built_in_translations() -> tuple[Translation, ...]:
    lines = read_pool_file(f"names-{BUILT_IN}.txt").splitlines()
    pairs = (line.split(" | ") for line in lines if line and not line.startswith("#"))
    return tuple(Translation(BUILT_IN, fold(name), english, name) for english, name in pairs)


class Translations:
    """Translated names: the store's, and then the built-in ones."""

    def __init__(self, store: Store | None) -> None:
        self._store = store

    @cached_property
    def imported(self) -> tuple[str, ...]:
        return self._store.languages() if self._store else ()

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """Those with any names, if only the built-in ones."""
        return tuple(sorted({BUILT_IN, *self.imported}))

    def named(self, name: str) -> list[Translation]:
        """The rows, in every language, that are filed under this name."""
        key = fold(_FURIGANA.sub("", name))
        rows = self._stored(self.imported, "key = ?", key)
        return rows + [row for row in built_in_translations() if row.key == key]

    def of(self, english: str) -> list[Translation]:
        """The names, in every language, of the card or face with this printed name."""
        rows = self._stored(self.imported, "english = ?", english, index="translations_by_english")
        return rows + [row for row in built_in_translations() if row.english == english]

    def translate(self, english: str, lang: str) -> str | None:
        """A card of several faces is named by those of its faces that have a translation."""
        if " // " in english:
            faces = [self.translate(face, lang) or face for face in english.split(" // ")]
            if (joined := " // ".join(faces)) != english:
                return joined
        return next((row.name for row in self.of(english) if row.lang == lang), None)

    def containing(self, key: str, lang: str) -> list[Translation]:
        """The rows in which `key` starts at the start of a word."""
        part = key if is_unspaced(key) else f" {key}"
        rows = self._stored(self._only(lang), "instr(' ' || key, ?)", part)
        return rows + [r for r in built_in_translations() if r.lang == lang and part in f" {r.key}"]

    def about_as_long(self, key: str, lang: str) -> list[Translation]:
        """The rows that `key` could be a misspelling of."""
        sizes = len(key) * 3 // 5, len(key) * 5 // 3 + 1
        rows = self._stored(self._only(lang), "length(key) BETWEEN ? AND ?", *sizes)
        return rows + [row for row in built_in_translations() if row.lang == lang]

    def _only(self, lang: str) -> tuple[str, ...]:
        return (lang,) if lang in self.imported else ()

    def _stored(
        self, languages: tuple[str, ...], test: str, *values: object, index: str = ""
    ) -> list[Translation]:
        if self._store is None or not languages:
            return []
        table = f"translations INDEXED BY {index}" if index else "translations"
        query = (
            f"SELECT * FROM {table} WHERE lang IN ({', '.join('?' * len(languages))}) AND {test}"
        )
        return list(map(Translation._make, self._store.rows(query, *languages, *values)))
