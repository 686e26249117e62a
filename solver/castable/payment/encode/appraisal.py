"""The worth of objects and mana, as terms of a payment problem."""

from castable.board.objects import GameObject
from castable.casting.symbols import decisions
from castable.payment.encode.demands import type_bits_of
from castable.payment.encode.frames import EFFECT
from castable.payment.encode.mana_kinds import Spendable, pips_of
from castable.payment.encode.resources import Resources
from castable.payment.objective import Appraiser
from castable.payment.problem import (
    FIRST_TALLY,
    SLOT,
    SLOT_BITS,
    Bill,
    Bills,
    Demand,
    Move,
    Purpose,
    Source,
    Until,
)
from castable.structs import replace
from castable.worth import Loss, Reserve, Worth
from castable.worth.losses import Uses
from castable_models.caching import cached
from castable_models.mana import ManaCost
from castable_models.position.state import Id
from castable_models.vocabulary.costs import PutCounters, Verb
from castable_models.vocabulary.terms import Zone

VERBS = {
    **{verb.value: verb for verb in Verb},
    **dict.fromkeys(("convoke", "improvise", "waterbend"), Verb.TAP),
    "delve": Verb.EXILE,
}
"""What each kind of step does to its object."""


class Appraisal(Appraiser):
    """What each move and activation on one board loses."""

    def __init__(self, resources: Resources, worth: Worth, uses: Uses, played: Id | None) -> None:
        """`uses` are those of one play, whose own card or source is `played`."""
        self.inventory, self.worth, self.uses, self.played = (
            resources.inventory,
            worth,
            uses,
            played,
        )
        self._amounts: dict[tuple[tuple[str, ...], int], int] = {}

    def of_move(self, purpose: Purpose, move: Move) -> int:
        key = purpose.verbs, move.place
        amount = self._amounts.get(key)
        if amount is None:
            amount = sum([loss.amount for loss in self.losses(purpose, move)])
            if not isinstance(purpose.cost, PutCounters):
                self._amounts[key] = amount
        return amount

    def losses(self, purpose: Purpose, move: Move) -> list[Loss]:
        group = self.inventory.groups.get(move.place >> SLOT_BITS)
        if group is None:  # It is one of your own counters.
            return []
        obj, cost = group.member_other_than(self.played), purpose.cost
        if move.place & SLOT >= FIRST_TALLY:
            kind = obj.entry.counters[(move.place & SLOT) - FIRST_TALLY][0]
            return [self.worth.of_counter(obj, kind, put=False)]
        if self.inventory.board is not self.worth.board:
            obj = self._as_it_was(obj)
        if isinstance(cost, PutCounters):
            return [self.worth.of_counter(obj, cost.kind, put=True)] * _put(cost)
        if move.place != group.start:
            obj = self.inventory.as_at(move.place, obj)
        found: list[Loss] = []
        for verb in purpose.verbs:
            if found:  # It has been tapped.
                obj = self.inventory.as_at(move.place | 1, obj)
            if verb != EFFECT:
                found.append(self.of_use(obj, VERBS[verb]))
        return found

    def _as_it_was(self, obj: GameObject) -> GameObject:
        """The object before mana abilities changed it, so that any order gives it one worth."""
        first = self.worth.board.by_id(obj.id)
        if first is None or first.zone is not obj.zone:
            return self.worth.board.moved(first, obj.zone) if first else obj
        return replace(first, entry=replace(first.entry, tapped=obj.entry.tapped))

    def of_use(self, obj: GameObject, verb: Verb) -> Loss:
        return (self.uses and self.uses.get((obj.entry.id, verb))) or self.worth.of_use(obj, verb)

    def of_source(self, source: Source) -> int:
        obj, ability = self.inventory.groups[source.origin.group].members[0], source.origin.ability
        amount = self.worth.of_activation(obj, ability).amount
        for cost in ability.cost:
            if isinstance(cost, PutCounters) and cost.on is None:
                amount += self.worth.of_counter(obj, cost.kind, put=True).amount * _put(cost)
        return amount


def _put(cost: PutCounters) -> int:
    return min(cost.amount, 100) if isinstance(cost.amount, int) else 1


def bills_of_reserve(resources: Resources, reserve: Reserve, zones: dict[Id, Zone]) -> Bills:
    """What it takes to keep the reserve. `zones` says where each of its objects has to stay."""
    demands: tuple[Demand, ...] = ()
    if reserve.count:
        there = [resources.board.by_id(id) for id in reserve.objects]
        staying = [obj for obj in there if obj and obj.zone is zones[obj.id]]
        by_types = reserve.by_card_types
        moves = [
            Move(place, place, weight=type_bits_of(group.members[0]) if by_types else 1, steps=0)
            for group in dict.fromkeys(map(resources.inventory.group_of, staying))
            for place in group.present()
        ]
        demands = (Demand(tuple(moves), reserve.count, Until.TYPES if by_types else Until.COUNT),)
    spendable = resources.mana_kinds.unrestricted()
    if not (demands or resources.mana_kinds.labels):
        return _bills_of_mana((reserve.mana, spendable))
    return _bills(reserve.mana, spendable, demands)


@cached(4096)
def _bills_of_mana(key: tuple[ManaCost, Spendable]) -> Bills:
    """Plays that reserve the same mana share its bills, and so all that is worked out for them."""
    return _bills(*key, ())


def _bills(mana: ManaCost, spendable: Spendable, demands: tuple[Demand, ...]) -> Bills:
    return tuple([Bill(pips_of(way.mana, spendable), way.life, demands) for way in decisions(mana)])
