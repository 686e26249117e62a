"""Times the jobs of a search through the public interface alone, so that any release can run it.

As a program, it answers each line of positions on its input with a line of times.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import castable

JOBS = ("loading", "listing", "payment", "step")
Times = dict[str, list[float]]


def _child_plays(position: castable.Position, play: castable.Play) -> list[castable.Play]:
    return castable.legal_plays(castable.resolve(position.apply(play))[0].position)


def _is_sure_spell(play: castable.Play) -> bool:
    """A legal one with reasons supposes an unstated choice, and cannot be applied."""
    return play.action == "cast" and play.verdict == "legal" and not play.reasons


def _run(positions: list[dict[str, Any]]) -> Times:
    times: Times = {job: [] for job in JOBS}

    def clocked(job: str, call: Callable[..., Any], *arguments: Any) -> Any:
        start = time.process_time()
        result = call(*arguments)
        times[job].append((time.process_time() - start) * 1000)
        return result

    for data in positions:
        position = clocked("loading", castable.Position.from_dict, data)
        plays = clocked("listing", castable.legal_plays, position)
        for spell in filter(_is_sure_spell, plays):
            clocked("payment", getattr, spell, "payment")
            clocked("step", _child_plays, position, spell)
    return times


def with_another_land(data: dict[str, Any]) -> dict[str, Any]:
    """A different position with the same cards, to have them read before the clock starts."""
    you = data.get("you", {})
    return data | {"you": you | {"battlefield": [*you.get("battlefield", []), "Wastes"]}}


def times_of(positions: list[dict[str, Any]]) -> Times:
    """In CPU milliseconds."""
    _run(list(map(with_another_land, positions)))
    return _run(positions)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(times_of(json.loads(line))), flush=True)
