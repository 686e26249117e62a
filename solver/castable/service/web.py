"""The HTTP application. It only moves bytes: workers read the requests and write the replies."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from importlib.resources import files
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from castable.service.guard import SECURITY_HEADERS, Guard
from castable.service.openapi import STATUS, describe
from castable.service.operations import OPERATIONS
from castable.service.page_operations import PAGE_OPERATIONS
from castable.service.request_queue import RefusedRequestError, RequestQueue
from castable.service.settings import Settings
from castable.service.wire import Kind, encoded, failure
from castable_models.position.limits import MAX_BYTES

Endpoint = Callable[[Request], Awaitable[Response]]

_JSON = "application/json"
_MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}
_HEADERS = [(name.lower().encode(), value.encode()) for name, value in SECURITY_HEADERS.items()]
_UPLOAD_SECONDS = 30
_UNWATCHED_SECONDS = 0.5
"""Stopping a request costs a new worker, which is dearer than so much wasted work."""
_FILE_REQUESTS = 10
"""A file that the page opens may be as large as so many requests."""


def build_app(settings: Settings, quick: RequestQueue, slow: RequestQueue) -> ASGIApp:
    # FastAPI's documentation pages load their scripts from another host.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_exception_handler(HTTPException, _no_route)
    sizes = {"read": min(_FILE_REQUESTS * settings.max_bytes, MAX_BYTES)}
    questions = {
        f"/{op}": _asking(op, slow if op == "plan" else quick, sizes.get(op, settings.max_bytes))
        for op in OPERATIONS | PAGE_OPERATIONS
    }
    for path, endpoint in questions.items():
        app.add_route(path, endpoint, ["POST"])
    app.add_route("/openapi.json", _fixed(encoded(describe()), _JSON))
    # Read now, once: no request leads to a file.
    for file in (files("castable.service") / "page").iterdir():
        if media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]):
            path = "/" if file.name == "index.html" else f"/page/{file.name}"
            app.add_route(path, _fixed(file.read_bytes(), media_type))
    return _guarded(app, questions, Guard(settings.host, settings.allowed_hosts))


def _guarded(app: ASGIApp, questions: dict[str, Endpoint], guard: Guard) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        target = app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            if why := guard.objection(", ".join(headers.getlist("host")), headers.get("origin")):
                target = _refusal("forbidden", why)
            elif scope["method"] == "POST" and (endpoint := questions.get(scope["path"])):
                target = await endpoint(Request(scope, receive))  # It needs no middleware.
        await target(scope, receive, send_with_headers)

    return guarded


def _refusal(kind: Kind, message: str) -> Response:
    headers = {"Retry-After": "1"} if kind == "busy" else None
    return Response(failure(kind, message), STATUS[kind], headers, _JSON)


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = f"{error.detail.lower()}: POST a request to /{', /'.join(OPERATIONS)}"
    return Response(failure("request", message), error.status_code, error.headers, _JSON)


def _fixed(content: bytes, media_type: str) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        return Response(content, media_type=media_type)

    return endpoint


def _asking(op: str, queue: RequestQueue, max_bytes: int) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        try:
            work = queue.ask(op, await _body(request, max_bytes))
            outcome, reply = await _while_connected(request, work)
        except RefusedRequestError as error:
            return _refusal(error.kind, str(error))
        except ClientDisconnect:
            return _refusal("request", "the client has gone")
        return Response(reply, STATUS[outcome], media_type=_JSON)

    return endpoint


async def _body(request: Request, max_bytes: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            async for part in request.stream():
                body += part
                if len(body) > max_bytes:
                    message = f"past the limit of {max_bytes:,} bytes for a request"
                    raise RefusedRequestError("size", message)
    except TimeoutError:
        raise RefusedRequestError(
            "request", f"the body took over {_UPLOAD_SECONDS} s to come"
        ) from None
    return bytes(body)


async def _while_connected(
    request: Request, work: Coroutine[Any, Any, tuple[str, bytes]]
) -> tuple[str, bytes]:
    """The work's result. If the client leaves first, stops the work and raises ClientDisconnect."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    watcher: asyncio.Task[None] | None = None

    async def stop_on_leaving() -> None:
        await request.receive()  # After the body, all that can come is that the client has gone.
        task.cancel()

    def watch() -> None:
        nonlocal watcher
        watcher = loop.create_task(stop_on_leaving())

    timer = loop.call_later(_UNWATCHED_SECONDS, watch)
    try:
        return await work
    except asyncio.CancelledError:
        if watcher and watcher.done() and not task.uncancel():
            raise ClientDisconnect from None
        raise
    finally:
        timer.cancel()
        if watcher:
            watcher.cancel()
