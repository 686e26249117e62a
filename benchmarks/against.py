"""Times the checkout beside an earlier commit. They take turns, so drift falls on both alike."""

import json
import os
import statistics
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import timing
from benchmarks.positions import Data
from benchmarks.speed import TURN, percentile

_CHECKOUT = Path(__file__).resolve().parent.parent


def _unpack(commit: str, folder: Path) -> None:
    command = ["git", "archive", "--end-of-options", commit]
    archive = subprocess.run(command, cwd=_CHECKOUT, capture_output=True)
    if archive.returncode:
        sys.exit(f"benchmarks: cannot read {commit}: {archive.stderr.decode().strip()}")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)


def _timer(tree: Path, folder: Path) -> subprocess.Popen[str]:
    """Installs the tree into the folder as pip would for a user, and so compiled if it can be."""
    install = ["pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps", "--target"]
    if subprocess.run([sys.executable, "-m", *install, folder, tree]).returncode:
        sys.exit("benchmarks: one of the two versions cannot be installed")
    return subprocess.Popen(
        [sys.executable, "-P", timing.__file__],
        env=os.environ | {"PYTHONPATH": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _ask(timer: subprocess.Popen[str], positions: list[Data]) -> timing.Times:
    assert timer.stdin
    assert timer.stdout
    print(json.dumps(positions), file=timer.stdin, flush=True)
    answer = timer.stdout.readline()
    if not answer:
        sys.exit("benchmarks: one of the two versions failed on these positions")
    times: timing.Times = json.loads(answer)
    return times


def _figures(times: list[float]) -> dict[str, float]:
    return {
        "median": statistics.median(times),
        "mean": statistics.fmean(times),
        "p99": percentile(times, 0.99),
        "max": max(times),
    }


def report(commit: str, positions: list[Data]) -> None:
    then, now = ({job: list[float]() for job in timing.JOBS} for _ in range(2))
    with ExitStack() as stack:
        earlier, *folders = (Path(stack.enter_context(TemporaryDirectory())) for _ in range(3))
        _unpack(commit, earlier)
        timers = list(map(stack.enter_context, map(_timer, (earlier, _CHECKOUT), folders)))
        for start in range(0, len(positions), TURN):
            for timer, times in zip(timers, (then, now), strict=True):
                for job, taken in _ask(timer, positions[start : start + TURN]).items():
                    times[job] += taken
    print(f"{len(positions)} positions; CPU milliseconds")
    print(f"{'':16}{commit[:10]:>10}{'now':>10}{'gain':>7}")
    for job in filter(now.get, timing.JOBS):
        old, new = _figures(then[job]), _figures(now[job])
        for name in old:
            gain = old[name] / new[name]
            print(f"{job:8}{name:8}{old[name]:10.2f}{new[name]:10.2f}{gain:7.2f}")
