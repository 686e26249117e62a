"""The constraint model of one play's payment: mana abilities (CR 601.2g), then costs (601.2h).

With no passes, all activations happen at once and only their sum must work out: a relaxation.
With passes, each source in turn is activated some number of times, from what is there by then.
"""

from typing import Any

import msgspec
from ortools.sat.python.cp_model import CpModel, IntVar

from castable.payment.problem import (
    AIDS,
    GONE,
    TYPES,
    Bill,
    Bills,
    Demand,
    Move,
    Pips,
    Source,
    Supply,
    Until,
    kinds,
    mana_type,
    plain_kind,
    size,
)

Linear = Any
"""An integer, or a linear expression. Never use `+=` on one: OR-Tools changes it in place."""
Taken = list[tuple[Move, Linear]]
Flows = list[tuple[int, Linear]]
"""(kind, amount)."""


class Limits(msgspec.Struct, frozen=True):
    """Sizes for the variables' domains."""

    activations: list[int]
    """By source."""
    objects: int
    mana: int
    kinds: int
    """Every kind of mana that there can be."""


class Block(msgspec.Struct):
    """One source, activated `times` times at once."""

    source: int
    times: Linear
    taken: list[Taken]
    spent: list[Flows]
    made: list[Flows]
    doubled: Flows


class Settlement(msgspec.Struct):
    """One bill, which is paid if `chosen`."""

    chosen: Linear
    taken: list[Taken]
    spent: Flows
    aids: list[tuple[int, int, Linear]]
    """(an aid's mask, the pip that it pays, how many)."""


