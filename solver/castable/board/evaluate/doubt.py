"""Three-valued logic, in which Undecided is the third value, and arithmetic on bounds."""

import operator
from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple, TypeVar

from castable.board.context import Context, Undecided
from castable.board.objects import GameObject
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.terms import Comparison

T = TypeVar("T")
Number = Callable[[Context], int]

CACHE_SIZE = 8192
NO_CHOICE = "what was chosen (set `chosen` on it)"
OPERATORS: dict[Comparison, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Interval(NamedTuple):
    """What a number may be, and why it is not known exactly."""

    least: float
    most: float
    doubt: Undecided | None = None

    def settle(self) -> int:
        if self.doubt is None or self.least == self.most:
            return int(self.least)
        least = None if self.least == -inf else int(self.least)
        most = None if self.most == inf else int(self.most)
        raise Undecided(self.doubt.code, self.doubt.card, self.doubt.text, least, most)


def hidden(least: int | None = None) -> Undecided:
    return Undecided("hidden", None, "an unknown card", least)


def unstated(text: str, obj: GameObject, least: int | None = None) -> Undecided:
    return Undecided("hidden", obj.name, text, least)


def left_open(obj: GameObject, line: Unread) -> Undecided:
    """The doubt that this line of the object stands for."""
    if line.lacks is None:
        return Undecided("unread", obj.name, line.text)
    return Undecided("hidden", line.lacks[0], line.lacks[1])


def unknown_size(obj: GameObject, stat: str) -> Undecided:
    """Why its power or toughness is not known: a line that touches nothing names a choice."""
    for line in obj.traits.of(Unread):
        if not line.touches:
            return left_open(obj, line)
    return Undecided("unread", obj.name, f"its {stat}")


def interval_of(number: Callable[[T], int], argument: T) -> Interval:
    try:
        exact = number(argument)
    except Undecided as doubt:
        least = -inf if doubt.least is None else doubt.least
        return Interval(least, inf if doubt.most is None else doubt.most, doubt)
    return Interval(exact, exact)


def combine(how: Callable[[list[float]], float], intervals: list[Interval]) -> int:
    """`how` must never fall when one of its arguments rises: sum, max, min."""
    doubt = next((s.doubt for s in intervals if s.doubt), None)
    return Interval(
        how([s.least for s in intervals]), how([s.most for s in intervals]), doubt
    ).settle()


def compare(left: Interval, comparison: Comparison, right: Interval) -> bool:
    """The result, if it is the same wherever in their spans the two numbers lie."""
    test, doubt = OPERATORS[comparison], left.doubt or right.doubt
    if doubt is None:
        return test(left.least, right.least)
    if comparison in ("==", "!="):
        if left.most < right.least or right.most < left.least:
            return comparison == "!="
    elif (result := test(left.least, right.most)) == test(left.most, right.least):
        return result
    raise Undecided(doubt.code, doubt.card, doubt.text)


def some(test: Callable[[T], bool], items: Iterable[T]) -> bool:
    """`any`, undecided only if no item surely passes and one might."""
    doubt = None
    for item in items:
        try:
            if test(item):
                return True
        except Undecided as undecided:
            doubt = undecided
    if doubt:
        raise doubt
    return False


def every(test: Callable[[T], bool], items: Iterable[T]) -> bool:
    return not some(lambda item: not test(item), items)


def how_many(test: Callable[[T], bool], items: Iterable[T]) -> int:
    sure, maybe, doubt = 0, 0, None
    for item in items:
        try:
            sure += test(item)
        except Undecided as undecided:
            maybe, doubt = maybe + 1, undecided
    return Interval(sure, sure + maybe, doubt).settle()
