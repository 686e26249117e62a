"""Writes recorded answers into case files. A file is replaced whole, or left as it was."""

import gzip
import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from castable.checking.expectations import KEYS
from castable.checking.results import Data, Result
from castable_models.decoding import decode_unicode, encode_like
from castable_models.errors import CastableError
from castable_models.position import fields
from castable_models.position.documents import Document
from castable_models.position.files import read_documents

Change = tuple[int, Document, Data]
"""A case's place in its file, the case, and its new values."""

_RECORDABLE = (".yaml", ".yml", ".json", ".jsonl", ".ndjson")


class SaveError(CastableError):
    """A file cannot be written."""


def digest(document: Document) -> str:
    return hashlib.sha256(ascii(document.data).encode()).hexdigest()


def _suffix(path: str) -> str:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1]


def require_report_path(path: str) -> None:
    """Raises if the report cannot be written there, or would replace a case file."""
    if _suffix(path) in _RECORDABLE:
        raise SaveError(f"{path}: --junit takes the XML file to write, and this is a case file")
    if not path or os.path.isdir(path):
        raise SaveError(f"{path!r}: --junit takes the XML file to write, not a folder")
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)


def write_atomically(path: str, content: bytes) -> None:
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
        with open(path, "wb") as file:
            file.write(content)
        return
    with _replacing(path, content):
        pass


@contextmanager
def _replacing(path: str, content: bytes) -> Iterator[str]:
    """A draft with this content, which takes the file's place unless the block raises."""
    target = os.path.realpath(path)
    try:
        with tempfile.TemporaryDirectory(
            prefix=".castable-", dir=os.path.dirname(target)
        ) as folder:
            draft = os.path.join(folder, os.path.basename(path))
            with open(draft, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            yield draft
            os.replace(draft, target)
    except OSError as error:
        raise SaveError(f"{path}: cannot be written: {error.strerror or error}") from None


def save_recorded(path: str, results: Sequence[Result]) -> None:
    """Writes recorded answers into a case file, if reading it back shows no other change."""
    if _suffix(path) not in _RECORDABLE or not os.path.isfile(path):
        raise SaveError(f"{path}: only a .yaml, .json or .jsonl file can be recorded into")
    if not os.access(path, os.W_OK):
        raise SaveError(f"{path}: cannot be written: it is read-only")
    documents = list(read_documents(path))
    if broken := next((each for each in documents if each.problem), None):
        raise SaveError(f"{broken.where}: nothing is recorded until this is mended")
    recorded = {result.heading.digest: result.outcome.recorded or {} for result in results}
    digests = [digest(document) for document in documents]
    if not set(recorded) <= set(digests):
        raise SaveError(f"{path}: it changed during the run, so nothing is recorded")
    changes = [(i, documents[i], recorded[key]) for i, key in enumerate(digests) if key in recorded]
    intended = [
        _plain(d.data, recorded.get(key)) for d, key in zip(documents, digests, strict=True)
    ]
    with _replacing(path, _rewritten(path, documents, changes)) as draft:
        if [each.problem or _plain(each.data) for each in read_documents(draft)] != intended:
            raise _unsafe(path)


def _unsafe(path: str) -> SaveError:
    return SaveError(
        f"{path}: nothing is recorded, as more than the answers would change; "
        "give each case an `expect` of its own, with no YAML anchor, in plain YAML or JSON"
    )


def _plain(data: Any, changes: Data | None = None) -> Any:
    """A case with its changes, and its keys as the reader understands them."""
    if not isinstance(data, dict):
        return data
    data = {fields.as_key(str(key)): value for key, value in data.items()} | (changes or {})
    with suppress(fields.FieldError):
        if isinstance(data.get("expect"), list):
            data["expect"] = [fields.mapping(item, (), KEYS) for item in data["expect"]]
    return data


def _rewritten(path: str, documents: list[Document], changes: list[Change]) -> bytes:
    """The file's new content, in its own compression, encoding and line endings."""
    with open(path, "rb") as file:
        raw = file.read()
    packed = raw.startswith(b"\x1f\x8b")
    raw = gzip.decompress(raw) if packed else raw
    try:
        text = decode_unicode(raw, "surrogateescape")
        newline = "\r\n" if "\r\n" in text else "\n"
        edit = _yaml if _suffix(path) in (".yaml", ".yml") else _json
        text = edit(text.replace("\r\n", "\n"), documents, changes).replace("\n", newline)
        raw = encode_like(raw, text)
    except ValueError:
        raise _unsafe(path) from None
    return gzip.compress(raw, mtime=0) if packed else raw


def _yaml(text: str, documents: list[Document], changes: list[Change]) -> str:
    from castable.checking.splicing import Edit, Splicer, applied, case_nodes

    text, nodes = case_nodes(text)
    if len(nodes) != len(documents):
        raise ValueError("the two readers disagree")
    splicer = Splicer(text)
    edits: list[Edit] = []
    for index, document, new in changes:
        edits += splicer.edits(nodes[index], _plain(document.data), _plain(document.data, new))
    return applied(text, edits)


def _json(text: str, documents: list[Document], changes: list[Change]) -> str:
    """Rewrites each changed JSON case in place, on one line if it was on one."""
    from castable.checking.splicing import applied

    spans = list(_json_spans(text))
    if len(spans) != len(documents):
        raise ValueError("the two readers disagree")
    edits = []
    for index, document, new in changes:
        start, end = spans[index]
        rows = text[start:end].split("\n")
        margin = rows[-1].removesuffix(rows[-1].lstrip()) if rows[1:] else ""
        step = rows[1].removesuffix(rows[1].lstrip()).removeprefix(margin) if rows[1:] else None
        assert isinstance(document.data, dict)
        keys = {fields.as_key(key): key for key in document.data}
        data = document.data | {keys.get(key, key): value for key, value in new.items()}
        written = json.dumps(data, indent=step, ensure_ascii=text[start:end].isascii())
        edits.append((start, end, written.replace("\n", "\n" + margin)))
    return applied(text, edits)


def _json_spans(text: str) -> Iterator[tuple[int, int]]:
    between = re.compile(r"(?:[\s,\[\]\ufeff]|(?:#|//|---|```).*)*")
    decoder, at = json.JSONDecoder(), 0
    while (gap := between.match(text, at)) and gap.end() < len(text):
        _, at = decoder.raw_decode(text, gap.end())
        yield gap.end(), at
