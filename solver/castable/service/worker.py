"""What the HTTP service's worker processes run."""

import gc
import os
import sys

from castable.service.operations import OPERATIONS
from castable.service.page_operations import PAGE_OPERATIONS
from castable.service.replies import ReplyKind, reply

SAMPLE = ("legal", b'{"position": {"you": {"battlefield": ["Island"], "hand": ["Opt"]}}}')
OUT_OF_MEMORY = 71
"""The exit status of a worker that has reached its limit."""
_EVERY_OPERATION = OPERATIONS | PAGE_OPERATIONS
_YOUNG_OBJECTS = 2_000


def prepare(niceness: int, megabytes: int) -> None:
    """Sets the worker's priority and memory, and loads the solver by answering a sample request."""
    # OR-Tools imports NumPy, which would reserve memory for a thread on each core and use none.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Most of what a request makes is gone by its end, and the rest must not pile up.
    gc.set_threshold(_YOUNG_OBJECTS, 10, 1)
    if hasattr(os, "nice"):
        os.nice(niceness)
    answer(SAMPLE)
    _limit_memory(megabytes * 10**6)


def _limit_memory(size: int) -> None:
    """Limits the data alone, since libraries and threads take far more addresses than memory."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or size < soft:
            resource.setrlimit(resource.RLIMIT_DATA, (size, hard))


def answer(request: tuple[str, bytes]) -> tuple[ReplyKind, bytes]:
    op, body = request
    try:
        kind, line = reply(body, _EVERY_OPERATION, op)
        if kind != "size":
            return kind, line
    except MemoryError:
        pass
    os._exit(OUT_OF_MEMORY)  # Its caches may be what is full, so a new worker takes over.
