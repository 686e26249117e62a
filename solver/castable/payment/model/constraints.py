"""The rules of paying, each as one method that adds its constraints."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain

import msgspec
from ortools.sat.python.cp_model import LinearExpr

from castable.payment.capacity import ENDLESS, hall_sets, made, within
from castable.payment.fast.bounds import Requirement, requirements
from castable.payment.model.variables import (
    ActivationVars,
    CostVars,
    Flows,
    Linear,
    PlayVars,
    StageVars,
    TakenVars,
    Variables,
    arrivals,
)
from castable.payment.problem import (
    SLOT_BITS,
    Demand,
    SoftBills,
    Source,
    Supply,
    Until,
    Usage,
    kinds,
    mana_type,
    size,
    usage_key,
)


class Holdings(msgspec.Struct):
    """The payer's objects, pool and life at one moment, as expressions."""

    stock: dict[int, Linear]
    pool: dict[int, Linear]
    life: Linear

    @classmethod
    def of(cls, supply: Supply) -> "Holdings":
        return cls(dict(supply.stock), dict(supply.pool), supply.life)

    def copy(self) -> "Holdings":
        return Holdings(dict(self.stock), dict(self.pool), self.life)


def total(amounts: Iterable[Linear]) -> Linear:
    terms = list(amounts)
    numbers = sum([term for term in terms if type(term) is int])
    rest = [term for term in terms if type(term) is not int]
    return LinearExpr.sum(rest) + numbers if rest else numbers


class ModelPart:
    """What the constraints of all plays share."""

    def __init__(self, variables: Variables) -> None:
        self.variables, self.model, self.names = variables, variables.model, variables.names

    def require(self, condition: Linear, name: str, when: Linear = 1) -> None:
        """Add the condition, which holds only if `when` is above zero."""
        if condition is True or (type(when) is int and when <= 0):
            return
        constraint = self.model.add(condition).with_name(name)
        if type(when) is not int:
            constraint.only_enforce_if(self._is_positive(when, name))

    def _is_positive(self, amount: Linear, name: str) -> Linear:
        if getattr(amount, "is_boolean", False):
            return amount
        flag = self.model.new_bool_var(f"{name}: applies")
        self.model.add(amount <= 0).with_name(name).only_enforce_if(~flag)
        return flag


