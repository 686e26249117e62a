"""The single things that a search can do to get one bill's mana, with their effects precomputed."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, islice, product
from typing import Any

import msgspec

from castable.payment.bounds import ENDLESS, capacity, hall_sets, most_firings, net, reach
from castable.payment.problem import (
    ANY_KIND,
    GONE,
    SLOT,
    SLOT_BITS,
    TAPPED,
    Bill,
    Demand,
    Firing,
    Move,
    OutOfWorkError,
    Picks,
    Problem,
    Source,
    Until,
    size,
)
from castable.payment.rivals import CLIP, FIELD_BITS, GUARD, Watch
from castable.payment.scores import Scale

MAX_WAYS = 120
POOL = -2
"""Floating mana is given places of its own, below this number."""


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
    firing: Firing | None = None
    aids: int = GONE
    """The index of the demand that it is an aid for."""
    loss: int = 0
    special: bool = False
    """It costs mana or involves other objects, so its order matters."""


class Options:
    """Specials come first, so that their mana costs are known when the others are weighed."""

    def __init__(self, problem: Problem, bill: Bill, scale: Scale, watch: Watch) -> None:
        self.problem, self.bill, self.scale, self.watch = problem, bill, scale, watch
        self.supply = problem.supply
        self.need = size(bill.pips)
        self.sets = hall_sets(bill.pips) or ((ANY_KIND, 0),)
        self.ones = sum(1 << (FIELD_BITS * index) for index in range(len(self.sets)))
        self.guards = self.ones * GUARD
        self.start = self.guards - self._pack([need for _, need in self.sets])
        # The last set is all kinds; for room it stands for none, and so limits the total.
        self.room = self.guards + self._pack(
            [self.need - need for _, need in self.sets[:-1]] + [self.need]
        )
        self.wanted_places = {
            move.place
            for owner in (
                bill,
                *(s for s in self.supply.sources if s.home == GONE or s.demands[1:]),
            )
            for demand in owner.demands
            for move in demand.moves
        }
        found = [*self._floating(), *self._activations(), *self._aids()]
        found.sort(key=self._preference)
        self.all = found
        self.first_plain = sum(option.special for option in found)

    def _preference(self, option: Option) -> tuple[Any, ...]:
        wear = sum([move.wear for move in option.moves])
        return not option.special, option.cost, -option.net, wear, option.drop.bit_count()

    def _pack(self, values: list[int]) -> int:
        packed = 0
        for value in reversed(values):
            packed = (packed << FIELD_BITS) + value
        return packed

    def _single(self, mask: int) -> tuple[int, int]:
        """What one mana adds, and the room that it takes because it must not be left floating."""
        adds = self._pack([1 if mask & wanted else 0 for wanted, _ in self.sets])
        return adds, self.ones - adds + (1 << (FIELD_BITS * (len(self.sets) - 1)))

    def _floating(self) -> Iterator[Option]:
        for index, (kind, count) in enumerate(self.supply.pool):
            move = Move(POOL - index, GONE)
            yield Option((move,), 0, 1, *self._single(kind), self.watch.pool_drop(kind), count)

    def _aids(self) -> Iterator[Option]:
        for index, demand in enumerate(self.bill.demands):
            for move in demand.moves if demand.until is Until.AID else ():
                if move.place >> SLOT_BITS not in self.problem.spared:
                    cost = self.scale.of_pick(move)
                    most = reach(Demand((move,)), self.supply.stock)
                    drop = self.watch.bill_drop(move)
                    yield Option(
                        (move,), cost, 1, *self._single(move.weight), drop, most, None, index
                    )

    def _activations(self) -> Iterator[Option]:
        stock, spared = self.supply.stock, self.problem.spared
        for index, source in enumerate(self.supply.sources):
            simple = source.home != GONE and len(source.demands) == 1
            most = stock.get(source.home, 0) if simple else most_firings(source, stock)
            if not most or (source.needs and source.needs[0] >> SLOT_BITS in spared):
                continue
            if most >= ENDLESS:
                raise OutOfWorkError
            gain = net(source, ANY_KIND)
            inert = simple and gain == 1 and not source.pips and not source.gain
            if inert:
                to = source.demands[0].moves[0].to
                inert = to & SLOT == TAPPED or to not in self.wanted_places
            if inert:
                adds, crowds = self._single(source.makes[0][0])
            else:
                adds = self._pack([net(source, wanted) for wanted, _ in self.sets])
                crowds = -size(source.pips) * self.ones
            drop = self.watch.source_drop(source, inert)
            for picks in [(source.demands[0].moves,)] if simple else _ways(source):
                moves = picks[0] if simple else tuple(move for picked in picks for move in picked)
                if spared and any(move.place >> SLOT_BITS in spared for move in moves):
                    continue
                cost, lost, loss = self.scale.of_source(source), drop, source.life + source.damage
                for move in moves:
                    cost += self.scale.of_move(move)
                    lost += self.watch.object_drop(move)
                    loss += move.damage
                special = not simple or bool(source.pips)
                firing = Firing(index, picks)
                yield Option(
                    moves, cost, gain, adds, crowds, lost, most, firing, GONE, loss, special
                )

    def potentials(self) -> list[int]:
        """For each index, the most that the options from there on could add, packed."""
        totals = [0]
        for option in reversed(self.all):
            adds = option.adds
            if option.special and option.firing:
                source = self.supply.sources[option.firing.source]
                adds = self._pack([max(net(source, wanted), 0) for wanted, _ in self.sets])
            totals.append(totals[-1] + adds * min(option.most, CLIP >> 10))
        return totals[::-1]

    def thorough(self) -> bool:
        """Whether adding to a sufficient payment could improve it, or make a different one."""
        if self.problem.avoid or capacity(self.supply).gains:
            return True
        specials = self.all[: self.first_plain]
        return any(option.net < 0 or self.supply.pool for option in specials) or (
            self.scale.per_worth > 0 and bool(self.bill.demands)
        )


def _ways(source: Source) -> list[Picks]:
    each = [
        list(islice(combinations_with_replacement(demand.moves, demand.count), MAX_WAYS + 1))
        for demand in source.demands
    ]
    ways = list(islice(product(*each), MAX_WAYS + 1))
    if len(ways) > MAX_WAYS:
        raise OutOfWorkError
    return ways


def twins(problem: Problem, bill: Bill, rivals: list[Bill]) -> dict[int, int]:
    """For each group that this problem cannot tell from an earlier one, how far back that one is."""
    sources = problem.supply.sources
    masks = {mask for owner in (bill, *rivals, *sources) for mask, _ in owner.pips}
    roles: dict[int, list[Any]] = {}

    def note(owner: Any, move: Move) -> None:
        to = move.to & SLOT if move.to != GONE else GONE
        worth = problem.worth.get(move.place)
        role = owner, move.place & SLOT, to, move.given_up, move.useful, move.damage, move.weight
        roles.setdefault(move.place >> SLOT_BITS, []).append((role, move.wear, worth))

    for source in sources:
        if source.home != GONE and len(source.demands) == 1:
            makes: Any = source.makes
            if size(makes) == 1 and not source.pips:
                makes = tuple([bool(makes[0][0] & mask) for mask in masks])
            effect = makes, source.pips, source.life, source.damage, source.gain
            note(effect, source.demands[0].moves[0])
        else:
            for place in source.needs:
                note(source, Move(place, place))
            for demand in source.demands:
                for move in demand.moves:
                    note(demand, move)
    for owner in (bill, *rivals):
        for wanted in (owner.card, *owner.demands):
            for move in wanted.moves if wanted else ():
                note(wanted, move)
    last: dict[Any, int] = {}
    found = {}
    for group, role in roles.items():
        if group not in problem.spared:
            key = tuple(role)
            if key in last:
                found[group] = (group - last[key]) << SLOT_BITS
            last[key] = group
    return found
