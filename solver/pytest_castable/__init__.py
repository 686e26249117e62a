"""Collects Castable case files as pytest tests, where `castable_cases` or `--castable` asks.

Every pytest run loads this, so it stands outside `castable` and imports none of it until then.
"""

from fnmatch import fnmatch
from pathlib import Path

import pytest

_SUFFIXES = (".yaml", ".yml", ".json", ".jsonl", ".ndjson")


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "glob patterns, from the root folder, of Castable case files to run as tests"
    parser.addini("castable_cases", about, type="args", default=[])
    parser.getgroup("castable").addoption(
        "--castable",
        action="store_true",
        help="run every YAML, JSON and JSON Lines file under the given paths as Castable cases",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config = parent.config
    patterns: list[str] = config.getini("castable_cases")
    if not file_path.name.lower().removesuffix(".gz").endswith(_SUFFIXES):
        return None
    root = config.rootpath
    name = (file_path.relative_to(root) if file_path.is_relative_to(root) else file_path).as_posix()
    if not (config.getoption("castable") or any(fnmatch(name, each) for each in patterns)):
        return None
    from pytest_castable.items import CaseFile

    return CaseFile.from_parent(parent, path=file_path)
