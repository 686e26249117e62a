"""Shrinks a case that `check` fails."""

from collections.abc import Hashable

from castable.checking.cases import Case, read_case
from castable.checking.grading import grade
from castable.checking.results import CaseOutcome, Data, Miss, Result
from castable.checking.tasks import Task
from castable.comparing.shrinking import count_objects, shrunk, tidy
from castable.comparing.work import MinimalCase
from castable_models.position import fields
from castable_models.position.documents import Document
from castable_models.position.keys import CASE_KEYS, POSITION
from castable_models.position.write import to_dict

_OF_A_REASON = ("code", "rule", "card", "need", "have")


def shrink_failing(task: Task) -> Result:
    """A MinimalCase, or if the case does not fail, its outcome as it is."""
    task = task.opened()
    outcome = task.run()
    if not any(miss.expected for miss in outcome.misses):
        return task.result(outcome)
    assert isinstance(task.content, Document)
    written = fields.mapping(task.content.data, (), POSITION.names)
    case = task.case()
    data = to_dict(case.state) | {key: written[key] for key in written if key in CASE_KEYS}
    if case.has_expect:
        data["expect"] = [wanted.written for wanted in case.expect]
    ways = _ways_of_failing(outcome)

    def holds(smaller: Data) -> bool:
        return _ways_of_failing(grade(_case(smaller))) == ways

    data = shrunk(data, holds)
    # Ids that are left out are numbered anew, which may break a tie another way.
    neat = tidy(data)
    return task.result(MinimalCase(case=neat if holds(neat) else data, objects=count_objects(data)))


def _case(data: Data) -> Case:
    return read_case(Document("", None, data))


def _ways_of_failing(outcome: CaseOutcome) -> set[Hashable]:
    return {_way(miss) for miss in outcome.misses}


def _way(miss: Miss) -> Hashable:
    """A play that is wrongly legal may be paid otherwise, but a refusal must keep its numbers."""
    actual = miss.actual.partition(" for {")[0] if miss.actual.startswith("legal") else miss.actual
    reasons = frozenset(tuple(map(reason.get, _OF_A_REASON)) for reason in miss.reasons)
    return miss.grade, repr(miss.expected), actual, reasons
