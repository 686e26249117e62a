import os
import subprocess
import sys
from importlib.metadata import entry_points

from tests.checking.samples import OPT, right, wrong


def pytest_in(folder, *arguments):
    """With the plugin that the entry point names, and no other."""
    (plugin,) = entry_points(group="pytest11", name="castable")
    command = [sys.executable, "-m", "pytest", "-q", "-p", plugin.value, *arguments]
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return done.stdout


def test_a_project_that_has_not_opted_in_is_left_alone(write, tmp_path):
    write("services: {}", "compose.yaml")
    write("import sys\ndef test_it(): assert 'castable' not in sys.modules", "test_a.py")
    assert pytest_in(tmp_path).splitlines()[-1].startswith("1 passed in")


def test_case_files_become_tests(write, tmp_path):
    write("[pytest]\ncastable_cases = cases/*.jsonl\n", "pytest.ini")
    write("services: {}", "compose.yaml")
    cases = [right(), right(), wrong(), wrong(xfail=True), OPT, right("typo", lfe=1)]
    write(cases, "cases/a.jsonl")
    out = pytest_in(tmp_path)
    assert "2 failed, 2 passed, 1 skipped, 1 xfailed" in out
    assert "actual    illegal: cast Shock from hand" in out
    assert "FAILED cases/a.jsonl::typo" in out


def test_the_flag_and_selection_by_tag(write, tmp_path):
    path = write([right(tags=["blue"]), wrong()])
    assert "1 passed, 1 deselected" in pytest_in(tmp_path, "--castable", path, "-k", "blue")
