"""Why a play is illegal or unsure, as data. docs/why.md describes each field."""

from typing import Literal

import msgspec

from castable_models.position.state import Id

Code = Literal[
    "permission", "timing", "prohibited", "targets", "unpayable", "mana", "cost",
    "unread", "hidden", "limit",
]  # fmt: skip
DOUBTS = frozenset({"unread", "hidden", "limit"})

Cause = Literal[
    "tapped", "summoning_sick", "phased_out", "prohibited", "used", "condition", "timing",
    "restricted", "cost", "changed",
]  # fmt: skip


class Unusable(msgspec.Struct, frozen=True, omit_defaults=True):
    """Objects that look as if they could help to pay, and why they cannot."""

    ids: tuple[Id, ...]
    cause: Cause
    rule: str
    message: str
    card: str | None = None
    """The other card responsible."""


class Fix(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that the position lacks. With all of a play's fixes, it is legal."""

    kind: Literal[
        "mana", "life", "objects", "counters", "untap", "tap",
        "step", "empty_stack", "land_play", "ready", "unused", "remove",
    ]  # fmt: skip
    amount: int
    message: str
    what: str | None = None
    """The mana symbol, the kind of counter, what each object must be, the step, or the card."""
    zone: str | None = None
    id: Id | None = None
    """The permanent or player that it is done to."""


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
    """The line of rules text responsible, or the one that could not be read."""
    conflict: tuple[str, ...] = ()
    """Parts of the cost that cannot all be paid, though any fewer of them can."""
    objects: tuple[Id, ...] = ()
    """What those parts have to share."""
    unusable: tuple[Unusable, ...] = ()
    fix: tuple[Fix, ...] = ()
