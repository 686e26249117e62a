"""Binds the port and runs the HTTP application until it is told to stop."""

import asyncio
import errno
import os
import socket
import time
from collections.abc import Callable
from importlib.util import find_spec
from typing import Literal

import uvicorn

from castable.service.request_queue import RequestQueue
from castable.service.settings import Settings
from castable.service.web import build_app
from castable_models.errors import CastableError

_MAX_CONNECTIONS = 1024
_SHUTDOWN_SECONDS = 5
_READY_WORKERS = 2
_PLAN_NICENESS = 10
HEAD_SECONDS = 10.0
"""A connection has this long to send the headers of a request, and at most twice as long."""


def serve_http(settings: Settings, announce: Callable[[str], None]) -> None:
    """Calls `announce` with the URL once requests can be answered."""
    with _listener(settings.host, settings.port) as listener:
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        url = f"http://{host}:{listener.getsockname()[1]}/"
        _Server(settings, lambda: announce(url)).run([listener])


class _Server(uvicorn.Server):
    """Workers start before it and stop before it, so no request waits on one that is not there."""

    def __init__(self, settings: Settings, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self._quick = RequestQueue(settings.workers, settings.seconds, settings.megabytes)
        self._slow = RequestQueue(
            max(settings.workers // 2, 1), settings.plan_seconds, settings.megabytes, _PLAN_NICENESS
        )
        self._swept_at = time.monotonic()
        self._idle: dict[object, object] = {}
        """At the last sweep, each connection with no request under way, and its last request."""
        config = uvicorn.Config(
            build_app(settings, self._quick, self._slow),
            lifespan="off",
            http=_protocol(),
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MAX_CONNECTIONS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._quick.start(_READY_WORKERS)
        await super().startup(sockets)
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        if (now := time.monotonic()) - self._swept_at >= HEAD_SECONDS:
            self._swept_at = now
            self._close_stalled()
        return await super().on_tick(counter)

    def _close_stalled(self) -> None:
        """Closes the connections that have finished no headers since the last sweep.

        uvicorn times only silence after a reply. Unlike a timer, a sweep costs a request nothing.
        """
        before, self._idle = self._idle, {}
        for connection in list(self.server_state.connections):
            request = getattr(connection, "cycle", None)
            if request is None or request.response_complete:
                self._idle[connection] = request
                if connection in before and before[connection] is request:
                    connection.shutdown()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await asyncio.gather(self._quick.stop(), self._slow.stop())
        await super().shutdown(sockets)


def _protocol() -> type[asyncio.Protocol] | Literal["h11"]:
    """An install with only FastAPI and uvicorn has the slower parser, which is uvicorn's own."""
    if find_spec("httptools") is None:
        return "h11"
    from castable.service.protocol import LimitedProtocol

    return LimitedProtocol


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Only for a socket that says it is TCP does asyncio turn off the 40 ms wait between writes.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except (OSError, TypeError, UnicodeError) as error:
        listener.close()
        cause = getattr(error, "strerror", None) or str(error)
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            cause = "the port is in use; choose another with --port, or any free one with --port 0"
        raise CastableError(f"cannot listen on {host[:100]} port {port}: {cause}") from None
    return listener
