"""The variables of the constraint model.

A play is paid in stages of mana abilities (CR 601.2g), and then by its costs (CR 601.2h). All the
activations of a stage happen at once. One stage for everything is a relaxation, in which only the
sums must work out; a stage for each source in turn puts the order in the model.
"""

from typing import Any

import msgspec
from ortools.sat.python.cp_model import CpModel

from castable.budget import OutOfWorkError
from castable.payment.capacity import ENDLESS, capacity, reach, within
from castable.payment.model.names import Names
from castable.payment.problem import (
    ANY_MANA,
    GONE,
    SLOT,
    TAPPED,
    TYPES,
    Bill,
    Bills,
    Demand,
    Move,
    Pips,
    Problem,
    Source,
    Until,
    kinds,
    mana_type,
    plain_kind,
    size,
)

_LARGEST = 1 << 48
"""CP-SAT adds its variables up in 64 bits, so a problem with a larger one is beyond it."""

Linear = Any
"""An integer, or a linear expression. Never use `+=` on one: OR-Tools changes it in place."""
TakenVars = list[tuple[Move, Linear]]
Flows = dict[int, list[tuple[int, Linear]]]
"""For each mask, how much of it is of each kind."""


class ActivationVars(msgspec.Struct):
    """How one source is used in one stage."""

    source: Source
    times: Linear
    raised: Linear
    """By how much its X is raised."""
    taken: list[TakenVars]


class StageVars(msgspec.Struct):
    activations: list[ActivationVars]
    spent: Flows
    made: Flows
    doubled: list[tuple[int, Linear]]


class CostVars(msgspec.Struct):
    """One bill, which is paid if `chosen`."""

    bill: Bill
    chosen: Linear
    raised: Linear
    taken: list[TakenVars]
    spent: Flows
    substitutes: list[tuple[int, int, Linear]]
    """(a substitute's mask, the mask of the symbol that it pays, how many)."""


class PlayVars(msgspec.Struct):
    prefix: str
    paid: Linear
    stages: list[StageVars]
    card: TakenVars
    costs: list[CostVars]

    def activations(self) -> list[ActivationVars]:
        return [each for stage in self.stages for each in stage.activations]

    def moves(self) -> list[tuple[Demand, Move, Linear]]:
        """All that its mana abilities and its costs take."""
        owners = [(each.source.demands, each.taken) for each in self.activations()]
        owners += [(each.bill.demands, each.taken) for each in self.costs]
        return [
            (demand, move, amount)
            for demands, takens in owners
            for demand, taken in zip(demands, takens, strict=True)
            for move, amount in taken
        ]