class PlayConstraints(ModelPart):
    """The constraints on one play's payment. `now` ends as what the payment leaves."""

    def __init__(
        self, variables: Variables, play: PlayVars, opening: Holdings, ordered: bool
    ) -> None:
        """If `ordered`, a stage can use only what is there before it."""
        super().__init__(variables)
        self.play, self.opening, self.now, self.ordered = play, opening, opening.copy(), ordered
        self.prefix = play.prefix
        self.one_total_cost_is_paid()
        self.the_source_is_there()
        for stage in play.stages:
            for each in stage.activations:
                self.activation_takes_its_objects(each)
                self.activation_has_its_source(each)
            self.objects_are_used_once(
                [t for each in stage.activations for t in each.taken], ordered
            )
            self.activations_pay_their_life(stage)
            self.activations_pay_their_mana(stage)
            self.doubling_adds_the_pool_again(stage)
            self.activations_add_their_mana(stage)
            for each in stage.activations:
                self.activation_leaves_none(each)
        if not ordered:
            self.some_source_starts_the_others()
        self.the_card_leaves_its_zone()
        for cost in play.costs:
            self.price_has_its_prerequisite(cost)
            self.life_is_paid(cost)
            self.costs_take_their_objects(cost)
            self.each_symbol_is_paid(cost)
        self.triggers_deal_their_damage()

    def one_total_cost_is_paid(self) -> None:
        """CR 601.2f: of the ways to lock in the cost, exactly one is paid in full."""
        chosen = total(cost.chosen for cost in self.play.costs)
        if len(self.play.costs) != 1:
            self.require(chosen == self.play.paid, f"{self.prefix}one total cost is paid")
        for cost in self.play.costs:
            most = self.variables.most_raised
            self.require(cost.raised <= most * cost.chosen, f"{self.prefix}X is of the cost paid")

    def the_source_is_there(self) -> None:
        """CR 602.2: an ability is announced before any mana ability can take its source away."""
        card = self.play.costs[0].bill.card if self.play.costs else None
        if card and not self.play.card:
            there = total(self.now.stock.get(move.place, 0) for move in card.moves)
            self.require(there >= self.play.paid, f"{self.prefix}its source is there")

    def activation_takes_its_objects(self, each: ActivationVars) -> None:
        """CR 602.2b: each activation pays the whole of its own cost."""
        source, name = each.source, self.prefix + self.names.source(each.source)
        steps = source.growth.counts if source.growth else (0,) * len(source.demands)
        if source.growth:
            self.require(each.times >= 1, f"{name}: X needs an activation", when=each.raised)
        for demand, taken, step in zip(source.demands, each.taken, steps, strict=True):
            self.demand_is_met(demand, taken, each.times, step * each.raised, name)
            for move, amount in () if self.ordered else taken:
                if move.to == move.place:
                    self.shown_objects_are_there(each, move.place, amount, name)

    def shown_objects_are_there(
        self, each: ActivationVars, place: int, amount: Linear, name: str
    ) -> None:
        """CR 701.20a: what is revealed or chosen stays, so each activation can show it."""
        name, most = f"{name}: objects are there", self.variables.most_times(each.source)
        self.require(amount <= within(self.variables.supply.stock, place | 1) * each.times, name)
        there = total([self.opening.stock.get(place, 0), *self._arriving.get(place, ())])
        self.require(amount <= most * there, name)

    @cached_property
    def _arriving(self) -> dict[int, list[Linear]]:
        """What this play's mana abilities bring to each place from another."""
        found: dict[int, list[Linear]] = {}
        for each in self.play.activations():
            for move, amount in chain(*each.taken):
                if move.to != move.place:
                    found.setdefault(move.to, []).append(amount)
        return found

    def demand_is_met(
        self, demand: Demand, taken: TakenVars, times: Linear, more: Linear, owner: str
    ) -> None:
        """CR 118.3: by so many objects, by their total, or by the card types among them."""
        name = f"{owner}: {self.names.demand(demand)}" if owner else self.names.demand(demand)
        count, need = total(amount for _, amount in taken), demand.count * times + more
        if demand.until is Until.COUNT:
            if len(taken) != 1:
                self.require(count == need, name)
            return
        most = sum(self.variables.supply.stock.values())
        self.require(count <= most * times, f"{name}, only if it is paid")
        weight = total(move.weight * amount for move, amount in taken)
        if demand.until is Until.WEIGHT:
            self.require(weight >= need, name)
        elif demand.until is Until.EXACT_WEIGHT:
            self.require(weight == need, name)
            self.require(count >= times, name)
        elif demand.until is Until.TYPES:
            types = dict.fromkeys(bit for move, _ in taken for bit in kinds(move.weight))
            shown = {bit: self.model.new_bool_var(f"{name}: type {bit:x}") for bit in types}
            for bit, flag in shown.items():
                self.require(total(n for move, n in taken if move.weight & bit) >= flag, name)
            self.require(total(shown.values()) >= need, name)

    def activation_has_its_source(self, each: ActivationVars) -> None:
        """CR 602.2: an ability that does not tap or sacrifice its source still needs it there."""
        source = each.source
        if not source.needs:
            return
        name = f"{self.prefix}{self.names.source(source)}: its source is there"
        there = total(self.now.stock.get(place, 0) for place in source.needs)
        if source.stays:
            pairs = [
                pair for taken in each.taken for pair in taken if pair[0].place in source.needs
            ]
            there = there - total(n for move, n in pairs if move.to not in source.needs)
        self.require(there >= 1, name, when=each.times)

    def objects_are_used_once(self, takens: list[TakenVars], before_any_arrive: bool) -> None:
        """CR 118.10: no place gives more objects than it has."""
        stock, left = self.now.stock, dict[int, list[Linear]]()
        for taken in takens:
            for move, amount in taken:
                left.setdefault(move.place, []).append(amount)
        for place, amounts in left.items():
            stock[place] = stock.get(place, 0) - total(amounts)
        ours = {place: stock[place] for place in left}
        for place, amount in arrivals(takens):
            stock[place] = stock.get(place, 0) + amount
        for place in left:
            rest = ours[place] if before_any_arrive else stock[place]
            self.require(rest >= 0, f"{self.prefix}no {self.names.place(place)} is used twice")

    def activation_leaves_none(self, each: ActivationVars) -> None:
        """ "Discard your hand" takes the play's own card too, if it comes beforehand (CR 304.5)."""
        source = each.source
        for demand in source.demands:
            for move in demand.moves if demand.until is Until.EMPTY else ():
                if self.ordered or self.variables.supply.stock.get(move.place):
                    cast = [n for m, n in self.play.card if m.place == move.place]
                    rest = self.now.stock.get(move.place, 0)
                    rest = rest if source.needs_priority else rest - total(cast)
                    name = f"{self.prefix}{self.names.source(source)}: {self.names.demand(demand)}"
                    self.require(rest <= 0, name, when=each.times)

    def activations_pay_their_life(self, stage: StageVars) -> None:
        """CR 119.4: life can be paid only by a player who has that much."""
        name, life = f"{self.prefix}mana abilities pay life", self.now.life
        paid = total(self._life_paid(each) for each in stage.activations if each.source.life)
        gained = total(e.source.gain * e.times for e in stage.activations if e.source.gain)
        damage = total(e.source.damage * e.times for e in stage.activations if e.source.damage)
        self.now.life = life + gained - paid - damage
        if not self.ordered:
            self.require(life + gained >= paid, name, when=paid)
            return
        for each in stage.activations:
            if each.source.life:
                after_last = each.source.damage - each.source.gain
                self.require(life >= each.source.life, name, when=each.times)
                self.require(self.now.life + after_last >= 0, name, when=each.times)

    def _life_paid(self, each: ActivationVars) -> Linear:
        growth = each.source.growth
        return each.source.life * each.times + (growth.life * each.raised if growth else 0)

    def activations_pay_their_mana(self, stage: StageVars) -> None:
        """CR 605.3a: a mana ability's own symbols are paid from the pool."""
        self._add_up(stage.spent, self._lots(stage, made=False), "mana abilities pay for")
        self._spend(stage.spent, check=self.ordered)

    def doubling_adds_the_pool_again(self, stage: StageVars) -> None:
        """CR 701.10f."""
        times = total(each.times for each in stage.activations if each.source.doubles)
        held, name = dict(self.now.pool), f"{self.prefix}mana is doubled"
        for doubled, extra in stage.doubled:
            there = total(n for kind, n in held.items() if mana_type(kind) == mana_type(doubled))
            self.require(extra == there, name, when=times)
            self.require(extra == 0, name, when=1 - times)
            self.now.pool[doubled] = self.now.pool.get(doubled, 0) + extra

    def activations_add_their_mana(self, stage: StageVars) -> None:
        """CR 106.4: each mana made is of one of the kinds that its source offers."""
        self._add_up(stage.made, self._lots(stage, made=True), "sources make")
        pool = self.now.pool
        for flows in stage.made.values():
            for kind, amount in flows:
                pool[kind] = pool.get(kind, 0) + amount
        for kind in () if self.ordered else {k for each in stage.spent.values() for k, _ in each}:
            self.require(pool[kind] >= 0, f"{self.prefix}no {self.names.mana(kind)} is spent twice")

    def _lots(self, stage: StageVars, made: bool) -> list[tuple[int, Linear]]:
        lots = []
        for each in stage.activations:
            source, growth = each.source, each.source.growth
            lots += [(m, n * each.times) for m, n in (source.makes if made else source.pips)]
            if growth:
                lots += [(m, n * each.raised) for m, n in (growth.makes if made else growth.pips)]
        return lots

    def _add_up(self, flows: Flows, lots: list[tuple[int, Linear]], what: str) -> None:
        for mask, parts in flows.items():
            amount = total(n for each, n in lots if each == mask)
            about = self.names.mana(mask) if what.endswith("make") else self.names.symbol(mask)
            self.require(total(n for _, n in parts) == amount, f"{self.prefix}{what} {about}")

    def _spend(self, flows: Flows, check: bool) -> None:
        """CR 106.4: mana leaves the pool as it is spent."""
        pool, spent = self.now.pool, [pair for parts in flows.values() for pair in parts]
        for kind, amount in spent:
            pool[kind] = pool.get(kind, 0) - amount
        for kind in dict.fromkeys(kind for kind, _ in spent) if check else ():
            self.require(pool[kind] >= 0, f"{self.prefix}no {self.names.mana(kind)} is spent twice")

    def some_source_starts_the_others(self) -> None:
        """CR 605.3a: the first ability that costs mana is paid by those that cost none."""
        activations = self.play.activations()
        costly = [each for each in activations if each.source.pips]
        free = [each for each in activations if not each.source.pips]
        if not costly or any([each.source.growth for each in free]):
            return
        name = f"{self.prefix}the first mana ability to cost mana is paid by others"
        firsts = []
        for pips in dict.fromkeys(each.source.pips for each in costly):
            firsts.append(self.model.new_bool_var(f"{name}: {self.names.symbol(pips[0][0])}"))
            used = total(each.times for each in costly if each.source.pips == pips)
            self.require(used >= firsts[-1], name)
            for wanted, need in hall_sets(pips):
                at_hand = total(made(each.source.makes, wanted) * each.times for each in free)
                at_hand = at_hand + total(n for k, n in self.opening.pool.items() if k & wanted)
                self.require(at_hand >= need * firsts[-1], name)
        for each in costly:
            self.require(each.times <= self.variables.most_times(each.source) * total(firsts), name)

    def the_card_leaves_its_zone(self) -> None:
        """CR 601.2a: the card that is played pays for nothing."""
        taken = self.play.card
        if len(taken) > 1:
            self.require(total(n for _, n in taken) == self.play.paid, f"{self.prefix}its card")
        self.objects_are_used_once([taken], before_any_arrive=True)

    def price_has_its_prerequisite(self, cost: CostVars) -> None:
        """CR 601.2f: a price that a mana ability brings about needs that ability beforehand."""
        needed = cost.bill.prerequisite
        if not needed:
            return
        activations = self.play.activations()
        ways = [each.times for each in activations if each.source in needed]
        ways += [n for each in activations for taken in each.taken for m, n in taken if m in needed]
        self.require(total(ways) >= cost.chosen, f"{self.prefix}a mana ability comes beforehand")

    def life_is_paid(self, cost: CostVars) -> None:
        """CR 119.4."""
        bill = cost.bill
        life = bill.life * cost.chosen if bill.life else 0
        life = life + bill.growth.life * cost.raised if bill.growth and bill.growth.life else life
        self.require(self.now.life >= life, f"{self.prefix}life is paid", when=life)
        self.now.life = self.now.life - life

    def costs_take_their_objects(self, cost: CostVars) -> None:
        """CR 601.2h: one after another, so that each can use what those before it leave."""
        bill = cost.bill
        steps = bill.growth.counts if bill.growth else (0,) * len(bill.demands)
        for demand, taken, step in zip(bill.demands, cost.taken, steps, strict=True):
            owner = self.prefix.removesuffix(": ")
            self.demand_is_met(demand, taken, cost.chosen, step * cost.raised, owner)
            for move, amount in taken if demand.until is Until.EMPTY else ():
                there = self.now.stock.get(move.place, 0)
                self.require(amount == there, self.names.demand(demand), when=cost.chosen)
            self.objects_are_used_once([taken], before_any_arrive=True)

    def each_symbol_is_paid(self, cost: CostVars) -> None:
        """CR 601.2h: by one mana, or by one object in its place (CR 702.51a, 702.66a, 702.126a)."""
        bill, offered = cost.bill, dict[int, list[Linear]]()
        for demand, taken in zip(bill.demands, cost.taken, strict=True):
            for move, amount in taken if demand.until is Until.SUBSTITUTE else ():
                offered.setdefault(move.weight, []).append(amount)
        for mask in dict.fromkeys([*offered, *(each for each, _, _ in cost.substitutes)]):
            used = total(n for each, _, n in cost.substitutes if each == mask)
            name = f"{self.prefix}each {self.names.mana(mask)} pays one symbol"
            self.require(used == total(offered.get(mask, ())), name)
        owed = [(mask, count * cost.chosen) for mask, count in bill.pips]
        owed += (
            [(mask, count * cost.raised) for mask, count in bill.growth.pips] if bill.growth else []
        )
        owed += [(wanted, -amount) for _, wanted, amount in cost.substitutes]
        self._add_up(cost.spent, owed, "pay")
        self._spend(cost.spent, check=True)

    def triggers_deal_their_damage(self) -> None:
        """CR 603.3: after the whole cost is paid."""
        damage = total(move.damage * n for _, move, n in self.play.moves() if move.damage)
        self.now.life = self.now.life - damage

    def nothing_is_used_up(self, must_survive: bool) -> None:
        """CR 733.2a: a loop leaves all that it found, so that it can be gone through again."""
        name = f"{self.prefix}it can be repeated"
        for place, amount in self.now.stock.items():
            self.require(amount >= self.opening.stock.get(place, 0), name)
        for kind, amount in self.now.pool.items():
            self.require(amount >= self.opening.pool.get(kind, 0), name)
        paying = [s.life for s in self.variables.supply.sources] + [
            c.bill.life for c in self.play.costs
        ]
        if any(paying) or must_survive:
            self.require(self.now.life >= self.opening.life, name)