class Ledger:
    """The payer's objects, pool and life as expressions, while one play is paid for."""

    def __init__(self, model: CpModel, supply: Supply, limits: Limits) -> None:
        self.model, self.supply, self.limits = model, supply, limits
        self.stock: dict[int, Linear] = dict(supply.stock)
        self.pool: dict[int, Linear] = dict(supply.pool)
        self.life: Linear = supply.life
        self.blocks: list[Block] = []
        self.settlements: list[Settlement] = []
        self.card: Taken = []
        self.spared: frozenset[int] = frozenset()
        self.opening = (dict(self.stock), dict(self.pool), self.life)

    def following(self) -> "Ledger":
        """A ledger for a later play, which starts with what this one leaves."""
        later = Ledger(self.model, self.supply, self.limits)
        later.stock, later.pool, later.life = dict(self.stock), dict(self.pool), self.life
        later.opening = (dict(self.stock), dict(self.pool), self.life)
        return later

    def pay(self, bills: Bills, paid: Linear, order: list[int], passes: int) -> None:
        """Require that one of the bills is paid, if `paid` is true."""
        if bills and bills[0].card:
            self.card = self._take(bills[0].card, paid)
            self._move([self.card], strict=True)
        for _ in range(passes or 1):
            for index in order:
                self._activate(index, strict=passes > 0)
        if not passes:
            self._balance()
        chosen = [paid] if len(bills) == 1 else [self.model.new_bool_var("") for _ in bills]
        self.model.add(sum(chosen) == paid)
        for bill, flag in zip(bills, chosen, strict=True):
            self._settle(bill, flag)
        self.life = self.life - sum(
            move.damage * amount for move, amount in self.moves() if move.damage
        )

    def moves(self) -> Taken:
        owners: list[Block | Settlement] = [*self.blocks, *self.settlements]
        return [pair for owner in owners for taken in owner.taken for pair in taken]

    def _count(self, most: int) -> IntVar:
        return self.model.new_int_var(0, most, "")

    def _if_positive(self, amount: Linear, condition: Any) -> None:
        if isinstance(amount, int):
            if amount:
                self.model.add(condition)
            return
        active = self.model.new_bool_var("")
        self.model.add(amount == 0).only_enforce_if(~active)
        self.model.add(condition).only_enforce_if(active)

    def _take(self, demand: Demand, times: Linear) -> Taken:
        if demand.until is Until.COUNT and len(demand.moves) == 1:
            return [(demand.moves[0], demand.count * times)]
        taken = [(move, self._count(self.limits.objects)) for move in demand.moves]
        total = sum(amount for _, amount in taken)
        if demand.until is Until.COUNT:
            self.model.add(total == demand.count * times)
            return list(taken)
        self.model.add(total <= self.limits.objects * times)
        if demand.until is Until.WEIGHT:
            self.model.add(sum(m.weight * amount for m, amount in taken) >= demand.count * times)
        elif demand.until is Until.TYPES:
            self._cover(taken, demand.count * times)
        elif demand.until is Until.EMPTY:
            for move, amount in taken:
                self._if_positive(times, amount == self.stock.get(move.place, 0))
        return list(taken)

    def _cover(self, taken: Taken, count: Linear) -> None:
        types = 0
        for move, _ in taken:
            types |= move.weight
        covered = {bit: self.model.new_bool_var("") for bit in kinds(types)}
        for bit, flag in covered.items():
            self.model.add(sum(amount for move, amount in taken if move.weight & bit) >= flag)
        self.model.add(sum(covered.values()) >= count)

    def _move(self, takens: list[Taken], strict: bool) -> None:
        """All leave before any arrives, so that no object is taken twice."""
        pairs = [pair for taken in takens for pair in taken]
        for move, amount in pairs:
            self.stock[move.place] = self.stock.get(move.place, 0) - amount
        for place in dict.fromkeys(move.place for move, _ in pairs) if strict else ():
            self.model.add(self.stock[place] >= 0)
        for move, amount in pairs:
            if move.to != GONE:
                self.stock[move.to] = self.stock.get(move.to, 0) + amount

    def _split(self, mask: int, amount: Linear) -> Flows:
        """The amount, shared out between the kinds of the mask."""
        possible = kinds(mask & self.limits.kinds)
        if len(possible) == 1:
            return [(possible[0], amount)]
        flows: Flows = [(kind, self._count(self.limits.mana)) for kind in possible]
        self.model.add(sum(part for _, part in flows) == amount)
        return flows

    def _spend(self, flows: Flows, strict: bool) -> None:
        for kind, amount in flows:
            self.pool[kind] = self.pool.get(kind, 0) - amount
        for kind in dict.fromkeys(kind for kind, _ in flows) if strict else ():
            self.model.add(self.pool[kind] >= 0)

    def _activate(self, index: int, strict: bool) -> None:
        source = self.supply.sources[index]
        times = self._count(1 if source.doubles else self.limits.activations[index])
        taken = [self._take(demand, times) for demand in source.demands]
        if source.needs:
            self._require_source(source, times, taken, strict)
        self._move(taken, strict)
        spent = [self._split(mask, count * times) for mask, count in source.pips]
        self._spend([flow for flows in spent for flow in flows], strict)
        if source.life and strict:  # CR 119.4
            before_last = (source.life + source.damage - source.gain) * (times - 1)
            self._if_positive(times, self.life >= source.life)
            self._if_positive(times, self.life - before_last >= source.life)
        self.life = self.life + (source.gain - source.life - source.damage) * times
        doubled = self._double(times) if source.doubles else []
        made = [self._split(mask, count * times) for mask, count in source.makes]
        for kind, amount in (*doubled, *(flow for flows in made for flow in flows)):
            self.pool[kind] = self.pool.get(kind, 0) + amount
        self.blocks.append(Block(index, times, taken, spent, made, doubled))

    def _require_source(
        self, source: Source, times: Linear, taken: list[Taken], strict: bool
    ) -> None:
        stock = self.stock if strict else self.opening[0]
        there = sum(stock.get(place, 0) for place in source.needs)
        if source.stays:
            pairs = [pair for each in taken for pair in each if pair[0].place in source.needs]
            there = there - sum(amount for move, amount in pairs if move.to not in source.needs)
        self._if_positive(times, there >= 1)

    def _double(self, times: IntVar) -> Flows:
        flows: Flows = []
        for type_index in range(TYPES):
            held = sum(n for kind, n in self.pool.items() if mana_type(kind) == type_index)
            extra = self._count(self.limits.mana)
            self.model.add(extra == held).only_enforce_if(times)
            self.model.add(extra == 0).only_enforce_if(~times)
            flows.append((plain_kind(type_index), extra))
        return flows

    def _balance(self) -> None:
        touched = dict.fromkeys(m.place for b in self.blocks for t in b.taken for m, _ in t)
        for amount in (*(self.stock[place] for place in touched), *self.pool.values()):
            self.model.add(amount >= 0)
        sources = [(self.supply.sources[block.source], block.times) for block in self.blocks]
        paid = sum(source.life * times for source, times in sources if source.life)
        gained = sum(source.gain * times for source, times in sources if source.gain)
        self._if_positive(paid, self.opening[2] + gained >= paid)

    def _settle(self, bill: Bill, chosen: Linear) -> None:
        if bill.life:  # CR 119.4
            self._if_positive(chosen, self.life >= bill.life)
            self.life = self.life - bill.life * chosen
        taken = []
        offered: dict[int, Linear] = {}
        for demand in bill.demands:
            taken.append(self._take(demand, chosen))
            self._move(taken[-1:], strict=True)
            for move, amount in taken[-1] if demand.until is Until.AID else ():
                offered[move.weight] = offered.get(move.weight, 0) + amount
        aids = [
            (mask, at, self._count(count))
            for mask in offered
            for at, (wanted, count) in enumerate(bill.pips)
            if mask & wanted
        ]
        for mask, amount in offered.items():
            self.model.add(sum(n for each, _, n in aids if each == mask) == amount)
        spent: Flows = []
        for at, (wanted, count) in enumerate(bill.pips):
            owed = count * chosen - sum(n for _, pip, n in aids if pip == at)
            self.model.add(owed >= 0)
            spent += self._split(wanted & ~AIDS, owed)
        self._spend(spent, strict=True)
        self.settlements.append(Settlement(chosen, taken, spent, list(aids)))


def total_pips(bills: Bills) -> int:
    return max((size(bill.pips) for bill in bills), default=0)


def all_kinds(supply: Supply) -> int:
    found = 0
    lots: list[Pips] = [supply.pool, *(source.makes for source in supply.sources)]
    for mask, _ in (lot for pips in lots for lot in pips):
        found |= mask
    if any(source.doubles for source in supply.sources):
        for kind in kinds(found):
            found |= plain_kind(mana_type(kind))
    return found
