"""Waits for work that Python cannot interrupt, while minding Ctrl-C and the time limit."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from math import inf
from typing import Any, TypeVar

from castable.budget import OutOfWorkError, current, spend

T = TypeVar("T")

_RUNNING: set[Future[Any]] = set()


def abandoned() -> bool:
    """Whether a call is still running, although its question may have ended."""
    return bool(_RUNNING)


def waited_for(call: Callable[[], T], stop: Callable[[], None] | None = None) -> T:
    """The call's result. If the wait ends early, `stop` asks the call to end too."""
    spend(0)  # Nothing is begun once the time is up.
    seconds, executor = current().seconds_left(), ThreadPoolExecutor(1)
    future = executor.submit(call)
    _RUNNING.add(future)
    future.add_done_callback(_RUNNING.discard)
    try:
        return future.result(None if seconds == inf else max(seconds, 0))
    except TimeoutError:
        raise OutOfWorkError from None
    finally:
        if stop and not future.done():
            stop()
        executor.shutdown(wait=False)
