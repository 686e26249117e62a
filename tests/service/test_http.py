import asyncio
import base64
import gzip
import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from castable.cli import main, serve
from castable.service import request_queue
from castable.service.guard import Guard
from castable.service.operations import OPERATIONS
from castable.service.replies import reply
from tests.service.serving import POSITION, QUESTIONS, require_module, serving

LEGAL = {"position": POSITION}


@pytest.mark.parametrize("op", OPERATIONS)
def test_http_gives_what_stdio_gives(client, op):
    request = {"id": "a", "position": POSITION, **QUESTIONS[op]}
    response = client.post(f"/{op}", json=request)
    assert response.status_code == 200
    assert response.content == reply(json.dumps(request | {"op": op}).encode(), OPERATIONS)[1]


def test_headers_that_do_not_end_are_refused(client):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as connection:
        connection.sendall(b"POST /legal HTTP/1.1\r\nHost: localhost\r\nLong: " + b"a" * 66_000)
        assert connection.recv(100).startswith(b"HTTP/1.1 400")
    assert client.post("/legal", json=LEGAL).status_code == 200


@pytest.mark.parametrize(
    ("body", "status", "kind"),
    [
        (b"", 400, "request"),
        (b"\xff", 400, "request"),
        (b'{"position": {"step": "lunch"}}', 422, "input"),
        (b" " * 1_000_001, 413, "size"),
        ([b" " * 400_000] * 3, 413, "size"),
    ],
    ids=["empty", "not UTF-8", "bad position", "large", "large in chunks"],
)
def test_a_bad_request_has_a_status_and_a_cause(client, body, status, kind):
    response = client.post("/legal", content=body)
    assert (response.status_code, response.json()["kind"]) == (status, kind)
    assert client.post("/legal", content=json.dumps(LEGAL, indent=2)).status_code == 200


def test_a_file_that_a_request_names_is_not_read(client, tmp_path):
    file = tmp_path / "position.json"
    file.write_text(json.dumps(POSITION))
    assert client.post("/legal", json={"position": str(file)}).status_code == 400
    verify = {"position": POSITION, "card": "Opt", "payment": str(file)}
    assert client.post("/verify", json=verify).status_code == 400
    content = base64.b64encode(b"name: sent").decode()
    opened = client.post("/read", json={"name": str(file), "content": content}).json()
    assert [each["name"] for each in opened["positions"]] == ["sent"]


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/page/%2e%2e/web.py", "/page/", "/legal/"])
def test_only_the_page_and_the_description_are_served(client, path):
    response = client.get(path)
    assert (response.status_code, response.json()["kind"]) == (404, "request")


def test_the_page_may_load_nothing_from_elsewhere(client):
    policy = client.get("/").headers["content-security-policy"]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none';")
    assert sources == {"'none'", "'self'", "'script'"}


@pytest.mark.parametrize("headers", [{"Host": "other.test"}, {"Origin": "http://other.test"}])
def test_another_site_is_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/legal", json=LEGAL, headers=headers).json()["kind"] == "forbidden"


@pytest.mark.parametrize(
    ("bound_to", "host", "origin", "admitted"),
    [
        ("127.0.0.1", "LOCALHOST:8765", "http://localhost:8765", True),
        ("127.0.0.1", "[::1]:8765", None, True),
        ("127.0.0.1", "cards.test", "https://cards.test", True),
        ("127.0.0.1", "127.0.0.1:8765", "https://cards.test", True),
        ("127.0.0.1", "", None, False),
        ("127.0.0.1", "localhost.other.test", None, False),
        ("127.0.0.1", "localhost:80@other.test", None, False),
        ("127.0.0.1", "localhost, other.test", None, False),
        ("127.0.0.1", "192.0.2.1", None, False),
        ("127.0.0.1", "localhost:8765", "null", False),
        ("127.0.0.1", "localhost:8765", "http://localhost:3000", False),
        ("0.0.0.0", "192.0.2.1:8765", None, True),
        ("0.0.0.0", "other.test", None, False),
    ],
)
def test_which_headers_are_admitted(bound_to, host, origin, admitted):
    assert (Guard(bound_to, ["cards.test"]).objection(host, origin) is None) == admitted


def _start_stuck_plan(server, client, threads):
    """A plan whose worker is stopped, so that it is slow on any machine."""
    before = psutil.Process(server.process.pid).children()
    assert client.post("/plan", json={"position": {}}).status_code == 200
    (planner,) = set(psutil.Process(server.process.pid).children()) - set(before)
    planner.suspend()
    return planner, threads.submit(client.post, "/plan", json=LEGAL | QUESTIONS["plan"])


@pytest.fixture
def own_server(request):
    with (
        serving("--workers", "1", *getattr(request, "param", ()), stderr=subprocess.PIPE) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
        ThreadPoolExecutor() as threads,
    ):
        yield server, client, threads


def test_a_slow_plan_holds_up_no_other_request(own_server):
    _, client, _ = own_server
    planner, plan = _start_stuck_plan(*own_server)
    assert [client.post("/legal", json=LEGAL).status_code for _ in range(20)] == [200] * 20
    assert not plan.done()
    planner.resume()
    assert plan.result().json()["found"] is True


