"""What the service adds to a question, and whether it holds a steady load.

    python -m benchmarks.service stdio [FILE]...
    python -m benchmarks.service http [FILE]... [--rate 200] [--seconds 60] [--plans]

`http` starts a server of its own on 127.0.0.1, loads only that, and stops it. Either exits with 1
if its goal is missed.
"""

import argparse
import asyncio
import json
import math
import os
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import psutil

import castable
from benchmarks.positions import gather
from castable.api.answers import legal_reply
from castable.service.stdio import serve_lines
from castable_models.position.limits import MAX_BYTES

MOST_ADDED_MS = 0.3
MOST_GROWTH = 1.05
LEAST_SHARE_OF_RATE = 0.99
CONNECTIONS = 16
GRACE_SECONDS = 5
WARM_UP_ROUNDS = 6

_LENGTH = re.compile(rb"content-length: (\d+)", re.I)

_HARD_PLAN = {
    "you": {
        "battlefield": ["Underworld Breach", "6 Volcanic Island", "3 Lotus Petal"],
        "hand": ["Lion's Eye Diamond", "Brain Freeze", "Faithless Looting", "Manamorphose"],
        "graveyard": ["Dark Ritual", "Thought Scour", "20 Opt"],
        "library": ["30 Island"],
    }
}

Data = dict[str, Any]


def _requests(args: argparse.Namespace, most: int) -> list[Data]:
    sample = gather(args.files, most, seed=1)[:most]
    return [{"position": data, "payments": not args.no_payments} for data in sample]


def stdio(args: argparse.Namespace) -> bool:
    """CPU time through the service, less that of the same answers called for directly."""
    sample = _requests(args, 200)
    added, whole = [], []
    with open(os.devnull, "wb") as nowhere:
        for number, data in enumerate(sample):
            line = json.dumps({"id": number, "op": "legal", **data}).encode() + b"\n"

            def served(line: bytes = line) -> None:
                serve_lines(BytesIO(line), nowhere, MAX_BYTES)

            times = [(_cpu_ms(served), _cpu_ms(partial(_directly, data))) for _ in range(5)]
            through, direct = map(min, zip(*times, strict=True))
            added.append(through - direct)
            whole.append(through)
    print(f"{len(sample)} positions, CPU time, best of 5")
    print(f"through the service: median {statistics.median(whole):.2f} ms")
    print(f"added: median {statistics.median(added):.3f} ms, mean {statistics.mean(added):.3f} ms")
    return statistics.median(added) < MOST_ADDED_MS


def _directly(data: Data) -> None:
    legal_reply(castable.Position.from_dict(data["position"]), data["payments"])


