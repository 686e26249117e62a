"""The lines of a Forge file, and the small values in them."""

import re
from typing import NamedTuple

from castable_models.position import limits
from castable_models.position.converted import LineError, quoted

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_SIZE_COUNTER = re.compile(r"([PM])([0-9]+)([PM])([0-9]+)", re.I)
_SIGNS = {"p": "+", "m": "-"}
_SEAT = re.compile(r"human|ai|p[0-9]")


class Setting(NamedTuple):
    """A `key=value` line. The key is in lower case."""

    key: str
    value: str
    line: int

    def error(self, cause: str) -> LineError:
        return LineError(f"{self.key[: limits.MAX_NAME]}: {cause}", self.line)

    def number(self, text: str | None = None, least: int = 0) -> int:
        """Its value, or a part of it, as a whole number."""
        text = (self.value if text is None else text).strip()
        if not _NUMBER.fullmatch(text) or int(text) < least:
            what = "a whole number" if least < 0 else f"a whole number from {least}"
            raise self.error(f"expected {what}, got {quoted(text)}")
        return int(text)

    def items(self) -> list[str]:
        if self.value.count(";") > limits.MAX_OBJECTS:
            raise self.error(limits.TOO_MANY_OBJECTS)
        return [item for item in map(str.strip, self.value.split(";")) if item]

    def counters(self, text: str) -> dict[str, int]:
        """The counters in a text such as `P1P1=2,CHARGE=1`."""
        found = {}
        for item in filter(str.strip, text.split(",")):
            kind, equals, count = map(str.strip, item.partition("="))
            if not (kind and equals) or len(kind) > limits.MAX_NAME:
                raise self.error(f"expected counters as P1P1=2, got {quoted(item)}")
            found[_counter_name(kind)] = self.number(count)
        return found


def _counter_name(kind: str) -> str:
    kind = kind.lower()
    if size := _SIZE_COUNTER.fullmatch(kind):
        return f"{_SIGNS[size[1]]}{size[2]}/{_SIGNS[size[3]]}{size[4]}"
    return kind.replace("_", " ").strip() or kind


def seat_of(word: str) -> tuple[int, str] | None:
    """The player whose name starts the word, and the rest of it."""
    match = _SEAT.match(word := word.strip().lower())
    if match is None:
        return None
    name = match[0]
    return ("human", "ai").index(name) if name.isalpha() else int(name[1]), word[match.end() :]


def split(text: str) -> tuple[str | None, list[Setting]]:
    """The puzzle's name, and the state's lines. Of a repeated key, the last counts."""
    name, section = None, "[state]"
    settings: dict[str, Setting] = {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("[") and line.endswith("]"):
            section = line.lower()
        elif section == "[metadata]" and line.lower().replace(" ", "").startswith("name:"):
            name = line.partition(":")[2].strip()[: limits.MAX_NAME]
        elif section == "[state]" and "=" in line and not line.startswith("#"):
            key, _, value = map(str.strip, line.partition("="))
            settings.pop(key.lower(), None)
            settings[key.lower()] = Setting(key.lower(), value, number)
    return name, list(settings.values())
