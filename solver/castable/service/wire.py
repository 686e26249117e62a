"""How replies are written."""

import json
import re
from typing import Literal, TypedDict

import msgspec

Kind = Literal["request", "input", "size", "time", "busy", "forbidden", "internal"]
"""Why there is no answer. docs/service.md says what each means."""

_NOT_ASCII = re.compile(r"[^\0-\x7f]+")


class ErrorReply(TypedDict):
    """Why a request has no answer."""

    error: str
    kind: Kind


def encoded(reply: dict[str, object]) -> bytes:
    """One line of ASCII, which no client's default charset or idea of a line break can spoil."""
    try:
        line = msgspec.json.encode(reply)
    except UnicodeEncodeError:
        # Half a surrogate pair, which JSON allows. The second pass writes NaN as null.
        plain = json.loads(
            json.dumps(reply, default=msgspec.to_builtins), parse_constant=lambda _: None
        )
        return json.dumps(plain, separators=(",", ":")).encode()
    if line.isascii():
        return line
    return _NOT_ASCII.sub(lambda match: json.dumps(match[0])[1:-1], line.decode()).encode()


def failure(kind: Kind, message: str, label: object = None) -> bytes:
    return encoded({"id": label, **ErrorReply(error=message, kind=kind)})
