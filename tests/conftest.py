"""Fixtures for every test: an isolated card store, and the shared data where it is present."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from castable import budget

CHECKOUT = Path(__file__).resolve().parent.parent
IMPORTER = CHECKOUT / "models" / "castable_models" / "cards"


@pytest.fixture(scope="session", autouse=True)
def _no_user_store(tmp_path_factory):
    """Keeps module and session fixtures away from the user's own store too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CASTABLE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("CASTABLE_TRACEBACK", raising=False)
        patch.delenv("COLUMNS", raising=False)  # Parallel workers are given one.
        yield


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_works():
    """A shell's background job ignores Ctrl-C, and so would the processes that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def _homes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homes")
    return (folder / str(number) for number in range(sys.maxsize))


@pytest.fixture(autouse=True)
def castable_home(_homes, monkeypatch):
    """A CASTABLE_HOME of this test's own, not yet created: only the starter pool is known."""
    home = next(_homes)
    monkeypatch.setenv("CASTABLE_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared():
    """The folder of card data and cases beside the checkout."""
    folder = CHECKOUT.parent / "shared"
    if not (folder / "cases").is_dir():
        why = f"needs the shared data and cases in {folder}"
        if os.environ.get("CASTABLE_REQUIRE_SHARED") == "1":
            pytest.fail(f"{why} (CASTABLE_REQUIRE_SHARED=1)", pytrace=False)
        pytest.skip(why)
    return folder


@pytest.fixture(scope="session")
def full_home(shared):
    """A CASTABLE_HOME with every shared card, kept until the data or the importer changes."""
    data = shared / "data" / "oracle-cards.jsonl.gz"
    digest = hashlib.sha256(data.read_bytes())
    for source in sorted(IMPORTER.glob("*.py")):
        digest.update(source.read_bytes())
    home = CHECKOUT / ".pytest_cache" / "stores" / digest.hexdigest()[:16]
    if not (home / "complete").exists():
        # An import is atomic, so runs that race here do no harm.
        done = subprocess.run(
            [sys.executable, "-m", "castable", "cards", "import", str(data)],
            env={**os.environ, "CASTABLE_HOME": str(home)},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            pytest.fail(f"could not import {data}: {done.stderr}", pytrace=False)
        (home / "complete").touch()
    return home


@pytest.fixture
def all_cards(full_home, castable_home, monkeypatch):
    """Points CASTABLE_HOME at the full store, which the test must not change."""
    monkeypatch.setenv("CASTABLE_HOME", str(full_home))
    return full_home


def pytest_runtest_setup(item):
    if item.get_closest_marker("patches") and not budget.__file__.endswith(".py"):
        pytest.skip("the solver is compiled")
