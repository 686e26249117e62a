"""The inside of a worker process. Each message, either way, is a length and then a pickle.

The worker sends None once it is ready. It then reads lists of items, and sends each item's result
as soon as it has it.
"""

import os
import pickle
import signal
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable
from io import BufferedIOBase
from typing import Any, BinaryIO, NamedTuple, NoReturn

LENGTH = struct.Struct("!Q")
_KERNEL_WATCHES_PARENT = sys.platform == "linux"
_PR_SET_PDEATHSIG = 1
_WATCH_SECONDS = 0.2


class WorkerSetup(NamedTuple):
    """What a worker runs. Unless it is forked, both functions must be picklable."""

    function: Callable[[Any], Any]
    prepare: Callable[[], object] | None = None
    """Called once in each worker, outside the time limit."""


def framed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


def private_output() -> BinaryIO:
    """Standard output, for replies alone: what a library prints goes to standard error."""
    sys.stdout.flush()
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return output


def serve(
    source: BinaryIO | BufferedIOBase, sink: BinaryIO | BufferedIOBase, setup: WorkerSetup | None
) -> NoReturn:
    """Works until the parent is gone, then exits. With no setup, the first message gives it."""

    def receive() -> Any:
        header = source.read(LENGTH.size)
        if len(header) < LENGTH.size:
            raise EOFError
        (length,) = LENGTH.unpack(header)
        if len(data := source.read(length)) < length:
            raise EOFError
        return pickle.loads(data)

    def send(message: object) -> None:
        sink.write(framed(message))
        sink.flush()

    status = 1
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        _end_with_parent()
        function, prepare = setup or receive()
        if prepare:
            prepare()
        send(None)
        while True:
            for item in receive():
                send(function(item))
    except (EOFError, ConnectionError):
        status = 0
    except Exception:
        traceback.print_exc()
    finally:
        # A forked worker must neither return into its parent's code nor flush its buffers.
        os._exit(status)


def _end_with_parent() -> None:
    """Makes this process end when its parent does, even in the middle of a call.

    A parent that is gone already is noticed when the first message cannot be sent.
    """
    if _KERNEL_WATCHES_PARENT:  # Unlike a thread, this works while C code holds the interpreter.
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    else:
        threading.Thread(target=_watch_parent, args=(os.getppid(),), daemon=True).start()


def _watch_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    os._exit(0)


if __name__ == "__main__":
    serve(sys.stdin.buffer, private_output(), None)
