"""Boards as they might be after some mana abilities, made without asking if those can be paid."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.mana import activation_mana, can_activate, has_x, reads_payment, yields
from castable.board.objects import GameObject
from castable.board.pain import life_change
from castable.board.pool import Yield
from castable.board.reasons import DOUBTS
from castable.budget import spend
from castable.casting import propose
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.game.state_based import state_based
from castable.payment.capacity import at_hand, capacity
from castable.payment.encode.resources import Resources
from castable.payment.problem import FIRST_TALLY, SLOT, SLOT_BITS, Move, Source
from castable.referee.activation import with_opponents_gaining
from castable.referee.debts import do_to
from castable.referee.state import PaymentState
from castable.structs import ValueStruct, replace
from castable_models.position.state import TRIGGERED, YOU, Entry, Id, StackEntry
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.costs import PayPlayerCounters, PutCounters, RemoveCounters, Verb
from castable_models.vocabulary.footprint import (
    COUNTERS,
    LEAVING,
    LIFE,
    TALLIES,
    TAPS,
    THEIR_LIFE,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

_FEW = 8
"""Amounts below this are each tried on a board of their own."""
Moved = tuple[GameObject, Verb]
StatChange = Callable[[PaymentState], PaymentState]
"""A change that moves nothing: to your life, or to counters."""


class SideEffect(ValueStruct):
    """One thing that mana abilities could do besides making mana."""

    changes: int
    causes: frozenset[Move | Source]
    ids: frozenset[Id]
    """The objects that it happens to, or that bring it about."""
    moved: tuple[Moved, ...] = ()
    stat_change: StatChange | None = None
    gives_up: bool = False


class WhatIfBoard:
    """The board after some side effects. It is worked out only if it is asked for."""

    def __init__(self, root: Board, effects: Iterable[SideEffect]) -> None:
        self._root, self.effects = root, list(effects)
        self.moved: dict[Id, Moved] = {}
        self.changes = 0
        for effect in self.effects:
            self.changes |= effect.changes
            for obj, verb in effect.moved:
                if obj.id not in self.moved or self.moved[obj.id][1] is Verb.TAP:
                    self.moved[obj.id] = obj, verb
        self.ids = frozenset([id for effect in self.effects for id in effect.ids])
        self.causes = frozenset([cause for effect in self.effects for cause in effect.causes])
        self.gives_up = all([effect.gives_up for effect in self.effects])
        """Whether no part of it can be had without giving something up."""
        self._proposals: dict[Id | None, list[Proposal]] = {}
        self._now: PaymentState | None = None
        self._triggers: bool | None = None
        self._with_trigger: Board | None = None

    @property
    def board(self) -> Board:
        return self._state().board

    def _state(self) -> PaymentState:
        if self._now is None:
            self._now = self._after_effects()
        return self._now

    def _after_effects(self) -> PaymentState:
        now, rules = PaymentState.of(self._root), self._root
        stat_changes = [each.stat_change for each in self.effects if each.stat_change]
        for change in stat_changes:
            now = change(now)
        # What would exile the others may go first, and they then reach the graveyard.
        for obj, verb in sorted(self.moved.values(), key=lambda pair: not _exiles_others(pair[0])):
            try:
                now = do_to(now, verb, obj, rules)
            except Undecided:  # Hope for the best. An order that relies on it meets the same doubt.
                now = _hoped(now, obj, verb)
            if _exiles_others(obj):
                rules = now.board
        return state_based(self._root, now) if stat_changes else now

    def always_triggers(self, movable: Collection[Id]) -> bool:
        """Whether it puts an ability on the stack, whichever of the `movable` objects are left."""
        if self._triggers is None:
            from castable.referee.triggers import always_stacked  # It loads the reader of triggers.

            self._triggers = False
            with suppress(Undecided):
                self._triggers = always_stacked(self._root, self._state(), movable)
        return bool(self._triggers)

    def needs_empty_stack(self, proposal: Proposal) -> bool:
        """Whether one of its plays could not begin with a trigger on the stack (CR 117.1)."""
        if self._with_trigger is None:
            state, trigger = self.board.state, StackEntry(Entry(TRIGGERED, None), YOU, True)
            self._with_trigger = self.board.after(replace(state, stack=(*state.stack, trigger)))
        board, key = self._with_trigger, key_of(proposal)
        return all([key_of(p) != key for p in propose(board, board.by_id(proposal.object.id))])

    def proposals(self, id: Id | None = None) -> list[Proposal]:
        """The plays that can begin there: of this object, or of all."""
        if id not in self._proposals:
            obj = None if id is None else self.board.by_id(id)
            found = propose(self.board, obj) if obj or id is None else []
            for card, _ in self.moved.values():
                if card.entry.commander and id in (None, card.id):
                    found = found + self._from_command_zone(card.id)
            self._proposals[id] = [p for p in found if all(r.code in DOUBTS for r in p.reasons)]
        return self._proposals[id]

    def _from_command_zone(self, id: Id) -> list[Proposal]:
        """The plays of a commander that has been moved, if you let it go there (CR 903.9)."""
        card = self.board.by_id(id)
        if card is None or card.zone is Zone.BATTLEFIELD or card.entry.owner != YOU:
            return []
        board = PaymentState.of(self.board).arriving(card, Zone.COMMAND).board
        return propose(board, board.by_id(id))

    def twin_of(self, proposal: Proposal) -> Proposal | None:
        """The same play as it is there, if it can begin."""
        key = key_of(proposal)
        return next((p for p in self.proposals(proposal.object.id) if key_of(p) == key), None)


def _exiles_others(obj: GameObject) -> bool:
    return obj.zone is Zone.BATTLEFIELD and ExileInstead in obj.traits.by_kind


def _hoped(now: PaymentState, obj: GameObject, verb: Verb) -> PaymentState:
    if verb is Verb.TAP:
        return now.with_entry(obj, tapped=True)
    return now.arriving(obj, Zone.GRAVEYARD, "discard" if verb is Verb.DISCARD else None)


def side_effects(resources: Resources, asked: int) -> list[SideEffect]:
    """What the sources could do to each group, and to your life. Taps count only if `asked`."""
    supply = resources.supply
    usable = [(source, found) for source in supply.sources if (found := at_hand(source, supply))]
    effects = list(_moves(resources, [found for _, found in usable], bool(asked & TAPS)))
    effects += _counters(resources, [source for source, _ in usable])
    effects += _their_life(resources) if asked & THEIR_LIFE else ()
    effects += _energy(resources) if asked & (TALLIES | COUNTERS) else ()
    return effects + list(_life(resources)) if asked & LIFE else effects


def _moves(resources: Resources, sources: list[Source], taps: bool) -> Iterator[SideEffect]:
    """For each group and verb: it happens to all the members, or to one."""
    found: dict[tuple[int, Verb], set[Move]] = {}
    for source in sources:
        for demand in source.demands:
            verbs = [v for v in demand.purpose.verbs if v in LEAVING or (taps and v == Verb.TAP)]
            for move in demand.moves if verbs else ():
                if move.place & SLOT < FIRST_TALLY:
                    found.setdefault((move.place >> SLOT_BITS, Verb(verbs[-1])), set()).add(move)
    for (number, verb), moves in found.items():
        members, changes = resources.inventory.groups[number].members, 0
        for move in moves:
            changes |= move.changes
        gives_up = verb is not Verb.TAP and members[0].zone in (Zone.BATTLEFIELD, Zone.HAND)
        ids = frozenset([obj.id for obj in members])
        for some in (members, members[-1:]) if len(members) > 1 else (members,):
            moved = tuple([(obj, verb) for obj in some])
            yield SideEffect(changes, frozenset(moves), ids, moved, gives_up=gives_up)


def _life(resources: Resources) -> Iterator[SideEffect]:
    """All the life that the sources could take, short of the last, and all that they could give."""

    def hurt(source: Source) -> int:
        later = [move.damage for demand in source.demands for move in demand.moves]
        return source.life + source.damage + max(later, default=0)

    causes, ids, most = _in_all(resources, hurt)
    if loss := min(most, resources.supply.life - 1):
        yield SideEffect(LIFE, causes, ids, stat_change=lambda now: now.with_life(YOU, -loss))
    causes, ids, gain = _in_all(resources, lambda source: source.gain)
    if gain:
        yield SideEffect(LIFE, causes, ids, stat_change=lambda now: now.with_life(YOU, gain))


def _their_life(resources: Resources) -> list[SideEffect]:
    """What the sources could take from your opponents' life, and what they could give."""
    taken = _amounts(resources, lambda source: max(0, -source.origin.ability.opponents_gain))
    given = _amounts(resources, lambda source: max(0, source.origin.ability.opponents_gain))
    return [
        SideEffect(THEIR_LIFE, causes, ids, stat_change=partial(_opponents_gain, sign * amount))
        for sign, found in ((-1, taken), (1, given))
        for causes, ids, amount in found
    ]


