"""The parent's handle on one worker process."""

import asyncio
import gc
import os
import pickle
import signal
import socket
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from castable.workers import child
from castable.workers.child import LENGTH, WorkerSetup, framed


@dataclass(frozen=True, slots=True)
class _Forked:
    """A forked child, with the methods of `Process` that a worker needs."""

    pid: int

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    async def wait(self) -> int:
        """Its exit code. This blocks, so call it only on a child that is ending."""
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


@dataclass(frozen=True, slots=True)
class WorkerProcess:
    _process: Process | _Forked
    _reader: asyncio.StreamReader
    _writer: asyncio.StreamWriter

    def send(self, message: object) -> None:
        """Never blocks. If the worker is dead, `receive` tells."""
        self._writer.write(framed(message))

    async def receive(self) -> Any:
        """The next message. After a dead worker's last, raises EOFError or OSError."""
        (length,) = LENGTH.unpack(await self._reader.readexactly(LENGTH.size))
        return pickle.loads(await self._reader.readexactly(length))

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()

    async def wait(self) -> int:
        """The exit code of a worker that is dead or killed; for a signal, minus its number."""
        self._writer.close()
        return await self._process.wait()


async def spawned(setup: WorkerSetup) -> WorkerProcess:
    """A worker in a new interpreter."""
    # -P keeps the current folder off the import path; a session of its own keeps Ctrl-C off.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", child.__name__, stdin=PIPE, stdout=PIPE, start_new_session=True
    )
    assert process.stdout
    assert process.stdin
    worker = WorkerProcess(process, process.stdout, process.stdin)
    worker.send(tuple(setup))
    return worker


async def forked(setup: WorkerSetup) -> WorkerProcess:
    """A worker that starts at once, with all that is imported. The caller must have no threads."""
    ours, theirs = socket.socketpair()
    with theirs:
        if not (pid := os.fork()):
            ours.close()
            gc.freeze()  # Collecting the parent's objects would copy their pages.
            child.serve(theirs.makefile("rb"), theirs.makefile("wb"), setup)
    return WorkerProcess(_Forked(pid), *await asyncio.open_connection(sock=ours))
