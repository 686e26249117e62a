"""The flags that every question takes: `--engine` and `--time-limit`."""

import argparse
from contextlib import suppress
from math import inf


def add_flags(parser: argparse.ArgumentParser, each: str = "position") -> None:
    parser.add_argument(
        "--engine",
        choices=("auto", "cp-sat"),
        default="auto",
        help="cp-sat uses the constraint model for everything: the same answers, more slowly",
    )
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        metavar="S",
        help=f"the seconds for each {each}, past which the answer is what is known by then",
    )


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, got {text[:40]!r}")
