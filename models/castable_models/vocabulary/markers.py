"""The texts of effects that change no play now, and that a position holds for what comes later."""

BORROWED = "Gain control of target permanent until end of turn."
"""When it ends, the owner has the permanent back."""
BRIEF_COPY = "Target permanent is a copy until end of turn."

MARKERS = frozenset({BORROWED, BRIEF_COPY})
