"""A search, with the referee, over the few mana abilities whose order matters to one play.

At each table that it reaches, the constraint model takes over for the rest of the payment.
"""

from collections.abc import Callable, Iterator
from copy import copy
from heapq import heappop, heappush
from itertools import count

import msgspec
from msgspec.structs import replace

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.reasons import DOUBTS, Reason
from castable.budget import OutOfWorkError
from castable.casting import propose
from castable.casting.keys import key_of
from castable.casting.proposal import Proposal
from castable.legality.analysis import Analysis, Choice
from castable.payment.encode.record import Record
from castable.payment.problem import SLOT_BITS
from castable.referee import Referee
from castable.referee.steps import Step
from castable_models.position.state import YOU, Entry, Id, StackEntry
from castable_models.vocabulary.costs import PayMana
from castable_models.vocabulary.mana_abilities import ManaAbility

MAX_TABLES = 400

Worthwhile = Callable[[tuple[Step, ...], Referee], bool]


class Order(msgspec.Struct, eq=False):
    """Some mana abilities already activated."""

    steps: tuple[Step, ...]
    table: Referee
    announcing: Analysis
    """The board on which the play is announced and its cost locked in."""
    proposal: Proposal | None
    """The play as it is there, if it can be begun."""
    paying: Analysis
    """The board from which the rest is paid: a later one, if some steps came while casting."""
    doubts: tuple[Reason, ...] = ()


