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
JAILED = "Target card stays in exile until an opponent becomes the monarch."
EXTRA_TURN = "Take an extra turn after this one."
EXTRA_COMBAT = "There is an additional combat phase this turn."

MARKERS = frozenset(
    {BORROWED, BRIEF_COPY, HELD, KEPT, GOADED, REGENERATES, JAILED, EXTRA_TURN, EXTRA_COMBAT}
)
AIRBENT = (  # CR 701.65a
    "For as long as that card remains exiled, you may cast it by paying {2} rather than paying its "
    "mana cost."
)
DETAINED = "Detain target permanent until your next turn."
"""The board does apply these two."""
