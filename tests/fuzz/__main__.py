"""Feeds a reader mutated input until it crashes or hangs, or the time is up.

python -m tests.fuzz READER [--seconds N] [--seed N]
"""

import argparse
import os
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.fuzz.targets import TARGETS, inputs
from tests.position.other_files import fill_store


class Hang(BaseException):
    """No Exception, so that the code under test cannot catch it."""


def _hang(*_):
    raise Hang("one input took more than its share of CPU time")


def _limit(seconds):
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, _hang)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def fuzz(args):
    end = time.monotonic() + args.seconds
    tried = accepted = 0
    faults = set()
    for data in inputs(args.reader, args.seed):
        if time.monotonic() > end:
            break
        tried += 1
        try:
            _limit(args.hang)
            accepted += TARGETS[args.reader].check(data)
        except (Exception, Hang) as error:
            _limit(0)
            frames = traceback.extract_tb(error.__traceback__)
            place = (type(error), *((frame.filename, frame.lineno) for frame in frames[-2:]))
            if place not in faults:
                faults.add(place)
                _report(error, data, args.out / f"{args.reader}-{args.seed}-{tried}")
        _limit(0)
    print(f"{args.reader}: {tried:,} inputs, {accepted:,} accepted, {len(faults)} faults")
    return bool(faults)


def _report(error, data, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    print(f"{path}:\n{''.join(traceback.format_exception(error, limit=-4))}", flush=True)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.fuzz", description=__doc__.splitlines()[0]
    )
    parser.add_argument("reader", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hang", type=float, default=5, help="CPU seconds that one input may take")
    parser.add_argument(
        "--out",
        type=Path,
        default=Path(".pytest_cache/fuzz"),
        help="where failing inputs are saved",
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["CASTABLE_HOME"] = home
        fill_store()
        return fuzz(args)


if __name__ == "__main__":
    sys.exit(main())
