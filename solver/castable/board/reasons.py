"""Why a play is illegal or unsure, as data."""

from typing import Literal

import msgspec

Code = Literal[
    "permission", "timing", "prohibited", "targets", "unpayable", "mana", "cost",
    "unread", "hidden", "limit",
]  # fmt: skip
DOUBTS = frozenset({"unread", "hidden", "limit"})


class Reason(msgspec.Struct, frozen=True, omit_defaults=True):
    code: Code
    rule: str | None
    """The Comprehensive Rule that decides, if one does."""
    message: str
    card: str | None = None
    """The card responsible."""
    need: int | None = None
    have: int | None = None
    text: str | None = None
    """The line that could not be read."""
