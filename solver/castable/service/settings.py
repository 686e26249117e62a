"""Where the HTTP service listens, and how much it does for one request."""

import os
from dataclasses import dataclass, field

MAX_BYTES = 1_000_000
SECONDS = 10.0
PLAN_SECONDS = 30.0
PORT = 8765
MEGABYTES = 2_000


def default_workers() -> int:
    """At least two, so that one hard position never stops the rest."""
    return min(max(os.cpu_count() or 1, 2), 4)


@dataclass(frozen=True, slots=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = PORT
    allowed_hosts: tuple[str, ...] = ()
    workers: int = field(default_factory=default_workers)
    max_bytes: int = MAX_BYTES
    seconds: float = SECONDS
    plan_seconds: float = PLAN_SECONDS
    megabytes: int = MEGABYTES
