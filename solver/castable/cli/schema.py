"""`castable schema`."""

import argparse
import json
from typing import Any

from castable.cli.terminal import say


def add_commands(subparsers: Any) -> None:
    about = "print the JSON Schema of a position"
    subparsers.add_parser("schema", help=about, description=about).set_defaults(run=_schema)


def _schema(args: argparse.Namespace) -> int:
    from castable_models.position.schema import position_schema

    say(json.dumps(position_schema(), indent=2))
    return 0