class Variables:
    """Makes the variables of one problem, each with a name and a domain that is large enough."""

    def __init__(
        self, model: CpModel, problem: Problem, names: Names, most_raised: int, rounds: int = 0
    ) -> None:
        """`most_raised` is how far the bills' X may be raised. Loops get at least `rounds`."""
        self.model, self.names, self.most_raised = model, names, most_raised
        supply = self.supply = problem.supply
        have = self.have = capacity(supply)
        plays = (problem.bills, *problem.keep)
        later = [other.bills for other in problem.others]
        bills = [bill for each in (*plays, *later) for bill in each]
        self.possible = {place for place, count in supply.stock.items() if count}
        self.possible |= have.layout.fills
        self.possible |= {move.to for bill in bills for d in bill.demands for move in d.moves}
        owed = sum(map(self._owed, plays)) + max(map(self._owed, later), default=0)
        limited = [(s, n) for s in supply.sources if (n := have.most_activations(s)) < ENDLESS]
        once = size(supply.pool) + sum([n * self._output(s) for s, n in limited if not s.life])
        doublings = min(sum([n for s, n in limited if s.doubles]), _LARGEST.bit_length())
        self.rounds = max(4 * ((once << doublings) + owed) + 4, rounds)
        """How often a source that no objects limit may be used. It is an estimate of enough."""
        self.is_capped = any(map(self._is_capped, supply.sources))
        """Whether a payment may exist that takes more rounds."""
        made = sum([self.most_times(s) * self._output(s) for s in supply.sources])
        self.mana = (once + made) << doublings
        self.kinds = self._all_kinds()

    def _owed(self, bills: Bills) -> int:
        def owed(bill: Bill) -> int:
            more = size(bill.growth.pips) * self.most_raised if bill.growth else 0
            return size(bill.pips) + more + (bill.life if self.have.layout.gains else 0)

        return max(map(owed, bills), default=0)

    def _output(self, source: Source) -> int:
        more = size(source.growth.makes) * self._most_by_objects(source) if source.growth else 0
        return size(source.makes) + (more if more < ENDLESS else 0)

    def _most_by_objects(self, source: Source) -> int:
        """How far the objects at hand let the X of a mana ability be raised."""
        assert source.growth
        steps = zip(source.demands, source.growth.counts, strict=True)
        return min([reach(d, self.supply.stock) // n for d, n in steps if n], default=ENDLESS)

    def most_times(self, source: Source) -> int:
        if self.have.layout.cyclic:
            return self.rounds
        times = self.have.most_activations(source)
        return min(times, self.rounds) if source.life or times >= ENDLESS else times

    def _is_capped(self, source: Source) -> bool:
        if self.have.layout.cyclic or (source.growth and self._most_by_objects(source) >= ENDLESS):
            return True
        return self.most_times(source) < self.have.most_activations(source)

    def _all_kinds(self) -> int:
        found = 0
        for mask, _ in (*self.supply.pool, *(lot for s in self.supply.sources for lot in s.makes)):
            found |= mask
        for source in self.supply.sources:
            for mask, _ in source.growth.makes if source.growth else ():
                found |= mask
        for kind in kinds(found) if self.have.layout.doubles else ():
            found |= plain_kind(mana_type(kind))
        return found

    def count(self, most: int, name: str) -> Linear:
        if most > _LARGEST:
            raise OutOfWorkError
        return self.model.new_int_var(0, most, name) if most > 0 else 0

    def play(self, prefix: str, bills: Bills, paid: Linear, stages: list[list[Source]]) -> PlayVars:
        """The variables for paying one of the bills, if `paid`, with these stages."""
        numbered = len(stages) > 1
        stage_vars = [
            self._stage(f"{prefix}stage {at + 1}: " if numbered else prefix, sources)
            for at, sources in enumerate(stages)
        ]
        card = bills[0].card if bills else None
        leaves = card and all([move.to != move.place for move in card.moves])
        played = self._taken(prefix, card, paid, 1) if card and leaves else []
        costs = []
        for bill in bills:
            name = f"{prefix}{self.names.bill(bill)}"
            chosen = paid if len(bills) == 1 else self.model.new_bool_var(f"{name} is paid")
            costs.append(self._cost(prefix if len(bills) == 1 else f"{name}: ", bill, chosen))
        return PlayVars(prefix, paid, stage_vars, played, costs)

    def _stage(self, prefix: str, sources: list[Source]) -> StageVars:
        activations = [self._activation(prefix, source) for source in sources]
        spent = [lot for s in sources for lot in (*s.pips, *(s.growth.pips if s.growth else ()))]
        made = [lot for s in sources for lot in (*s.makes, *(s.growth.makes if s.growth else ()))]
        doubled = [
            (kind, self.count(self.mana, f"{prefix}doubled {self.names.mana(kind)}"))
            for kind in map(plain_kind, range(TYPES) if any(s.doubles for s in sources) else ())
        ]
        return StageVars(
            activations,
            self._flows(tuple(spent), self.mana, f"{prefix}mana abilities spend", paying=True),
            self._flows(tuple(made), self.mana, f"{prefix}make", paying=False),
            doubled,
        )

    def _activation(self, prefix: str, source: Source) -> ActivationVars:
        name = f"{prefix}{self.names.source(source)}"
        weighs = any([demand.until is Until.WEIGHT for demand in source.demands])
        most = 1 if source.doubles or weighs else self.most_times(source)
        times, raised, most_raised = self.count(most, name), 0, 0
        if source.growth:
            most_raised = min(self._most_by_objects(source), self.mana + self.rounds)
            raised = self.count(most_raised, f"{name}: X is raised by")
        steps = source.growth.counts if source.growth else (0,) * len(source.demands)
        taken = [
            self._taken(
                f"{name}: ", d, d.count * times + n * raised, d.count * most + n * most_raised
            )
            for d, n in zip(source.demands, steps, strict=True)
        ]
        return ActivationVars(source, times, raised, taken)

    def _taken(self, prefix: str, demand: Demand, total: Linear, most: int) -> TakenVars:
        """With only one place to take from, the amount is the total and needs no variable."""
        moves = [move for move in demand.moves if move.place in self.possible]
        if demand.until is Until.COUNT and len(moves) == 1:
            return [(moves[0], total)]
        taken = []
        for move in moves:
            last = move.place if move.place & SLOT else move.place | TAPPED
            there = within(self.supply.stock, last)
            if demand.until is Until.COUNT:
                comes_back = self.have.layout.cyclic or move.to == move.place
                there = most if comes_back else min(most, there)
            taken.append((move, self.count(there, prefix + self.names.move(demand, move))))
        return taken

    def _flows(self, lots: Pips, most: int, prefix: str, paying: bool) -> Flows:
        flows: Flows = {}
        for mask in dict.fromkeys([mask for mask, _ in lots]):
            about = f" for {self.names.symbol(mask)}" if paying else ""
            if not paying and mask & (mask - 1):
                about = f" out of {self.names.mana(mask)}"
            possible = kinds(mask & self.kinds & ANY_MANA)
            flows[mask] = [
                (kind, self.count(most, f"{prefix} {self.names.mana(kind)}{about}"))
                for kind in possible
            ]
        return flows

    def _cost(self, prefix: str, bill: Bill, chosen: Linear) -> CostVars:
        growth = bill.growth
        most_raised = self.most_raised if growth else 0
        raised = self.count(most_raised, f"{prefix}X is raised by")
        steps = growth.counts if growth else (0,) * len(bill.demands)
        taken = [
            self._taken(prefix, d, d.count * chosen + n * raised, d.count + n * most_raised)
            for d, n in zip(bill.demands, steps, strict=True)
        ]
        pips, most = (*bill.pips, *(growth.pips if growth else ())), self._owed((bill,))
        offered = [m.weight for d in bill.demands if d.until is Until.SUBSTITUTE for m in d.moves]
        names = self.names
        substitutes = [
            (
                mask,
                wanted,
                self.count(most, f"{prefix}{names.mana(mask)} for {names.symbol(wanted)}"),
            )
            for mask in dict.fromkeys(offered)
            for wanted in dict.fromkeys([wanted for wanted, _ in pips])
            if mask & wanted
        ]
        spent = self._flows(pips, most, f"{prefix}spend", paying=True)
        return CostVars(bill, chosen, raised, taken, spent, substitutes)


def arrivals(taken: list[TakenVars]) -> list[tuple[int, Linear]]:
    return [(move.to, amount) for each in taken for move, amount in each if move.to != GONE]
