import json

import pytest

from castable.cli import main


@pytest.fixture
def run(capfd):
    def run(*argv):
        try:
            status = main([str(word) for word in argv])
        except SystemExit as stop:
            status = stop.code
        return status, *capfd.readouterr()

    return run


@pytest.fixture
def write(tmp_path):
    """Writes text, or a list of cases as JSON Lines."""

    def write(content, name=None):
        is_text = isinstance(content, str)
        path = tmp_path / (name or ("cases.yaml" if is_text else "cases.jsonl"))
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if is_text else "".join(json.dumps(case) + "\n" for case in content)
        path.write_bytes(text.encode())
        return path

    return write