def _opponents_gain(amount: int, now: PaymentState) -> PaymentState:
    try:
        return with_opponents_gaining(now, amount)
    except Undecided:  # An order that relies on it meets the same doubt.
        return now


def _energy(resources: Resources) -> list[SideEffect]:
    """The energy that the sources could pay."""
    have = dict(resources.board.state.players[YOU].counters).get("energy", 0)
    return [
        SideEffect(COUNTERS | TALLIES, causes, ids, stat_change=partial(_pay_energy, amount))
        for causes, ids, amount in (_amounts(resources, _energy_paid) if have else ())
        if amount <= have
    ]


def _energy_paid(source: Source) -> int:
    costs = [(demand.purpose.cost, demand.count) for demand in source.demands]
    return sum([n for c, n in costs if isinstance(c, PayPlayerCounters) and c.kind == "energy"])


def _pay_energy(amount: int, now: PaymentState) -> PaymentState:
    return now.with_player_counters(YOU, "energy", -amount)


def _amounts(
    resources: Resources, amount: Callable[[Source], int]
) -> list[tuple[frozenset[Move | Source], frozenset[Id], int]]:
    """What `_in_all` gives, and the same with each smaller amount."""
    causes, ids, most = _in_all(resources, amount)
    return [(causes, ids, each) for each in sorted({*range(1, min(most, _FEW)), most} - {0})]


