"""Starts servers of the tests' own, on loopback."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import pytest

COMMAND = [sys.executable, "-m", "castable"]
URO = "Uro, Titan of Nature's Wrath"
POSITION = {
    "name": "escape",
    "you": {
        "battlefield": ["2 Forest", "2 Island", "Breeding Pool"],
        "hand": ["Opt", "Lightning Bolt"],
        "graveyard": [URO, "5 Duress"],
    },
}
QUESTIONS = {
    "legal": {},
    "mana": {},
    "why": {"card": "Bolt"},
    "pay": {"card": "Uro", "keep": ["Opt"], "all": True, "limit": 2},
    "plan": {"cast": ["Uro"]},
    "model": {"card": "Uro"},
    "apply": {"card": "Opt"},
    "advance": {"step": "upkeep"},
    "verify": {"card": "Opt", "payment": {"tapped": ["Forest"]}},
}
"""For each op, a request's other keys."""


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


def require(found, what):
    """Skips without it, except where everything must run."""
    if not found:
        if os.environ.get("CASTABLE_REQUIRE_SHARED") == "1":
            pytest.fail(f"needs {what} (CASTABLE_REQUIRE_SHARED=1)", pytrace=False)
        pytest.skip(f"needs {what}")
    return found


def require_module(name):
    from importlib import import_module
    from importlib.util import find_spec

    require(find_spec(name), f"the package {name}")
    return import_module(name)


@contextmanager
def serving(*flags, program=COMMAND, **options):
    require_module("fastapi")
    require_module("uvicorn")
    command = [*program, "serve", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            found = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())
            assert found, "the server did not start on loopback"
            yield Server(found[0], process)
        finally:
            process.terminate()
