"""`castable schema`."""

import argparse
from typing import Any

from castable.cli.terminal import say


def add_commands(subparsers: Any) -> None:
    about = "print the JSON Schema of a position"
    subparsers.add_parser("schema", help=about, description=about).set_defaults(run=_schema)


def _schema(args: argparse.Namespace) -> int:
    from importlib.resources import files

    schema = files("castable_models.position") / "position.schema.json"
    say(schema.read_text(encoding="utf-8").rstrip())
    return 0
