"""`castable compare` and `castable shrink`."""

import argparse
import json
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from castable.cli import language, runs
from castable.cli.runs import FAILED, INTERRUPTED, ResultPrinter
from castable.cli.terminal import BAD_INPUT, one_line, say, warn

if TYPE_CHECKING:
    from castable.checking.results import Data, Result
    from castable.checking.tasks import Task

_ACTIONS = ("cast", "land", "activate", "special", "pay")
_OUR_SECONDS = 120
"""What a position may take beyond the engine's own time limit."""


def add_commands(subparsers: Any) -> None:
    about = "find where another engine disagrees, and write each cause as a minimal case"
    compare = _command(subparsers, "compare", about)
    compare.add_argument("--json", action="store_true", help="one JSON object for each position")
    compare.add_argument("--junit", metavar="FILE", help="also write a JUnit XML report")
    compare.set_defaults(run=_compare)
    about = "cut each failing case down to the smallest position that fails in the same way"
    shrink = _command(subparsers, "shrink", about)
    shrink.add_argument("--json", action="store_true", help="one JSON object for each case")
    shrink.set_defaults(run=_shrink)


def _command(subparsers: Any, name: str, about: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser(name, help=about, description=about)
    add = parser.add_argument
    add("words", nargs="+", metavar="PATH", help="a file, a folder of them, or - for stdin")
    add(
        "--engine",
        required=name == "compare",
        metavar="COMMAND",
        help="starts the other engine, which answers the `legal` op as `serve --stdio` does",
    )
    add("--out", metavar="FILE", help="write the minimal cases here")
    add(
        "--action",
        action="append",
        default=[],
        choices=_ACTIONS,
        help="compare only such plays (repeatable)",
    )
    add("--best", action="store_true", help="a legal payment also disagrees if one is better")
    add("--jobs", "-j", type=runs.jobs, metavar="N", help="worker processes (default: one a core)")
    add(
        "--timeout",
        type=runs.seconds,
        default=runs.DEFAULT_TIMEOUT,
        metavar="S",
        help="the seconds that the engine may take over a reply (default: %(default)s; 0: any)",
    )
    language.add_flag(parser, "the `lang` of positions that give none, as fr")
    parser.set_defaults(parser=parser)
    return parser


class _ComparingRun:
    """One run of either command."""

    def __init__(self, args: argparse.Namespace) -> None:
        from castable.comparing.writing import require_case_path

        if args.out is not None:
            require_case_path(args.out, args.words)
        self.args, self.stop = args, threading.Event()
        self.results: list[Result] = []
        self._tasks: dict[int, Task] = {}
        """Those that may yet have to be shrunk."""

    def tasks(self) -> "Iterator[Task]":
        from castable.checking.finding import tasks_in

        for task in tasks_in(self.args.words, defer=True, lang=self.args.lang or "en"):
            self._tasks[task.number] = task
            yield task

    def run(
        self,
        work: "Callable[[Task], Result]",
        tasks: "Iterable[Task]",
        printer: ResultPrinter,
        seconds: float | None = None,
    ) -> "list[Result]":
        from castable.checking.running import CaseRunner
        from castable.workers.pool import cores

        def take(result: "Result") -> None:
            if not result.outcome.misses:
                self._tasks.pop(result.number, None)
            printer.add(result)

        runner = CaseRunner(self.args.jobs or cores(), work=work)
        runs.drain(runner, runner.run(tasks, seconds, self.stop), take, self.stop)
        printer.finish()
        return sorted(printer.results, key=lambda result: result.number)

    def against_engine(self, as_json: bool, across_positions: bool) -> "list[Data]":
        """Compares every position, and gives the minimal cases."""
        from castable.checking.results import CaseOutcome
        from castable.comparing.child_engine import command_words
        from castable.comparing.disagreements import Scope
        from castable.comparing.grouping import grouped, merged
        from castable.comparing.work import Comparer, MinimalCase, unshrunk

        args = self.args
        scope = Scope(tuple(args.action), args.best)
        work = Comparer(command_words(args.engine), args.timeout, scope)
        printer = ResultPrinter(as_json, "{} positions compared, {} disagree", _has_no_answer)
        seconds = args.timeout and args.timeout + _OUR_SECONDS
        self.results = self.run(work, self.tasks(), printer, seconds)
        groups = grouped(self.results, across_positions)
        tasks = [replace(self._tasks[group.number], number=at) for at, group in enumerate(groups)]
        work = replace(work, to_shrink={at: group.example for at, group in enumerate(groups)})
        printer = ResultPrinter(False, f"{{}} of {len(groups)} examples shrunk", lambda _: False)
        outcomes = {result.number: result.outcome for result in self.run(work, tasks, printer)}
        minimal = []
        for task, group in zip(tasks, groups, strict=True):
            outcome = outcomes.get(task.number) or CaseOutcome(error="the run was interrupted")
            if not isinstance(outcome, MinimalCase):
                outcome = unshrunk(task, group.example, outcome.error or outcome.misses[0].actual)
            minimal.append(outcome)
        return merged(groups, minimal, across_positions)

    def write(self, cases: "list[Data]") -> None:
        """An interrupted run leaves the file as it was, unless it has something to put there."""
        from castable.comparing.writing import write_cases

        if self.args.out is not None and (cases or not self.stop.is_set()):
            write_cases(self.args.out, cases)


def _has_no_answer(result: "Result") -> bool:
    """Whether the position is bad input, or the solver itself failed on it."""
    from castable.comparing.disagreements import Disagreement

    misses = result.outcome.misses
    return result.status == "error" or not all(isinstance(miss, Disagreement) for miss in misses)


def _compare(args: argparse.Namespace) -> int:
    from castable.checking.junit import junit
    from castable.checking.saving import require_report_path, write_atomically
    from castable.comparing.writing import as_yaml

    if args.junit is not None:
        require_report_path(args.junit)
    run, tell = _ComparingRun(args), warn if args.json else say
    with runs.signals_set(run.stop):
        cases = run.against_engine(args.json, across_positions=True)
        run.write(cases)
        if args.junit is not None:
            unfinished = "interrupted" if run.stop.is_set() else None
            write_atomically(args.junit, junit(run.results, unfinished))
    for case in cases:
        tell(as_yaml(case))
    counts = Counter[str]("error" if _has_no_answer(each) else each.status for each in run.results)
    tell(_summary(counts, len(cases)))
    if run.stop.is_set():
        warn(f"castable: interrupted; {len(run.results)} positions had finished")
        return INTERRUPTED
    if skipped := next((each for each in run.results if each.status == "skipped"), None):
        warn(one_line(f"Skipped first, at {skipped.heading.where}: {skipped.warnings[0]}"))
    if counts["skipped"] == len(run.results):
        warn("castable: nothing was compared")
        return BAD_INPUT
    return BAD_INPUT if counts["error"] else FAILED if counts["failed"] else 0


def _summary(counts: Counter[str], causes: int) -> str:
    parts = [f"{counts['passed']}/{counts['passed'] + counts['failed']} positions agree"]
    if causes:
        parts[0] += f"; the others come to {causes} {'cause' if causes == 1 else 'causes'}"
    notes = {"skipped": "skipped by the engine", "error": "could not be compared"}
    return "; ".join(
        parts + [f"{counts[key]} {note}" for key, note in notes.items() if counts[key]]
    )


def _shrink(args: argparse.Namespace) -> int:
    from castable.checking.wording import details
    from castable.comparing.failing import shrink_failing
    from castable.comparing.work import MinimalCase
    from castable.comparing.writing import as_yaml

    if args.engine is None and (args.action or args.best):
        args.parser.error("--action and --best go with --engine")
    run = _ComparingRun(args)
    with runs.signals_set(run.stop):
        if args.engine is not None:
            cases = run.against_engine(as_json=False, across_positions=False)
        else:
            printer = ResultPrinter(False, "{} cases done", lambda _: False)
            run.results = run.run(shrink_failing, run.tasks(), printer)
            cases = [r.outcome.case for r in run.results if isinstance(r.outcome, MinimalCase)]
            for result in filter(_has_no_answer, run.results):
                warn(f"castable: {one_line(' '.join(details(result)))}")
        run.write(cases)
    for case in cases if args.out is None else ():
        say(json.dumps(case) if args.json else as_yaml(case))
    warn(f"{len(cases)} shrunk, from {len(run.results)} read")
    if run.stop.is_set():
        return INTERRUPTED
    return BAD_INPUT if any(map(_has_no_answer, run.results)) else 0
