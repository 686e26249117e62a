"""One case to run, in a form that can be sent to another process."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from castable.api.settings import QuestionSettings
from castable.checking.cases import Case, heading_of, read_case
from castable.checking.grading import grade
from castable.checking.recording import record
from castable.checking.results import CaseOutcome, Heading, Result, unanswered
from castable.payment.solve import Engine
from castable_models.errors import CastableError
from castable_models.position.documents import Document
from castable_models.position.json_text import Undecoded, decoded


@dataclass(frozen=True, slots=True)
class Task:
    number: int
    heading: Heading
    content: Document | Case
    recording: bool = False
    engine: Engine = "auto"
    time_limit: float | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the line numbers apart, since a document keys them by `id()`."""
        content, lines = self.content, []
        if isinstance(content, Document) and content.lines:
            found = content.lines
            lines = [(part, found[id(part)]) for part in _parts(content.data) if id(part) in found]
            content = replace(content, lines={})
        rest = self.recording, self.engine, self.time_limit
        return _restored, (self.number, self.heading, content, lines, *rest)

    def opened(self) -> "Task":
        """This task with its line of JSON decoded, if that was left to whoever runs it."""
        if isinstance(self.content, Case) or not isinstance(self.content.data, Undecoded):
            return self
        document = decoded(self.content)
        return replace(self, heading=heading_of(document), content=document)

    def case(self) -> Case:
        if isinstance(self.content, Case):
            return self.content
        return read_case(decoded(self.content), self.recording)

    def result(self, outcome: CaseOutcome) -> Result:
        return Result(self.number, self.opened().heading, outcome)

    def run(self) -> CaseOutcome:
        """Grades or records the case. Never raises, so that the other cases keep their results."""
        start = time.perf_counter()
        try:
            with QuestionSettings(self.engine, self.time_limit):
                outcome = self._graded(self.case())
        except Exception as error:
            outcome = failure(error)
        return msgspec.structs.replace(outcome, seconds=time.perf_counter() - start)

    def _graded(self, case: Case) -> CaseOutcome:
        try:
            # An expected failure holds the right answer, which today's is not.
            return record(case) if self.recording and self.heading.xfail is None else grade(case)
        except CastableError as error:
            where = ", line ".join(map(str, filter(None, (self.heading.file, self.heading.line))))
            return CaseOutcome(error=f"{where}: {error}")


def failure(error: Exception) -> CaseOutcome:
    if isinstance(error, CastableError):
        return CaseOutcome(error=str(error))
    fault = f"{type(error).__name__}: {str(error)[:300]}"
    return unanswered("wrong", f"internal error, a fault in castable: {fault}")


def _parts(value: object) -> Iterator[object]:
    if isinstance(value, list | dict):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)


def _restored(number: int, heading: Heading, content: Any, lines: list[Any], *rest: Any) -> Task:
    if lines:
        content.lines.update({id(part): known for part, known in lines})
    return Task(number, heading, content, *rest)
