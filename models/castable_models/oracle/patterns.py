"""Regular expressions that cost nothing until they are needed.

Compiling all of the reader's would take longer than answering a position.
"""

import re
from functools import cached_property
from typing import Any, cast

_TOKEN = re.compile(
    r"((?:[^\\\[(){|?*+.^$<](?![?*{]))+)|([()|])|\\.|\[(?:\\.|[^\]])*\]|<[a-z_]+>|\{[\d,]*\}|."
)


class _Lazy:
    def __init__(self, source: str) -> None:
        self._source = source

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(re.compile(self._source), name)
        setattr(self, name, found)
        return found


def lazy(source: str) -> re.Pattern[str]:
    """Like `re.compile`, but on first use."""
    return cast("re.Pattern[str]", _Lazy(source))


def cues(source: str) -> tuple[str, ...]:
    """Plain words that every text matched by this pattern or template holds, longest first."""
    found, depth = [], 0
    for words, bracket in _TOKEN.findall(source):
        if bracket == "|" and not depth:
            return ()
        depth += (bracket == "(") - (bracket == ")")
        if words and not depth:
            found.append(words)
    return tuple(sorted(found, key=len, reverse=True))


class Rewordings:
    """Pairs of a pattern and the words that the grammar has for it, applied in order."""

    def __init__(self, *pairs: tuple[str, str], everywhere: bool = False) -> None:
        """Each pattern is replaced at its first match or, with `everywhere`, at all of them."""
        self._pairs, self._count = pairs, 0 if everywhere else 1

    @cached_property
    def _cued(self) -> list[tuple[tuple[str, ...], re.Pattern[str], str]]:
        return [(cues(pattern), lazy(pattern), plain) for pattern, plain in self._pairs]

    def apply(self, text: str) -> str:
        for words, pattern, plain in self._cued:
            if all(cue in text for cue in words):
                text = pattern.sub(plain, text, count=self._count)
        return text
