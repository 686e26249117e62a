"""A queue in front of a few worker processes.

Not a ProcessPoolExecutor, which cannot stop one task that has run too long and keep the others.
"""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from castable.service.wire import Kind
from castable_models.errors import CastableError

MAX_WAITING = 256
_WARM_UP = b'{"position": {"you": {"battlefield": ["Island"], "hand": ["Opt"]}}}'
_START_SECONDS = 60


class RefusedError(CastableError):
    def __init__(self, kind: Kind, message: str) -> None:
        super().__init__(message)
        self.kind: Kind = kind


class Lane:
    """At most `size` requests at once, each for at most `seconds`."""

    def __init__(self, size: int, seconds: float, niceness: int = 0) -> None:
        self.size, self.seconds, self._niceness = size, seconds, niceness
        self._turns = asyncio.Semaphore(size)
        self._idle: list[Process] = []
        self._all: set[Process] = set()
        self._waiting = 0
        self._stopped = False

    async def start(self, count: int) -> None:
        """Have so many workers ready. The others start when they are first needed."""
        self._idle += await asyncio.gather(*(self._hire() for _ in range(min(count, self.size))))

    async def stop(self) -> None:
        """Requests that are running or waiting are refused."""
        self._stopped = True
        await asyncio.gather(*map(self._dismiss, list(self._all)))

    async def ask(self, op: str, body: bytes) -> tuple[str, bytes]:
        """The outcome and the reply. Raises RefusedError. Cancelling it stops the work."""
        await self._wait_for_turn()
        try:
            worker = await self._free_worker()
            answer = await self._exchange(worker, op, body, self.seconds)
            self._idle.append(worker)
            return answer
        finally:
            self._turns.release()

    async def _wait_for_turn(self) -> None:
        if self._waiting < MAX_WAITING:
            self._waiting += 1
            try:
                async with asyncio.timeout(2 * self.seconds):
                    await self._turns.acquire()
                return
            except TimeoutError:
                pass
            finally:
                self._waiting -= 1
        raise RefusedError("busy", "every worker is busy; try again shortly")

    async def _free_worker(self) -> Process:
        while self._idle:
            worker = self._idle.pop()
            if worker.returncode is None:
                return worker
            await self._dismiss(worker)
        self._refuse_if_stopped()
        return await self._hire()

    def _refuse_if_stopped(self) -> None:
        if self._stopped:
            raise RefusedError("busy", "the server is stopping")

    async def _hire(self) -> Process:
        # -P keeps the current folder off the import path; a session of its own keeps Ctrl-C off.
        command = ["-P", "-m", "castable.service.worker", str(self.seconds), str(self._niceness)]
        worker = await asyncio.create_subprocess_exec(
            sys.executable, *command, stdin=PIPE, stdout=PIPE, start_new_session=True
        )
        self._all.add(worker)
        await self._exchange(worker, "legal", _WARM_UP, _START_SECONDS)
        return worker

    async def _exchange(
        self, worker: Process, op: str, body: bytes, seconds: float
    ) -> tuple[str, bytes]:
        assert worker.stdin
        assert worker.stdout
        try:
            self._refuse_if_stopped()
            async with asyncio.timeout(seconds):
                worker.stdin.write(f"{op} {len(body)}\n".encode() + body)
                outcome, length = (await worker.stdout.readuntil()).split()
                return outcome.decode(), await worker.stdout.readexactly(int(length))
        except BaseException as error:
            await self._dismiss(worker, unread=worker.stdout)
            if isinstance(error, TimeoutError):
                message = f"no answer within the limit of {seconds:g} s for a request"
                raise RefusedError("time", message) from None
            if isinstance(error, asyncio.IncompleteReadError | OSError):
                self._refuse_if_stopped()
                raise RefusedError("internal", "the worker process died") from None
            raise

    async def _dismiss(self, worker: Process, unread: asyncio.StreamReader | None = None) -> None:
        self._all.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()
        if worker.stdin:
            worker.stdin.close()
        if unread:  # `wait` would never return while a long reply fills the pipe.
            await unread.read()
        await worker.wait()
