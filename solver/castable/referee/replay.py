"""Following a list of steps, some of which can be read in more than one way."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

from castable.referee.steps import Refusal, Step

T = TypeVar("T")


class StepRefusal(Exception):
    """A refusal, with the place of the step that met it."""

    def __init__(self, index: int, step: Step, cause: Exception) -> None:
        about = step.card or step.id or step.mana or step.amount
        label = step.do if about is None else f"{step.do} {about!r}"
        super().__init__(f"step {index + 1} ({label}): {cause}")
        self.index, self.step, self.cause = index, step, cause

    def after(self, steps: int) -> "StepRefusal":
        """The same, in a list that has this many steps in front."""
        return StepRefusal(self.index + steps, self.step, self.cause)


def follow(
    start: T,
    steps: Sequence[Step],
    take: Callable[[T, Step], Iterator[T]],
    key: Callable[[T], Hashable],
) -> Iterator[T]:
    """Each state that the steps can lead to. If none, the refusal that came latest is raised."""
    trail = [iter((start,))]
    latest: StepRefusal | None = None
    seen: set[tuple[int, Hashable]] = set()
    turned_back = arrived = False
    while trail:
        depth = len(trail) - 1
        try:
            state = next(trail[-1], None)
        except (Refusal, StepRefusal) as cause:
            state = None
            if latest is None or depth - 1 > latest.index:
                latest = StepRefusal(depth - 1, steps[depth - 1], cause)
        if state is None:
            trail.pop()
            turned_back = True
        elif depth == len(steps):
            arrived = True
            yield state
        elif not turned_back or _is_new(seen, (depth, key(state))):
            trail.append(take(state, steps[depth]))
    if latest and not arrived:
        raise latest


def _is_new(seen: set[tuple[int, Hashable]], key: tuple[int, Hashable]) -> bool:
    before = len(seen)
    seen.add(key)
    return len(seen) > before
