"""A worker process. Each message, either way, is a line with a word and a length, then bytes."""

import gc
import os
import signal
import sys
from contextlib import suppress

from castable.service.operations import OPERATIONS
from castable.service.page_operations import PAGE_OPERATIONS
from castable.service.replies import reply
from castable.service.wire import private_output

_EVERY_OPERATION = OPERATIONS | PAGE_OPERATIONS
_GRACE_SECONDS = 5
_YOUNG_OBJECTS = 10_000


def main(seconds: float, niceness: int) -> None:
    requests, replies = sys.stdin.buffer, private_output()
    # Most of what a request makes is gone by its end, and the rest must not pile up.
    gc.set_threshold(_YOUNG_OBJECTS, 1, 1)
    if hasattr(os, "nice"):
        os.nice(niceness)
    while header := requests.readline():
        op, length = header.decode().split()
        raw = requests.read(int(length))
        _die_after(int(seconds) + _GRACE_SECONDS)
        outcome, body = reply(raw, _EVERY_OPERATION, op)
        _die_after(0)
        replies.write(f"{outcome} {len(body)}\n".encode() + body)
        replies.flush()


def _die_after(seconds: int) -> None:
    """The server ends a slow worker. This is for when the server was itself killed."""
    if hasattr(signal, "alarm"):
        signal.alarm(seconds)


if __name__ == "__main__":
    with suppress(BrokenPipeError, KeyboardInterrupt):
        main(float(sys.argv[1]), int(sys.argv[2]))
    # Nothing is left to save, and flushing to a server that is gone would print a traceback.
    os._exit(0)
