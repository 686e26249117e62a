"""How much work, and how much time, one question may take.

Every search charges its steps here, in units of about a microsecond on an ordinary machine. Work is
counted and not timed, so without a time limit a position gets the same answer everywhere.
"""

from _thread import RLock
from contextvars import ContextVar
from math import inf
from time import monotonic

from castable.signals import heed_signals

WORK = 1_500_000
"""What one question may spend: a verdict, a range of X, a payment, an explanation."""
GRACE = 0.1
"""The seconds past a time limit in which a legal play may still be given some payment."""
_BETWEEN_SIGNALS = 2_000
_ON_ENTERING = 20


class OutOfWorkError(Exception):
    """The work or the time ran out, so nothing is proved either way."""


class TooLongError(OutOfWorkError):
    """No question has the work to write this out, such as a step for each of a billion mana."""


class TimeLimit:
    """The seconds left for an answer. They pass only while one of its budgets is in use."""

    __slots__ = ("seconds",)

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Budget:
    """The allowance of the code inside `with Budget():`, which draws on it by `spend`.

    A budget inside another has work of its own, but ends no later than the outer one.
    """

    __slots__ = (
        "_drawn", "_entered", "_grace", "_outer", "_ration", "deadline", "time_limit", "unheeded",
        "work",
    )  # fmt: skip

    def __init__(
        self, work: float = WORK, time_limit: TimeLimit | None = None, grace: float = 0
    ) -> None:
        """`grace` is how long past the time limit this work, and all inside it, may go on."""
        self.work, self.time_limit, self._grace = work, time_limit, grace
        self.deadline = inf
        self.unheeded = 0.0
        """The work since signals were last heeded."""
        self._ration: Budget | None = None
        self._drawn = 0.0

    def __enter__(self) -> "Budget":
        outer = self._outer = _GET()
        had = 0.0
        if outer:
            self.deadline, had = outer.deadline, outer._grace
            self.unheeded = outer.unheeded + _ON_ENTERING
            if outer._ration is not None and self._ration is not self:
                self._draw_on(outer._ration)
        else:
            self.deadline = inf
        if outer and (self.time_limit is None or self.time_limit is outer.time_limit):
            self.time_limit, self._entered = outer.time_limit, None
        elif self.time_limit:
            self._entered = monotonic()
            self.deadline = min(self.deadline, self._entered + self.time_limit.seconds)
        self.deadline += max(self._grace - had, 0.0)
        self._grace = max(self._grace, had)
        if not outer or self.unheeded > _BETWEEN_SIGNALS:
            self.unheeded = 0.0
            heed_signals()
        _SET(self)
        return self

    def __exit__(self, *_: object) -> None:
        _SET(self._outer)
        if self._outer:
            self._outer.unheeded = self.unheeded
        if self._drawn and self._ration is not None:
            self._ration.work -= self._drawn - max(self.work, 0.0)
        if self.time_limit and self._entered is not None:
            self.time_limit.seconds -= monotonic() - self._entered

    def _draw_on(self, ration: "Budget") -> None:
        self._ration = ration
        if self.work != inf and not isinstance(self, Share):
            self.work = self._drawn = min(self.work, max(ration.work, 0.0))

    def seconds_left(self) -> float:
        return self.deadline - monotonic()


class Stopwatch(Budget):
    """Counts the time inside it against a limit, but stops only the budgets inside it.

    It is for the work that no answer can do without, such as listing what might be played.
    """

    __slots__ = ()

    def __init__(self, time_limit: TimeLimit | None) -> None:
        super().__init__(inf, time_limit)


class Share(Budget):
    """A part of the current budget, for one attempt that has another to fall back on."""

    __slots__ = ("_given",)

    def __init__(self, work: float, grace: float = 0) -> None:
        self._given = min(work, current().work)
        super().__init__(self._given, grace=grace)

    def __exit__(self, *error: object) -> None:
        super().__exit__(*error)
        if self._outer and self._given != inf:
            self._outer.work -= self._given - max(self.work, 0.0)


class Ration(Budget):
    """All the work inside it is taken off its own, even that of the budgets inside it."""

    __slots__ = ()

    def __init__(self, work: float) -> None:
        super().__init__(work)
        self._ration = self


class LockedBudget(Budget):
    """Holds a lock while it is in use."""

    __slots__ = ("_lock",)

    def __init__(self, lock: RLock, time_limit: TimeLimit | None, grace: float) -> None:
        super().__init__(WORK, time_limit, grace)
        self._lock = lock

    def __enter__(self) -> Budget:
        self._lock.acquire()
        return super().__enter__()

    def __exit__(self, *error: object) -> None:
        super().__exit__(*error)
        self._lock.release()


_CURRENT: ContextVar[Budget | None] = ContextVar("budget", default=None)
_GET, _SET = _CURRENT.get, _CURRENT.set


def current() -> Budget:
    """The budget in use; outside any question, one without bounds."""
    return _GET() or Budget(inf)


def spend(work: float) -> None:
    """Charge the current budget. Raises OutOfWorkError once its work or its time is gone."""
    budget = _GET()
    if budget is not None:
        budget.work -= work
        budget.unheeded += work + 1
        if budget.unheeded > _BETWEEN_SIGNALS:
            budget.unheeded = 0.0
            heed_signals()
        late = budget.deadline != inf and monotonic() > budget.deadline
        if budget.work < 0 or (late and type(budget) is not Stopwatch):
            raise OutOfWorkError


def spend_on_writing(work: int) -> None:
    """Charge for writing a number of things out one by one, before any memory is taken for them.

    Raises TooLongError, and charges nothing, if that is more than a whole question may spend.
    """
    if work > WORK:
        raise TooLongError
    spend(work)


def is_in_grace() -> bool:
    """Whether the time limit has passed, even if this work may go on for its grace."""
    budget = current()
    return budget.seconds_left() < budget._grace


def is_late() -> bool:
    """Whether the time limit of the question in hand has passed."""
    return current().seconds_left() < 0
