import io
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from castable.cli import main
from castable.service import operations
from castable.service.stdio import serve_lines
from tests.service.serving import COMMAND, POSITION, QUESTIONS, require

CLIENT = Path(__file__).parents[2] / "examples" / "client.mjs"
FINE = json.dumps({"id": "next", "op": "legal", "position": POSITION}).encode()


def replies(*lines, max_bytes=10_000):
    lines = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
    output = io.BytesIO()
    serve_lines(io.BytesIO(b"\n".join(lines)), output, max_bytes)
    return [json.loads(line.decode("ascii")) for line in output.getvalue().splitlines()]


@pytest.mark.parametrize(
    ("op", "words"),
    [
        ("legal", []),
        ("why", ["Bolt"]),
        ("pay", ["Uro", "--keep", "Opt", "--all", "--limit", "2"]),
        ("plan", ["--cast", "Uro"]),
        ("apply", ["Opt"]),
        ("advance", ["upkeep"]),
        ("model", ["Uro"]),
        ("verify", ["Opt", "payment.json"]),
    ],
)
def test_a_reply_is_the_commands_answer_and_the_id(op, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("position.json").write_text(json.dumps(POSITION))
    Path("payment.json").write_text(json.dumps(QUESTIONS["verify"]["payment"]))
    main([op, "position.json", *words, "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert "error" not in answer
    assert replies({"id": 7, "op": op, "position": POSITION, **QUESTIONS[op]}) == [
        {"id": 7, **answer}
    ]


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        (b"", "request", "a request is a JSON object"),
        (b"# hello", "request", "a request is a JSON object"),
        (b"[1]", "request", "got a list"),
        (b'{"op": "legal"', "request", "not valid JSON at column"),
        (b'{"op": "l\xe9gal"}', "request", "not valid UTF-8 at byte 10"),
        (b"[" * 4000 + b"]" * 4000, "request", "levels of nesting"),
        (b'{"id": ' + b"9" * 5000 + b"}", "request", "for a number"),
        (b"x" * 300_000, "size", "past the limit of 10,000 bytes"),
        (b'{"op": "legal", "position": {"you": {}, "you": {}}}', "request", "'you' is repeated"),
        (b'{"op": "legal", "position": {}, "\\ud800": 1}', "request", "surrogate"),
        ({"position": {}}, "request", "op: expected one of legal, why, pay, plan, apply, verify"),
        ({"op": ["legal"]}, "request", "op: expected one of"),
        ({"op": "read", "name": "a", "content": ""}, "request", "op: expected one of"),
        ({"op": "why", "position": {}}, "request", "missing the key `card`"),
        ({"op": "legal", "position": "a.yaml"}, "request", "position: expected `object`"),
        ({"op": "legal", "position": {}, "paymnts": 1}, "request", "did you mean 'payments'?"),
        ({"op": "pay", "position": {}, "card": "a", "x": -1}, "request", "x: expected"),
        ({"op": "legal", "position": {"you": {"hand": ["Optt"]}}}, "input", "position.you.hand[0]"),
        ({"op": "why", "position": {}, "card": "Uro"}, "input", "no card or id"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_gets_one_error_and_the_next_its_answer(line, kind, words):
    bad, good = replies(line, FINE)
    assert bad["kind"] == kind
    assert words in bad["error"]
    assert (good["id"], len(good["plays"])) == ("next", 2)


@pytest.mark.parametrize("label", [0, "é\u2028😀", "\ud800", [1, {"a": None}], 10**30, 1.5, None])
def test_any_id_comes_back_with_answers_and_with_errors(label):
    got = replies({"id": label, "op": "legal", "position": {}}, {"id": label, "op": "nothing"})
    assert [(reply["id"], "error" in reply) for reply in got] == [(label, False), (label, True)]


def test_a_value_may_be_for_an_integer_id():
    lands = [{"card": "Island", "id": number} for number in (1, 2)]
    pay = {"op": "pay", "position": {"you": {"battlefield": lands, "hand": ["Opt"]}}, "card": "Opt"}
    got = replies(*(pay | {"values": {str(dear): 9}} for dear in (1, 2)))
    assert [reply["plays"][0]["payment"]["steps"][0]["id"] for reply in got] == [2, 1]


def test_the_size_limit_is_exact():
    assert all("plays" in reply for reply in replies(FINE, FINE, max_bytes=len(FINE)))
    assert [reply["kind"] for reply in replies(FINE, FINE, max_bytes=len(FINE) - 1)] == ["size"] * 2


def test_a_byte_order_mark_and_carriage_returns_are_forgiven():
    assert [reply["id"] for reply in replies(b"\xef\xbb\xbf" + FINE + b"\r", FINE)] == ["next"] * 2


def test_a_fault_in_the_solver_costs_one_answer(monkeypatch):
    monkeypatch.setattr(operations, "why_answer", lambda *_: 1 / 0)
    bad, good = replies({"id": 1, "op": "why", "position": {}, "card": "a"}, FINE)
    assert (bad["id"], bad["kind"]) == (1, "internal")
    assert "plays" in good


def test_each_reply_is_flushed_before_the_next_request():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "serve", "--stdio"], **pipes) as service:
        for line, key in ((FINE, "plays"), (b"\xff", "error"), (FINE, "plays")):
            service.stdin.write(line + b"\n")
            service.stdin.flush()
            assert key in json.loads(service.stdout.readline())
        assert service.communicate() == (b"", b"")
    assert service.returncode == 0


def _run_client(*command):
    node = require(shutil.which("node"), "Node.js")
    return subprocess.run([node, CLIENT, *command], capture_output=True, text=True, timeout=120)


def test_the_javascript_client():
    done = _run_client(*COMMAND)
    legal, why, refused = done.stdout.splitlines()
    assert legal == "Underworld Charger via escape for {4}{B}, exiling Duress, Duress, Duress"
    assert why.startswith("Not Opt (mana): ")
    assert refused.startswith("Refused: no card or id")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_javascript_client_reports_a_service_that_is_not_there(tmp_path):
    done = _run_client(str(tmp_path / "absent"))
    assert done.returncode == 1
    assert "ENOENT" in done.stderr


def test_a_request_has_its_own_time_limit_and_engine():
    ask = {"op": "pay", "position": POSITION, "card": "Uro"}
    limits = [{"time_limit": 1e-9, "engine": "cp-sat"}, {"time_limit": 0}, {}]
    late, refused, full = replies(*(ask | each for each in limits))
    assert [reason["code"] for reason in late["plays"][0]["reasons"]] == ["limit"]
    assert (refused["kind"], full["plays"][0]["verdict"]) == ("request", "legal")
