"""The single things that a search can do to get one bill's mana, with their effects worked out."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, islice, product

import msgspec

from castable.budget import OutOfWorkError
from castable.payment.fast.capacity import (
    ENDLESS,
    at_hand,
    capacity,
    hall_sets,
    most_activations,
    net,
    reach,
)
from castable.payment.fast.scores import Scale
from castable.payment.fast.stranding import FIELD_BITS, GUARD, StrandingBound
from castable.payment.problem import (
    ANY_KIND,
    GONE,
    SLOT,
    SLOT_BITS,
    TAPPED,
    Activation,
    Bill,
    Demand,
    Move,
    Picks,
    Pips,
    Problem,
    Source,
    Until,
    size,
)

MAX_WAYS = 120
MAX_USES = 2000
"""More uses of one option than any search reaches; it keeps packed sums inside their fields."""
POOL = -2
"""Floating mana is given places of its own, from this number down."""


class Needs:
    """A bill's Hall sets as the fields of one integer, each above a guard bit."""

    def __init__(self, pips: Pips) -> None:
        self.total = size(pips)
        self.sets = hall_sets(pips) or ((ANY_KIND, 0),)
        self.ones = self.pack([1] * len(self.sets))
        self.guards = self.ones * GUARD
        self.start = self.guards - self.pack([need for _, need in self.sets])
        # The last set is all kinds; for room it stands for none, and so limits the total.
        others = [self.total - need for _, need in self.sets[:-1]]
        self.room = self.guards + self.pack([*others, self.total])
        """How much mana from outside each set can still be spent."""

    @staticmethod
    def pack(values: list[int]) -> int:
        packed = 0
        for value in reversed(values):
            packed = (packed << FIELD_BITS) + value
        return packed


@lru_cache(maxsize=2048)
def needs_of(pips: Pips) -> Needs:
    return Needs(pips)


@lru_cache(maxsize=16384)
def _single(needs: Needs, mask: int) -> tuple[int, int]:
    """What one mana adds, and the room that it takes because it must not be left floating."""
    adds = needs.pack([1 if mask & wanted else 0 for wanted, _ in needs.sets])
    return adds, needs.ones - adds + (1 << (FIELD_BITS * (len(needs.sets) - 1)))


class Option(msgspec.Struct, eq=False):
    """One activation with its objects chosen, one aid, or one floating mana."""

    moves: tuple[Move, ...]
    cost: int
    net: int
    adds: int
    """To each of the bill's Hall sets, packed."""
    crowds: int
    """From the room that each Hall set leaves for other mana, packed."""
    drop: int
    """From the rivals' slack."""
    most: int
    role: Hashable
    """Equal for options that do the same with interchangeable groups."""
    breadth: int = 0
    """How many kinds it could make. Among equals, the narrow are used first."""
    activation: Activation | None = None
    aids: int = GONE
    """The index of the demand that it is an aid for."""
    loss: int = 0
    special: bool = False
    """It costs mana or involves other objects, so its order matters."""
    twins: list[int] = []
    """Places to empty before this option's own."""


