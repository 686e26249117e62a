"""What one position has to pay with, and its prices, as the numbers that the solver takes."""

from collections import Counter
from collections.abc import Sequence

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.floating import floating
from castable.board.objects import GameObject
from castable.board.pool import Mana
from castable.casting.proposal import Proposal
from castable.casting.total_cost import Price
from castable.payment.capacity import remainder
from castable.payment.encode.demands import Demander
from castable.payment.encode.influence import influence_on, rules_of
from castable.payment.encode.inventory import Inventory
from castable.payment.encode.mana_kinds import ManaKinds, every_label, substitutes_for
from castable.payment.encode.sources import Sources
from castable.payment.problem import (
    FIRST_TALLY,
    GONE,
    Bill,
    Bills,
    Demand,
    Move,
    Supply,
)
from castable.referee.steps import TotalCost
from castable_models.caching import cached
from castable_models.mana import MANA_TYPES
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.costs import Costs, PayLife, is_own
from castable_models.vocabulary.footprint import CHANGEABLE, ZONES, footprint
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

_PLENTY = 1 << 20
"""Of each type: what a mana ability that hidden facts decide is hoped to make."""
_NO_ARRIVALS: frozenset[int] = frozenset()


class Resources:
    def __init__(
        self,
        board: Board,
        pool: Sequence[Mana] | None = None,
        apart: frozenset[Id] = frozenset(),
        by_source: bool = False,
        marked: frozenset[Id] = frozenset(),
    ) -> None:
        """`pool` stands in for the position's own floating mana."""
        self.board = board
        self.inventory = Inventory(board, apart)
        self.mana_kinds = ManaKinds(board, by_source, marked)
        self.pricer = self.inventory.pricer()
        if pool is None:
            pool = floating(board) if board.state.players[YOU].mana_pool else ()
        self.pool = [(self.mana_kinds.mask(mana), mana) for mana in pool]
        self.sources = Sources(self.inventory, self.mana_kinds)
        floats = tuple(Counter([kind for kind, _ in self.pool]).items()) if pool else ()
        life = board.state.players[YOU].life
        influence = influence_on(board)
        self.supply = Supply(
            self.sources.all,
            self.inventory.stock,
            floats,
            life,
            influence.on_every_source,
            influence.on_traits,
        )
        self.doubt: Undecided | None = None
        """Why the latest bills may be worse than the truth."""

    def hopeful_supply(self) -> Supply:
        """With all that the mana abilities in doubt might add."""
        supply = self.supply
        if self.sources.doubt is None:
            return supply
        pool = Counter(dict(supply.pool)) + Counter(
            {every_label(letter): _PLENTY for letter in MANA_TYPES}
        )
        return remainder(supply, supply.stock, tuple(pool.items()), supply.life)

    def card(
        self, proposal: Proposal, any_copy: bool = False, arriving: bool = False
    ) -> Demand | None:
        """CR 601.2a: the card that leaves its zone as the play begins, if one does.

        With `arriving`, it may have yet to get there.
        """
        played, zone = proposal.object, proposal.object.zone
        if proposal.attempt.action not in ("cast", "land") or zone is Zone.BATTLEFIELD:
            return None
        moves: tuple[Move, ...] = ()
        for id in (played.entry.id, *proposal.same_as) if any_copy else (played.entry.id,):
            obj = self.board.by_id(id)
            if obj and (arriving or obj.zone is zone):
                changes = ZONES[zone] & CHANGEABLE | rules_of(obj)
                for place in self.inventory.places_in(obj, zone):
                    if all([move.place != place for move in moves]):
                        moves += (Move(place, GONE, steps=0, changes=changes),)
        return Demand(moves)

    def presence(self, obj: GameObject) -> Demand:
        """The demand that an ability's source is still there to be activated."""
        places = self.inventory.group_of(obj).present()
        return Demand(tuple([Move(place, place, steps=0) for place in places]))

    def bills(
        self,
        prices: Sequence[Price],
        card: Demand | None,
        arrivals: frozenset[int] = _NO_ARRIVALS,
        hopeful: bool = False,
    ) -> Bills:
        """`arrivals` are places that an earlier play may have moved objects to."""
        found = []
        for price in prices:
            total = price.total
            pips, substitutes = self.mana_kinds.pips(total, hopeful), substitutes_for(total)
            last = self._involved(total.attempt)
            if not (total.others or substitutes):
                found.append(Bill(pips, 0, (), card, price, last))
                continue
            life, reads = _life_and_reads(total.others)
            for way in self._demands(total, substitutes, arrivals, hopeful):
                found.append(Bill(pips, life, way, card, price, last, reads))
        return tuple(found)

    def _demands(
        self,
        total: TotalCost,
        substitutes: tuple[str, ...],
        arrivals: frozenset[int],
        hopeful: bool,
    ) -> list[tuple[Demand, ...]]:
        """Each way to state the parts of a total cost that take objects or counters."""
        subject, arrivals = total.attempt.subject, self.sources.arrivals | arrivals
        key = None if substitutes else self._key(subject, total.others, arrivals)
        ways: list[tuple[Demand, ...]] | None = subject.traits.memo.get(key) if key else None
        if ways is None:
            context = Context(self.board, subject, total.attempt)
            demander = Demander(self.inventory, context, arrivals, hopeful)
            ways = demander.all(total.others, substitutes)
            self.doubt = self.doubt or demander.doubt
            if key and not demander.doubt:
                subject.traits.memo[key] = ways
        return ways

    def _key(self, subject: GameObject, costs: Costs, arrivals: frozenset[int]) -> object:
        """A key for the demands of costs that are the same on any board with no meddling."""
        entry, zone = subject.entry, subject.zone
        if zone is not Zone.BATTLEFIELD and zone is not Zone.HAND:
            return None
        if not _take_only_their_source(costs) or influence_on(self.board).meddles:
            return None
        if subject.controller != YOU or self.board.by_id(entry.id) is not subject:
            return None
        group = self.inventory.group_of(subject)
        if entry.counters or not group.is_early:
            return None
        reached = [group.place(slot) in arrivals for slot in range(FIRST_TALLY)] if arrivals else []
        return Demander, costs, group.start, entry.token, entry.owner, tuple(reached)

    def _involved(self, attempt: Attempt) -> tuple[int, ...]:
        """The places of your permanents that the play is about: its source and its targets."""
        if not attempt.targets and ManaAbility not in attempt.subject.traits.by_kind:
            return ()
        objects = [aim for aim in attempt.targets if not isinstance(aim, int)]
        objects += [attempt.subject] if ManaAbility in attempt.subject.traits.by_kind else []
        now = [self.board.by_id(obj.id) for obj in objects if obj.controller == YOU]
        ours = [o for o in now if o and o.zone is Zone.BATTLEFIELD and o.controller == YOU]
        return tuple([self.inventory.group_of(obj).start for obj in ours])

    def take_doubt(self) -> Undecided | None:
        """What hidden facts bore on the prices and bills made since the last call."""
        doubt = self.doubt or self.pricer.doubt or self.mana_kinds.doubt
        self.doubt = self.pricer.doubt = self.mana_kinds.doubt = None
        return doubt


@cached(4096)
def _life_and_reads(costs: Costs) -> tuple[int, int]:
    amounts = [c.amount for c in costs if isinstance(c, PayLife) and isinstance(c.amount, int)]
    return sum(amounts), footprint(costs).reads & CHANGEABLE


@cached(4096)
def _take_only_their_source(costs: Costs) -> bool:
    """Whether they take nothing else but life, and read nothing."""
    alone = all([is_own(cost) or isinstance(cost, PayLife) for cost in costs])
    return alone and footprint(costs).is_fixed
