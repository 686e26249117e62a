"""Sentence templates: regular expressions whose slots are read by the shared phrase readers.

`<objects>` in a template takes any words that the reader registered as `objects` accepts in full.
A template matches a whole text or not at all, so no clause is dropped in silence.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

from castable_models.oracle.patterns import cues, lazy

T = TypeVar("T")
Build = Callable[..., T | None]

MAX_TEXT = 1000
"""Longer than any printed line. It bounds the backtracking."""

_SLOT = re.compile(r"(?<!\(\?P)(?<!\(\?)<([a-z_]+)>")
_slot_readers: dict[str, Callable[[str], Any]] = {}


def slot(name: str, reader: Callable[[str], Any]) -> None:
    """Let templates say `<name>`. The reader returns None for words that it does not accept."""
    _slot_readers[name] = reader


class Template:
    """Slots stand outside all brackets. Their values and the groups' texts come out in order."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    @cached_property
    def _cues(self) -> tuple[str, ...]:
        return cues(self.pattern)

    @cached_property
    def _parts(self) -> tuple[list[re.Pattern[str]], list[str]]:
        pieces = _SLOT.split(self.pattern)
        fixed = [f"(?:{piece})" for piece in pieces[::2]]
        fixed[-1] += r"\Z"
        return [lazy(piece) for piece in fixed], pieces[1::2]

    def matches(self, text: str) -> Iterator[tuple[Any, ...]]:
        """Each way to read all of `text`, shortest slots first."""
        if len(text) <= MAX_TEXT and all(cue in text for cue in self._cues):
            first = self._parts[0][0].match(text)
            if first:
                yield from self._fill(text, 0, first.end(), first.groups())

    def _fill(
        self, text: str, index: int, start: int, values: tuple[Any, ...]
    ) -> Iterator[tuple[Any, ...]]:
        fixed, slots = self._parts
        if index == len(slots):
            yield values
            return
        read, following = _slot_readers[slots[index]], fixed[index + 1]
        end = start + 1
        while end <= len(text) and (after := following.search(text, end)):
            end = after.start()
            value = read(text[start:end])
            if value is not None:
                yield from self._fill(
                    text, index + 1, after.end(), (*values, value, *after.groups())
                )
            end += 1


class Rules(Generic[T]):
    """An ordered table of templates. The first that matches and builds a value wins."""

    def __init__(self) -> None:
        self._rules: list[tuple[Template, Build[T]]] = []

    def on(self, *patterns: str) -> Callable[[Build[T]], Build[T]]:
        """Decorate a function that builds the value, or returns None to pass."""

        def register(build: Build[T]) -> Build[T]:
            self._rules += [(Template(pattern), build) for pattern in patterns]
            return build

        return register

    def read(self, text: str) -> T | None:
        for template, build in self._rules:
            wanted = template._cues
            if not wanted or wanted[0] in text:
                for values in template.matches(text):
                    built = build(*values)
                    if built is not None:
                        return built
        return None
