"""What the commands that run many positions share: flags, Ctrl-C, and progress."""

import argparse
import json
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from castable.cli.terminal import one_line, say, warn

if TYPE_CHECKING:
    from castable.checking.results import Result
    from castable.checking.running import CaseRunner

FAILED, INTERRUPTED = 1, 130
DEFAULT_TIMEOUT = 60
MOST_JOBS = 256


def jobs(text: str) -> int:
    if text != "auto" and not (text.isascii() and text.isdigit() and int(text[:9]) <= MOST_JOBS):
        raise argparse.ArgumentTypeError(f"expected auto, or 1 to {MOST_JOBS}, got {text[:40]!r}")
    return 0 if text == "auto" else int(text)


def seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number of seconds, got {text[:40]!r}")


def drain(
    runner: "CaseRunner",
    results: "Iterable[Result]",
    take: "Callable[[Result], None]",
    stop: threading.Event,
) -> None:
    """Takes every result, even those that finish as the run is cut short, and ends the workers."""
    try:
        for result in results:
            take(result)
    except KeyboardInterrupt:
        stop.set()
    finally:
        unreported = runner.close()
    for result in unreported:
        take(result)


@contextmanager
def signals_set(stop: threading.Event) -> Iterator[None]:
    """Makes the first Ctrl-C or SIGTERM set `stop`, and a second raise KeyboardInterrupt."""

    def handle(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    main = threading.current_thread() is threading.main_thread()
    before = {n: signal.signal(n, handle) for n in (signal.SIGINT, signal.SIGTERM) if main}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _went_amiss(result: "Result") -> bool:
    return result.status in ("failed", "error") or bool(result.outcome.warnings)


class ResultPrinter:
    """Shows progress on standard error, and results in the order of the input."""

    def __init__(
        self,
        as_json: bool,
        counting: str = "{} cases checked, {} failed",
        tells: "Callable[[Result], bool]" = _went_amiss,
    ) -> None:
        """`counting` words the progress, and `tells` picks the results to describe."""
        self.as_json, self._counting, self._tells = as_json, counting, tells
        self.results: list[Result] = []
        self._early: dict[int, Result] = {}
        self._next = self._failed = self._width = 0
        self._terminal = bool(sys.stderr and sys.stderr.isatty())
        self._shown = time.monotonic()

    def add(self, result: "Result") -> None:
        self.results.append(result)
        self._failed += result.status in ("failed", "error")
        self._early[result.number] = result
        while self._next in self._early:
            self._show(self._early.pop(self._next))
            self._next += 1
        if time.monotonic() - self._shown > (0.1 if self._terminal else 2):
            self._progress(self._counting.format(len(self.results), self._failed))

    def finish(self) -> None:
        """Show the results that were waiting for one that never came."""
        for _, result in sorted(self._early.items()):
            self._show(result)
        self._clear()

    def tell(self, line: str) -> None:
        self._clear()
        (warn if self.as_json else say)(line)

    def _show(self, result: "Result") -> None:
        if self.as_json:
            self._clear()
            print(json.dumps(result.to_dict()), flush=True)
        elif self._tells(result):
            from castable.checking.wording import details, title, verdict

            self.tell(f"{verdict(result).upper()} {one_line(title(result))}")
            say("".join(f"  {one_line(line)}\n" for line in details(result)))
            sys.stdout.flush()

    def _progress(self, line: str) -> None:
        self._shown = time.monotonic()
        if self._terminal:
            self._width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        else:
            warn(line)

    def _clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
