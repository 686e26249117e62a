"""Queues requests for a pool of workers, and words the ways in which that can fail."""

import asyncio
from contextlib import suppress
from functools import partial

from castable.service import worker
from castable.service.settings import MEGABYTES
from castable.service.wire import Kind
from castable.workers.child import WorkerSetup
from castable.workers.pool import (
    PoolBusyError,
    PoolClosedError,
    TimeLimitError,
    WorkerDiedError,
    WorkerPool,
)
from castable_models.errors import CastableError

MAX_WAITING = 256


class RefusedRequestError(CastableError):
    def __init__(self, kind: Kind, message: str) -> None:
        super().__init__(message)
        self.kind: Kind = kind


class RequestQueue:
    """Answers at most `size` requests at once, each for at most `seconds` and in `megabytes`."""

    def __init__(
        self, size: int, seconds: float, megabytes: int = MEGABYTES, niceness: int = 0
    ) -> None:
        self._size, self._seconds, self._megabytes = size, seconds, megabytes
        setup = WorkerSetup(worker.answer, partial(worker.prepare, niceness, megabytes))
        self._pool: WorkerPool[tuple[str, bytes], tuple[str, bytes]] = WorkerPool(
            setup, size, seconds
        )

    async def start(self, count: int) -> None:
        """Has so many workers ready. The others start when they are first needed."""
        samples = self._pool.submit([worker.SAMPLE] * min(count, self._size))
        for result in await asyncio.gather(*samples, return_exceptions=True):
            if isinstance(result, WorkerDiedError):
                raise CastableError(f"a worker process ended with {result}")

    async def stop(self) -> None:
        """Ends the workers, and refuses the requests that are running or waiting."""
        await self._pool.close()

    async def ask(self, op: str, body: bytes) -> tuple[str, bytes]:
        """The reply's kind and bytes. Raises RefusedRequestError. Cancelling it stops the work."""
        try:
            if self._pool.waiting < MAX_WAITING:
                with suppress(PoolBusyError):
                    return await self._pool.run((op, body), patience=2 * self._seconds)
            raise RefusedRequestError("busy", "every worker is busy; try again shortly")
        except PoolClosedError:
            raise RefusedRequestError("busy", "the server is stopping") from None
        except TimeLimitError:
            message = f"no answer within the limit of {self._seconds:g} s for a request"
            raise RefusedRequestError("time", message) from None
        except WorkerDiedError as error:
            if str(error) == f"exit status {worker.OUT_OF_MEMORY}":
                message = f"past the limit of {self._megabytes:,} MB for a worker's memory"
                raise RefusedRequestError("size", message) from None
            raise RefusedRequestError("internal", "the worker process died") from None
