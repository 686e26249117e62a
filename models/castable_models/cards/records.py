"""What a data provider says about one card, whichever provider it is."""

import msgspec

from castable_models.cards.card import Card


class CardRecord(msgspec.Struct, frozen=True):
    card: Card
    oracle_id: str | None = None
    legal_in: tuple[str, ...] = ()
    """The formats that allow it, if only one copy."""
    arena_id: int | None = None
    translations: tuple[tuple[str, str, str], ...] = ()
    """Language, translated name, English name."""
    released: str = ""
    """The printing's date."""
    is_reversible: bool = False
    """A printing with the card on both sides, whose record may lack a face."""


class Skipped(msgspec.Struct, frozen=True):
    """A record that gives no card: its layout is none that we know, or it is malformed."""

    layout: str | None = None
    problem: str = ""
