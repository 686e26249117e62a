"""Which parts of a bill fail together, and how much of each would have to go.

Every test goes to the payer, which settles most by Hall's condition. For plain sources a conflict
among symbols is therefore a least Hall violator, and the most that can be paid a minimum cut.
"""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from castable.payment.problem import GONE, SLOT_BITS, Bill, Demand, Supply, Until
from castable.payment.solve import Payer
from castable.structs import replace


class Part(msgspec.Struct, frozen=True, eq=False):
    """So many symbols of one mask, or one demand, or else so much life."""

    count: int
    mask: int | None = None
    demand: Demand | None = None

    @property
    def is_mana(self) -> bool:
        return self.mask is not None


Portion = Mapping[Part, int]
"""How much of each part is asked for."""


def other_parts(bill: Bill) -> list[Part]:
    """All but its mana. A demand for everything there is counts as one."""
    parts = [
        Part(max(demand.count, 1), demand=demand)
        for demand in bill.demands
        if demand.count > 0 or demand.until is Until.EMPTY
    ]
    return [*parts, Part(bill.life)] if bill.life else parts


class BillTrial:
    """One bill, of which any portion can be tried."""

    def __init__(self, payer: Payer, supply: Supply, bill: Bill) -> None:
        self.payer, self.supply, self.bill = payer, supply, bill
        self._known: dict[frozenset[tuple[Part, int]], bool] = {}

    def fails(self, parts: Sequence[Part]) -> bool:
        return not self.payable({part: part.count for part in parts})

    def payable(self, portion: Portion) -> bool:
        key = frozenset((part, count) for part, count in portion.items() if count)
        if key not in self._known:
            self._known[key] = not key or self.payer.affordable(self.supply, self.bills(portion))
        return self._known[key]

    def bills(self, portion: Portion) -> tuple[Bill, ...]:
        """Those of which one has to be paid for this portion."""
        pips: dict[int, int] = {}
        asked: dict[Demand, Demand] = {}
        life = 0
        for part, count in portion.items():
            if count and part.mask is not None:
                pips[part.mask] = pips.get(part.mask, 0) + count
            elif count and part.demand:
                asked[part.demand] = replace(part.demand, count=min(count, part.demand.count))
            else:
                life += count
        if pips:
            asked |= {each: each for each in self.bill.demands if each.until is Until.SUBSTITUTE}
        # A part left out may still be paid for what it leaves: a discard gives delve a card.
        demands = self.bill.demands
        helpers = {d: d for d in demands if d not in asked and any(_feeds(d, o) for o in asked)}
        ways = [asked, *(asked | {helper: helper} for helper in helpers)]
        ways += [asked | helpers] * (len(helpers) > 1)
        bare = replace(self.bill, pips=tuple(pips.items()), life=life)
        return tuple(replace(bare, demands=tuple(w[d] for d in demands if d in w)) for w in ways)

    def most(self, part: Part, beside: Portion | None = None) -> int:
        """How much of the part can be paid, beside a portion that can."""
        low, high = 0, part.count
        tried = high
        while low < high:
            if self.payable({**(beside or {}), part: tried}):
                low = tried
            else:
                high = tried - 1
            # One short is the usual case, so it comes before any halving.
            tried = high if high == part.count - 1 else (low + high + 1) // 2
        return low

    def conflict(self, parts: Sequence[Part]) -> list[Part]:
        """Some of these failing parts that still fail, and do not if any one is left out."""
        kept = list(parts)
        for part in reversed(parts):
            rest = [other for other in kept if other is not part]
            if self.fails(rest):
                kept = rest
        return kept

    def conflicts(self, parts: Sequence[Part]) -> Iterator[list[Part]]:
        """Conflicts with no part in common, until what is left can be paid."""
        left = list(parts)
        while self.fails(left):
            alone = next(([part] for part in left if self.fails([part])), None)
            found = alone or self.conflict(left)
            yield found
            left = [part for part in left if part not in found]

    def missing(self, parts: Sequence[Part]) -> dict[Part, int]:
        """What stays unpaid when each part in turn is paid as far as it can be."""
        paid: dict[Part, int] = {}
        for part in parts:
            paid[part] = self.most(part, paid)
        return {part: part.count - count for part, count in paid.items() if count < part.count}

    def groups(self, part: Part) -> set[int]:
        """The groups of objects that could go toward the part."""
        if part.demand:
            return {move.place >> SLOT_BITS for move in part.demand.moves}
        mask = part.mask or 0
        sources = [s for s in self.supply.sources if any(kinds & mask for kinds, _ in s.makes)]
        places = [place for source in sources for place in source.needs]
        places += (m.place for source in sources for d in source.demands for m in d.moves)
        for demand in self.bill.demands:
            if demand.until is Until.SUBSTITUTE:
                places += (move.place for move in demand.moves if move.weight & mask)
        return {place >> SLOT_BITS for place in places}


def _feeds(first: Demand, second: Demand) -> bool:
    left = {move.to for move in first.moves if move.to not in (GONE, move.place)}
    return any(move.place in left for move in second.moves)
