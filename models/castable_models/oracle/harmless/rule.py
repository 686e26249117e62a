"""A named reason why some text cannot bear on legality or payment."""

import re
from functools import cached_property

LOADED = re.compile(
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
    def _regex(self) -> re.Pattern[str]:
        return re.compile("|".join(f"(?:{pattern})" for pattern in self._patterns))

    def covers(self, text: str) -> bool:
        return bool(self._regex.fullmatch(text)) and self.allows(text)

    def allows(self, text: str) -> bool:
        loaded = LOADED.findall(text)
        return self.speaks == "anything" or set(loaded) <= set(self.speaks.split())
