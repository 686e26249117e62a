"""What the HTTP service's worker processes run."""

import gc
import os

from castable.service.operations import OPERATIONS
from castable.service.page_operations import PAGE_OPERATIONS
from castable.service.replies import ReplyKind, reply

SAMPLE = ("legal", b'{"position": {"you": {"battlefield": ["Island"], "hand": ["Opt"]}}}')
_EVERY_OPERATION = OPERATIONS | PAGE_OPERATIONS
_YOUNG_OBJECTS = 2_000


def prepare(niceness: int) -> None:
    """Sets the worker's priority, and loads the solver by answering a sample request."""
    # Most of what a request makes is gone by its end, and the rest must not pile up.
    gc.set_threshold(_YOUNG_OBJECTS, 10, 1)
    if hasattr(os, "nice"):
        os.nice(niceness)
    answer(SAMPLE)


def answer(request: tuple[str, bytes]) -> tuple[ReplyKind, bytes]:
    op, body = request
    return reply(body, _EVERY_OPERATION, op)
