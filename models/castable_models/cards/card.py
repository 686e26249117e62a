"""A card as printed."""

import msgspec

DOUBLE_FACED = ("transform", "modal_dfc", "double_faced_token")
"""The layouts that have a face on each side (CR 712.1)."""
COPY_LAYOUT = "copy"
"""Of a card that is made up to hold what a copy is, where no printed card is just that."""


class Face(msgspec.Struct, frozen=True, cache_hash=True, gc=False):
    name: str
    mana_cost: str = ""
    type_line: str = ""
    oracle_text: str = ""
    colors: str = ""
    """Letters in WUBRG order, colour indicator included."""
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None


class Card(msgspec.Struct, frozen=True, cache_hash=True, gc=False):
    name: str
    """The full name: `Fire // Ice`."""
    faces: tuple[Face, ...]
    layout: str = "normal"
    """Scryfall's word: normal, split, adventure, transform, modal_dfc, token..."""
    color_identity: str = ""
