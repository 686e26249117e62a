"""The search, with the referee, over the few mana abilities whose order matters to one play.

Wherever it stops, the payment problem takes over for the rest of the payment.
"""

from collections.abc import Callable, Iterator

import msgspec

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.board.reasons import DOUBTS, Reason
from castable.casting import propose
from castable.casting.context import may_hasten
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.casting.total_cost import Price
from castable.legality.analysis import Analysis, Choice
from castable.legality.changes import asked_for
from castable.legality.order_analysis import all_orders
from castable.legality.own_triggers import giving_targets
from castable.payment.capacity import changes_of
from castable.payment.problem import SLOT, SLOT_BITS, TAPPED, Source, Supply
from castable.referee import Referee
from castable.referee.orders import best_first
from castable.referee.steps import Step
from castable.structs import replace
from castable_models.position.state import Id
from castable_models.vocabulary.casting import AsThoughFlash
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    LIFE,
    POOL,
    TAPS,
    aims_at_triggers,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

_BEYOND_TAPPING = CHANGEABLE & ~(POOL | TAPS | LIFE)
_REMEMBERED = 16

Steps = tuple[Step, ...]
Worthwhile = Callable[[Steps, Referee], bool]


class Order(msgspec.Struct, eq=False):
    """Some mana abilities already activated."""

    steps: Steps
    referee: Referee
    announcing: Analysis
    """The board on which the play is announced and its cost locked in."""
    proposal: Proposal | None
    """The play as it is there, if it can be begun."""
    paying: Analysis
    """The board from which the rest is paid: a later one, if some steps came while casting."""
    doubts: tuple[Reason, ...] = ()

    def prices(self, choice: Choice) -> list[Price]:
        return self.announcing.surest_prices(self.proposal, choice) if self.proposal else []


def begun_with(root: Analysis, proposal: Proposal, order: Order | None, steps: Steps) -> Order:
    """The order with these further steps before the play. Raises IllegalPlayError.

    Many plays may need the same steps, such as discarding a hand, so the latest are remembered.
    """
    known = root.memo.setdefault(begun_with, {})
    assert isinstance(known, dict)
    attempt = proposal.attempt
    key = order, steps, attempt.subject.id if attempt.zone is Zone.COMMAND else None
    earlier: Order | None = known.pop(key, None)
    if earlier is None:
        referee = (order.referee if order else Referee(root.board)).with_a_view_to(attempt)
        for step in steps:
            referee = referee.activate(step)
    else:
        referee = earlier.referee
    done = order.steps if order else ()
    found = known[key] = beforehand(root, proposal, done + steps, referee, earlier)
    if len(known) > _REMEMBERED:
        del known[next(iter(known))]
    return found


def beforehand(
    root: Analysis, proposal: Proposal, steps: Steps, referee: Referee, like: Order | None = None
) -> Order:
    """The order whose steps, all taken before the play, have led the referee to where it is.

    `like` is the same order for another play.
    """
    board = referee.board_with_trigger if referee.triggered else referee.board  # CR 117.5
    twin, doubts = _twin_on(board, proposal), tuple[Reason, ...]()
    if referee.trigger_doubt and (twin is None or aims_at_triggers(proposal.targeting)):
        card, text = referee.trigger_doubt
        message = f"{card} may not trigger, and its ability would then be no target."
        if twin is None:
            message = f"{card} may trigger, and the stack would then not be empty."
            board = referee.board
            twin = _twin_on(board, proposal)
        doubts = (Reason("unread", "117.5", message, card, text=text),)
    analysis = (
        like.paying if like and like.paying.board is board else root.later(board, referee.pool)
    )
    return Order(steps, referee, analysis, twin, analysis, doubts)


def _twin_on(board: Board, proposal: Proposal) -> Proposal | None:
    obj, key = board.by_id(proposal.object.id), key_of(proposal)
    for twin in propose(board, only=obj) if obj else ():
        if key_of(twin) == key and all(reason.code in DOUBTS for reason in twin.reasons):
            return twin
    return None


