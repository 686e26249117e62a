"""python -m benchmarks.soak DECK_OR_FOLDER... [--games N] [--turns N] [--first N] [--jobs N]

The example opponent plays whole games. Each step is checked against `legal_plays` and the referee,
and each call is timed. It exits with 1 after an illegal step, a crash or a slow call.
"""

import argparse
import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import Any

import castable
from examples import goldfish

SLOW = 2.0
"""Seconds of CPU time, which does not depend on what else the machine is doing."""
_STRIDE = 37
"""Decks are taken this far apart, so that a short run meets every format."""


@dataclass
class Tally:
    games: int = 0
    steps: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def add(self, other: "Tally") -> None:
        self.games, self.steps = self.games + other.games, self.steps + other.steps
        self.faults += other.faults
        for name, times in other.seconds.items():
            self.seconds[name] += times

    def report(self) -> None:
        print(f"{self.games:,} games, {self.steps:,} steps, faults: {dict(self.faults) or 'none'}")
        for name, times in sorted(self.seconds.items()):
            middle, most = 1000 * median(times), 1000 * max(times)
            print(f"{name}: {len(times):,} calls, median {middle:.1f} ms, longest {most:.0f} ms")


class Soak:
    """It puts timers around the library's calls, so a process has only one."""

    def __init__(self) -> None:
        self.tally, self.game = Tally(), ""
        self._apply = self._timed("apply", castable.Position.apply)
        for name in ("advance", "legal_plays", "plan", "resolve"):
            setattr(castable, name, self._timed(name, getattr(castable, name)))

    def _timed(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(position: castable.Position, *args: Any, **more: Any) -> Any:
            start = process_time()
            answer = function(position, *args, **more)
            self.tally.seconds[name].append(taken := process_time() - start)
            if taken > SLOW:
                self.fault("slow call", f"{name} took {taken:.1f} s in {position!r}")
            return answer

        return timed

    def fault(self, kind: str, words: str) -> None:
        self.tally.faults[kind] += 1
        print(f"{kind}: {self.game}: {words}", flush=True)

    def check(self, position: castable.Position, step: castable.LineStep) -> None:
        self.tally.steps += 1
        if castable.Position.from_dict(step.position.to_dict()).key != step.position.key:
            self.fault("changed by writing", step.text)
        if step.key is None:
            return
        plays = castable.legal_plays(position)
        if len({play.uid for play in plays}) < len(plays):
            self.fault("shared uid", repr(position))
        found = [p for p in plays if p.key == step.key and step.id in (p.id, *p.same_as)]
        why = "it is not among the legal plays"
        for play in found:
            try:
                self._apply(position, play, step.payment)
                return
            except (castable.IllegalPlayError, castable.UnsureError) as error:
                why = str(error)
        self.fault("illegal step", f"turn {position.turn}: {step.text} {why}")

    def play(self, number: int, file: Path, turns: int) -> Tally:
        self.tally, self.game = Tally(games=1), f"game {number}, {file.name}"
        deck = castable.load_deck(file)
        try:
            goldfish.play_game(deck, turns, Random(number), self.check)
        except Exception:
            self.fault("crash", traceback.format_exc(-5))
        return self.tally


_soak = cache(Soak)


def _play(game: tuple[int, Path, int]) -> Tally:
    return _soak().play(*game)


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--turns", type=int, default=10)
    parser.add_argument("--first", type=int, default=0, help="the first game, which is its seed")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    args = parser.parse_args()
    files = [f for p in args.paths for f in (sorted(p.rglob("*.txt")) if p.is_dir() else [p])]
    if not files:
        parser.error("there is no deck there")
    files = [file for start in range(_STRIDE) for file in files[start::_STRIDE]]
    numbers = range(args.first, args.first + args.games)
    games = [(number, files[number % len(files)], args.turns) for number in numbers]
    total = Tally()
    with ProcessPoolExecutor(max(args.jobs, 1)) as pool:
        for tally in pool.map(_play, games) if args.jobs > 1 else map(_play, games):
            total.add(tally)
    total.report()
    return int(bool(total.faults))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except castable.CastableError as error:
        sys.exit(f"soak: {error}")
