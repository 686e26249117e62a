"""What the service adds to a question, and whether it holds a steady load.

    python -m benchmarks.service stdio [FILE]...
    python -m benchmarks.service http [FILE]... [--rate 200] [--seconds 60] [--plans]

`http` starts a server of its own on 127.0.0.1, loads only that, and stops it. Either exits with 1
if its goal is missed.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPException
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any

import psutil

import castable
from benchmarks.positions import gather
from castable.api.answers import legal_answer
from castable.service.stdio import serve_lines
from castable_models.position.limits import MAX_BYTES

MOST_ADDED_MS = 0.3
MOST_GROWTH = 1.05
LEAST_SHARE_OF_RATE = 0.99
CONNECTIONS = 16
GRACE_SECONDS = 5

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
    legal_answer(castable.Position.from_dict(data["position"]), data["payments"])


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


def _post(connection: HTTPConnection, op: str, body: bytes) -> str:
    try:
        connection.request("POST", f"/{op}", body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        response.read()
    except (OSError, HTTPException) as error:
        connection.close()
        return type(error).__name__
    return str(response.status)


class Load:
    """Requests go out on a fixed schedule. Latency counts from when each was due."""

    def __init__(self, port: int, bodies: list[bytes], rate: int, seconds: int) -> None:
        self.port, self.bodies, self.rate, self.total = port, bodies, rate, rate * seconds
        self.results: list[tuple[str, float]] = []
        self._numbers = count()
        self.start = time.monotonic()
        self.end = self.start + seconds
        self.threads = [
            threading.Thread(target=self._send, daemon=True) for _ in range(CONNECTIONS)
        ]
        for thread in self.threads:
            thread.start()

    def _send(self) -> None:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=GRACE_SECONDS)
        for number in self._numbers:
            if number >= self.total or time.monotonic() > self.end + GRACE_SECONDS:
                break
            due = self.start + number / self.rate
            time.sleep(max(0, due - time.monotonic()))
            status = _post(connection, "legal", self.bodies[number % len(self.bodies)])
            self.results.append((status, 1000 * (time.monotonic() - due)))
        connection.close()

    def wait(self) -> float:
        """Returns how long it all took."""
        for thread in self.threads:
            thread.join()
        return time.monotonic() - self.start


def _plan_until(port: int, end: float) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    body = json.dumps({"position": _HARD_PLAN, "limit": 10**9}).encode()
    while time.monotonic() < end and _post(connection, "plan", body) in ("200", "422"):
        time.sleep(0.1)


def _usage(processes: list[psutil.Process]) -> tuple[float, float, float]:
    """Megabytes, and the CPU seconds of the server and of its workers."""
    memory = sum(process.memory_info().rss for process in processes) / 1e6
    front, *workers = (sum(process.cpu_times()[:2]) for process in processes)
    return memory, front, sum(workers)


def http(args: argparse.Namespace) -> bool:
    sample = _requests(args, 500)
    bodies = [json.dumps(data).encode() for data in sample]
    with _own_server() as (port, server):
        # Each worker reads each card's text once, which a long-running server has behind it.
        Load(port, bodies, args.rate // 2 + 1, args.warm_up).wait()
        processes = [server, *server.children()]
        load, samples = Load(port, bodies, args.rate, args.seconds), [_usage(processes)]
        if args.plans:
            threading.Thread(target=_plan_until, args=(port, load.end), daemon=True).start()
        for _ in range(4):
            time.sleep(args.seconds / 4)
            samples.append(_usage(processes))
        took = load.wait()
    statuses = Counter(status for status, _ in load.results)
    cuts = statistics.quantiles([wait for _, wait in load.results], n=100, method="inclusive")
    memory, *cpu = zip(*samples, strict=True)
    front, workers = (1000 * (times[-1] - times[0]) / len(load.results) for times in cpu)
    rate = statuses["200"] / max(took, args.seconds)
    print(f"{len(load.results)} of {load.total} requests in {took:.1f} s: {rate:.1f} a second")
    print(f"statuses: {dict(statuses)}")
    print(f"latency: median {cuts[49]:.1f} ms, 95% {cuts[94]:.1f} ms, 99% {cuts[98]:.1f} ms")
    print(f"CPU a request: {front:.2f} ms in the server, {workers:.2f} ms in a worker")
    print(f"memory by quarter, server and workers: {', '.join(f'{mb:.1f}' for mb in memory)} MB")
    held = statuses["200"] == load.total and rate >= LEAST_SHARE_OF_RATE * args.rate
    return held and memory[-1] <= MOST_GROWTH * memory[1]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.service")
    parser.add_argument("what", choices=("stdio", "http"))
    parser.add_argument("files", nargs="*", type=Path, help="decklists or position files")
    parser.add_argument("--no-payments", action="store_true", help="ask for verdicts only")
    parser.add_argument("--rate", type=int, default=200, choices=range(2, 2001), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, 601), metavar="N")
    parser.add_argument("--warm-up", type=int, default=40, choices=range(61), metavar="SECONDS")
    parser.add_argument("--plans", action="store_true", help="keep a hard plan running meanwhile")
    args = parser.parse_intermixed_args()
    met = {"stdio": stdio, "http": http}[args.what](args)
    print("The goal is met." if met else "The goal is MISSED.")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
