"""Opens a file of positions, whatever its compression, encoding and format."""

import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from typing import IO, Any

from castable_models.decoding import open_text
from castable_models.position import json_text, limits
from castable_models.position.documents import Document

_WRAPPING = re.compile(r"^(?:```|//).*", re.M)
_LINES_TO_SNIFF = 1000
_TEXT_TO_SNIFF = 1_000_000
# Each starts a line as no line of a position does.
_ARENA = re.compile(
    r"^(?:(?:\[\d+\] )?\[UnityCrossThreadLogger\]|Mono path\[0\]|Initialize engine version"
    r'|\{ ?"(?:transactionId|greToClientEvent)")',
    re.M,
)
_FORGE = re.compile(
    r"^(?:\[state\][ \t]*$|active(?:player|phase)[ \t]*="
    r"|(?:human|ai|p\d)[a-z]{0,20}(?:life|play|battlefield|hand)[ \t]*=)",
    re.M | re.I,
)
_XMAGE = re.compile(
    r"^[ \t]*(?:battlefield|hand|graveyard|library|exiled|commander|token|emblem|stack)"
    r":\w[^:\n]{0,100}:[^\n]{1,300}:[0-9]+[ \t]*$",
    re.M | re.I,
)


class _TooLargeError(Exception):
    pass


def read_documents(
    path: str | os.PathLike[str], content: bytes | None = None, defer: bool = False
) -> Iterator[Document]:
    """The positions in a YAML, JSON or JSON Lines file, gzipped or not; `-` is standard input.

    With `content`, nothing is opened, and `path` is only its name.
    With `defer`, JSON Lines are left for `json_text.decoded`.
    A Forge game state, XMage's `init.txt` or an MTG Arena log is converted as it is read.
    Never raises for bad input: what cannot be read is a document whose `parse` raises. There is
    always at least one document, and JSON Lines and logs are read only as they are asked for.
    """
    name = os.fspath(path)
    source = "standard input" if name == "-" else name
    problem, strays = "holds no position", 0
    try:
        with ExitStack() as stack:
            stream = _open(name, stack) if content is None else io.BytesIO(content)
            for document in _documents(_as_text(stream, stack), name, source, defer):
                problem = ""
                strays = 0 if isinstance(document.data, dict | json_text.Undecoded) else strays + 1
                if strays > limits.MAX_STRAYS:
                    raise _TooLargeError(limits.TOO_MANY_STRAYS)
                yield document
    except _TooLargeError as error:
        problem = str(error)
    except (EOFError, zlib.error) as error:
        problem = f"the gzip data is cut short or damaged ({error})"
    except OSError as error:
        problem = f"cannot be read: {error.strerror or error}"
    if problem:
        yield Document(source, None, problem=problem)


def _open(name: str, stack: ExitStack) -> IO[bytes]:
    if "\0" in name or (name == "-" and sys.stdin is None):
        raise OSError("no such file")
    return sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))


def _as_text(stream: Any, stack: ExitStack) -> IO[str]:
    if not hasattr(stream, "peek"):
        stream = io.BufferedReader(stream)
    if stream.peek(2)[:1] == b"\x1f":
        import gzip

        stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
    text = open_text(stream)
    stack.callback(text.detach)  # standard input stays open
    return text


def _unwrapped(text: str) -> str:
    """Without a Markdown fence around it, or a `//` comment above it. Line numbers are kept."""
    if text[:1000].lstrip().startswith(("```", "//")):
        return _WRAPPING.sub("", text, _LINES_TO_SNIFF)
    return text


def _documents(stream: IO[str], name: str, source: str, defer: bool) -> Iterator[Document]:
    suffix = os.path.splitext(name.lower().removesuffix(".gz"))[1]
    head: list[str] = []
    is_yaml = suffix in (".yaml", ".yml")
    is_stream = not is_yaml and _is_json_lines(stream, suffix, head)
    text = "".join(head)
    if not (is_stream or _ARENA.search(text)):
        text += stream.read(max(0, _TEXT_TO_SNIFF - len(text)))
    if _ARENA.search(text[:_TEXT_TO_SNIFF]):
        from castable_models.position.arena import read_log

        text += "" if text.endswith("\n") else stream.readline(limits.MAX_BYTES + 1)
        return read_log(_lines(stream, list(io.StringIO(text))), source)
    if is_stream:
        return json_text.read_lines(_lines(stream, head), source, defer)
    text += stream.read(max(0, limits.MAX_FILE_BYTES + 1 - len(text)))
    if len(text) > limits.MAX_FILE_BYTES:
        raise _TooLargeError(limits.TOO_LARGE_A_FILE)
    text = _unwrapped(text)
    if suffix == ".pzl" or _FORGE.search(text[:_TEXT_TO_SNIFF]):
        from castable_models.position.forge import read_state

        return iter([read_state(text, source)])
    if not is_yaml and _XMAGE.search(text[:_TEXT_TO_SNIFF]):
        from castable_models.position.xmage import read_init

        return read_init(text, source)
    may_be_json = not is_yaml and text.lstrip()[:1] in ("{", "[")
    if may_be_json and (documents := json_text.read_json(text, source, suffix == ".json")):
        return documents
    from castable_models.position.yaml_text import read_yaml

    return read_yaml(text, source)


def _is_json_lines(stream: IO[str], suffix: str, head: list[str]) -> bool:
    """Decides from the first lines, which it adds to `head`.

    It reads no further than it must: a caller on a pipe may be waiting for the first answer.
    """
    first = _next_filled(stream, head)
    named = suffix in (".jsonl", ".ndjson")
    if json_text.is_object(first) or (named and first.strip() not in ("{", "[")):
        return True
    if first.lstrip()[:1] in ("", "-", "#", "%") or first.strip() == "[":
        return False
    # A stream whose first line is broken is still a stream.
    second = _next_filled(stream, head)
    is_array = first.lstrip().startswith("[") and not first.rstrip().endswith("]")
    return not is_array and second.startswith("{") and json_text.is_object(second)


def _next_filled(stream: IO[str], head: list[str]) -> str:
    while len(head) < _LINES_TO_SNIFF and not (head and len(head[-1]) > limits.MAX_BYTES):
        head.append(line := stream.readline(limits.MAX_BYTES + 1))
        if not line.isspace() or len(line) > _LINES_TO_SNIFF:
            return line
    return ""


def _lines(stream: IO[str], head: list[str]) -> Iterator[str]:
    """The lines, of which one that is too long is cut off just past the limit."""
    skipped = 0
    rest = iter(lambda: stream.readline(limits.MAX_BYTES + 1), "")
    for line in chain(head, rest):
        if not skipped:
            yield line
        skipped = skipped + len(line) if len(line) > limits.MAX_BYTES and line[-1] != "\n" else 0
        if skipped > limits.MAX_SKIPPED_BYTES:
            raise _TooLargeError(f"a line is far {limits.TOO_MANY_BYTES}; the rest is not read")