def _in_all(
    resources: Resources, amount: Callable[[Source], int]
) -> tuple[frozenset[Move | Source], frozenset[Id], int]:
    have, most, causes = capacity(resources.supply), dict[int, int](), []
    for source in resources.supply.sources:
        if total := amount(source) * have.most_activations(source):
            most[source.origin.group] = max(total, most.get(source.origin.group, 0))
            causes.append(source)
    members = [obj for number in most for obj in resources.inventory.groups[number].members]
    return frozenset(causes), frozenset(obj.id for obj in members), sum(most.values())


def _counters(resources: Resources, sources: list[Source]) -> list[SideEffect]:
    """The counters that the sources' costs put on permanents or take off."""
    found: dict[tuple[Id, str], SideEffect] = {}
    groups = resources.inventory.groups
    for source in sources:
        members = groups[source.origin.group].members
        for cost in source.origin.ability.cost:
            if not isinstance(cost, PutCounters | RemoveCounters):
                continue
            others = [
                m.place >> SLOT_BITS
                for d in source.demands
                if d.purpose.cost == cost
                for m in d.moves
            ]
            bearers = [obj for number in dict.fromkeys(others) for obj in groups[number].members]
            for obj in bearers or members:
                for kind, amount in _counters_changed(cost, obj):
                    known = found.get((obj.id, kind))
                    found[obj.id, kind] = SideEffect(
                        footprint(cost).changes,
                        frozenset([source, *(known.causes if known else ())]),
                        frozenset([obj.id, *[member.id for member in members]]),
                        stat_change=_with_counters(obj, kind, amount),
                    )
    return list(found.values())


def _counters_changed(
    cost: PutCounters | RemoveCounters | PayPlayerCounters, obj: GameObject
) -> list[tuple[str, int]]:
    if isinstance(cost, PutCounters):
        return [(cost.kind, cost.amount if isinstance(cost.amount, int) else 1)]
    return [(kind, -count) for kind, count in obj.entry.counters if cost.kind in (None, kind)]


def _with_counters(obj: GameObject, kind: str, amount: int) -> StatChange:
    return lambda now: now.with_counters(obj, kind, amount, by_effect=False)


Outputs = dict[ManaAbility, frozenset[tuple[str, int, tuple[tuple[str, int], ...]]]]
"""For each ability that can be activated, each outcome: its mana cost, its damage and its lots."""


def outputs_of(board: Board, obj: GameObject) -> Outputs:
    """What the object's mana abilities would do on this board."""
    found: Outputs = {}
    spend(25)
    for ability in obj.traits.of(ManaAbility):
        with suppress(Undecided):
            if can_activate(board, obj, ability):
                x, paid = int(has_x(ability)), obj if reads_payment(ability) else None
                cost = str(activation_mana(board, obj, ability, x))
                found[ability] = frozenset(
                    (
                        cost,
                        _life_lost(board, made),
                        tuple([(mana.types, n) for mana, n in made.lots]),
                    )
                    for made in yields(board, obj, ability, x, paid)
                )
    return found


def _life_lost(board: Board, made: Yield) -> int:
    now = life_change(board, made.pains, waiting=False)
    return now.loss - now.gain + life_change(board, made.pains, waiting=True).loss


def excess(before: Outputs, after: Outputs) -> list[tuple[ManaAbility, str, int]]:
    """The mana that each ability could make afterwards and not before: its types, and how much."""
    found = []
    for ability, outcomes in after.items():
        for cost, damage, lots in outcomes:
            types, amount = {t for each, _ in lots for t in each}, sum([n for _, n in lots])
            comparable = [
                sum([n for _, n in old])
                for old_cost, old_damage, old in before.get(ability, ())
                if old_cost == cost and old_damage <= damage
                if types <= {t for each, _ in old for t in each}
            ]
            if amount > max(comparable, default=0):
                found.append((ability, "".join(sorted(types)), amount - max(comparable, default=0)))
    return found
