"""Waits for work that Python cannot interrupt, while minding Ctrl-C and the time limit."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from typing import TypeVar

from castable.budget import OutOfWorkError, current

T = TypeVar("T")


def waited_for(call: Callable[[], T], stop: Callable[[], None] | None = None) -> T:
    """The call's result. If the wait ends early, `stop` asks the call to end too."""
    seconds, executor = current().seconds_left(), ThreadPoolExecutor(1)
    future = executor.submit(call)
    try:
        return future.result(None if seconds == inf else max(seconds, 0))
    except TimeoutError:
        raise OutOfWorkError from None
    finally:
        if stop and not future.done():
            stop()
        executor.shutdown(wait=False)
