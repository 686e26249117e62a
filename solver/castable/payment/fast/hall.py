"""Hall's condition for the mana chosen so far, on all sets of kinds at once."""

from functools import lru_cache

from castable.payment.capacity import unions
from castable.payment.fast.stranding import FIELD_BITS
from castable.payment.problem import Pips
from castable_models.caching import cached

_NARROW_BITS = 8


class HallSets:
    """The sets of kinds that some symbols ask about, as the fields of one integer."""

    def __init__(self, masks: frozenset[int], bits: int) -> None:
        self.sets, self._bits = unions(masks), bits
        self.ones = self._packed([True] * len(self.sets))
        self.guards = self.ones << (bits - 1)
        self._in_symbols: dict[int, int] = {}
        self._in_mana: dict[int, int] = {}

    def _packed(self, flags: list[bool]) -> int:
        return sum([1 << (self._bits * at) for at, flag in enumerate(flags) if flag])

    def of_mana(self, mask: int) -> int:
        """A one for each set in which this mana can be."""
        found = self._in_mana.get(mask)
        if found is None:
            found = self._in_mana[mask] = self._packed([bool(mask & w) for w in self.sets])
        return found

    def surplus(self, makes: Pips, pips: Pips) -> int:
        """For each set, the mana that can be in it less the symbols that only it can pay."""
        total = 0
        for mask, count in makes:
            total += count * self.of_mana(mask)
        for mask, count in pips:
            ones = self._in_symbols.get(mask)
            if ones is None:
                ones = self._in_symbols[mask] = self._packed([not mask & ~w for w in self.sets])
            total -= count * ones
        return total


_sets_of = lru_cache(4096)(HallSets)


def sets_for(symbols: Pips, most: int) -> HallSets:
    """With fields for amounts up to `most`. Narrow ones mostly fit in a machine word together."""
    narrow, wide = _in_each_width(symbols)
    return narrow if most < 1 << (_NARROW_BITS - 2) else wide


@cached(4096)
def _in_each_width(symbols: Pips) -> tuple[HallSets, HallSets]:
    masks = frozenset([mask for mask, _ in symbols] or [0])
    return _sets_of(masks, _NARROW_BITS), _sets_of(masks, FIELD_BITS)


def most_that_fit(room: int, crowds: int, most: int, guards: int) -> int:
    """The greatest count, up to `most`, that leaves room in every set of kinds."""
    if most <= 0 or (room - most * crowds) & guards == guards:
        return most
    low = 0
    while most - low > 1:
        middle = (low + most) // 2
        if (room - middle * crowds) & guards == guards:
            low = middle
        else:
            most = middle
    return low
