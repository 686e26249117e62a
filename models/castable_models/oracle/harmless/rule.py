"""A named reason why some text cannot bear on legality or payment."""

import re
from functools import cached_property

from castable_models.oracle.patterns import cues, lazy

LOADED = lazy(
    r"\b(?:cast\w*|plays?|played|activat\w+|costs?|mana(?! value)|pays?|paid|spen[dt]|targets?)\b"
)
"""Words that text about plays and payments uses."""


class Rule:
    """Each pattern must match all of the text. Of the loaded words, only `speaks` may be in it."""

    def __init__(self, name: str, why: str, *patterns: str, speaks: str = "") -> None:
        self.name = name
        self.why = why
        self.speaks = speaks
        self._patterns = patterns

    @cached_property
    def _cued(self) -> list[tuple[tuple[str, ...], re.Pattern[str]]]:
        return [(cues(pattern), lazy(pattern)) for pattern in self._patterns]

    def covers(self, text: str) -> bool:
        for words, pattern in self._cued:
            if all(word in text for word in words) and pattern.fullmatch(text):
                return self.allows(text)
        return False

    def allows(self, text: str) -> bool:
        loaded = LOADED.findall(text)
        return self.speaks == "anything" or set(loaded) <= set(self.speaks.split())
