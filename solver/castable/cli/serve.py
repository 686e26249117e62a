"""`castable serve`."""

import argparse
import sys
from functools import partial
from importlib.util import find_spec
from typing import Any

from castable.cli.terminal import say, warn
from castable_models.errors import CastableError
from castable_models.position import limits

_HTTP_FLAGS = {
    "host": "--host",
    "port": "--port",
    "allowed_hosts": "--allow-host",
    "workers": "--workers",
    "seconds": "--timeout",
    "plan_seconds": "--plan-timeout",
    "megabytes": "--max-memory",
}
"""By the setting that each gives."""
_A_DAY = 86_400


def add_commands(subparsers: Any) -> None:
    about = "answer other programs over HTTP or standard input, and serve the page for players"
    parser = subparsers.add_parser("serve", help=about, description=about)
    parser.add_argument(
        "--stdio", action="store_true", help="one JSON request a line in, one reply a line out"
    )
    parser.add_argument(
        "--max-bytes",
        type=partial(_whole, 1, limits.MAX_BYTES),
        metavar="N",
        help="the largest request (default: 1000000, or 10000000 with --stdio)",
    )
    group = parser.add_argument_group("HTTP")

    def flag(setting: str, metavar: str, help: str, **more: Any) -> None:
        group.add_argument(_HTTP_FLAGS[setting], dest=setting, metavar=metavar, help=help, **more)

    flag("host", "ADDRESS", "where to listen (default: 127.0.0.1, this machine only)", type=_name)
    flag("port", "N", "0 takes any free port (default: 8765)", type=partial(_whole, 0, 65535))
    flag(
        "allowed_hosts",
        "NAME",
        "a further name that clients may call the server by (repeatable)",
        type=_name,
        action="append",
    )
    flag("workers", "N", "worker processes (default: 2 to 4)", type=partial(_whole, 1, 256))
    flag("seconds", "SECONDS", "the longest that a request may run (default: 10)", type=_seconds)
    flag("plan_seconds", "SECONDS", "the same for a plan (default: 30)", type=_seconds)
    flag(
        "megabytes",
        "MB",
        "the most memory for each worker, on Linux (default: 2000)",
        type=partial(_whole, 500, 10**7),
    )
    parser.set_defaults(run=_serve, parser=parser)


def _name(text: str) -> str:
    # To a socket, an empty address means every address.
    if not text.strip("[] ") or "/" in text or "*" in text:
        raise argparse.ArgumentTypeError(f"expected one host name or address, got {text[:40]!r}")
    return text.strip("[] ")


def _whole(least: int, most: int, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and least <= int(text) <= most):
        raise argparse.ArgumentTypeError(
            f"expected a whole number from {least} to {most}, got {text[:40]!r}"
        )
    return int(text)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= _A_DAY:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected over 0 and at most {_A_DAY}, got {text[:40]!r}")


def _serve(args: argparse.Namespace) -> int:
    given = {key: value for key in _HTTP_FLAGS if (value := getattr(args, key)) is not None}
    if not args.stdio:
        return _serve_http(given | ({"max_bytes": args.max_bytes} if args.max_bytes else {}))
    if given:
        args.parser.error(f"{_HTTP_FLAGS[next(iter(given))]} is for HTTP, and not for --stdio")
    if sys.stdin is None:
        raise CastableError("standard input is closed")
    from castable.service.stdio import serve_lines
    from castable.workers.child import private_output

    with private_output() as replies:
        serve_lines(sys.stdin.buffer, replies, args.max_bytes or limits.MAX_BYTES)
    return 0


def _serve_http(given: dict[str, Any]) -> int:
    if missing := [name for name in ("fastapi", "uvicorn") if find_spec(name) is None]:
        raise CastableError(
            f"serving HTTP needs {' and '.join(missing)}: install the `serve` extra, as with "
            "`pip install '.[serve]'` in a checkout. `castable serve --stdio` works without it."
        )
    from castable.service.guard import is_loopback
    from castable.service.server import serve_http
    from castable.service.settings import Settings
    from castable_models.cards.catalog import data_version

    settings = Settings(**given)
    cards = data_version()

    def announce(url: str) -> None:
        if not is_loopback(settings.host):
            warn("castable: there is no login, so anyone who can reach this address can use it")
        say(f"Castable is at {url} with card data {cards}. Ctrl-C stops it.")
        sys.stdout.flush()

    serve_http(settings, announce)
    return 0
