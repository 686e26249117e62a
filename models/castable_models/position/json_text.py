"""Positions in JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import msgspec

from castable_models.position import limits
from castable_models.position.documents import Document
from castable_models.position.fields import shown

_NOT_DATA = ("#", "//", "---", "```")
_SPACE = re.compile(r"\s*")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise _RepeatedKeyError(key)
            seen.add(key)
    return found


class _RepeatedKeyError(Exception):
    pass


# The standard decoder, because the faster ones keep the last of two equal keys in silence.
_STRICT = json.JSONDecoder(object_pairs_hook=_object)
_LENIENT = json.JSONDecoder()


def is_object(line: str) -> bool:
    """Whether this line is a whole JSON object."""
    if not line.lstrip().startswith("{"):
        return False
    try:
        msgspec.json.decode(line.encode(errors="replace"), type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


class Undecoded(str):
    """A line of JSON, left for `decoded` to read, perhaps in another process."""


def decoded(document: Document) -> Document:
    if isinstance(document.data, Undecoded):
        found = _document(str(document.data), document.source, document.line or 1)
        return replace(found, lang=document.lang)
    return document


def read_lines(lines: Iterable[str], source: str, defer: bool = False) -> Iterator[Document]:
    """JSON Lines: each line stands or fails alone."""
    blank = 0
    for number, line in enumerate(lines, 1):
        text = line.strip().removeprefix("\ufeff")
        if len(line) > limits.MAX_BYTES or (text and not text.startswith(_NOT_DATA)):
            blank = 0
            line = line.rstrip("\n").removeprefix("\ufeff")
            if defer and text.startswith("{"):
                yield Document(source, number, Undecoded(line))
            else:
                yield _document(line, source, number)
        elif (blank := blank + 1 + len(line) // 100) > limits.MAX_BLANK_LINES:
            problem = f"past the limit of {limits.MAX_BLANK_LINES:,} blank lines in a row"
            yield Document(source, number, problem=problem)
            return


def read_json(text: str, source: str, strict: bool) -> Iterator[Document] | None:
    """An object, an array of them, or objects one after another.

    If the text is not JSON: None, or with `strict` a document that says why.
    """
    try:
        raw = text.encode(errors="replace")
        if text.lstrip().startswith("["):
            if raw.count(b",") > 10 * limits.MAX_VALUES:
                return iter([Document(source, None, problem=limits.TOO_MANY_IN_FILE)])
            items = msgspec.json.decode(raw, type=list[msgspec.Raw])
            return _array_items(raw, items, source)
        if too_large := _too_large(text):
            return iter([Document(source, None, problem=too_large)])
        return iter([_document(part, source, line) for line, part in _in_sequence(text)])
    except RecursionError:
        return iter([Document(source, None, problem=limits.TOO_DEEP)])
    except json.JSONDecodeError as error:
        return iter([_malformed(error, source, 1)]) if strict else None
    except (msgspec.DecodeError, ValueError):
        return iter([_document(text, source, 1)]) if strict else None


def _array_items(raw: bytes, items: list[msgspec.Raw], source: str) -> Iterator[Document]:
    offset, line = 0, 1
    for item in map(bytes, items):
        start = raw.index(item, offset)
        line += raw.count(b"\n", offset, start)
        yield _document(item.decode(), source, line)
        offset, line = start + len(item), line + item.count(b"\n")


def _in_sequence(text: str) -> Iterator[tuple[int, str]]:
    end, line = 0, 1
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += space[0].count("\n")
        _, end = _LENIENT.raw_decode(text, space.end())
        part = text[space.end() : end]
        yield line, part
        line += part.count("\n")


def _too_large(text: str) -> str | None:
    if len(text) > limits.MAX_BYTES:
        return limits.TOO_MANY_BYTES
    if len(text) > limits.MAX_VALUES and sum(map(text.count, ",[{")) > limits.MAX_VALUES:
        return limits.TOO_MANY_VALUES
    return None


def _document(text: str, source: str, line: int) -> Document:
    data, problem = None, _too_large(text)
    if problem is None:
        try:
            try:
                data = _STRICT.decode(text)
            except _RepeatedKeyError as error:
                data = _LENIENT.decode(text)
                problem = _repeated(text, error.args[0])
            if _is_too_deep(data):
                problem = limits.TOO_DEEP
        except json.JSONDecodeError as error:
            return _malformed(error, source, line)
        except RecursionError:
            problem = limits.TOO_DEEP
        except ValueError:
            problem = limits.TOO_LARGE_A_NUMBER
    return Document(source, line, data, problem)


def _repeated(text: str, key: str) -> str:
    """Names the mapping in which a key is repeated."""
    pending: list[tuple[str, Any]] = [("", json.loads(text, object_pairs_hook=tuple))]
    for path, value in pending:
        if isinstance(value, tuple):
            if [name for name, _ in value].count(key) > 1:
                return f"{path[1:]}: " * bool(path) + f"the key {shown(key)} is repeated"
            pending += [(f"{path}.{name[:40]}", item) for name, item in value]
        elif isinstance(value, list):
            pending += [(f"{path}[{index}]", item) for index, item in enumerate(value)]
    return f"the key {shown(key)} is repeated"


def _malformed(error: json.JSONDecodeError, source: str, first_line: int) -> Document:
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    if error.doc[: error.pos].rstrip().endswith(",") and error.doc[error.pos :][:1] in ("]", "}"):
        cause = "a comma may not come before a closing bracket"
    problem = f"not valid JSON at column {error.colno}: {cause[0].lower()}{cause[1:]}"
    return Document(source, first_line + error.lineno - 1, problem=problem)


def _is_too_deep(data: object) -> bool:
    level: list[Any] = [[data]]
    for _ in range(limits.MAX_DEPTH + 1):
        level = [
            item
            for parent in level
            for item in (parent.values() if type(parent) is dict else parent)
            if type(item) is dict or type(item) is list
        ]
        if not level:
            return False
    return True
