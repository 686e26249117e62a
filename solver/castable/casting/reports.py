"""What callers are told of a play: its targets, its ranges, and what would counter it."""

from typing import Any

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


class Owed(msgspec.Struct, frozen=True, omit_defaults=True):
    """A cost that a trigger will ask for once the play is made, on pain of countering it."""

    card: str
    cost: str | None
    payable: bool | None
    """Whether what is left pays it, with those listed before it; None if that is not known."""
    note: str | None = None


class Range(msgspec.Struct, frozen=True, omit_defaults=True, rename={"gaps": "except"}):
    """The values that X, or the count of a repeatable cost, may take."""

    min: int
    max: int | None
    """None is unbounded."""
    value: int
    """The one that the play's cost and payment are for."""
    gaps: tuple[int, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        gaps = {"except": list(self.gaps)} if self.gaps else {}
        return {"min": self.min, "max": self.max, "value": self.value, **gaps}
