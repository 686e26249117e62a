"""Writes a solution out as steps on the position's own objects."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from castable.board.context import Context
from castable.board.evaluate import value
from castable.board.objects import GameObject
from castable.payment.encode.demands import Purpose, comes_last
from castable.payment.encode.frames import EFFECT
from castable.payment.encode.resources import Resources
from castable.payment.encode.sources import SourceAbility
from castable.payment.problem import (
    AIDS,
    FIRST_TALLY,
    GENERIC_AID,
    GONE,
    SLOT,
    SLOT_BITS,
    WATERBEND_AID,
    Activation,
    Bill,
    Demand,
    Move,
    Solution,
    Until,
    mana_type,
)
from castable.referee import Receipt
from castable.referee.steps import Spent, Step, TotalCost
from castable_models.mana import MANA_TYPES, braced
from castable_models.position.state import Id
from castable_models.vocabulary.costs import (
    Costs,
    FromLibrary,
    PayPlayerCounters,
    PutCounters,
    Use,
)
from castable_models.vocabulary.terms import Objects, WithId

_HEADINGS = {
    **dict.fromkeys(("tap", "convoke", "improvise", "waterbend"), "tapped"),
    **dict.fromkeys(("exile", "delve"), "exiled"),
    "sacrifice": "sacrificed",
    "discard": "discarded",
    "return": "returned",
}


@lru_cache(maxsize=4096)
def letters(kinds: tuple[int, ...]) -> str:
    return braced([MANA_TYPES[index] for index in sorted(map(mana_type, kinds))])


class Record:
    """The steps of one solution, with the total cost that they pay and what they take."""

    def __init__(
        self, resources: Resources, bill: Bill, solution: Solution, name_makers: bool = True
    ) -> None:
        self.resources, self.groups = resources, resources.inventory.groups
        self.total: TotalCost = bill.tag.total
        self._objects: dict[int, list[GameObject]] = {}
        self._pool: list[tuple[int, Id | None]] = [(kind, None) for kind, _ in resources.pool]
        self._names: dict[str, list[str]] = {}
        self._life = self._gain = 0
        # Which mana is spent matters only where some of it differs by more than its type.
        self._name_makers = name_makers and (
            bool(resources.mana_kinds.labels) or "S" in self.total.mana.symbols
        )
        subject = self.total.attempt.subject
        for move in bill.card.moves if bill.card else ():
            if move.to != move.place:  # An ability's source only has to be there.
                here = self._at(move.place)
                here[:] = [obj for obj in here if obj.id != subject.id]
        before = not self.total.has_mana  # CR 601.2g
        steps = [self._activation(activation, before) for activation in solution.activations]
        pips = iter(solution.aids)
        costs: list[Step] = []
        for demand, moves in zip(bill.demands, solution.picks, strict=True):
            if demand.until is Until.AID:
                costs += [self._aid(demand, move, bill.pips[next(pips)][0]) for move in moves]
            else:
                costs += self._demand(demand, moves, subject)
        steps += self._paying(solution.spent, bill.life)
        self.steps = tuple(steps + costs)

    def receipt(self) -> Receipt:
        lethal = self._life > 0 and self.resources.supply.life + self._gain - self._life <= 0
        return Receipt(
            **{heading: tuple(names) for heading, names in self._names.items()},
            life=self._life,
            lethal=lethal,
            floating=letters(tuple([kind for kind, _ in self._pool])),
        )

    def _at(self, place: int) -> list[GameObject]:
        here = self._objects.get(place)
        if here is None:
            group = self.groups[place >> SLOT_BITS]
            here = self._objects[place] = list(group.members) if place == group.start else []
        return here

    def _paying(self, spent: tuple[int, ...], life: int) -> list[Step]:
        if not (spent or life):
            return []
        makers = []
        for kind in spent:
            at = next(at for at, (held, _) in enumerate(self._pool) if held == kind)
            makers.append(Spent(letters((kind,)), self._pool.pop(at)[1]))
        named = tuple(makers) if self._name_makers else ()
        self._life += life
        steps = [Step("pay", mana=letters(spent), spent=named)] if spent else []
        return [*steps, Step("life", amount=life)] if life else steps

    def _activation(self, activation: Activation, before: bool) -> Step:
        source = self.resources.supply.sources[activation.source]
        what: SourceAbility = source.tag
        own = activation.picks[0][0] if source.demands and source.demands[0].tag.own else None
        there = [
            obj
            for place in (source.needs or (own.place,) if own else source.needs)
            for obj in self._at(place)
        ]
        obj = there[0]
        costs = self._paying(activation.spent, source.life)
        picks = list(zip(source.demands, activation.picks, strict=True))
        if len(picks) > 1:
            picks.sort(key=lambda pair: comes_last(pair[0].tag.cost))
        for demand, moves in picks:
            costs += self._demand(demand, moves, obj)
        ability = what.ability
        for kinds, other in what.others:
            ability = other if activation.made[0] & kinds else ability
        for cost in ability.cost:
            if isinstance(cost, PutCounters) and cost.on is None:
                costs.insert(0, self._putting(cost, obj))
        self._life += source.damage
        self._gain += source.gain
        others = list(what.makers)
        for kind in reversed(activation.made):
            maker = next((pair for pair in others if pair[0] & kind), None) if others else None
            if maker:
                others.remove(maker)
            self._pool.append((kind, maker[1] if maker else obj.id))
        x = what.x or None
        return Step(
            "mana",
            obj.id,
            obj.name,
            letters(activation.made),
            ability.text,
            tuple(costs),
            amount=x,
            before=before,
        )

    def _putting(self, cost: PutCounters, obj: GameObject) -> Step:
        amount = value(cost.amount, Context(self.resources.board, obj, self.total.attempt))
        return Step("put_counters", obj.id, obj.name, amount=amount, counter=cost.kind)

    def _take(self, move: Move, id: Id, wanted: bool) -> GameObject:
        """Move one object: if possible the one with this id, or if it is not wanted, another."""
        here = self._at(move.place)
        obj = here[0] if len(here) == 1 else min(here, key=lambda each: (each.id == id) != wanted)
        here.remove(obj)
        if move.to != GONE:
            self._at(move.to).append(obj)
        self._life += move.damage
        return obj

    def _step(self, verb: str, obj: GameObject, mana: str | None = None) -> Step:
        if verb in _HEADINGS:
            self._names.setdefault(_HEADINGS[verb], []).append(obj.name)
        return Step(str(verb), obj.id, obj.name, mana)

    def _aid(self, demand: Demand, move: Move, pip: int) -> Step:
        shared = move.weight & pip & AIDS
        generic = shared & (GENERIC_AID | WATERBEND_AID)
        symbol = "1" if generic else MANA_TYPES[(shared & -shared).bit_length() - 1]
        obj = self._take(move, self.total.attempt.subject.id, wanted=False)
        return self._step(demand.tag.verbs[0], obj, braced([symbol]))

    def _demand(self, demand: Demand, moves: tuple[Move, ...], source: GameObject) -> list[Step]:
        purpose: Purpose = demand.tag
        cost = purpose.cost
        if isinstance(cost, FromLibrary):
            amount = value(cost.amount, Context(self.resources.board, source, self.total.attempt))
            return [Step(purpose.verbs[0], amount=amount)]
        if not purpose.verbs:
            return []
        if moves and moves[0].place & SLOT >= FIRST_TALLY:
            return [
                self._counters(purpose, p, n) for p, n in Counter(m.place for m in moves).items()
            ]
        id = source.id if purpose.only is None else purpose.only
        objects = [self._take(move, id, purpose.own or purpose.only is not None) for move in moves]
        if isinstance(cost, PutCounters):
            return [self._putting(cost, obj) for obj in objects]
        if isinstance(cost, Use) and isinstance(cost.objects.filter, WithId):
            self.total = replace(self.total, others=_pinned_to(self.total.others, cost, objects[0]))
        paid = purpose.verbs.index(EFFECT) if EFFECT in purpose.verbs else len(purpose.verbs)
        steps = [
            self._step(verb, obj) for obj in objects for verb in purpose.verbs if verb != EFFECT
        ]
        return steps[: paid * len(objects)]

    def _counters(self, purpose: Purpose, place: int, count: int) -> Step:
        if isinstance(purpose.cost, PayPlayerCounters):
            return Step("player_counters", amount=count, counter=purpose.cost.kind)
        obj = self.groups[place >> SLOT_BITS].members[0]
        kind = obj.entry.counters[(place & SLOT) - FIRST_TALLY][0]
        return Step("remove_counters", obj.id, obj.name, amount=count, counter=kind)


def _pinned_to(costs: Costs, cost: Use, obj: GameObject) -> Costs:
    """The copy that was used stands in for the one that the price was worked out with."""
    used = replace(cost, objects=Objects(WithId(obj.id), cost.objects.zones))
    return tuple(used if each == cost else each for each in costs)
