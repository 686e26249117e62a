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

import castable
from benchmarks.positions import dealt
from benchmarks.speed import timed, warm_up
from castable_models.cards.card import Card


def by_size(decks: list[list[Card]], seed: int) -> None:
    for scale in (1, 3, 10):
        positions = list(islice(dealt(decks, seed, scale), 100))
        warm_up(positions)
        times: list[float] = []
        for data in positions:
            timed(times, castable.legal_plays, castable.Position.from_dict(data))
        zones = ("battlefield", "hand", "graveyard")
        sizes = [sum(len(side[z]) for side in data.values() for z in zones) for data in positions]
        median = statistics.median(times)
        print(f"{statistics.median(sizes):4.0f} objects: listing median {median:.2f} ms")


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
        for count in (longest // 10, longest):
            with path.open("w") as file:
                file.writelines(json.dumps(d) + "\n" for d in islice(dealt(decks, seed), count))
            seconds, megabytes = _run(path, "--json", "--no-payments")
            print(f"{count} positions streamed: {seconds:.1f} s, {megabytes:.0f} MB")
