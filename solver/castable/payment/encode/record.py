"""Writes a solution out as steps on the position's own objects."""

from castable.board.context import Context
from castable.board.evaluate import value
from castable.board.objects import GameObject
from castable.budget import spend_on_writing
from castable.payment.encode.demands import comes_last
from castable.payment.encode.frames import EFFECT
from castable.payment.encode.resources import Resources
from castable.payment.heap import Heap
from castable.payment.problem import (
    FIRST_TALLY,
    FOR_GENERIC,
    FOR_WATERBEND,
    GONE,
    SLOT,
    SLOT_BITS,
    SUBSTITUTES,
    Activation,
    Bill,
    Demand,
    Move,
    Pips,
    Purpose,
    Solution,
    Source,
    Taken,
    Until,
    joined,
    mana_type,
    size,
)
from castable.referee import Receipt, Referee
from castable.referee.steps import Spent, Step, TotalCost
from castable.structs import replace
from castable_models.mana import MANA_TYPES, braced
from castable_models.position.state import Id
from castable_models.vocabulary.costs import (
    Costs,
    FromLibrary,
    PayPlayerCounters,
    PutCounters,
    UntapSymbol,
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
_KINDS = {do: (do, heading) for do, heading in _HEADINGS.items()}
"""Each `do` as a plain string, which a Verb is not, and its heading in a receipt."""
_STEP_WORK = 8
_SYMBOLS = tuple([braced(letter) for letter in MANA_TYPES])


def letters(mana: Pips) -> str:
    """`{G}{G}{C}`."""
    text = ""
    for at, symbol in enumerate(_SYMBOLS if mana else ()):
        for kind, count in mana:
            if mana_type(kind) == at:
                text += symbol if count == 1 else symbol * count
    return text


class Record:
    """The steps of one solution, with the total cost that they pay and what they take."""

    def __init__(
        self,
        resources: Resources,
        bill: Bill,
        solution: Solution,
        name_makers: bool = False,
        counting_card: bool = False,
        so_far: Referee | None = None,
    ) -> None:
        """With `name_makers`, a step that pays says which object made each mana.

        With `counting_card`, a source that counts the play's own card goes before the play.
        `so_far` has seen the steps that come before these, if there are any.
        """
        assert bill.price
        self.resources, self.groups, self.solution = resources, resources.inventory.groups, solution
        self.total: TotalCost = bill.price.total
        self._subject, self._name_makers = self.total.attempt.subject, name_makers
        activations = solution.mana.activations
        work = sum([e.times * (_STEP_WORK + size(e.source.makes) // 8) for e in activations])
        spend_on_writing(work + size(solution.mana.spent) * name_makers)
        self._objects: dict[int, list[GameObject]] = {}
        self._pool: dict[int, Heap[Id | None]] = {}
        if name_makers and so_far:
            for mana, id in zip(so_far.pool, so_far.makers, strict=True):
                self._pool.setdefault(resources.mana_kinds.mask(mana), Heap([])).add(id, 1)
        elif name_makers:
            self._pool = {kind: Heap([(None, count)]) for kind, count in resources.supply.pool}
        self._names: dict[str, list[str]] = {}
        self._life = self._gain = 0
        now = resources.board.by_id(self._subject.id) if bill.prerequisite else None
        self._subject_moves = now is not None and now.zone is not self.total.attempt.zone
        early = self._beforehand(bill, activations, counting_card)
        steps = []
        for at, each in enumerate(activations):
            steps += self._activations(each, at < early)
        self._subject_moves = False
        if bill.card and bill.card.moves[0].to == GONE and bill.demands:
            self._play_the_card(bill.card)
        steps += self._paying(solution.mana.spent, bill.life)
        self._symbols = list(solution.mana.substitutes)
        for demand, taken in zip(bill.demands, solution.picks, strict=True):
            if demand.until is Until.SUBSTITUTE:
                steps += [self._substitute(demand, move) for move, n in taken for _ in range(n)]
            else:
                steps += self._demand(demand.purpose, taken, self._subject)
        self.steps = tuple(steps)

    def receipt(self) -> Receipt:
        lethal = self._life > 0 and self.resources.supply.life + self._gain - self._life <= 0
        return Receipt(
            self._named("tapped"),
            self._named("sacrificed"),
            self._named("discarded"),
            self._named("exiled"),
            self._named("returned"),
            self._life,
            lethal,
            letters(self.solution.mana.left),
        )

    def _named(self, heading: str) -> tuple[str, ...]:
        names = self._names.get(heading)
        return tuple(names) if names else ()

    def _beforehand(self, bill: Bill, activations: tuple[Activation, ...], counting: bool) -> int:
        """How many of the activations come before the play is announced."""
        if not self.total.has_mana:  # CR 601.2g
            return len(activations)
        counted = bill.card.moves[0].changes if counting and bill.card else 0
        early = 0
        for at, each in enumerate(activations):
            reads = self.resources.supply.reading(each.source.reads) if counted else 0
            if (
                each.source.needs_priority
                or reads & counted
                or (bill.prerequisite and each.meets(bill.prerequisite))
            ):
                early = at + 1
        return early

    def _at(self, place: int) -> list[GameObject]:
        """The objects in the place, with the next to be taken last."""
        here = self._objects.get(place)
        if here is None:
            group = self.groups[place >> SLOT_BITS]
            here = self._objects[place] = group.members.copy() if place == group.start else []
            here.reverse()
            id, first = self._subject.entry.id, self._subject_moves
            # The play's own card is used last, unless it has to be moved first.
            if len(here) > 1 and (own := [obj for obj in here if obj.entry.id == id]):
                here.remove(own[0])
                here.insert(len(here) if first else 0, own[0])
        return here

    def _play_the_card(self, card: Demand) -> None:
        for move in card.moves:
            here = self._at(move.place)
            self._objects[move.place] = [obj for obj in here if obj.id != self._subject.id]

    def _paying(self, spent: Pips, life: int) -> list[Step]:
        steps = []
        if spent:
            makers = [
                Spent(letters(((kind, 1),)), id)
                for kind, count in (spent if self._name_makers else ())
                for id, made in self._pool[kind].take(count)
                for _ in range(made)
            ]
            steps.append(Step("pay", None, None, letters(spent), None, (), tuple(makers)))
        self._life += life
        return [*steps, Step("life", amount=life)] if life else steps

    def _activations(self, each: Activation, before: bool) -> list[Step]:
        source = each.source
        if each.times == 1:
            return [self._activation(each, joined(each.spent), joined(each.made), before)]
        spent, made = list(map(Heap, each.spent)), list(map(Heap, each.made))
        return [
            self._activation(each, _share(spent, source.pips), _share(made, source.makes), before)
            for _ in range(each.times)
        ]

    def _activation(self, each: Activation, spent: Pips, made: Pips, before: bool) -> Step:
        source = each.source
        ability, obj = source.origin.ability, self._source_object(each)
        costs = self._paying(spent, source.life) if spent or source.life else []
        for at in _in_turn(source.demands):
            costs += self._demand(source.demands[at].purpose, each.picks[at], obj)
        for kinds, other in source.origin.others:
            ability = other if made[0][0] & kinds else ability
        for cost in ability.cost:
            if type(cost) is PutCounters and cost.on is None:
                costs.insert(0, self._putting(cost, obj))
        self._life += source.damage
        self._gain += source.gain
        if self._name_makers:
            self._add_to_pool(source, obj, made)
        x = source.origin.x or None
        return Step(
            "mana", obj.entry.id, obj.name, letters(made), ability.text, tuple(costs), (), x, None,
            before,
        )  # fmt: skip

    def _source_object(self, each: Activation) -> GameObject:
        source = each.source
        if not source.needs:
            return self._at(each.picks[0][0][0].place)[-1]
        return next(obj for place in source.needs for obj in reversed(self._at(place)))

    def _add_to_pool(self, source: Source, obj: GameObject, made: Pips) -> None:
        others = [list(maker) for maker in source.origin.makers]
        for kind, count in reversed(made):
            heap = self._pool.setdefault(kind, Heap([]))
            for maker, (mask, id, _) in zip(others, source.origin.makers, strict=True):
                theirs = min(count, int(maker[2])) if mask & kind else 0
                maker[2], count = int(maker[2]) - theirs, count - theirs
                heap.add(id, theirs)
            heap.add(obj.id, count)

    def _putting(self, cost: PutCounters, obj: GameObject) -> Step:
        amount = value(cost.amount, Context(self.resources.board, obj, self.total.attempt))
        return Step("put_counters", obj.id, obj.name, amount=amount, counter=cost.kind)

    def _take(self, move: Move, id: Id, wanted: bool) -> GameObject:
        """Move one object: if possible the one with this id, or if it is not wanted, another."""
        here = self._at(move.place)
        obj = here[-1]
        if (obj.entry.id == id) != wanted:
            obj = next((each for each in reversed(here) if (each.entry.id == id) == wanted), obj)
            here.remove(obj)
        else:
            here.pop()
        if move.to != GONE:
            self._at(move.to).insert(0, obj)
        self._life += move.damage
        return obj

    def _step(self, verb: str, obj: GameObject, mana: str | None = None) -> Step:
        name = obj.name
        do, heading = _KINDS.get(verb) or (str(verb), "")
        self._names.setdefault(heading, []).append(name)
        return Step(do, obj.entry.id, name, mana)

    def _substitute(self, demand: Demand, move: Move) -> Step:
        at = next(at for at, (m, _, left) in enumerate(self._symbols) if m == move.weight and left)
        mask, pip, left = self._symbols[at]
        self._symbols[at] = mask, pip, left - 1
        shared = mask & pip & SUBSTITUTES
        generic = shared & (FOR_GENERIC | FOR_WATERBEND)
        symbol = "1" if generic else MANA_TYPES[(shared & -shared).bit_length() - 1]
        obj = self._take(move, self._subject.id, wanted=False)
        return self._step(demand.purpose.verbs[0], obj, braced([symbol]))

    def _demand(self, purpose: Purpose, taken: Taken, source: GameObject) -> list[Step]:
        cost, verbs = purpose.cost, purpose.verbs
        if purpose.own and cost is None:  # All that a mana ability does to its source, at once.
            obj = self._take(taken[0][0], source.entry.id, True)
            steps = [self._step(verb, obj) for verb in verbs if verb != EFFECT]
            return steps[: verbs.index(EFFECT)] if EFFECT in verbs else steps
        if isinstance(cost, FromLibrary):
            amount = value(cost.amount, Context(self.resources.board, source, self.total.attempt))
            return [Step(verbs[0], amount=amount)]
        if not verbs:
            return []
        if taken and taken[0][0].place & SLOT >= FIRST_TALLY:
            return [self._counters(purpose, move.place, count) for move, count in taken]
        id = source.entry.id if purpose.only is None else purpose.only
        wanted = purpose.own or purpose.only is not None
        objects = [self._take(move, id, wanted) for move, count in taken for _ in range(count)]
        if isinstance(cost, PutCounters):
            return [self._putting(cost, obj) for obj in objects]
        if isinstance(cost, Use) and isinstance(cost.objects.filter, WithId):
            self.total = replace(self.total, others=_pinned_to(self.total.others, cost, objects[0]))
        return [self._step(verb, obj) for obj in objects for verb in verbs]

    def _counters(self, purpose: Purpose, place: int, count: int) -> Step:
        if isinstance(purpose.cost, PayPlayerCounters):
            return Step("player_counters", amount=count, counter=purpose.cost.kind)
        obj = self.groups[place >> SLOT_BITS].members[0]
        if isinstance(purpose.cost, UntapSymbol):  # A stun counter goes in its place.
            return self._step(purpose.verbs[0], obj)
        kind = obj.entry.counters[(place & SLOT) - FIRST_TALLY][0]
        return Step("remove_counters", obj.id, obj.name, amount=count, counter=kind)


def _share(heaps: list[Heap[int]], lots: Pips) -> Pips:
    return joined([heap.take(n) for heap, (_, n) in zip(heaps, lots, strict=True)])


def _in_turn(demands: tuple[Demand, ...]) -> list[int]:
    """Their indexes, in an order in which they may be met (CR 601.2h)."""
    if len(demands) == 1:
        return [0]
    return sorted(range(len(demands)), key=lambda at: comes_last(demands[at].purpose.cost))


def _pinned_to(costs: Costs, cost: Use, obj: GameObject) -> Costs:
    """The copy that was used stands in for the one that the price was worked out with."""
    used = replace(cost, objects=Objects(WithId(obj.id), cost.objects.zones))
    return tuple(used if each == cost else each for each in costs)
