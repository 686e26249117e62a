"""What became of a case, as data."""

from typing import Any, Literal

import msgspec

Grade = Literal["right", "declined", "wrong"]
GRADES: tuple[Grade, ...] = ("right", "declined", "wrong")
"""From best to worst. A case has the grade of its worst expectation."""
Status = Literal["passed", "failed", "xfailed", "warned", "skipped", "error"]
Data = dict[str, Any]


class Heading(msgspec.Struct, frozen=True):
    """What is known of a case even if it cannot be read or never finishes."""

    file: str
    line: int | None = None
    name: str | None = None
    tags: tuple[str, ...] = ()
    xfail: str | None = None
    """Why it is expected to fail; empty if it is and gives no reason."""
    warnings: tuple[str, ...] = ()
    """What was lost in converting it from another program's file."""
    digest: str = ""
    """While recording: what to find it by when its file is written."""

    @property
    def where(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Miss(msgspec.Struct, frozen=True):
    """One expectation that was not met."""

    grade: Grade
    expected: Data
    actual: str
    reasons: tuple[Data, ...] = ()


class CaseOutcome(msgspec.Struct, frozen=True):
    grade: Grade | None = None
    """None if the case is bad input, or a bare position."""
    misses: tuple[Miss, ...] = ()
    error: str | None = None
    """Why the case is bad input."""
    checked: int = 0
    """How many expectations it has."""
    seconds: float = 0.0
    recorded: Data | None = None
    """The case's keys that recording would change, with their new values."""
    warnings: tuple[str, ...] = ()
    """Of expectations that hold only by what seems a slip."""


def unanswered(grade: Grade, why: str, seconds: float = 0.0) -> CaseOutcome:
    return CaseOutcome(grade, (Miss(grade, {}, why),), seconds=seconds)


class Result(msgspec.Struct, frozen=True):
    number: int
    """Its place among the cases of the run."""
    heading: Heading
    outcome: CaseOutcome

    @property
    def status(self) -> Status:
        grade = self.outcome.grade
        if grade is None:
            return "error" if self.outcome.error else "skipped"
        if self.heading.xfail is not None:
            return "failed" if grade == "right" else "xfailed"
        if grade == "right":
            return "warned" if self.outcome.warnings else "passed"
        return "warned" if self.heading.warnings else "failed"

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.heading.warnings + self.outcome.warnings

    def to_dict(self) -> Data:
        heading, outcome = self.heading, self.outcome
        return {
            "name": heading.name,
            "file": heading.file,
            "line": heading.line,
            "tags": list(heading.tags),
            "status": self.status,
            "grade": outcome.grade,
            "expectations": outcome.checked,
            "failures": msgspec.to_builtins(list(outcome.misses)),
            "warnings": list(self.warnings),
            "seconds": round(outcome.seconds, 6),
            **({"error": outcome.error} if outcome.error else {}),
        }
