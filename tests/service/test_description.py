"""The OpenAPI description is true."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import castable
from castable.service.openapi import EXAMPLES, describe
from castable.service.operations import OPERATIONS
from castable.service.replies import reply
from tests.service.serving import POSITION, QUESTIONS, require_module

DESCRIPTION = describe()
VARIED = {
    "you": {
        "battlefield": [
            "2 Mountain",
            "Island",
            "Izzet Signet",
            {"token": "Treasure"},
            "Mind Stone",
        ],
        "hand": [
            "Blaze",
            "Everflowing Chalice",
            "Forest",
            "Force of Will",
            "Behold the Multiverse",
        ],
        "graveyard": ["Underworld Charger", "Faithless Looting", "unknown"],
    },
    "opponent": {"battlefield": ["Thalia, Guardian of Thraben"]},
}
REQUESTS = [
    *EXAMPLES.items(),
    *((op, {"position": POSITION, **more}) for op, more in QUESTIONS.items()),
    ("legal", {"position": VARIED}),
    ("legal", {"position": VARIED, "payments": False}),
    *(("why", {"position": VARIED, "card": card}) for card in ("Charger", "Force", "Behold")),
    ("pay", {"position": VARIED, "card": "Blaze", "x": 1, "targets": ["opponent"], "all": True}),
    ("plan", {"position": VARIED, "cast": ["Blaze"], "positions": True}),
    ("plan", {"position": POSITION, "cast": ["Bolt"]}),
    ("plan", {"position": POSITION, "maximize": "spells"}),
    ("apply", {"position": POSITION, "card": "Uro", "resolve": True}),
    ("verify", {"position": POSITION, "card": "Opt", "payment": {"tapped": ["Island"]}}),
]


def _validate(data, holder):
    schema = holder["content"]["application/json"]["schema"]
    Draft202012Validator({**schema, "components": DESCRIPTION["components"]}).validate(data)


@pytest.mark.parametrize(("op", "request_"), REQUESTS)
def test_requests_and_answers_are_as_described(op, request_):
    described = DESCRIPTION["paths"][f"/{op}"]["post"]
    _validate(request_, described["requestBody"])
    outcome, answer = reply(json.dumps(request_).encode(), OPERATIONS, op)
    assert outcome == "answer", answer
    _validate(json.loads(answer), described["responses"]["200"])


def test_a_key_is_required_if_it_is_always_written():
    schemas = DESCRIPTION["components"]["schemas"]
    assert set(schemas["Payment"]["required"]) == set(castable.Payment().to_dict())
    assert schemas["Step"]["required"] == ["do"]
    assert set(schemas["Range"]["properties"]) - set(schemas["Range"]["required"]) == {"except"}
    assert set(schemas["Line"]["properties"]) - set(schemas["Line"]["required"]) == {"position"}


def test_schemathesis_finds_no_server_error_and_no_undescribed_reply(server, tmp_path):
    require_module("schemathesis")
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    done = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
            *("--checks", f"{checks},response_schema_conformance", "--phases", "examples,fuzzing"),
            *("--max-examples", os.environ.get("CASTABLE_FUZZ_EXAMPLES", "10"), "--seed", "1"),
            *("--suppress-health-check", "all", "--generation-database", "none", "--no-color"),
        ],
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Tested: {len(OPERATIONS)}" in done.stdout
