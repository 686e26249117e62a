"""How each kind of instruction is followed. Importing the package registers them with `Run`."""

from castable.resolving.instructions import (  # noqa: F401
    branching,
    cards,
    copying,
    counters,
    damage,
    keyword_actions,
    keywords,
    libraries,
    loops,
    naming,
    offers,
    permanents,
    spell_copies,
    triggering,
)
