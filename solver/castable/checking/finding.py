"""The cases in some files and folders."""

import dataclasses
import os
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from castable.checking.cases import heading_of
from castable.checking.results import Heading
from castable.checking.saving import digest
from castable.checking.tasks import Task
from castable.structs import replace
from castable_models.position.documents import Document
from castable_models.position.files import read_documents

SUFFIXES = (".yaml", ".yml", ".json", ".jsonl", ".ndjson", ".log")


def tasks_in(
    paths: Iterable[str],
    tags: Sequence[str] = (),
    names: Sequence[str] = (),
    recording: bool = False,
    defer: bool = False,
    lang: str = "en",
) -> Iterator[Task]:
    """Yields a task for each selected case, and for each unreadable one whatever the filters.

    `defer` leaves to `Task.opened` what need not be read here, lest workers wait for one reader.
    """
    number = 0
    for document in _documents(paths, defer and not (tags or names or recording)):
        heading = heading_of(document)
        unreadable = document.problem or not isinstance(document.data, dict)
        if unreadable or _wanted(heading, tags, names):
            heading = replace(heading, digest=digest(document)) if recording else heading
            yield Task(number, heading, dataclasses.replace(document, lang=lang), recording)
            number += 1


def _wanted(heading: Heading, tags: Sequence[str], names: Sequence[str]) -> bool:
    name = (heading.name or "").casefold()
    if tags and set(tags).isdisjoint(heading.tags):
        return False
    words = [word.casefold() for word in names]
    return not words or any(word in name or fnmatchcase(name, word) for word in words)


def _documents(paths: Iterable[str], defer: bool) -> Iterator[Document]:
    seen = set()
    for path in paths:
        for file in _files(path) if os.path.isdir(path) else [path]:
            if isinstance(file, Document):
                yield file
            elif (real := file if "\0" in file else os.path.realpath(file)) not in seen:
                seen.add(real)
                yield from read_documents(file, defer=defer)


def _files(folder: str) -> Sequence[str | Document]:
    """The case files under a path, hidden ones aside, and then the errors met on the way."""
    files: list[str] = []
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [os.path.join(parent, name) for name in sorted(names) if _is_case_file(name)]
    problems = [Document(e.filename, None, problem=f"cannot be read: {e.strerror}") for e in errors]
    empty = Document(folder, None, problem=f"holds no case file ({', '.join(SUFFIXES)})")
    return [*files, *problems] or [empty]


def _is_case_file(name: str) -> bool:
    return not name.startswith(".") and name.lower().removesuffix(".gz").endswith(SUFFIXES)
