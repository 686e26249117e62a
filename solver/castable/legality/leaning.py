"""Breaks the ties of an objective in favour of payments that use certain cards in certain ways."""

from castable.payment.encode.appraisal import VERBS
from castable.payment.encode.inventory import Inventory
from castable.payment.objective import RANK_BITS, Objective, Ranking
from castable.payment.problem import FIRST_TALLY, SLOT, SLOT_BITS, Move, Purpose, Source
from castable.structs import ValueStruct
from castable_models.position.state import Id
from castable_models.vocabulary.costs import Verb

_MOST_USES = 64
"""More objects than one step uses."""
_BAN = 1 << 22
"""More than all the steps of a payment add to the last rank."""


class Leaning(ValueStruct):
    """Do nothing that is banned, and then do as much of what is wanted as the steps allow."""

    banned: frozenset[tuple[Id, Verb]]
    """Interchangeable objects must be banned alike, or be singled out."""
    wanted: frozenset[Verb]


class LeaningObjective(Objective):
    """An objective with one more rank, the last, which is the leaning's."""

    def __init__(self, objective: Objective, leaning: Leaning, inventory: Inventory) -> None:
        ranking = Ranking((*objective.ranks, ()))
        super().__init__(ranking, objective.appraiser, objective.values)
        self._plain, self._leaning, self._inventory = objective, leaning, inventory

    def copy(self) -> Objective:
        return LeaningObjective(self._plain, self._leaning, self._inventory)

    def of_move(self, purpose: Purpose, move: Move) -> int:
        cost = super().of_move(purpose, move)
        group = self._inventory.groups.get(move.place >> SLOT_BITS)
        if group is None or move.place & SLOT >= FIRST_TALLY:
            return cost
        uses = [(group.members[0].id, VERBS.get(verb)) for verb in purpose.verbs]
        return cost + _BAN * (not self._leaning.banned.isdisjoint(uses))

    def of_pick(self, purpose: Purpose, move: Move) -> int:
        return super().of_pick(purpose, move) + move.steps * _shortfall(self._wanted(purpose))

    def of_source(self, source: Source) -> int:
        uses = sum([demand.count * self._wanted(demand.purpose) for demand in source.demands])
        return super().of_source(source) + _shortfall(uses)

    def _wanted(self, purpose: Purpose) -> int:
        return sum([VERBS.get(verb) in self._leaning.wanted for verb in purpose.verbs])


def _shortfall(uses: int) -> int:
    """No cost may be negative, so a step pays for the uses that it lacks."""
    return max(_MOST_USES - uses, 1)


def split_leaning(cost: int) -> tuple[int, bool | None]:
    """The cost by the objective itself, and whether a ban is broken.

    That is None for a payment that was scored from its steps, where the leaning has no part.
    """
    own, last = divmod(cost, 1 << RANK_BITS)
    return own, last >= _BAN if last else None