def _holds_up(referee: Referee, proposal: Proposal) -> bool:
    """Whether a trigger surely keeps back what needs an empty stack (CR 307.1)."""
    is_sure = referee.triggered and referee.trigger_doubt is None
    return is_sure and not may_hasten(referee.board, proposal.attempt)


def _announced_on(order: Order, step: Step) -> Analysis | None:
    """Once the play has begun, its cost rests on the board where it did (CR 601.2f)."""
    return None if step.before else order.announcing


def involved_in(source: Source, analysis: Analysis) -> list[GameObject]:
    """The objects that have the source's ability, or that it can take."""
    groups = analysis.resources.inventory.groups
    taken = [move.place >> SLOT_BITS for demand in source.demands for move in demand.moves]
    numbers = dict.fromkeys((source.origin.group, *taken))
    return [obj for number in numbers if number in groups for obj in groups[number].members]


def _takes_only_tapped(source: Source, supply: Supply) -> bool:
    """Whether it could take some untapped object only once that has been tapped."""
    places = {move.place for demand in source.demands for move in demand.moves}
    earlier = [place - 1 for place in places if place & SLOT == TAPPED]
    return any([place in supply.stock and place not in places for place in earlier])


class OrderSearch:
    """Each order of the abilities that involve some objects, the shortest first."""

    def __init__(
        self,
        root: Analysis,
        proposal: Proposal,
        choice: Choice,
        ids: frozenset[Id],
        worthwhile: Worthwhile,
    ) -> None:
        """It goes no further along steps that are not `worthwhile`."""
        self.root, self.proposal, self.worthwhile = root, proposal, worthwhile
        self.choice, self.ids = choice, ids
        self.ids |= self._fodder_with_mana()
        self.actors = self._actors()
        self.cannot_begin = False
        """Whether it has found that no order lets the play begin, whatever the mana."""
        self._needs_empty_stack = False

    def involves(self, source: Source, analysis: Analysis) -> bool:
        """Whether the source, in this analysis, is or can take one of the objects."""
        return any(obj.id in self.ids for obj in involved_in(source, analysis))

    def _fodder_with_mana(self) -> frozenset[Id]:
        """The sources that an outlet among the objects can sacrifice: they may be tapped first."""
        resources, found = self.root.resources, set[Id]()
        groups = resources.inventory.groups
        for source in resources.supply.sources:
            moves = [move for demand in source.demands for move in demand.moves if move.given_up]
            taken = {move.place >> SLOT_BITS for move in moves}
            if (
                source.origin.group in taken
                and groups[source.origin.group].members[0].id in self.ids
            ):
                eaten = (obj for number in taken for obj in groups[number].members)
                found.update(obj.id for obj in eaten if ManaAbility in obj.traits.by_kind)
        return frozenset(found)

    def _actors(self) -> frozenset[Id] | None:
        """The sources of the abilities that matter; None if one costs mana, as any may lead."""
        resources, found = self.root.resources, set(self.ids)
        for source in resources.supply.sources:
            if self.involves(source, self.root):
                if source.pips or source.doubles:
                    return None
                found.update(
                    obj.id for obj in resources.inventory.groups[source.origin.group].members
                )
        return frozenset(found)

    def _matters(self, step: Step) -> bool:
        return step.id in self.ids or any(part.id in self.ids for part in step.costs)

    def __iter__(self) -> Iterator[Order]:
        start = Referee(self.root.board, (self.proposal.object.id, *self.root.apart))
        start = start.with_a_view_to(self.proposal.attempt)
        first = beforehand(self.root, self.proposal, (), start)
        self.cannot_begin = not self._may_be_announced(first)
        if self.cannot_begin:
            return iter(())
        walk = best_first(first, self._moves, self._after, self._rank, _announced_on)
        return (order for _, following in walk for order in following if self._is_announced(order))

    def _may_be_announced(self, first: Order) -> bool:
        """False only if no order lets the play begin.

        Where neither the play nor the abilities ask about mana, orders that differ only in the mana
        made are one, and so they are few.
        """
        actors = None if self._is_announced(first) else self._announcers()
        if actors is None:
            return True

        def moves(order: Order) -> Iterator[tuple[Step, Referee]]:
            return self._moves_before(order, actors, keeps_mana=False)

        def after(order: Order, step: Step, referee: Referee) -> Order | None:
            return self._before((*order.steps, step), referee) if self._matters(step) else None

        walk = best_first(first, moves, after, self._rank)
        return any(self._is_announced(order) for _, following in walk for order in following)

    def _announcers(self) -> frozenset[Id] | None:
        """The sources whose use could help the play to begin; None if their mana could matter."""
        root, resources = self.root, self.root.resources
        if all_orders(root).unlocked:  # The problem does not have those sources.
            return None
        supply, giving = resources.supply, giving_targets(root, self.proposal)
        involved = [source for source in supply.sources if self.involves(source, root)]
        felt, before = asked_for(root.board, self.proposal) | _BEYOND_TAPPING, 0
        found: list[Source] = []
        while felt != before:
            before = felt
            found = [
                source
                for source in involved
                if changes_of(source) & felt & ~POOL
                or any([obj.id in giving for obj in involved_in(source, root)])
            ]
            for source in found:
                felt |= supply.reading(source.reads) | LIFE * bool(source.life)
                felt |= TAPS * _takes_only_tapped(source, supply)
        if felt & POOL or any([source.pips or source.doubles for source in found]):
            return None
        freed = all_orders(root).freed
        if any([footprint(ability.cost).changes & POOL for _, ability in freed]):
            return None
        groups = [resources.inventory.groups[source.origin.group] for source in found]
        objects = [obj for group in groups for obj in group.members] + [obj for obj, _ in freed]
        return frozenset([obj.id for obj in objects])

    def _is_announced(self, order: Order) -> bool:
        ways = order.proposal and order.announcing.announcements(order.proposal, self.choice)
        return isinstance(ways, list)

    def _rank(self, order: Order) -> tuple[int, int]:
        return sum([not self._matters(step) for step in order.steps]), len(order.steps)

    def _after(self, order: Order, step: Step, referee: Referee) -> Order | None:
        steps = (*order.steps, step)
        if not ((self.actors is None or self._matters(step)) and self.worthwhile(steps, referee)):
            return None
        if step.before:
            return self._before(steps, referee)
        paying = self.root.later(referee.board, referee.pool)
        return replace(order, steps=steps, referee=referee, paying=paying)

    def _before(self, steps: Steps, referee: Referee) -> Order | None:
        """None if only a trigger stops the play: no further mana ability takes it off the stack."""
        order = beforehand(self.root, self.proposal, steps, referee)
        if order.proposal or not _holds_up(referee, self.proposal):
            return order
        if not self._needs_empty_stack and (twin := _twin_on(referee.board, self.proposal)):
            self._needs_empty_stack = AsThoughFlash not in twin.attempt.subject.traits.by_kind
        return None if self._needs_empty_stack else order

    def _moves_before(
        self, order: Order, actors: frozenset[Id] | None, keeps_mana: bool = True
    ) -> Iterator[tuple[Step, Referee]]:
        for step, referee in order.referee.moves(True, actors, keeps_mana):
            if not (self._needs_empty_stack and _holds_up(referee, self.proposal)):
                yield step, referee

    def _moves(self, order: Order) -> Iterator[tuple[Step, Referee]]:
        only = self.actors
        if order.paying is not order.announcing:
            yield from order.referee.moves(False, only)
            return
        yield from self._moves_before(order, only)
        if order.proposal and order.prices(self.choice):
            id, casts = self.proposal.object.id, order.proposal.attempt.action == "cast"
            yield from (order.referee.announce(id) if casts else order.referee).moves(False, only)
