"""A case file as a pytest file, and each of its cases as a test."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from castable.checking.finding import tasks_in
from castable.checking.tasks import Task
from castable.checking.wording import details, verdict
from castable.cli.terminal import one_line


class CaseFile(pytest.File):
    def collect(self) -> Iterator["CaseItem"]:
        names: Counter[str] = Counter()
        for task in tasks_in([str(self.path)]):
            name = one_line(task.heading.name or f"case {task.number + 1}").replace("::", ":")
            names[name] += 1
            name += f" ({names[name]})" if names[name] > 1 else ""
            yield CaseItem.from_parent(self, name=name, task=task)


class CaseItem(pytest.Item):
    def __init__(self, *, task: Task, **settings: Any) -> None:
        super().__init__(**settings)
        self.task = task
        self.extra_keyword_matches.update(task.heading.tags)

    def runtest(self) -> None:
        result = self.task.result(self.task.run())
        if result.status == "skipped":
            pytest.skip("nothing is expected")
        if result.status == "xfailed":
            pytest.xfail(one_line(result.heading.xfail))
        if result.status == "warned":
            pytest.xfail(one_line("; ".join(result.outcome.warnings) or "converted with warnings"))
        if result.status != "passed":
            lines = [verdict(result).upper(), *map(one_line, details(result))]
            pytest.fail("\n".join(lines), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, (self.task.heading.line or 1) - 1, self.name
