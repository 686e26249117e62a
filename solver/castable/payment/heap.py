"""Counted things, taken in the order in which they came."""

from collections import deque
from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Heap(Generic[T]):
    def __init__(self, lots: Iterable[tuple[T, int]]) -> None:
        self.lots = deque(lots)

    def add(self, thing: T, count: int) -> None:
        if count:
            self.lots.append((thing, count))

    def take(self, count: int) -> tuple[tuple[T, int], ...]:
        taken = []
        while count:
            thing, there = self.lots.popleft()
            taken.append((thing, min(there, count)))
            if there > count:
                self.lots.appendleft((thing, there - count))
            count -= taken[-1][1]
        return tuple(taken)

    def alike(self, count: int) -> int:
        """How many times `count` things can be taken and be the same things."""
        return max(self.lots[0][1] // count, 1)
