"""One board under question: its proposals, their prices, and whether those can be paid."""

from _thread import RLock

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import value
from castable.board.objects import GameObject
from castable.board.pool import Mana
from castable.board.reasons import Reason
from castable.budget import Budget, LockedBudget, TimeLimit, spend
from castable.casting import announce
from castable.casting.aiming import TargetTests
from castable.casting.judging import doubt
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Price, Repeats, modifiers_of
from castable.payment.encode.resources import Resources
from castable.payment.problem import Bills
from castable.payment.solve import Payer
from castable.structs import ValueStruct, replace
from castable.worth import Worth
from castable_models.caching import cached
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.casting import AdditionalCost, Permission
from castable_models.vocabulary.mana_abilities import SpendOnly
from castable_models.vocabulary.terms import Aims, TargetCount, Targets, Term, Zone, walk


class Choice(ValueStruct):
    """What is announced with a play. Modes and targets left None are the solver's to choose."""

    x: int = 0
    repeats: Repeats = ()
    modes: tuple[int, ...] | None = None
    targets: tuple[Id, ...] | None = None
    spliced: tuple[Id, ...] = ()


PLAINEST = Choice()


class Analysis:
    def __init__(
        self,
        board: Board,
        payer: Payer,
        time_limit: TimeLimit | None = None,
        pool: tuple[Mana, ...] | None = None,
        apart: frozenset[Id] = frozenset(),
        marked: frozenset[Id] = frozenset(),
    ) -> None:
        """`pool` stands in for the position's floating mana.

        No copy stands in for the objects that are `apart`, nor for the mana of those `marked`.
        """
        self.board, self.payer, self.time_limit = board, payer, time_limit
        self.pool, self.apart, self.marked = pool, apart, marked
        self.lock = RLock()
        """Answers are worked out on demand, and plays may be shared between threads."""
        self.memo: dict[object, object] = {}
        self._resources: Resources | None = None
        self._worth: Worth | None = None

    def question(self, grace: float = 0) -> Budget:
        """For one question, which has the analysis to itself and a budget of its own."""
        return LockedBudget(self.lock, self.time_limit, grace)

    def later(self, board: Board, pool: tuple[Mana, ...]) -> "Analysis":
        """The analysis of a board that some steps lead to."""
        spend(100 + 12 * len(board.seen))
        return Analysis(board, self.payer, self.time_limit, pool, self.apart, self.marked)

    def singling_out(self, apart: frozenset[Id]) -> "Analysis":
        return Analysis(self.board, self.payer, self.time_limit, self.pool, apart, self.marked)

    def marking(self, marked: frozenset[Id]) -> "Analysis":
        known = self.memo.get(marked)
        if not isinstance(known, Analysis):
            known = Analysis(self.board, self.payer, self.time_limit, self.pool, self.apart, marked)
            self.memo[marked] = known
        return known

    @property
    def resources(self) -> Resources:
        if self._resources is None:
            spend(0)  # Not worth beginning once the time is up.
            board = self.board
            cards = (
                (*board.seen, *board.zone(YOU, Zone.LIBRARY)[:1])
                if _sees_top(board)
                else board.seen
            )
            picky = any([SpendOnly in obj.traits.by_kind for obj in cards])
            self._resources = Resources(board, self.pool, self.apart, picky, self.marked)
        return self._resources

    @property
    def worth(self) -> Worth:
        if self._worth is None:
            self._worth = Worth(self.board)
        return self._worth

    def announcements(self, proposal: Proposal, choice: Choice) -> list[Announcement] | Reason:
        x, rule = choice.x, proposal.x_rule
        if rule and rule.equals is not None:  # CR 107.3c
            try:
                x = max(0, value(rule.equals, self.context(proposal)))
            except Undecided as undecided:
                return doubt(undecided)
        target_tests = (
            self._target_tests(proposal)
            if proposal.targeting.targets or proposal.targeting.modes
            else ()
        )
        return announce(
            self.board, proposal, x, target_tests, choice.modes, choice.targets, choice.spliced,
            choice.repeats,
        )  # fmt: skip

    def least_x(self, proposal: Proposal) -> int:
        rule = proposal.x_rule
        return max(0, value(rule.least, self.context(proposal))) if rule else 0

    def context(self, proposal: Proposal) -> Context:
        return Context(self.board, proposal.attempt.subject, proposal.attempt)

    def _target_tests(self, proposal: Proposal) -> TargetTests:
        """The tests that costs make of targets: choices that differ in none cost the same."""
        board = self.board
        readers: list[tuple[GameObject, Term]] = [*modifiers_of(board, proposal)]
        readers += board.statics(AdditionalCost)
        readers += [(proposal.attempt.subject, cost) for cost in proposal.costs]
        return [
            (test.filter, Context(board, source, proposal.attempt))
            for source, term in readers
            for test in _target_tests(term)
        ]

    def prices(
        self,
        proposal: Proposal,
        announcements: list[Announcement],
        choice: Choice,
        hopeful: bool = False,
    ) -> list[Price]:
        pricer = self.resources.inventory.pricer(hopeful=True) if hopeful else self.resources.pricer
        if len(announcements) == 1:
            return pricer.prices(proposal, announcements[0], choice.repeats)
        found = [p for each in announcements for p in pricer.prices(proposal, each, choice.repeats)]
        distinct = {
            (p.total.mana, p.total.others, p.announcement.doubts): p for p in reversed(found)
        }
        return [price for price in found if price in distinct.values()]

    def surest_prices(self, proposal: Proposal, choice: Choice) -> list[Price]:
        """Those of the announcements that are not in doubt, if there are any."""
        announcements = self.announcements(proposal, choice)
        if isinstance(announcements, Reason):
            return []
        sure = [each for each in announcements if not each.doubts]
        return self.prices(proposal, sure or announcements, choice)

    def prices_without_targets(self, proposal: Proposal, choice: Choice) -> list[Price]:
        """Those that it would have if it needed none."""
        return self.prices(proposal, [Announcement(replace(proposal.attempt, x=choice.x))], choice)

    def bills(self, proposal: Proposal, prices: list[Price], hopeful: bool = False) -> Bills:
        return self.resources.bills(prices, self.resources.card(proposal), hopeful=hopeful)

    def affordable(self, proposal: Proposal, prices: list[Price]) -> bool:
        return self.payer.affordable(self.resources.supply, self.bills(proposal, prices))


def _sees_top(board: Board) -> bool:
    return bool(board.statics(Permission))


@cached(4096)
def _target_tests(term: Term) -> tuple[Aims | Targets | TargetCount, ...]:
    return tuple(part for part in walk(term) if isinstance(part, Aims | Targets | TargetCount))
