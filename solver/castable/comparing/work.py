"""What a worker does with a position: asks its own copy of the engine, or shrinks."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import msgspec

from castable.checking.results import CaseOutcome, Data, Result
from castable.checking.tasks import Task, failure
from castable.checking.wording import cited
from castable.comparing.causes import DisagreementCause
from castable.comparing.child_engine import ChildEngine, EngineFaultError
from castable.comparing.disagreements import Disagreement, ReplyCheck, Scope, as_disagreement
from castable.comparing.shrinking import ShrinkingCutShortError, count_objects, shrunk, tidy
from castable_models.position.documents import Document
from castable_models.position.parse import parse_position
from castable_models.position.state import GameState
from castable_models.position.write import to_dict

MOST_HANGS = 8
"""Shrinking waits for no more than this, since each takes the whole time limit."""


class MinimalCase(CaseOutcome, frozen=True, kw_only=True):
    case: Data
    objects: int
    cause: DisagreementCause | None = None


@dataclass
class Comparer:
    words: list[str]
    seconds: float
    scope: Scope
    to_shrink: Mapping[int, Disagreement] = field(default_factory=dict)
    """By the number of a task. The other tasks are only compared."""

    @cached_property
    def _engine(self) -> ChildEngine:
        return ChildEngine(self.words, self.seconds)

    def __call__(self, task: Task) -> Result:
        task, start = task.opened(), time.perf_counter()
        assert isinstance(task.content, Document)
        try:
            state = task.content.parse()
            if found := self.to_shrink.get(task.number):
                outcome: CaseOutcome = self._shrunk(state, found, task)
            else:
                outcome = self._compared(state)
        except Exception as error:
            problem = failure(error)
            outcome = CaseOutcome(error=problem.error or problem.misses[0].actual)
        # Both engines are given the position as it was read, whatever was lost or is expected.
        heading = msgspec.structs.replace(task.heading, xfail=None, warnings=())
        seconds = time.perf_counter() - start
        return Result(task.number, heading, msgspec.structs.replace(outcome, seconds=seconds))

    def _compared(self, state: GameState) -> CaseOutcome:
        try:
            reply = self._engine.ask(to_dict(state))
            if error := reply.get("error"):
                if reply.get("kind") == "input":  # It cannot set up the position.
                    return CaseOutcome(warnings=(str(error)[:300],))
                raise EngineFaultError("error", f"replied: {str(error)[:300]}")
            found = ReplyCheck(state, self.scope).disagreements(reply)
        except EngineFaultError as fault:
            found = [as_disagreement(fault)]
        return CaseOutcome("wrong" if found else "right", tuple(found), checked=1)

    def _shrunk(self, state: GameState, found: Disagreement, task: Task) -> MinimalCase:
        latest, hangs = found, 0

        def holds(data: Data) -> bool:
            nonlocal latest, hangs
            if hangs == MOST_HANGS:
                raise ShrinkingCutShortError
            now = disagreements_in(self._compared(parse_position(data)))
            hangs += any(each.cause.symptom == "hang" for each in now)
            # A mark may go but none may come, or it would slip from this fault into another.
            alike = [d for d in now if d.card == latest.card and d.cause.explains(latest.cause)]
            latest = min(alike, key=lambda each: len(each.cause.marks), default=latest)
            return bool(alike)

        data = to_dict(state)
        if not holds(data):
            return _case_of(data, found, task, "Not shrunk: it did not do so when asked again.")
        data = shrunk(data, holds)
        return _case_of(data, latest, task)


def unshrunk(task: Task, found: Disagreement, why: str) -> MinimalCase:
    """The whole position, for when its shrinking did not finish."""
    task = task.opened()
    assert isinstance(task.content, Document)
    return _case_of(to_dict(task.content.parse()), found, task, f"Not shrunk: {why}.")


def _case_of(data: Data, found: Disagreement, task: Task, *remarks: str) -> MinimalCase:
    notes = [f"{found.actual[0].upper()}{found.actual[1:].rstrip('.')}."]
    notes += [*map(cited, found.reasons), *remarks]
    case = {**data, "name": f"The engine {found.cause}", "note": "\n".join(notes)}
    case["source"] = ", ".join(filter(None, [task.heading.where, task.heading.name]))
    case["expect"] = [found.expected] if found.expected else []
    return MinimalCase(case=tidy(case), objects=count_objects(data), cause=found.cause)


def disagreements_in(outcome: CaseOutcome) -> list[Disagreement]:
    return [miss for miss in outcome.misses if isinstance(miss, Disagreement)]
