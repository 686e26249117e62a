"""Runs cases in worker processes, so that one that hangs or crashes fails alone."""

import asyncio
import gc
from collections import deque
from collections.abc import Callable, Coroutine, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from threading import Event

from castable.checking.results import CaseOutcome, Result, unanswered
from castable.checking.tasks import Task
from castable.workers.child import WorkerSetup
from castable.workers.pool import SHARES, TimeLimitError, WorkerDiedError, WorkerPool

BATCH = 64
"""Neighbouring cases tend to share cards, which a worker then has to read only once."""
TICK = 0.1
"""The most seconds between two looks at the results, and at whether to stop."""


def _prepare() -> None:
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def _result_of(task: Task) -> Result:
    task = task.opened()
    return task.result(task.run())


def _loop_is_running() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


class CaseRunner:
    """A worker pool with a blocking interface. With threads about, do not `fork`.

    Each worker has its own copy of `work`, which by default grades a case.
    """

    def __init__(
        self, jobs: int, fork: bool = True, work: Callable[[Task], Result] = _result_of
    ) -> None:
        # A thread runs one event loop at a time, and a notebook's already has one.
        self._thread = ThreadPoolExecutor(1) if _loop_is_running() else None
        fork = fork and self._thread is None
        # A worker's death may be none of its case's doing, so the case gets a second one.
        self._pool: WorkerPool[Task, Result] = WorkerPool(
            WorkerSetup(work, _prepare), jobs, None, batch=BATCH, retries=1, fork=fork
        )
        self._loop = asyncio.new_event_loop()
        self._read_ahead = BATCH * SHARES * jobs
        self._unfinished = 0
        self._finished: deque[Result] = deque()
        self._wake = asyncio.Event()
        self._more = False

    def run(self, tasks: Iterable[Task], timeout: float | None, stop: Event) -> Iterator[Result]:
        """Each result as it comes, until all have come or `stop` is set."""
        self._pool.seconds = timeout
        source, self._more = iter(tasks), True
        while (self._more or self._unfinished) and not stop.is_set():
            read = []
            if self._wants_tasks():
                read = list(islice(source, BATCH))
                self._more = len(read) == BATCH
            self._complete(self._advance(read))
            while self._finished:
                yield self._finished.popleft()

    def close(self) -> list[Result]:
        """Ends the workers, and returns the finished results that `run` has not given."""
        self._complete(self._pool.close())
        self._loop.close()
        if self._thread:
            self._thread.shutdown()
        return list(self._finished)

    def _complete(self, work: Coroutine[None, None, None]) -> None:
        if self._thread:
            self._thread.submit(self._loop.run_until_complete, work).result()
        else:
            self._loop.run_until_complete(work)

    def _wants_tasks(self) -> bool:
        return self._more and self._pool.waiting < self._read_ahead

    async def _advance(self, tasks: list[Task]) -> None:
        """Submits the tasks, and lets the pool work until it needs more, is done, or TICK ends."""
        self._unfinished += len(tasks)
        for task, future in zip(tasks, self._pool.submit(tasks), strict=True):
            future.add_done_callback(partial(self._collect, task))
        if self._unfinished and not self._wants_tasks():
            self._wake.clear()
            timer = self._loop.call_later(TICK, self._wake.set)
            await self._wake.wait()
            timer.cancel()

    def _collect(self, task: Task, future: asyncio.Future[Result]) -> None:
        self._unfinished -= 1
        if not self._unfinished or self._wants_tasks():
            self._wake.set()
        match future.exception():
            case None:
                self._finished.append(self._within_limit(future.result()))
            case TimeLimitError():
                limit = self._pool.seconds or 0
                self._finished.append(task.result(_late(limit, limit)))
            case WorkerDiedError() as death:
                why = f"two workers died on this case, the second with {death}"
                self._finished.append(task.result(unanswered("wrong", why)))

    def _within_limit(self, result: Result) -> Result:
        """Fails a case that took too long, even if it ended before its worker could be killed."""
        limit, taken = self._pool.seconds, result.outcome.seconds
        if not limit or taken <= limit or result.outcome.error:
            return result
        return Result(result.number, result.heading, _late(limit, taken))


def _late(limit: float, taken: float) -> CaseOutcome:
    return unanswered("declined", f"no answer within {limit:g} s", taken)