@pytest.mark.parametrize("own_server", [("--plan-timeout", "3")], indirect=True)
def test_a_worker_that_overruns_is_ended_and_replaced(own_server):
    _, client, _ = own_server
    planner, plan = _start_stuck_plan(*own_server)
    assert (plan.result().status_code, plan.result().json()["kind"]) == (422, "time")
    assert not planner.is_running()
    assert client.post("/plan", json={"position": {}}).status_code == 200


@pytest.mark.parametrize("own_server", [("--plan-timeout", "600")], indirect=True)
def test_a_plan_stops_when_its_client_leaves(own_server):
    _, client, _ = own_server
    planner, plan = _start_stuck_plan(*own_server)
    planner.resume()
    plan.result()
    planner.suspend()
    with pytest.raises(httpx.ReadTimeout):
        client.post("/plan", json=LEGAL, timeout=httpx.Timeout(60, read=1))
    assert client.post("/plan", json={"position": {}}).status_code == 200
    assert not planner.is_running()


@pytest.mark.parametrize("own_server", [("--timeout", "600")], indirect=True)
def test_requests_whose_clients_have_left_hold_up_no_other(own_server):
    server, client, threads = own_server
    (worker,) = psutil.Process(server.process.pid).children()
    worker.suspend()
    impatient = httpx.Timeout(60, read=0.3)
    left = [threads.submit(client.post, "/legal", json=LEGAL, timeout=impatient) for _ in range(5)]
    assert all(isinstance(each.exception(), httpx.ReadTimeout) for each in left)
    assert client.post("/legal", json=LEGAL).status_code == 200
    assert not worker.is_running()


def test_a_connection_that_never_finishes_its_headers_is_closed():
    hasty = "from castable import cli; import castable.service.server as s; "
    hasty += "s.HEAD_SECONDS = 0.5; cli.main()"
    body = json.dumps(LEGAL).encode()
    head = b"POST /legal HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n" % len(body)
    with serving("--workers", "1", program=[sys.executable, "-c", hasty]) as server:

        def opened(sent):
            connection = socket.create_connection(("127.0.0.1", httpx.URL(server.url).port), 60)
            connection.sendall(sent)
            return connection

        with opened(head + b"\r\n") as slow, opened(head) as halting, opened(b"") as silent:
            assert (halting.recv(100), silent.recv(100)) == (b"", b"")
            slow.sendall(body)
            assert slow.recv(100).startswith(b"HTTP/1.1 200")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_worker_that_passes_its_memory_is_replaced():
    content = base64.b64encode(gzip.compress("😀".encode() * 20_000_000, 1)).decode()

    async def overfill():
        queue = request_queue.RequestQueue(1, 60, megabytes=70)
        try:
            with pytest.raises(request_queue.RefusedRequestError, match="limit of 70 MB"):
                await queue.ask("read", json.dumps({"name": "a.yaml", "content": content}).encode())
            return await queue.ask("legal", json.dumps(LEGAL).encode())
        finally:
            await queue.stop()

    assert asyncio.run(overfill())[0] == "answer"


def test_a_dead_worker_is_replaced(own_server):
    server, client, _ = own_server
    (worker,) = psutil.Process(server.process.pid).children()
    worker.kill()
    worker.wait(60)
    statuses = [client.post("/legal", json=LEGAL).status_code for _ in range(2)]
    assert statuses[-1] == 200


def test_ctrl_c_refuses_what_is_running_and_leaves_no_worker(own_server):
    server, client, _ = own_server
    _, plan = _start_stuck_plan(*own_server)
    assert [client.post("/legal", json=LEGAL).status_code for _ in range(20)] == [200] * 20
    workers = psutil.Process(server.process.pid).children()
    server.process.send_signal(signal.SIGINT)
    assert server.process.communicate(timeout=60)[1] == "castable: interrupted\n"
    assert plan.result().json()["error"] == "the server is stopping"
    assert [worker.is_running() for worker in workers] == [False, False]


def test_a_full_queue_is_refused(monkeypatch):

    async def crowd():
        queue = request_queue.RequestQueue(1, 60)
        asks = [queue.ask("legal", b'{"position": {}}') for _ in range(4)]
        results = await asyncio.gather(*asks, return_exceptions=True)
        await queue.stop()
        return [getattr(result, "kind", None) or result[0] for result in results]

    monkeypatch.setattr(request_queue, "MAX_WAITING", 2)
    assert asyncio.run(crowd()) == ["answer", "answer", "answer", "busy"]


def test_a_busy_port_is_a_clean_error(capsys):
    require_module("fastapi")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "the port is in use; choose another with --port" in capsys.readouterr().err


def test_a_missing_extra_is_a_clean_error(capsys, monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert main(["serve", "--port", "0"]) == 2
    assert "install the `serve` extra" in capsys.readouterr().err


@pytest.mark.parametrize(
    "flags",
    [
        ["--port", "70000"],
        ["--host", ""],
        ["--timeout", "nan"],
        ["--workers", "0"],
        ["--port", "1"],
    ],
)
def test_bad_flags_are_refused(flags, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--stdio", *flags])
    said = capsys.readouterr().err
    assert flags[0] in said
    assert ("is for HTTP" in said) == (flags == ["--port", "1"])
