"""The other engine, as a child process that may crash, hang or say anything."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import Any, Literal

from castable_models.decoding import decode
from castable_models.errors import CastableError

Fault = Literal["crash", "hang", "bad reply", "error"]

START_SECONDS = 10
"""What the very first reply may take beyond the time limit, since the engine has to start."""
LONGEST_REPLY = 10_000_000
_QUOTED = 300
_HAS_GROUPS = os.name == "posix"
# Its input ends when the process that started it does, however that ends. The engine's input ends
# then too, and it has a second to leave by itself.
_GUARD = 'read _; sleep 1; kill -s KILL -- "-$0"'


class EngineFaultError(Exception):
    """The engine gave no usable answer. The message says what it did instead."""

    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class EngineCommandError(CastableError):
    """The engine cannot be started at all."""


def command_words(command: str) -> list[str]:
    """The command's words, as a shell would split them. Raises if it names no program."""
    try:
        words = shlex.split(command, posix=_HAS_GROUPS)
    except ValueError as error:
        raise EngineCommandError(f"--engine: {str(error).lower()}") from None
    if not words or not shutil.which(words[0]):
        raise EngineCommandError(f"--engine: there is no program {(words or [''])[0]!r} to run")
    return words


class _EngineProcess:
    """One run of the engine, with all that it starts in turn."""

    def __init__(self, words: list[str]) -> None:
        self._errors = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        try:
            self._child = subprocess.Popen(
                words, stdin=PIPE, stdout=PIPE, stderr=self._errors, start_new_session=True
            )
        except OSError as error:
            raise EngineCommandError(f"--engine: cannot run {words[0]}: {error.strerror}") from None
        self._guard = None
        if _HAS_GROUPS:
            guard = ["/bin/sh", "-c", _GUARD, str(self._child.pid)]
            self._guard = subprocess.Popen(
                guard, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
            )
        self._thread = ThreadPoolExecutor(1)

    def exchange(self, request: bytes, seconds: float | None) -> bytes:
        """The next line that is not blank; nothing if the engine ends. Raises TimeoutError."""
        return self._thread.submit(self._exchange, request).result(seconds)

    def _exchange(self, request: bytes) -> bytes:
        source, sink = self._child.stdout, self._child.stdin
        assert source
        assert sink
        with suppress(OSError):  # It may have answered, or said why not, without reading.
            sink.write(request)
            sink.flush()
        while (line := source.readline(LONGEST_REPLY)) and not line.strip():
            pass
        return line

    def forget_errors(self) -> None:
        self._errors.truncate(0)

    def how_it_ended(self) -> str:
        try:
            code = self._child.wait(1)
            ending = f"ended with {f'signal {-code}' if code < 0 else f'exit status {code}'}"
        except subprocess.TimeoutExpired:
            ending = "closed its output"
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - 100_000))
        output, _ = decode(self._errors.read())
        # The frames of a stack trace are indented, in Java and in Python.
        said = [line for line in output.splitlines() if line.strip() and not line[0].isspace()]
        return f"{ending}: {said[-1][:_QUOTED]}" if said else ending

    def kill(self) -> None:
        if self._guard:
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
            self._guard.kill()
            self._guard.communicate()
        self._child.kill()
        self._child.wait()
        self._thread.shutdown(wait=False)
        self._errors.close()


class ChildEngine:
    """Starts the engine on first need, and again after each fault."""

    def __init__(self, words: list[str], seconds: float) -> None:
        """`seconds` is the time limit for a reply; 0 is none."""
        self._words, self._seconds = words, seconds
        self._process: _EngineProcess | None = None
        self._start: float | None = None
        """The seconds that its first answer took, starting included."""
        self._asked = 0

    def ask(self, position: dict[str, Any]) -> dict[str, Any]:
        """Its reply to the `legal` op. Raises EngineFaultError."""
        self._asked += 1
        request = json.dumps({"id": self._asked, "op": "legal", "position": position})
        is_first, began, limit = self._start is None, time.monotonic(), self._seconds
        if self._process is None:
            self._process = _EngineProcess(self._words)
            limit += START_SECONDS if self._start is None else self._start
        self._start = self._start or 0
        try:
            reply = self._reply(self._process, f"{request}\n".encode(), limit)
        except EngineFaultError as error:
            self._process.kill()  # After a stray line, its replies would be out of step.
            self._process = None
            if is_first and error.fault != "hang":
                self._start = time.monotonic() - began
            raise
        if is_first:
            self._start = time.monotonic() - began
        return reply

    def _reply(self, process: _EngineProcess, request: bytes, limit: float) -> dict[str, Any]:
        try:
            line = process.exchange(request, limit if self._seconds else None)
        except TimeoutError:
            raise EngineFaultError("hang", f"gave no reply within {self._seconds:g} s") from None
        if not line:
            raise EngineFaultError("crash", process.how_it_ended())
        process.forget_errors()
        text = decode(line).text.strip()
        try:
            reply = json.loads(text)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise EngineFaultError("bad reply", f"sent no JSON object, but: {text[:_QUOTED]}")
        if reply.get("id") not in (None, self._asked, str(self._asked)):
            raise EngineFaultError("bad reply", "replied with the id of another request")
        return reply
