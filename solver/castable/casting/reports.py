"""What callers are told of a play's targets, and of what would counter it."""

import msgspec

from castable_models.position.state import Id


class TargetWard(msgspec.Struct, frozen=True):
    """One ward that targeting this permanent or player would trigger."""

    id: Id
    card: str
    """The card that has the ability."""
    cost: str | None
    """None if it counters whatever is paid."""


class Candidates(msgspec.Struct, frozen=True):
    """What one instance of the word "target" may be."""

    mode: int | None
    """The mode that asks for it, numbered from 1."""
    least: int
    most: int | None
    ids: tuple[Id, ...]
    """Of objects and players."""
    unsure: tuple[Id, ...] = ()
    """Those that a hidden card or unread text may allow."""
    wards: tuple[TargetWard, ...] = ()


class Countering(msgspec.Struct, frozen=True):
    """A trigger that would counter the spell."""

    card: str
    text: str
    unless: str | None
    """What you may pay to stop it."""
    certain: bool
    """False if a hidden card, a choice or unread text decides."""