class WishConstraints(ModelPart):
    """What the caller asks of the payment, and what it should leave for other plays."""

    def __init__(self, variables: Variables, play: PlayVars, left: Holdings) -> None:
        super().__init__(variables)
        self.play, self.left = play, left
        self._mana_left: dict[int, Linear] = {}

    def spared_objects_are_not_used(self, spared: frozenset[int]) -> None:
        for _, move, amount in self.play.moves() if spared else ():
            if move.place >> SLOT_BITS in spared:
                self.require(amount == 0, f"{self.names.place(move.place)} is spared")
        for each in self.play.activations() if spared else ():
            if any([place >> SLOT_BITS in spared for place in each.source.needs]):
                self.require(each.times == 0, f"{self.names.source(each.source)} is spared")

    def barred_sources_are_not_used(self, barred: frozenset[Source]) -> None:
        for each in self.play.activations():
            if each.source in barred:
                self.require(each.times == 0, f"{self.names.source(each.source)} is barred")

    def you_survive(self) -> None:
        """CR 704.5a."""
        self.require(self.left.life >= 1, "you survive")

    def known_payments_are_avoided(self, avoid: tuple[tuple[int, Usage], ...]) -> None:
        """The payment uses less of something than each that is already known."""
        used: dict[tuple[int, int] | Source, list[Linear]] = {}
        for _, move, amount in self.play.moves() if avoid else ():
            used.setdefault(usage_key(move), []).append(amount)
        for each in self.play.activations():
            used.setdefault(each.source, []).append(each.times)
        for number, (bill, usage) in enumerate(avoid, 1):
            name = f"it differs from payment {number}"
            fewer = [self.model.new_bool_var(name) for _ in usage]
            for flag, (key, count) in zip(fewer, usage.items(), strict=True):
                self.require(total(used.get(key, ())) < count, name, when=flag)
            self.require(total(fewer) >= self.play.costs[bill].chosen, name)

    def enough_is_left_for(self, other: SoftBills, kept: Linear, supply: Supply) -> None:
        """Hall's condition on what is left, which decides if the sources are plain."""
        assert supply.capacity
        name, bills = f"enough is left: {other.name}", other.bills
        chosen = [kept] if len(bills) == 1 else [self.model.new_bool_var(name) for _ in bills]
        if len(bills) != 1:
            self.require(total(chosen) >= kept, name)
        for bill, flag in zip(bills, chosen, strict=True):
            for condition in requirements(supply.capacity.layout, bill):
                if condition.spare(supply.capacity) < ENDLESS // 2:
                    self.require(self._left(condition, supply) >= condition.need * flag, name)

    def _left(self, condition: Requirement, supply: Supply) -> Linear:
        stock, wanted = self.left.stock, condition.kinds
        if wanted and wanted not in self._mana_left:
            assert supply.capacity
            have, name = supply.capacity, f"{self.names.mana(wanted)} that can still be made"
            objects = have.layout.values(wanted)[0].items()
            amount = total(value * stock.get(place, 0) for place, value in objects if value)
            amount = amount + total(n for kind, n in self.left.pool.items() if kind & wanted)
            most = have.most(wanted) + self.variables.mana + size(supply.pool)
            self._mana_left[wanted] = self.variables.count(most, name)
            self.require(self._mana_left[wanted] == amount + have.without_objects(wanted), name)
        objects_left = total(weight * stock.get(place, 0) for place, weight in condition.places)
        return objects_left + self._mana_left.get(wanted, 0)
