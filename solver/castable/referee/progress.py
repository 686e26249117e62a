"""Paying a locked-in cost, step by step and in any order (CR 601.2h)."""

from collections.abc import Hashable, Iterator, Sequence

from castable.board.board import Board
from castable.board.context import Context
from castable.board.objects import GameObject
from castable.budget import spend
from castable.referee import substitutes
from castable.referee.debts import Debt, debts_of, paying, shortfall
from castable.referee.pool import Slots, most_paid, refusal, spending, spendings, symbols_of
from castable.referee.replay import StepRefusal, follow
from castable.referee.state import PaymentState
from castable.referee.steps import Refusal, Step, TotalCost
from castable.referee.symmetry import replay_key
from castable.structs import FrozenStruct, replace
from castable_models.vocabulary.costs import Use
from castable_models.vocabulary.terms import THIS


class CostProgress(FrozenStruct):
    """A cost, and the state in which some of it has been paid."""

    now: PaymentState
    total: TotalCost
    debts: tuple[Debt, ...]
    substitutes: tuple[Slots, ...] = ()
    """All that the payment uses in place of mana, whether before its `pay` step or after."""
    mana_paid: bool = False
    together: tuple[int, Board] | None = None
    """The debt that the last step paid, and the board on which its objects are used at once."""
    closing: bool = False
    """A cost that must come last has been paid."""

    @classmethod
    def of(cls, now: PaymentState, total: TotalCost) -> "CostProgress":
        spend(20)
        return cls(now, total, debts_of(total.others, now.board, total.attempt))

    def context(self, board: Board | None = None) -> Context:
        return Context(board or self.now.board, self.total.attempt.subject, self.total.attempt)

    def key(self) -> Hashable:
        paid = tuple((d.paid, frozenset(obj.id for obj in d.used)) for d in self.debts)
        return replay_key(self.now), paid

    def last_known(self, this: bool) -> GameObject | None:
        """The source, or else another object, as it was when the cost last used it."""
        for debt in reversed(self.debts):
            if isinstance(debt.cost, Use) and debt.used:
                is_this = debt.cost.objects.filter == THIS
                if is_this == this:
                    return debt.used[0]
        return None

    def toward(self, index: int, step: Step) -> "CostProgress":
        """Take the step toward one debt."""
        self.now.charge(30)
        debt = self.debts[index]
        if self.closing and not debt.is_last:
            raise _out_of_order()
        joined = self.together if isinstance(debt.cost, Use) else None
        board = joined[1] if joined and joined[0] == index else self.now.board
        now, debt = paying(self.now, debt, step, self.context(board))
        debts = (*self.debts[:index], debt, *self.debts[index + 1 :])
        return replace(self, now=now, debts=debts, together=(index, board), closing=debt.is_last)

    def take(self, step: Step) -> Iterator["CostProgress"]:
        """Each way to read the step."""
        if step.do == "mana":
            raise Refusal("mana abilities come before any cost is paid", "601.2g")
        if self.closing and (step.do == "pay" or step.do in substitutes.RULES):
            raise _out_of_order()
        if step.do == "pay":
            yield from self._pay(step)
        elif step.do in substitutes.RULES:
            self.now.charge(30)
            now = substitutes.standing_in(self.now, step, self.total)
            yield replace(self, now=now, together=None)
        else:
            yield from self._pay_debt(step)

    def _pay(self, step: Step) -> Iterator["CostProgress"]:
        if self.mana_paid:
            raise Refusal("the mana has already been paid", "601.2h")
        found = False
        for taken in spendings(self.now, self.total, step, self.substitutes):
            found = True
            self.now.charge(30)
            yield replace(self, now=spending(self.now, taken), mana_paid=True, together=None)
        if not found:
            raise refusal(self.now, self.total, step, len(self.substitutes))

    def _pay_debt(self, step: Step) -> Iterator["CostProgress"]:
        objection: Refusal | None = Refusal("it is no part of the cost", "601.2h")
        for index, debt in enumerate(self.debts):
            if debt.do == step.do:
                try:
                    progress = self.toward(index, step)
                except Refusal as refused:
                    objection = objection and refused
                else:
                    objection = None
                    yield progress
        if objection:
            raise objection

    def unpaid(self) -> str | None:
        """What is left to pay, if anything."""
        if not self.mana_paid and (self.substitutes or self.total.mana.mana_value()):
            symbols = symbols_of(self.total)
            covered = most_paid([(slots, 1) for slots in self.substitutes], symbols)
            if not covered == len(self.substitutes) == sum(symbols.values()):
                return f"the mana, {self.total.mana}, is not paid exactly"
        for debt in self.debts:
            settled = debt.need is not None and debt.paid >= max(debt.need, 1)
            if not settled and (short := shortfall(debt, self.context())):
                return f"the cost's {debt.do!r} is short by {short}"
        return None


def _out_of_order() -> Refusal:
    return Refusal("costs that involve chance or the library are paid last", "601.2h")


def settled(
    now: PaymentState, total: TotalCost, steps: Sequence[Step], first: int = 0
) -> Iterator[CostProgress]:
    """Each way in which the steps pay all of the cost. `first` is the number of steps before."""
    substitutes.check(steps, total)
    offered = [substitutes.slots_of(s, total, now) for s in steps if s.do in substitutes.RULES]
    start = replace(CostProgress.of(now, total), substitutes=tuple(offered))
    unpaid: str | None = None
    found = False
    try:
        for progress in follow(start, steps, CostProgress.take, CostProgress.key):
            unpaid = progress.unpaid()
            if unpaid is None:
                found = True
                yield progress
    except StepRefusal as refused:
        raise refused.after(first) from None
    if not found:
        raise Refusal(unpaid or "the cost is not paid", "601.2h")
