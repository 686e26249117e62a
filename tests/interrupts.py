"""Interrupts questions at many moments. Compiled code must raise, and never abort the process."""

import signal
from contextlib import suppress

import castable

LANDS = ["Swamp", "Island", "Forest", "Mountain", "Plains", "City of Brass", "Llanowar Wastes"]
HAND = ["Opt", "Doom Blade", "Grizzly Bears", "Lightning Bolt", "Duress"]
DATA = {"you": {"battlefield": LANDS, "hand": HAND}, "opponent": {"battlefield": ["Grizzly Bears"]}}


def answers():
    return [play.to_dict() for play in castable.legal_plays(castable.Position.from_dict(DATA))]


def main():
    first = answers()
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for microseconds in range(1, 1500):
        with suppress(KeyboardInterrupt):
            # Python drops what is raised in a finalizer, so the signal comes again.
            signal.setitimer(signal.ITIMER_REAL, microseconds / 1e6, 1)
            while True:
                answers()
    signal.setitimer(signal.ITIMER_REAL, 0)
    assert answers() == first


if __name__ == "__main__":
    main()