class Options:
    """Specials come first, so that their mana costs are known when the others are weighed."""

    def __init__(
        self, problem: Problem, bill: Bill, scale: Scale, watch: StrandingBound, live: int
    ) -> None:
        """`live` are the fields of the rivals whose fate is still open."""
        self.problem, self.bill, self.scale, self.watch = problem, bill, scale, watch
        self.supply = problem.supply
        self.needs = needs_of(bill.pips)
        self.wanted: set[int] = set()
        """The places that the bill, or a source that is not plain, takes objects away from."""
        specials = () if capacity(self.supply).layout.exact else self.supply.sources
        for demands in (bill.demands, *(source.demands for source in specials)):
            for demand in demands:
                self.wanted.update([move.place for move in demand.moves if move.to != move.place])
        self.may_float = False
        found = self._activations()
        if self.supply.pool:
            found += self._floating()
        if bill.demands:
            found += self._aids()
        found.sort(
            key=lambda option: (
                not option.special,
                option.cost,
                -option.net,
                bool(bill.last and option.moves and option.moves[0].place in bill.last),
                option.moves[0].wear if option.moves else 0,
                (option.drop & live).bit_count(),
                option.breadth,
            )
        )
        self.all = found
        self.first_plain = sum([option.special for option in found])

    def _floating(self) -> Iterator[Option]:
        for index, (kind, count) in enumerate(self.supply.pool):
            adds, crowds = _single(self.needs, kind)
            move, drop = Move(POOL - index, GONE), self.watch.pool_drop(kind)
            yield Option((move,), 0, 1, adds, crowds, drop, count, ("pool", index))

    def _aids(self) -> Iterator[Option]:
        for index, demand in enumerate(self.bill.demands):
            for move in demand.moves if demand.until is Until.AID else ():
                if move.place >> SLOT_BITS not in self.problem.spared:
                    adds, crowds = _single(self.needs, move.weight)
                    cost, drop = self.scale.of_pick(move), self.watch.bill_drop(move)
                    most = reach(Demand((move,)), self.supply.stock)
                    role = "aid", index
                    yield Option((move,), cost, 1, adds, crowds, drop, most, role, aids=index)

    def _activations(self) -> list[Option]:
        stock, spared, scale, watch = self.supply.stock, self.problem.spared, self.scale, self.watch
        found: list[Option] = []
        seen: dict[int, int] = {}
        for index, source in enumerate(self.supply.sources):
            if source.home == GONE or source.pips or len(source.demands) > 1:
                found += self._specials(index, source)
                continue
            role = seen[source.home] = seen.get(source.home, 0) + 1
            most = stock.get(source.home)
            if not most or (spared and source.home >> SLOT_BITS in spared):
                continue
            moves = source.demands[0].moves
            move, (mask, gain) = moves[0], source.makes[0]
            inert = gain == 1 == len(source.makes) and not source.gain
            if inert and move.to in self.wanted:
                # Its mana may float: for the sake of the card, or to be had before it is lost.
                inert = move.to & SLOT == TAPPED and not watch.guards
            if inert:
                adds, crowds = _single(self.needs, mask)
            else:
                gain, adds, crowds = size(source.makes), self._adds(source), 0
                self.may_float |= bool(watch.guards) and move.to in self.wanted
            cost = scale.of_source(source) + scale.of_move(move)
            drop = watch.source_drop(source, inert) + watch.object_drop(move)
            activation, loss = (
                Activation(index, (moves,)),
                source.life + source.damage + move.damage,
            )
            found.append(
                Option(
                    moves,
                    cost,
                    gain,
                    adds,
                    crowds,
                    drop,
                    most,
                    role,
                    mask.bit_count(),
                    activation,
                    GONE,
                    loss,
                )
            )
        return found

    def _adds(self, source: Source) -> int:
        return self.needs.pack([net(source, wanted) for wanted, _ in self.needs.sets])

    def _specials(self, index: int, source: Source) -> Iterator[Option]:
        spared, gain = self.problem.spared, net(source, ANY_KIND)
        usable = at_hand(source, self.supply)
        if not usable or (source.needs and source.needs[0] >> SLOT_BITS in spared):
            return
        most = most_activations(usable, self.supply.stock)
        if most >= ENDLESS:
            most = self._conversions(source)
        adds, crowds = self._adds(source), -size(source.pips) * self.needs.ones
        drop = self.watch.source_drop(source, all_spent=False)
        for picks in _ways(usable):
            moves = tuple([move for picked in picks for move in picked])
            if spared and any(move.place >> SLOT_BITS in spared for move in moves):
                continue
            cost, lost, loss = self.scale.of_source(source), drop, source.life + source.damage
            for move in moves:
                cost += self.scale.of_move(move)
                lost += self.watch.object_drop(move)
                loss += move.damage
                self.may_float |= bool(self.watch.guards) and move.to in self.wanted
            activation = Activation(index, picks)
            yield Option(
                moves, cost, gain, adds, crowds, lost, most, None, 0, activation, GONE, loss, True
            )

    def _conversions(self, source: Source) -> int:
        """How often it can help to use a repeatable one-for-one filter: once a fussy symbol."""
        if size(source.pips) != 1 or size(source.makes) != 1 or source.gain:
            raise OutOfWorkError
        taken, (given, _) = source.pips[0][0], source.makes[0]
        uses = sum([n for mask, n in self.bill.pips if mask & given and taken & ~mask])
        for other in self.supply.sources:
            fussy = sum([n for mask, n in other.pips if mask & given and taken & ~mask])
            uses += fussy * min(most_activations(other, self.supply.stock), self.needs.total)
        return uses

    def potentials(self) -> list[int]:
        """For each index, the most that the options from there on could add, packed."""
        totals = [0]
        for option in reversed(self.all):
            adds = option.adds
            if option.special and option.activation:
                source = self.supply.sources[option.activation.source]
                adds = self.needs.pack([max(net(source, each), 0) for each, _ in self.needs.sets])
            totals.append(totals[-1] + adds * min(option.most, MAX_USES))
        return totals[::-1]

    def thorough(self) -> bool:
        """Whether adding to a sufficient payment could improve it, or make a different one."""
        if self.may_float or self.problem.avoid or capacity(self.supply).layout.gains:
            return True
        for option in self.all[: self.first_plain]:
            if option.net < 0 or self.supply.pool:
                return True
        return self.scale.per_worth > 0 and bool(self.bill.demands)


def _ways(source: Source) -> list[Picks]:
    if len(source.demands) == 1 == len(source.demands[0].moves) == source.demands[0].count:
        return [(source.demands[0].moves,)]
    each = [
        list(islice(combinations_with_replacement(demand.moves, demand.count), MAX_WAYS + 1))
        for demand in source.demands
    ]
    ways = list(islice(product(*each), MAX_WAYS + 1))
    if len(ways) > MAX_WAYS:
        raise OutOfWorkError
    return ways