def _cpu_ms(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


@contextmanager
def _own_server() -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "castable", "serve", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())
            if not found:
                raise SystemExit("the server did not start")
            yield int(found[1]), psutil.Process(server.pid)
        finally:
            server.terminate()
            try:
                server.wait(2 * GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                server.kill()


def _post(port: int, op: str, data: Data) -> bytes:
    """A whole request, written once so that sending it takes little from the server's cores."""
    body = json.dumps(data).encode()
    lines = [f"POST /{op} HTTP/1.1", f"Host: 127.0.0.1:{port}", "Content-Type: application/json"]
    return "\r\n".join([*lines, f"Content-Length: {len(body)}", "", ""]).encode() + body


class Client:
    """One connection to the benchmark's own server, opened again if it fails."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def status(self, request: bytes) -> str:
        """The status of the reply, or the name of the error that came in its place."""
        try:
            self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
            reader, writer = self._streams
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(_LENGTH.search(head)[1]))
        except (OSError, EOFError) as error:
            self.close()
            return type(error).__name__
        return head.split(maxsplit=2)[1].decode()

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


async def _load(
    port: int, requests: list[bytes], rate: float, total: int, seconds: float
) -> list[tuple[str, float]]:
    """Each reply's status and latency, for requests that go out on a fixed schedule.

    Latency counts from when each was due. After `seconds`, what is not answered is given up.
    """
    results, numbers, start = [], iter(range(total)), time.monotonic()

    async def send() -> None:
        with closing(Client(port)) as client:
            for number in numbers:
                due = start + number / rate
                if due > time.monotonic():
                    await asyncio.sleep(due - time.monotonic())
                status = await client.status(requests[number % len(requests)])
                results.append((status, 1000 * max(0, time.monotonic() - due)))

    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await asyncio.gather(*(send() for _ in range(CONNECTIONS)))
    return results


async def _keep_planning(port: int) -> None:
    request = _post(port, "plan", {"position": _HARD_PLAN, "limit": 10**9})
    with closing(Client(port)) as client:
        while await client.status(request) in ("200", "422"):
            await asyncio.sleep(0.1)


def _usage(processes: list[psutil.Process]) -> tuple[float, float, float, float]:
    """Megabytes, and the CPU seconds of this process, of the server and of its workers."""
    alive = [process for process in processes if process.is_running()]
    memory = sum(process.memory_info().rss for process in alive) / 1e6
    front, *workers = (sum(process.cpu_times()[:2]) for process in alive)
    return memory, time.process_time(), front, sum(workers)


def http(args: argparse.Namespace) -> bool:
    """Whether a server of its own holds the rate. It ends on time even if the server cannot."""
    sample = _requests(args, args.positions)
    with _own_server() as (port, server):
        return asyncio.run(_http(args, port, server, [_post(port, "legal", d) for d in sample]))


async def _http(
    args: argparse.Namespace, port: int, server: psutil.Process, requests: list[bytes]
) -> bool:
    # Each worker reads each card's text once, which a long-running server has behind it.
    await _load(port, requests, math.inf, WARM_UP_ROUNDS * len(requests), args.warm_up)
    processes, total = [server, *server.children()], args.rate * args.seconds
    samples, start = [_usage(processes)], time.monotonic()
    load = asyncio.create_task(
        _load(port, requests, args.rate, total, args.seconds + GRACE_SECONDS)
    )
    plans = asyncio.create_task(_keep_planning(port)) if args.plans else None
    for wait in [args.seconds / 4] * 3 + [None]:
        await asyncio.wait([load], timeout=wait)
        samples.append(_usage(processes))
    results, took = load.result(), time.monotonic() - start
    if plans:
        plans.cancel()
    statuses = Counter(status for status, _ in results)
    rate = statuses["200"] / max(took, args.seconds)
    print(f"{len(results)} of {total} requests in {took:.1f} s: {rate:.1f} a second")
    print(f"statuses: {dict(statuses)}")
    if len(results) < 2:
        return False
    cuts = statistics.quantiles([wait for _, wait in results], n=100, method="inclusive")
    memory, *cpu = zip(*samples, strict=True)
    own, front, workers = (1000 * (times[-1] - times[0]) / len(results) for times in cpu)
    print(f"latency: median {cuts[49]:.1f} ms, 95% {cuts[94]:.1f} ms, 99% {cuts[98]:.1f} ms")
    print(
        f"CPU a request: {own:.2f} ms in the client, {front:.2f} ms in the server, "
        f"{workers:.2f} ms in a worker"
    )
    print(f"memory by quarter, server and workers: {', '.join(f'{mb:.1f}' for mb in memory)} MB")
    held = statuses["200"] == total and rate >= LEAST_SHARE_OF_RATE * args.rate
    return held and memory[-1] <= MOST_GROWTH * memory[1]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.service")
    parser.add_argument("what", choices=("stdio", "http"))
    parser.add_argument("files", nargs="*", type=Path, help="decklists or position files")
    parser.add_argument("--no-payments", action="store_true", help="ask for verdicts only")
    parser.add_argument("--rate", type=int, default=200, choices=range(2, 2001), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, 601), metavar="N")
    parser.add_argument("--warm-up", type=int, default=40, choices=range(61), metavar="SECONDS")
    parser.add_argument("--positions", type=int, default=1000, choices=range(1, 10001), metavar="N")
    parser.add_argument("--plans", action="store_true", help="keep a hard plan running meanwhile")
    args = parser.parse_intermixed_args()
    met = {"stdio": stdio, "http": http}[args.what](args)
    print("The goal is met." if met else "The goal is MISSED.")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
