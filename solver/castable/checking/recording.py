"""Today's answers, as expectations."""

from typing import Any

import msgspec

from castable.api.play import Play
from castable.api.position import Position
from castable.api.roster import Roster
from castable.checking.cases import Case
from castable.checking.expectations import (
    FACTS,
    NAME_LISTS,
    PAYMENT_FACTS,
    Expectation,
    front,
    read_expectation,
)
from castable.checking.grading import (
    Answers,
    check,
    closest,
    counted,
    fact,
    focused_codes,
    grade,
    is_known,
    unexpected,
)
from castable.checking.results import CaseOutcome, Data

_DESCRIBED = ("total_cost", "max_x", *NAME_LISTS, "life", "floating")


def recorded_case(position: Position) -> Data:
    """The position as a case that expects today's answers."""
    return position.to_dict() | (record(Case(position._state)).recorded or {})


def record(case: Case) -> CaseOutcome:
    """What to change in the case, and its grade once changed. Doubts are never recorded."""
    answers, roster = Answers(case), Roster(case.state)
    changes: Data = {}
    expect = [_updated(wanted, answers) for wanted in case.expect]
    blank = not (case.expect or case.cast)
    if blank or case.exhaustive:
        others = [play for play in unexpected(case, answers) if play.verdict == "legal"]
        added = [_expectation(play, answers.plays, roster) for play in others]
        expect += [item for index, item in enumerate(added) if item not in added[:index]]
    if expect != [wanted.written for wanted in case.expect]:
        changes["expect"] = expect
    sure = blank and not answers.unread and all(p.verdict == "legal" for p in answers.plays)
    if sure and not case.exhaustive:
        changes["exhaustive"] = True
    if case.cast and (found := answers.plan(case.cast)["found"]) not in (None, case.found):
        changes["found"] = found
    read = tuple(read_expectation(item, ("expect",), roster) for item in expect)
    now = msgspec.structs.replace(case, **(changes | {"expect": read}))
    return msgspec.structs.replace(grade(now, answers), recorded=changes or None)


def _updated(wanted: Expectation, answers: Answers) -> Data:
    """The expectation with today's values, selecting the same plays by the same keys."""
    miss = check(wanted, answers)
    if miss is None or miss.grade == "declined" or wanted.chooses:
        return wanted.written
    legal = [p for p in answers.plays if p.verdict == "legal" and wanted.selects(p)]
    gone = ("reason",) if legal else ("plays", "objective", *FACTS)
    data = {key: value for key, value in wanted.written.items() if key not in gone}
    if wanted.legal != bool(legal):
        data["legal"] = bool(legal)
    if not legal:
        codes = focused_codes(answers.refusals(wanted))
        data["reason"] = wanted.reason if wanted.reason in codes else next(iter(codes), None)
        return {k: v for k, v in data.items() if k != "reason" or v}
    if "plays" in data:
        data["plays"] = len(legal)
    for key, value in closest(wanted, legal)[1].items():
        if key == "keeps" and is_known(value):
            data[key] = [name for name in wanted.facts[key] if name not in map(front, value)]
        elif is_known(value):
            data[key] = _written(key, value)
    return _with_objective(data)


def _with_objective(data: Data) -> Data:
    """A recorded payment says what it was best under, so that its ties meet it too."""
    if data.get("objective") or data.keys().isdisjoint(PAYMENT_FACTS):
        return data
    return data | {"objective": "sensible"}


def _written(key: str, value: Any) -> Any:
    return counted(value) if key in NAME_LISTS else value


def selectors_of(play: Play, plays: list[Play], roster: Roster) -> Data:
    """The fewest keys that select the play among these."""
    data: Data = {"card": play.face if play.face in roster.names else play.card}
    if data["card"] not in roster.names:
        data = {"id": play.id}
    usual: Data = {
        "action": "cast",
        "zone": "hand",
        "via": "normal",
        "granted_by": None,
        "options": [],
    }
    if play.action in ("activate", "special"):
        usual["zone"] = "battlefield"
    other_plays = [
        other for other in plays if other.face == play.face and other.action == play.action
    ]
    for key in (*usual, "text", "id"):
        value = _selector(play, key)
        alike = [other for other in other_plays if _selector(other, key) == value]
        if (len(alike) < len(other_plays) and (value is not None or key == "granted_by")) or (
            value != usual.get(key, value)
        ):
            data[key] = value
        other_plays = alike
    return data


def _expectation(play: Play, plays: list[Play], roster: Roster) -> Data:
    """An expectation for the play, with its payment."""
    data = selectors_of(play, plays, roster)
    if play.action == "land":
        return data | {"legal": True}
    facts = {key: fact(play, key, play.payment) for key in _DESCRIBED}
    known = {key: value for key, value in facts.items() if value and is_known(value)}
    written = {key: _written(key, value) for key, value in known.items()}
    return _with_objective(data | (written or {"legal": True}))


def _selector(play: Play, key: str) -> Any:
    return list(play.options) if key == "options" else getattr(play, key)
