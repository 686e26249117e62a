"""Binds the port and runs the HTTP application until it is told to stop."""

import errno
import os
import socket
from collections.abc import Callable

import uvicorn

from castable.service.settings import Settings
from castable.service.web import build_app
from castable_models.errors import CastableError

_MAX_CONNECTIONS = 1024
_SHUTDOWN_SECONDS = 2


def serve_http(settings: Settings, announce: Callable[[str], None]) -> None:
    """Calls `announce` with the URL once requests can be answered."""
    with _listener(settings.host, settings.port) as listener:
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        url = f"http://{host}:{listener.getsockname()[1]}/"

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                if self.started:
                    announce(url)

        config = uvicorn.Config(
            build_app(settings),
            lifespan="on",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MAX_CONNECTIONS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        Server(config).run([listener])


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
