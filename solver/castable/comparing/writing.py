"""Minimal cases as the text of a case file."""

import gzip
import json
import os
from collections.abc import Sequence

from castable.checking.results import Data
from castable.checking.saving import SaveError, write_atomically
from castable.checking.wording import flow

_FIRST = ("name", "note", "source", "tags")


def as_yaml(case: Data) -> str:
    """One item of a list, with a line for each key and each expectation."""
    lines = []
    for key in [*(key for key in _FIRST if key in case), *(k for k in case if k not in _FIRST)]:
        if key == "expect" and case[key]:
            lines += ["expect:", *(f"  - {flow(item)}" for item in case[key])]
        elif key == "note" and _is_plain_block(case[key]):
            lines += ["note: |-", *(f"  {line}" for line in case[key].split("\n"))]
        else:
            lines.append(f"{key}: {flow(case[key])}")
    return "- " + "\n  ".join(lines) + "\n"


def _is_plain_block(note: object) -> bool:
    """Whether YAML reads these lines back as they are, without quotes."""
    lines = note.split("\n") if isinstance(note, str) else []
    return len(lines) > 1 and all(line.isprintable() and line[:1].strip() for line in lines)


def require_case_path(path: str, inputs: Sequence[str]) -> None:
    """Raises if cases cannot be written there, or would replace those that are read."""
    if not path or os.path.isdir(path):
        raise SaveError(f"{path!r}: --out takes the file to write, not a folder")
    if os.path.realpath(path) in map(os.path.realpath, inputs):
        raise SaveError(f"{path}: --out would replace the file that is read")
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)


def write_cases(path: str, cases: Sequence[Data]) -> None:
    """In the form that the file's name asks for, and otherwise as YAML."""
    name = path.lower().removesuffix(".gz")
    if name.endswith((".jsonl", ".ndjson")):
        text = "".join(f"{json.dumps(case)}\n" for case in cases)
    elif name.endswith(".json"):
        text = json.dumps(cases, indent=2) + "\n"
    else:
        text = "\n".join(map(as_yaml, cases)) or "[]\n"
    content = text.encode()
    write_atomically(path, content if name == path.lower() else gzip.compress(content, mtime=0))
