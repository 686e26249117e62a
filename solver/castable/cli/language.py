"""`--lang`: the language in which card names are read and shown."""

import argparse
import re
from collections.abc import Callable
from typing import Any

from castable.cli.terminal import warn
from castable_models.cards import catalog
from castable_models.cards.languages import ENGLISH, how_to_get, language_code, language_name
from castable_models.position.state import GameState

Data = dict[str, Any]

_NAMING_KEYS = frozenset(
    {"card", "cards", "face", "granted_by", "message", "answer", "key", "play"}
    | {"tapped", "sacrificed", "discarded", "exiled", "returned"}
)
_KEPT_KEYS = frozenset({"position", "read_as"})
# Quoted rules text stays as printed, and in "sacrifice a Swamp" the word is a type.
_KEPT_WORDS = r"“[^”]*”|\b[Aa]n? \w+(?=[.,;:)]|$| [a-z(])"


def add_flag(parser: argparse.ArgumentParser, about: str = "") -> None:
    about = about or "show card names in this language, as fr; also a position's default `lang`"
    parser.add_argument("--lang", type=_code, metavar="CODE", help=about)


def _code(text: str) -> str:
    code = language_code(text)
    if code is None:
        raise argparse.ArgumentTypeError(f"expected a code such as fr or ja, got {text[:40]!r}")
    return code


class Translator:
    """Puts the card names of an answer into one language, for a person to read."""

    def __init__(self, lang: str | None) -> None:
        self._lang = lang or ENGLISH
        self._advised = False

    def translated(self, answer: Data, state: GameState) -> Data:
        """The answer with its card names translated. Rules text, ids and positions stay."""
        if self._lang == ENGLISH:
            return answer
        names = self._names(state)
        longest_first = map(re.escape, sorted(names, key=len, reverse=True))
        pattern = re.compile(rf"{_KEPT_WORDS}|(?<![\w-])(?:{'|'.join(longest_first)})(?![\w-])")

        def translate(text: str) -> str:
            return pattern.sub(lambda match: names.get(match[0], match[0]), text)

        shown: Data = _walk(answer, translate)
        for step in shown.get("line", ()):
            step["text"] = translate(step["text"])
        return shown

    def _names(self, state: GameState) -> dict[str, str]:
        from castable.api.roster import Roster

        found = Roster(state).translations(self._lang)
        is_imported = self._lang in catalog.current().translations.imported
        if not (all(found.values()) or is_imported or self._advised):
            self._advised = True
            warn(f"castable: some names stay in English; {how_to_get(self._lang)}")
        return {english: name or english for english, name in found.items()}


def _walk(value: Any, translate: Callable[[str], str], key: str = "") -> Any:
    if isinstance(value, dict) and key not in _KEPT_KEYS:
        return {name: _walk(item, translate, name) for name, item in value.items()}
    if isinstance(value, list | tuple) and key not in _KEPT_KEYS:
        return [_walk(item, translate, key) for item in value]
    return translate(value) if isinstance(value, str) and key in _NAMING_KEYS else value


def how_read(answer: Data) -> list[str]:
    """The answer's `read_as`, in sentences."""
    lines = []
    foreign: dict[str, list[str]] = {}
    for item in answer.get("read_as", ()):
        name, language, card = item["name"], language_name(item["lang"]), item["card"]
        if item["instead_of"] is None:
            foreign.setdefault(language, []).append(f"{name} is {card}")
        elif item["lang"] == ENGLISH:
            other = f"not as a translation of {item['instead_of']}"
            lines.append(f"Read {name!r} as English, {other}; `lang` decides.")
        else:
            other = f"write '{item['instead_of']} (en)' for the English card"
            lines.append(f"Read {name!r} as {language} for {card}; {other}.")
    return lines + [f"Read as {language}: {'; '.join(some)}." for language, some in foreign.items()]
