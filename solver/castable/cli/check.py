"""`castable check`."""

import argparse
import threading
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from castable.cli import language, settings
from castable.cli.runs import (
    DEFAULT_TIMEOUT,
    FAILED,
    INTERRUPTED,
    ResultPrinter,
    drain,
    jobs,
    seconds,
    signals_set,
)
from castable.cli.terminal import BAD_INPUT, one_line, warn
from castable_models.errors import CastableError

if TYPE_CHECKING:
    from castable.checking.results import Result


def add_commands(subparsers: Any) -> None:
    about = "run cases: positions with the answers that you expect"
    parser = subparsers.add_parser("check", help=about, description=about)
    add = parser.add_argument
    add("words", nargs="+", metavar="PATH", help="a case file, a folder of them, or - for stdin")
    add("--tag", action="append", default=[], help="only cases with this tag (repeatable)")
    add(
        "--name",
        "-k",
        action="append",
        default=[],
        metavar="TEXT",
        help="only cases whose name has this text, or fits this glob (repeatable)",
    )
    add("--json", action="store_true", help="one JSON object for each case")
    add("--junit", metavar="FILE", help="also write a JUnit XML report")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--jobs", "-j", type=jobs, metavar="N", help="worker processes (default: one a core)")
    where("--cluster", metavar="ADDRESS", help="run on the Dask scheduler at this address")
    add(
        "--timeout",
        type=seconds,
        default=DEFAULT_TIMEOUT,
        metavar="S",
        help="fail a case that takes more seconds than this (default: %(default)s; 0: never)",
    )
    add("--record", action="store_true", help="write today's answers into the files")
    settings.add_flags(parser, "case")
    language.add_flag(parser, "the `lang` of cases that give none, as fr")
    parser.set_defaults(run=_check, parser=parser)


def _check(args: argparse.Namespace) -> int:
    from castable.checking import saving, wording

    if args.record and "-" in args.words:
        args.parser.error("--record writes into files, so it cannot read standard input")
    if args.record and args.time_limit:
        args.parser.error("--record needs full answers, so it cannot go with --time-limit")
    if args.junit is not None:
        saving.require_report_path(args.junit)
    report, stop = ResultPrinter(args.json), threading.Event()
    unfinished = None
    with signals_set(stop):
        try:
            _run(args, report, stop)
        except CastableError as error:
            unfinished = str(error)
        if stop.is_set():
            unfinished = "interrupted"
        results = sorted(report.results, key=lambda result: result.number)
        if args.junit is not None:
            from castable.checking.junit import junit

            saving.write_atomically(args.junit, junit(results, unfinished))
        recorded = not args.record or _record(results, report)
    report.finish()
    for line in wording.summary(results):
        report.tell(line)
    if unfinished:
        warn(f"castable: {one_line(unfinished)}; {len(results)} cases had finished")
        return INTERRUPTED if stop.is_set() else BAD_INPUT
    return _status(args, {result.status for result in results}) if recorded else BAD_INPUT


def _run(args: argparse.Namespace, report: ResultPrinter, stop: threading.Event) -> None:
    from castable.checking.finding import tasks_in
    from castable.checking.running import CaseRunner
    from castable.workers.pool import cores

    tasks = tasks_in(
        args.words,
        args.tag,
        args.name,
        args.record,
        defer=args.cluster is None,
        lang=args.lang or "en",
    )
    if args.time_limit or args.engine != "auto":
        tasks = (replace(each, engine=args.engine, time_limit=args.time_limit) for each in tasks)
    runner = CaseRunner(args.jobs or cores())
    results: Iterator[Result] = runner.run(tasks, args.timeout, stop)
    if args.cluster is not None:
        from castable.checking.cluster import run_on_cluster

        results = run_on_cluster(tasks, args.cluster, args.timeout, stop)
    drain(runner, results, report.add, stop)


def _record(results: "list[Result]", report: ResultPrinter) -> bool:
    """Writes the recorded answers, and returns whether every file could be written."""
    from castable.checking.saving import save_recorded

    files: dict[str, list[Result]] = {}
    for result in results:
        if result.outcome.recorded:
            files.setdefault(result.heading.file, []).append(result)
    saved = True
    for file, changed in files.items():
        try:
            save_recorded(file, changed)
            report.tell(f"Recorded {len(changed)} of the cases in {one_line(file)}")
        except CastableError as error:
            warn(f"castable: {one_line(error)}")
            saved = False
    return saved


def _status(args: argparse.Namespace, statuses: set[str]) -> int:
    if statuses <= {"skipped"}:
        if statuses or not (args.tag or args.name):
            warn("castable: no case expects anything; --record writes today's answers")
        else:
            warn("castable: no case has that tag or name")
        return BAD_INPUT
    return BAD_INPUT if "error" in statuses else FAILED if "failed" in statuses else 0
