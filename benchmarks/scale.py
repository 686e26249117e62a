"""How time grows with the size of a position, and memory with the length of a stream."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from benchmarks.positions import Data, dealt
from benchmarks.speed import timed, warm_up
from castable import Position, legal_plays
from castable_models.cards.card import Card

_ZONES = ("battlefield", "hand", "graveyard")


def _copied(data: Data, times: int) -> Data:
    return {name: side | {z: side[z] * times for z in _ZONES} for name, side in data.items()}


def _report(label: str, positions: list[Data]) -> None:
    warm_up(positions)
    times: list[float] = []
    plays = [len(timed(times, legal_plays, Position.from_dict(d))) for d in positions]
    sizes = [sum(len(side[z]) for side in data.values() for z in _ZONES) for data in positions]
    print(
        f"{label}: {statistics.median(sizes):.0f} objects and {statistics.median(plays):.0f} plays,"
        f" listing median {statistics.median(times):.2f} ms, mean {statistics.mean(times):.2f} ms"
    )


def by_size(decks: list[list[Card]], seed: int) -> None:
    """More of the same objects, and then larger deals, which also hold more kinds of card."""
    usual = list(islice(dealt(decks, seed), 200))
    _report("as dealt", usual)
    for times in (3, 10):
        _report(f"each object {times} times", [_copied(data, times) for data in usual])
    for times in (3, 10):
        _report(f"{times} times the deal", list(islice(dealt(decks, seed, times), len(usual))))


def _run(path: Path, *flags: str) -> tuple[float, float]:
    """The seconds and peak megabytes of one whole `castable legal` process."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "castable", "legal", str(path), *flags]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def by_process(decks: list[list[Card]], seed: int, longest: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "positions.jsonl")
        runs = []
        for data in islice(dealt(decks, seed), 11):
            path.write_text(json.dumps(data))
            runs.append(_run(path))
        seconds, megabytes = (statistics.median(each) for each in zip(*runs, strict=True))
        print(f"one position, whole process: median {seconds:.2f} s, {megabytes:.0f} MB")
        for count in (longest // 10, longest // 2, longest):
            with path.open("w") as file:
                file.writelines(json.dumps(d) + "\n" for d in islice(dealt(decks, seed), count))
            seconds, megabytes = _run(path, "--json", "--no-payments")
            print(f"{count} positions streamed: {seconds:.1f} s, {megabytes:.0f} MB")
