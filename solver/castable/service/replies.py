"""From the bytes of a request to the bytes of its reply, whatever goes wrong on the way."""

import re
from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from castable.service.operations import ServiceRequest
from castable.service.wire import Kind, encoded, failure
from castable_models.decoding import decode_unicode
from castable_models.errors import CardDataError, CastableError
from castable_models.position.fields import nearest, shown
from castable_models.position.json_text import read_lines

ReplyKind = Kind | Literal["answer"]

_FIELD_PATH = re.compile(r"(.*) - at `(?:key` in `)?\$\.?(.*)`", re.S)
_UNKNOWN_FIELD = re.compile(r"Object contains unknown field `(.*)`", re.S)


class _MalformedError(Exception):
    pass


def reply(
    raw: bytes, operations: Mapping[str, type[ServiceRequest]], op: str | None = None
) -> tuple[ReplyKind, bytes]:
    """The kind of reply, and its one line of ASCII. Without `op`, the request names its own."""
    label: object = None
    kind: Kind
    try:
        data, problem = _decoded(raw)
        label = data.get("id")
        if problem:
            raise _MalformedError(problem)
        return "answer", encoded({"id": label, **_request(data, operations, op).answer()})
    except _MalformedError as error:
        kind, message = "request", str(error)
    except CardDataError as error:
        kind, message = "internal", str(error)
    except CastableError as error:
        kind, message = "input", str(error)
    except MemoryError:
        kind, message = "size", "there is not enough memory for this request"
    except Exception as error:  # one request's fault must not end the service
        cause = f"{type(error).__name__}: {str(error)[:300]}"
        kind, message = "internal", f"internal error, a fault in castable: {cause}"
    return kind, failure(kind, message, label)


def _decoded(raw: bytes) -> tuple[dict[str, Any], str | None]:
    """The data, and any flaw that still leaves its `id` legible."""
    try:
        text = decode_unicode(raw).replace("\n", " ")
    except UnicodeDecodeError as error:
        raise _MalformedError(f"not valid UTF-8 at byte {error.start + 1}") from None
    document = next(read_lines([text], "request"), None)
    if document and isinstance(document.data, dict):
        return document.data, document.problem
    got = shown(document.data if document else text.strip())
    problem = document.problem if document else None
    raise _MalformedError(problem or f"a request is a JSON object, got {got}")


def _request(
    data: dict[str, Any], operations: Mapping[str, type[ServiceRequest]], op: str | None
) -> ServiceRequest:
    name = op or data.pop("op", None)
    if not isinstance(name, str) or name not in operations:
        raise _MalformedError(f"op: expected one of {', '.join(operations)}, got {shown(name)}")
    try:
        return msgspec.convert(data, operations[name])
    except msgspec.ValidationError as error:
        raise _MalformedError(_reworded(str(error), operations[name])) from None
    except UnicodeError:
        raise _MalformedError("some text has half of a surrogate pair") from None


def _reworded(message: str, kind: type[ServiceRequest]) -> str:
    """With the place first, as every other error has it."""
    if unknown := _UNKNOWN_FIELD.fullmatch(message):
        return f"unknown key {shown(unknown[1])}; {nearest(unknown[1], kind.__struct_fields__)}"
    placed = _FIELD_PATH.fullmatch(message)
    place, cause = (f"{placed[2]}: ", placed[1]) if placed else ("", message)
    cause = cause.replace("Object missing required field", "missing the key")
    return f"{place}{cause[0].lower()}{cause[1:300]}"
