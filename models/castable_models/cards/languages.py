"""The languages that cards are printed in, under Scryfall's codes."""

import re
from pathlib import PurePath

from castable_models.cards.names import fold

ENGLISH = "en"
LANGUAGES = {
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "pt": "Portuguese",
    "ru": "Russian",
    "zhs": "Simplified Chinese",
    "zht": "Traditional Chinese",
}
_ALIASES = {
    "en": "english, anglais, englisch, ingles, inglese, английскии, 英語, 英文, en us, en gb",
    "de": "deutsch, allemand, de de",
    "es": "espanol, espagnol, es es",
    "fr": "francais, fr fr, fr ca",
    "it": "italiano, italien, it it",
    "ja": "日本語, japonais, jp, ja jp",
    "ko": "한국어, kr, ko kr",
    "pt": "portugues, portuguese brazil, pt br, pt pt",
    "ru": "русскии, russe, ru ru",
    "zhs": "chinese simplified, 简体中文, zh, zh cn, zh hans",
    "zht": "chinese traditional, 繁體中文, zh tw, zh hant",
}
_CODES = {
    alias: code
    for code, aliases in _ALIASES.items()
    for alias in (code, LANGUAGES.get(code, code).lower(), *aliases.split(", "))
}
_LONGEST_CODE = 3


def language_name(code: str) -> str:
    return LANGUAGES.get(code, "English" if code == ENGLISH else repr(code))


def language_code(word: str) -> str | None:
    """The code for `fr`, `fr_FR` or `French`. Any other two or three letters are a code too."""
    key = fold(word.replace("_", " "))
    return _CODES.get(key) or (key if re.fullmatch("[a-z]{2,3}", key) else None)


def languages_in(title: str) -> set[str]:
    """The languages that a title names. A code counts only at either end: `de` is also a word."""
    words = re.findall(r"[^\W\d_]+", fold(title))
    found, start = set(), 0
    while start < len(words):
        size = 2 if " ".join(words[start : start + 2]) in _CODES else 1
        phrase = " ".join(words[start : start + size])
        at_an_end = start in (0, len(words) - 1)
        if phrase in _CODES and (at_an_end or len(phrase) > _LONGEST_CODE):
            found.add(_CODES[phrase])
        start += size
    return found


def language_of_file(path: str) -> str | None:
    """The one language besides English that the file's name shows, as `names-fr.tsv` does."""
    stem = re.sub(r"(?i)(?:\.(?:[tc]sv|txt|tab|gz|xz|bz2))+$", "", PurePath(path).name)
    found = languages_in(stem) - {ENGLISH}
    return found.pop() if len(found) == 1 else None


def how_to_get(code: str) -> str:
    table = f"`castable cards import TABLE --lang {code}`"
    if code not in LANGUAGES:
        return f"{table} loads names in {code!r}; cards are printed in {', '.join(LANGUAGES)}"
    return f"`castable cards sync --lang {code}` or {table} gets the {LANGUAGES[code]} names"
