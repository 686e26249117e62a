"""`castable convert`: any file that the other commands read, as positions in Castable's format."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from castable.cli.terminal import BAD_INPUT, explain, one_line, warn
from castable_models.errors import CastableError

if TYPE_CHECKING:
    from castable_models.position.documents import Document

Data = dict[str, Any]
Write = Callable[[str], object]

_JSON_NAMES = (".json", ".jsonl", ".ndjson")


def add_commands(subparsers: Any) -> None:
    about = "turn a Forge puzzle or an MTG Arena log into positions"
    parser = subparsers.add_parser("convert", help=about, description=about)
    parser.add_argument("file", metavar="FILE", help="any file of positions; - is standard input")
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="write here, gzipped if it ends in .gz"
    )
    parser.add_argument(
        "--json", action="store_true", help="JSON Lines, as for an OUT that ends in .json or .jsonl"
    )
    parser.set_defaults(run=_convert)


def _convert(args: argparse.Namespace) -> int:
    from castable_models.position.files import read_documents

    path = None if args.output == "-" else args.output
    as_json = args.json or (path or "").lower().removesuffix(".gz").endswith(_JSON_NAMES)
    written = warned = refused = 0
    with _output(path, args.file) as (write, keep):
        for document in read_documents(args.file):
            try:
                data = _checked(document)
                text = _json(data) if as_json else "---\n" * bool(written) + _yaml(data)
            except Exception as error:  # one position's fault must not cost the others
                refused += 1
                warn(f"castable: {one_line(explain(error))}")
                if as_json and path is None:
                    write(_json({"name": document.name, "error": explain(error)}))
                continue
            write(text)
            written += 1
            warned += bool(data.get("warnings"))
            for warning in data.get("warnings") or ():
                warn(f"warning: {one_line(document.where)}: {one_line(warning)}")
        if written:
            keep()
    if written and (path or written + refused > 1):
        warn(f"Converted {written:,} of {written + refused:,}; {warned:,} with warnings.")
    return BAD_INPUT if refused else 0


def _checked(document: Document) -> Data:
    """The position as plain data, once it is known to read back, with any keys of a case."""
    from castable_models.position.keys import CASE_KEYS, FORMAT
    from castable_models.position.write import to_dict

    state = document.parse()
    data = document.data if isinstance(document.data, dict) else {}
    if document.is_converted:
        return {"format": FORMAT} | data
    return to_dict(state) | {key: value for key, value in data.items() if key in CASE_KEYS}


def _json(data: Data) -> str:
    return json.dumps(data, default=str) + "\n"


def _yaml(data: Data) -> str:
    import yaml

    # By way of JSON, which leaves only plain types and no shared values to become aliases.
    plain = json.loads(_json(data), object_hook=_with_hyphen)
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(plain, Dumper=dumper, sort_keys=False, default_flow_style=None, width=100)


def _with_hyphen(data: Data) -> Data:
    """A type line means the same with a hyphen, which needs no escape."""
    line = data.get("type_line")
    return data | {"type_line": line.replace(" — ", " - ")} if isinstance(line, str) else data


@contextmanager
def _output(path: str | None, source: str) -> Iterator[tuple[Write, Callable[[], None]]]:
    """How to write, and how to say that the result is worth keeping. A file is replaced whole."""
    if path is None:
        yield _print, lambda: None
        return
    if os.path.exists(path) and os.path.exists(source) and os.path.samefile(path, source):
        raise CastableError(f"{path} is the file being read; choose another name for the output")
    import gzip

    is_plain = os.path.isfile(path) or not os.path.exists(path)
    target = os.path.realpath(path)
    scratch = f"{target}.{os.getpid()}.partial" if is_plain else path
    kept: list[bool] = []
    try:
        opener = gzip.open if path.lower().endswith(".gz") else open
        with opener(scratch, "wt", encoding="utf-8") as file:
            yield file.write, lambda: kept.append(True)
        if kept and is_plain:
            os.replace(scratch, target)
    except OSError as error:
        raise CastableError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        if is_plain:
            with suppress(OSError):
                os.unlink(scratch)


def _print(text: str) -> None:
    """Both formats escape all but printable ASCII, so the text is safe on any terminal."""
    sys.stdout.write(text)
    sys.stdout.flush()
