"""Every way to begin a play, with its timing, prohibitions and targets (CR 601.2a-e)."""

from castable.casting.announcing import announce, candidates, splices
from castable.casting.listing import propose, propose_untimed

__all__ = ["announce", "candidates", "propose", "propose_untimed", "splices"]
