"""A cache for functions of one argument that are called for every object of every position."""

from collections.abc import Callable, Hashable
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class _CachedTable(dict[K, V]):
    """`compiling/shortcuts.c` knows it by its name."""

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[K], V], most: int) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


def cached(most: int) -> Callable[[Callable[[K], V]], Callable[[K], V]]:
    """Like `lru_cache`, but a hit is one look-up in a dict. A full cache starts afresh."""
    return lambda work_out: _CachedTable(work_out, most).__getitem__
