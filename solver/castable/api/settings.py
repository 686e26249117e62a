"""The two settings that every question takes: its engine and its time limit."""

from math import inf
from typing import cast, get_args

from castable.budget import Stopwatch, TimeLimit
from castable.payment.solve import ENGINE, Engine
from castable_models.errors import ChoiceError
from castable_models.position.fields import shown

_ENGINES = get_args(Engine)
_LONGEST = 1_000_000
"""Seconds. A thread cannot wait for much longer, and no question needs to."""


class QuestionSettings:
    """They hold for every question asked inside the `with` block, unless it has its own."""

    __slots__ = ("_engine", "_stopwatch", "_token")

    def __init__(self, engine: object = "auto", time_limit: object = None) -> None:
        """They come from the caller, and may be of any type."""
        if engine not in _ENGINES:
            raise ChoiceError(f"there is no engine {engine!r}: choose auto or cp-sat")
        self._engine, self._stopwatch = cast("Engine", engine), Stopwatch(_checked(time_limit))

    def __enter__(self) -> None:
        self._token = None if self._engine == "auto" else ENGINE.set(self._engine)
        self._stopwatch.__enter__()

    def __exit__(self, *error: object) -> None:
        self._stopwatch.__exit__(*error)
        if self._token is not None:
            ENGINE.reset(self._token)


def checked_seed(seed: object) -> int | None:
    if seed is None or type(seed) is int:
        return seed
    raise ChoiceError(f"the seed must be a whole number, not {shown(seed)}")


def _checked(seconds: object) -> TimeLimit | None:
    """Zero is refused, since some would mean "at once" by it and others "never"."""
    if seconds is None or isinstance(seconds, TimeLimit):
        return seconds
    number = 0.0
    if isinstance(seconds, float):
        number = seconds
    elif isinstance(seconds, int) and not isinstance(seconds, bool):
        number = float(max(0, min(seconds, _LONGEST)))
    if not 0 < number < inf:
        raise ChoiceError(f"time_limit must be a number of seconds above 0, not {shown(seconds)}")
    return TimeLimit(min(number, float(_LONGEST)))
