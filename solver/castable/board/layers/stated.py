"""What the layers need to know of an object beyond its characteristics."""

from castable.board.printed import counter_boost, counter_lines
from castable_models.position.state import Entry

Stated = tuple[tuple[str, ...], tuple[int, int], bool, bool]
"""What the position states and no effect undoes: gained lines, what counters add to power and
toughness, and whether each of those two is given outright."""
NOTHING_STATED: Stated = ((), (0, 0), False, False)


def stated_of(entry: Entry) -> Stated:
    if not (entry.counters or entry.gains) and entry.power is entry.toughness is None:
        return NOTHING_STATED
    return (
        entry.gains + counter_lines(entry.counters),
        counter_boost(entry.counters),
        entry.power is not None,
        entry.toughness is not None,
    )
