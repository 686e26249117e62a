"""The `castable` command.

Each command module has `add_commands(subparsers)`, which sets `run`: a function from the parsed
arguments to the exit status. Every start imports them all, so they import their work on first need.
"""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from castable.cli import (
    advance,
    apply,
    cards,
    check,
    compare,
    convert,
    deal,
    mana,
    model,
    odds,
    plan,
    questions,
    schema,
    serve,
    verify,
)
from castable.cli.terminal import BAD_INPUT, explain, say, warn

INTERRUPTED, BROKEN_PIPE = 130, 141
"""What a shell reports for a program that SIGINT or SIGPIPE ended."""
_YOUNG_OBJECTS = 50_000
"""Loading the grammar makes many objects that all survive, so collecting sooner is time lost."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(**{"allow_abbrev": False, **settings})

    def error(self, message: str) -> NoReturn:
        warn(f"{self.prog}: {message}\nSee `{self.prog} --help`.")
        raise SystemExit(BAD_INPUT)


def main(argv: Sequence[str] | None = None) -> int:
    status = _guarded(argv)
    waiting = sys.modules.get("castable.payment.waiting")
    if argv is None and waiting and waiting.abandoned():
        _drop_output()
        os._exit(status)  # Python would wait for the solve, or for OR-Tools to finish loading.
    return status


def _guarded(argv: Sequence[str] | None) -> int:
    if sys.stdout is None:
        warn("castable: standard output is closed")
        return BAD_INPUT
    # What a hard position leaves behind must not wait long for a full collection.
    gc.set_threshold(_YOUNG_OBJECTS, 1, 1)
    try:
        status = _run(argv)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        warn("castable: interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return BROKEN_PIPE
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        warn(f"castable: {place}{error.strerror or error}")
        _drop_output()
        return BAD_INPUT
    except Exception as error:
        warn(f"castable: {explain(error)}")
        return BAD_INPUT


def _drop_output() -> None:
    """Discards unwritable output, which Python would flush again at exit, with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    args, extra = parser.parse_known_args(argv)
    if args.version:
        from castable import __version__

        say(f"castable {__version__}")
        return 0
    # argparse does not match an optional positional that comes after a flag.
    if hasattr(args, "words"):
        args.words += [word for word in extra if word == "-" or not word.startswith("-")]
        extra = [word for word in extra if word not in args.words]
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if not hasattr(args, "run"):
        parser.print_help(sys.stderr)
        return BAD_INPUT
    return int(args.run(args) or 0)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="castable",
        description="Which Magic: The Gathering plays are legal, how best to pay for each, "
        "and why the others are not.",
        epilog='Try: castable legal --battlefield "2 Island" --hand "Opt; Counterspell"',
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    subparsers: Any = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (
        questions,
        model,
        mana,
        plan,
        apply,
        advance,
        odds,
        check,
        verify,
        deal,
        compare,
        convert,
        serve,
        cards,
        schema,
    ):
        module.add_commands(subparsers)
    return parser
