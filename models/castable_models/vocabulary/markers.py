"""The texts of effects that change no play now, and that a position holds for what comes later."""

BORROWED = "Gain control of target permanent until end of turn."
"""When it ends, the owner has the permanent back."""
BRIEF_COPY = "Target permanent is a copy until end of turn."
HELD = "You control target permanent while you control the chosen one."
KEPT = "You control target permanent while the chosen one is on the battlefield."
"""Of these two, `chosen` is the id of the permanent whose ability took it."""
LOANS = (BORROWED, HELD, KEPT)
"""Those that give control of a permanent for a time."""
GOADED = "Target creature is goaded until your next turn."
REGENERATES = "Target permanent has a regeneration shield until end of turn."
UNTIL_MONARCH = "Target card stays in exile until an opponent becomes the monarch."
EXTRA_TURN = "Take an extra turn after this one."
EXTRA_COMBAT = "There is an additional combat phase this turn."

ON_AN_OBJECT = frozenset({*LOANS, BRIEF_COPY, GOADED, REGENERATES, UNTIL_MONARCH})
MARKERS = ON_AN_OBJECT | {EXTRA_TURN, EXTRA_COMBAT}
_BY_WORDS = {text.lower().rstrip("."): text for text in MARKERS}

AIRBENT = (  # CR 701.65a
    "For as long as that card remains exiled, you may cast it by paying {2} rather than paying its "
    "mana cost."
)
DETAINED = "Detain target permanent until your next turn."
"""These two do change plays, so they are read like any other effect."""


def as_marker(text: str) -> str:
    """The marker that the text spells, in any case and with or without its full stop, if any."""
    return _BY_WORDS.get(text.lower().rstrip("."), text)
