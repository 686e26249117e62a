"""Boards as they might be after some mana abilities, made without asking if those can be paid."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import msgspec

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.board.reasons import DOUBTS
from castable.casting import propose
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.game.state_based import state_based
from castable.payment.encode.resources import Resources
from castable.payment.fast.capacity import most_activations
from castable.payment.problem import SLOT_BITS, Source
from castable.referee.debts import do_to
from castable.referee.state import PaymentState
from castable_models.position.state import Id
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.costs import PutCounters, RemoveCounters, Verb
from castable_models.vocabulary.terms import Zone

Change = tuple[GameObject, Verb]


class StatChange(msgspec.Struct, frozen=True):
    """A change that moves nothing: to your life, or to a creature's size."""

    ids: frozenset[Id]
    """The objects that bring it about."""
    done: Callable[[PaymentState], PaymentState]


class WhatIfBoard:
    """The board after some changes. It is worked out only if it is asked for."""

    def __init__(
        self, root: Board, changes: list[Change], stat_changes: Sequence[StatChange] = ()
    ) -> None:
        self._root, self._stat_changes = root, stat_changes
        self._changes: dict[Id, Change] = {}
        for obj, verb in changes:
            if obj.id not in self._changes or self._changes[obj.id][1] is Verb.TAP:
                self._changes[obj.id] = obj, verb
        self.moved = frozenset(self._changes)
        self.ids = self.moved.union(*(stat_change.ids for stat_change in stat_changes))

    @cached_property
    def board(self) -> Board:
        scene = PaymentState.of(self._root)
        for stat_change in self._stat_changes:
            scene = stat_change.done(scene)
        # What would exile the others may go first, and they then reach the graveyard.
        changes, rules = self._changes.values(), self._root
        for obj, verb in sorted(changes, key=lambda change: not _exiles_others(change[0])):
            try:
                scene = do_to(scene, verb, obj, rules)
            except Undecided:  # Hope for the best. A route that relies on it meets the same doubt.
                scene = _hoped(scene, obj, verb)
            if _exiles_others(obj):
                rules = scene.board
        return state_based(self._root, scene).board if self._stat_changes else scene.board

    @cached_property
    def proposals(self) -> dict[tuple[Id, str], Proposal]:
        return {
            (id, key_of(proposal)): proposal
            for proposal in propose(self.board)
            if all(reason.code in DOUBTS for reason in proposal.reasons)
            for id in (proposal.object.id, *proposal.same_as)
        }


def _exiles_others(obj: GameObject) -> bool:
    return obj.zone is Zone.BATTLEFIELD and ExileInstead in obj.traits.by_kind


def _hoped(scene: PaymentState, obj: GameObject, verb: Verb) -> PaymentState:
    if verb is Verb.TAP:
        return scene.with_entry(obj, tapped=True)
    return scene.arriving(obj, Zone.GRAVEYARD, "discard" if verb is Verb.DISCARD else None)


def life_stat_changes(resources: Resources) -> Iterator[StatChange]:
    """All the life that the sources could take, short of the last, and all that they could give."""

    def hurt(source: Source) -> int:
        later = [move.damage for demand in source.demands for move in demand.moves]
        return source.life + source.damage + max(later, default=0)

    ids, most = _in_all(resources, hurt)
    if loss := min(most, resources.supply.life - 1):
        yield StatChange(ids, lambda scene: scene.losing(loss))
    ids, gain = _in_all(resources, lambda source: source.gain)
    if gain:
        yield StatChange(ids, lambda scene: scene.gaining(gain))


def _in_all(resources: Resources, amount: Callable[[Source], int]) -> tuple[frozenset[Id], int]:
    most: dict[int, int] = {}
    for source in resources.supply.sources:
        if total := amount(source) * min(most_activations(source, resources.supply.stock), 100):
            most[source.tag.group] = max(total, most.get(source.tag.group, 0))
    members = (obj for number in most for obj in resources.inventory.groups[number].members)
    return frozenset(obj.id for obj in members), sum(most.values())


def size_stat_changes(resources: Resources, sources: Sequence[Source]) -> Iterator[StatChange]:
    """Counters such as +1/+1 that the sources' costs put on or take off."""
    found: dict[tuple[Id, str], StatChange] = {}
    for source in sources:
        members = resources.inventory.groups[source.tag.group].members
        others = [m.place >> SLOT_BITS for demand in source.demands for m in demand.moves]
        groups = resources.inventory.groups
        bearers = {obj for number in others if number in groups for obj in groups[number].members}
        for cost in source.tag.ability.cost:
            for obj in sorted({*members, *bearers}, key=lambda obj: str(obj.id)):
                ids = frozenset({obj.id, *(member.id for member in members)})
                for kind, amount in _size_counters(cost, obj):
                    found[obj.id, kind] = StatChange(ids, _with_counters(obj, kind, amount))
    return iter(found.values())


def _size_counters(cost: object, obj: GameObject) -> list[tuple[str, int]]:
    if isinstance(cost, PutCounters):
        counters = [(cost.kind, cost.amount if isinstance(cost.amount, int) else 1)]
    elif isinstance(cost, RemoveCounters):
        counters = [(kind, -n) for kind, n in obj.entry.counters if cost.kind in (None, kind)]
    else:
        return []
    return [pair for pair in counters if "/" in pair[0] and "creature" in obj.traits.types]


def _with_counters(
    obj: GameObject, kind: str, amount: int
) -> Callable[[PaymentState], PaymentState]:
    return lambda scene: scene.with_counters(obj, kind, amount)
