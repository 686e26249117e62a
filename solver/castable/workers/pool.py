"""A queue of jobs in front of a few worker processes, on an asyncio event loop."""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from castable.workers.child import WorkerSetup
from castable.workers.process import WorkerProcess, forked, spawned

Item = TypeVar("Item")
Value = TypeVar("Value")

START_SECONDS = 60
SHARES = 4
"""A worker takes at most this part of its share of the queue, so that all end together."""
_CLOCK_STEPS = 10
"""A time limit is counted in steps, so that a pause of the event loop uses up only one."""


class JobError(Exception):
    """A job has no result."""


class TimeLimitError(JobError):
    """The job ran past the time limit, and its worker was killed."""


class WorkerDiedError(JobError):
    """The worker died on the job, or could not be started. The message says how."""


class PoolBusyError(JobError):
    """No worker took the job in time."""


class PoolClosedError(JobError):
    """The pool was closed before the job was done."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(eq=False, slots=True)
class _Job:
    item: Any
    future: asyncio.Future[Any]
    deaths: int = 0
    overran: bool = False

    def fail(self, error: JobError) -> None:
        if not self.future.done():
            self.future.set_exception(error)


@dataclass(eq=False, slots=True)
class _Worker:
    jobs: deque[_Job] = field(default_factory=deque)
    """The first is the one that it is working on."""
    process: WorkerProcess | None = None
    ready: bool = False
    killed: bool = False
    clock: asyncio.TimerHandle | None = None

    def kill(self) -> None:
        if self.process and not self.killed:
            self.process.kill()
        self.killed = True

    def limit_time(self, seconds: float | None, steps: int = _CLOCK_STEPS) -> None:
        """Kills the worker after so long, unless this is called again first."""
        if self.clock:
            self.clock.cancel()
        if not seconds:
            return
        if steps:
            loop = asyncio.get_running_loop()
            self.clock = loop.call_later(
                seconds / _CLOCK_STEPS, self.limit_time, seconds, steps - 1
            )
        else:
            self.jobs[0].overran = True
            self.kill()


class WorkerPool(Generic[Item, Value]):
    """Calls `setup.function` on items, first come first served, in at most `size` processes.

    Workers start when they are needed, and are replaced when they die. Each item has `seconds`
    from when its worker turns to it. A worker takes up to `batch` items at once. An item whose
    worker dies is tried in `retries` more. `fork` starts workers faster, where that is safe.
    """

    def __init__(
        self,
        setup: WorkerSetup,
        size: int,
        seconds: float | None,
        *,
        batch: int = 1,
        retries: int = 0,
        fork: bool = False,
    ) -> None:
        self.seconds = seconds
        self._setup, self._size, self._batch, self._retries = setup, size, batch, retries
        self._start = forked if fork and sys.platform == "linux" else spawned
        self._queue: deque[_Job] = deque()
        self._workers: dict[_Worker, asyncio.Task[None]] = {}
        self._closed = False

    @property
    def waiting(self) -> int:
        """How many items no worker has taken yet."""
        return len(self._queue)

    def submit(self, items: Iterable[Item]) -> list[asyncio.Future[Value]]:
        """A future for each item, which gives its result or raises a JobError."""
        loop = asyncio.get_running_loop()
        jobs = [_Job(item, loop.create_future()) for item in items]
        self._queue += jobs
        self._hand_out()
        return [job.future for job in jobs]

    async def run(self, item: Item, patience: float) -> Value:
        """The result for one item, if a worker takes it within `patience` seconds.

        Cancelling this stops the work, at the price of a new worker.
        """
        (future,) = self.submit([item])
        timer = asyncio.get_running_loop().call_later(patience, self._withdraw, future)
        try:
            return await future
        except asyncio.CancelledError:
            self._withdraw(future)
            for worker in self._workers:
                if worker.ready and worker.jobs and worker.jobs[0].future is future:
                    worker.kill()
            raise
        finally:
            timer.cancel()

    async def close(self) -> None:
        """Ends every worker. Results that were already sent still reach their futures."""
        self._closed = True
        for worker in self._workers:
            worker.kill()
        await asyncio.gather(*self._workers.values(), return_exceptions=True)
        self._hand_out()

    def _withdraw(self, future: asyncio.Future[Value]) -> None:
        """Fails the job if it is still in the queue."""
        if job := next((job for job in self._queue if job.future is future), None):
            self._queue.remove(job)
            job.fail(PoolBusyError())

    def _hand_out(self) -> None:
        while self._queue and self._closed:
            self._queue.popleft().fail(PoolClosedError())
        while self._queue and (worker := self._free_worker()):
            count = min(self._batch, max(1, len(self._queue) // (SHARES * self._size)))
            worker.jobs += [self._queue.popleft() for _ in range(count)]
            if worker.ready:
                self._send(worker)

    def _free_worker(self) -> _Worker | None:
        for worker in self._workers:
            if not (worker.jobs or worker.killed):
                return worker
        if len(self._workers) == self._size:
            return None
        worker = _Worker()
        self._workers[worker] = asyncio.create_task(self._attend(worker))
        return worker

    def _send(self, worker: _Worker) -> None:
        assert worker.process
        if worker.jobs and not worker.killed:
            worker.process.send([job.item for job in worker.jobs])
            worker.limit_time(self.seconds)

    async def _attend(self, worker: _Worker) -> None:
        """Starts the worker, takes its results until it ends, and then settles its jobs."""
        try:
            process = worker.process = await self._start(self._setup)
        except OSError as error:
            self._retire(worker, f"a failure to start ({error.strerror})")
            return
        try:
            if worker.killed:
                process.kill()
            await self._take_results(worker, process)
        except (EOFError, OSError):
            pass
        except BaseException:
            process.kill()
            raise
        finally:
            worker.limit_time(None)
            blameless, worker.killed, worker.process = worker.killed, True, None
            code = await process.wait()
            cause = f"signal {-code}" if code < 0 else f"exit status {code}"
            self._retire(worker, None if blameless else cause)

    async def _take_results(self, worker: _Worker, process: WorkerProcess) -> None:
        worker.limit_time(START_SECONDS)
        await process.receive()
        worker.limit_time(None)
        worker.ready = True
        while worker.jobs and worker.jobs[0].future.cancelled():
            worker.jobs.popleft()
        self._send(worker)
        while True:
            if not worker.jobs:
                self._hand_out()
            result = await process.receive()
            future = worker.jobs.popleft().future
            if not future.done():
                future.set_result(result)
            worker.limit_time(self.seconds if worker.jobs else None)

    def _retire(self, worker: _Worker, cause: str | None) -> None:
        """Fails the job that ended the worker, and puts its others back at the head of the queue.

        `cause` is how the worker died, or None if the pool killed it.
        """
        del self._workers[worker]
        if worker.jobs:
            job = worker.jobs[0]
            job.deaths += cause is not None
            if job.overran:
                job.fail(TimeLimitError())
            elif job.deaths > self._retries:
                job.fail(WorkerDiedError(cause))
        self._queue.extendleft(job for job in reversed(worker.jobs) if not job.future.done())
        self._hand_out()