class OrderSearch:
    """Iterating raises OutOfWorkError if there are more tables than the search may visit."""

    def __init__(
        self, root: Analysis, proposal: Proposal, ids: frozenset[Id], while_casting: bool
    ) -> None:
        self.root, self.ids, self.while_casting = root, ids, while_casting
        self.id, self.key = proposal.object.id, key_of(proposal)
        self.start = Referee(root.board, (self.id, *root.apart))
        self.ids |= self._fodder_with_mana()
        self.actors = self._actors()
        self._worthwhile: Worthwhile | None = None
        self._found: list[Order] = []
        self._search = self._explore()
        self._failure: Exception | None = None

    def only(self, worthwhile: Worthwhile) -> "OrderSearch":
        """A fresh search that goes no further along steps that fail the test."""
        pruned = copy(self)
        pruned._worthwhile, pruned._found, pruned._failure = worthwhile, [], None
        pruned._search = pruned._explore()
        return pruned

    def __iter__(self) -> Iterator[Order]:
        for index in count():
            if index == len(self._found):
                if self._failure:
                    raise self._failure
                try:
                    self._found.append(next(self._search))
                except StopIteration:
                    return
                except (OutOfWorkError, Undecided) as failure:
                    self._failure = failure
                    raise
            yield self._found[index]

    def _fodder_with_mana(self) -> frozenset[Id]:
        """An outlet that must itself go beforehand eats first, so its fodder is tapped first."""
        resources, found = self.root.resources, set[Id]()
        groups = resources.inventory.groups
        for source in resources.sources.moving:
            moves = [move for demand in source.demands for move in demand.moves if move.given_up]
            taken = {move.place >> SLOT_BITS for move in moves}
            if source.tag.group in taken and groups[source.tag.group].members[0].id in self.ids:
                eaten = (obj for number in taken for obj in groups[number].members)
                found.update(obj.id for obj in eaten if ManaAbility in obj.traits.by_kind)
        return frozenset(found)

    def _actors(self) -> frozenset[Id] | None:
        """The sources of the abilities that matter; None if one costs mana, as any may lead."""
        resources = self.root.resources
        groups, found = resources.inventory.groups, set(self.ids)
        for source in resources.supply.sources:
            taken = [m.place >> SLOT_BITS for demand in source.demands for m in demand.moves]
            involved = [groups[n] for n in (source.tag.group, *taken) if n in groups]
            if any(obj.id in self.ids for group in involved for obj in group.members):
                if source.pips or source.doubles:
                    return None
                found.update(obj.id for obj in involved[0].members)
        for obj, ability in resources.sources.left_out:
            if any(isinstance(cost, PayMana) for cost in ability.cost):
                return None
            found.add(obj.id)
        return frozenset(found)

    def _matters(self, step: Step) -> bool:
        return step.id in self.ids or any(part.id in self.ids for part in step.costs)

    def _explore(self) -> Iterator[Order]:
        numbers = count()
        first = self.beforehand((), self.start)
        queue: list[tuple[int, int, int, Order]] = [(0, 0, next(numbers), first)]
        seen = set()
        if first.proposal:
            yield first
        while queue:
            idle, _, _, route = heappop(queue)
            for step, table in self._moves(route):
                matters, steps = self._matters(step), (*route.steps, step)
                if not (matters or self.actors is None):
                    continue
                if self._worthwhile and not self._worthwhile(steps, table):
                    continue
                key = table.key(), table.receipt.life, not step.before and id(route.announcing)
                if key in seen:
                    continue
                seen.add(key)
                if len(seen) > MAX_TABLES:
                    raise OutOfWorkError
                if step.before:
                    later = self.beforehand(steps, table)
                else:
                    paying = self._analysis(table.board, table)
                    later = replace(route, steps=steps, table=table, paying=paying)
                heappush(queue, (idle + (not matters), len(steps), next(numbers), later))
                if later.proposal:
                    yield later

    def _moves(self, route: Order) -> Iterator[tuple[Step, Referee]]:
        only = self.actors
        if route.paying is not route.announcing:
            yield from route.table.moves(False, only)
            return
        yield from route.table.moves(True, only)
        if self.while_casting and route.proposal:
            casts = route.proposal.attempt.action == "cast"
            yield from (route.table.announce(self.id) if casts else route.table).moves(False, only)

    def _analysis(self, board: Board, table: Referee) -> Analysis:
        return Analysis(board, self.root.payer, table.pool, self.root.apart)

    def beforehand(self, steps: tuple[Step, ...], table: Referee) -> Order:
        """The route whose steps, all taken before the play, led to this table."""
        board = _with_trigger(table) if table.triggered else table.board
        proposal = self._proposal_on(board)
        doubts: tuple[Reason, ...] = ()
        if proposal is None and table.trigger_doubt:
            board, (card, text) = table.board, table.trigger_doubt
            message = f"{card} may trigger, and the stack would then not be empty."
            proposal = self._proposal_on(board)
            doubts = (Reason("unread", "117.5", message, card, text=text),)
        analysis = self._analysis(board, table)
        return Order(steps, table, analysis, proposal, analysis, doubts)

    def _proposal_on(self, board: Board) -> Proposal | None:
        obj = board.by_id(self.id)
        for proposal in propose(board, only=obj) if obj else ():
            if key_of(proposal) == self.key and all(r.code in DOUBTS for r in proposal.reasons):
                return proposal
        return None


def still_begins(
    analysis: Analysis, table: Referee, proposal: Proposal, choice: Choice, record: Record
) -> bool:
    """Whether the play can be begun, at the same cost, after the steps that come before it."""
    before = tuple(step for step in record.steps if step.before)
    if not before:
        return True
    for step in before:
        table = table.activate(step)
    route = OrderSearch(analysis, proposal, frozenset(), False).beforehand(before, table)
    if route.proposal is None or route.doubts:
        return False
    announcements = route.announcing.announcements(route.proposal, choice)
    if isinstance(announcements, Reason):
        return False
    prices = route.announcing.prices(route.proposal, announcements, choice)
    return any(price.total.mana == record.total.mana for price in prices)


def _with_trigger(table: Referee) -> Board:
    """CR 117.5: the trigger is on the stack when you next have priority."""
    trigger = StackEntry(Entry("a triggered ability", None), YOU, ability=True)
    return Board(replace(table.state, stack=(*table.state.stack, trigger)))
