"""Runs tasks in worker processes, so that one that hangs or crashes takes no other with it.

The standard pools can neither stop one task nor outlive a dead worker.
"""

import gc
import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from threading import Event
from typing import Any

from castable.checking.results import Outcome, Result, unanswered
from castable.checking.tasks import Task

MOST_AT_ONCE = 64
"""Neighbouring cases tend to share cards, which a worker then has to read only once."""
SHARES = 4
"""A worker takes at most this part of its share of what is waiting, so that all end together."""
TICK = 0.1


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve(connection: Connection, bell: Connection, inherited: list[Connection]) -> None:
    """Sends each result at once, but wakes the parent only when it needs more work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # With the parent's ends closed here, its death ends every worker.
    for other in inherited:
        other.close()
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    with suppress(EOFError, OSError):
        connection.send(None)
        while True:
            for task in map(Task.opened, connection.recv()):
                connection.send(task.result(task.run()))
            bell.send(None)


class _Worker:
    def __init__(self, method: str, others: list["_Worker"]) -> None:
        context: Any = multiprocessing.get_context(method)
        self.connection, theirs = context.Pipe()
        self.bell, rope = context.Pipe(duplex=False)
        ends = [end for worker in (self, *others) for end in (worker.connection, worker.bell)]
        arguments = theirs, rope, ends if method == "fork" else []
        self.process = context.Process(target=_serve, args=arguments, daemon=True)
        self.process.start()
        theirs.close()
        rope.close()
        self.tasks: deque[Task] = deque()
        """The first is the one that it is working on."""
        self.since = time.monotonic()
        self.started = False

    def give(self, tasks: list[Task]) -> None:
        self.tasks += tasks
        self.since = time.monotonic()
        with suppress(OSError):  # its death shows when its results are read
            self.connection.send(tasks)

    def finished(self) -> Iterator[Result]:
        """Raises EOFError or OSError, after its last result, if it is dead."""
        with suppress(EOFError, OSError):
            while self.bell.poll():
                self.bell.recv()
        while self.tasks and self.connection.poll():
            result = self.connection.recv()
            self.since, self.started = time.monotonic(), True
            if result is not None:
                self.tasks.popleft()
                yield result

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()
        self.bell.close()


class Pool:
    def __init__(self, jobs: int, timeout: float | None, fork: bool = True) -> None:
        """A forked worker starts at once, with all that is imported; but threads forbid it."""
        self.jobs, self.timeout = jobs, timeout
        self.method = "fork" if fork and sys.platform == "linux" else "spawn"
        self._workers: list[_Worker] = []
        self._waiting: deque[Task] = deque()
        self._suspects: set[int] = set()

    def close(self) -> None:
        while self._workers:
            self._workers.pop().end()

    def run(self, tasks: Iterable[Task], stop: Event) -> Generator[Result, None, None]:
        """Each result as it comes. Once `stop` is set, only those that are already finished."""
        source, more = iter(tasks), True
        self._waiting.clear()
        self._suspects.clear()
        ahead = MOST_AT_ONCE * SHARES * self.jobs
        while not stop.is_set():
            if more and len(self._waiting) < ahead:
                read = list(islice(source, MOST_AT_ONCE))
                self._waiting += read
                more = len(read) == MOST_AT_ONCE
            self._hand_out()
            busy = [worker for worker in self._workers if worker.tasks]
            if not (busy or more):
                return
            reading = more and len(self._waiting) < ahead
            wait([worker.bell for worker in busy], 0 if reading else TICK)
            for worker in busy:
                yield from self._collect(worker)
        yield from self.finished()

    def finished(self) -> Iterator[Result]:
        for worker in self._workers:
            with suppress(EOFError, OSError):
                yield from worker.finished()

    def _hand_out(self) -> None:
        idle = [worker for worker in self._workers if not worker.tasks]
        while self._waiting and (idle or len(self._workers) < self.jobs):
            if not idle:
                idle.append(_Worker(self.method, self._workers))
                self._workers += idle
            count = min(MOST_AT_ONCE, max(1, len(self._waiting) // (SHARES * self.jobs)))
            idle.pop().give([self._waiting.popleft() for _ in range(count)])

    def _collect(self, worker: _Worker) -> Iterator[Result]:
        try:
            yield from map(self._timed, worker.finished())
        except (EOFError, OSError):
            task = self._dismiss(worker)
            # The death may be none of its doing, so it gets a second worker.
            if task.number in self._suspects:
                yield task.result(unanswered("wrong", _obituary(worker.process.exitcode)))
            else:
                self._suspects.add(task.number)
                self._waiting.appendleft(task)
            return
        taken = time.monotonic() - worker.since
        if worker.tasks and worker.started and self.timeout and taken > self.timeout:
            yield self._timed(self._dismiss(worker).result(Outcome(seconds=taken)))

    def _timed(self, result: Result) -> Result:
        """Too slow is too slow, even for a case that ended before the parent next looked."""
        taken = result.outcome.seconds
        if not self.timeout or taken <= self.timeout or result.outcome.error:
            return result
        late = unanswered("declined", f"no answer within {self.timeout:g} s", taken)
        return Result(result.number, result.heading, late)

    def _dismiss(self, worker: _Worker) -> Task:
        """The task that it was working on. Its others wait for another worker."""
        self._workers.remove(worker)
        worker.end()
        task = worker.tasks.popleft()
        self._waiting.extendleft(reversed(worker.tasks))
        return task


def _obituary(code: int | None) -> str:
    how = f"signal {-code}" if code and code < 0 else f"exit status {code}"
    return f"two workers died on this case, the second with {how}"
