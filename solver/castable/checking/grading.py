"""Holds a case's expectations against the solver's answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec

from castable.api.asking import legal_plays, ways_of
from castable.api.inquiry import inquire
from castable.api.payment import Payment
from castable.api.play import Play
from castable.api.position import Position
from castable.api.request import Request
from castable.api.roster import Roster, has_words
from castable.board.board import Board
from castable.board.reasons import DOUBTS
from castable.budget import is_late
from castable.casting.doubts import unread_in
from castable.checking.cases import Case
from castable.checking.choices import ChosenPlay, as_chosen
from castable.checking.expectations import NAME_LISTS, PAYMENT_FACTS, Expectation, comparable, front
from castable.checking.results import GRADES, CaseOutcome, Data, Grade, Miss
from castable.checking.slips import slip_in
from castable.verifying.standing import standing_of
from castable_models.errors import ChoiceError, UnsureError
from castable_models.position.state import Id

MOST_CODES = 3
"""A play that gives more kinds of reason than this has not said which one is the cause."""
_NO_PAYMENT = "no payment is known"


class Answers:
    """What the solver says of one position. Nothing is worked out until it is needed."""

    def __init__(self, case: Case) -> None:
        self.state, self.position = case.state, Position(case.state)
        self._ways: dict[Id, list[Play]] = {}

    @cached_property
    def plays(self) -> list[Play]:
        return legal_plays(self.position)

    @cached_property
    def unread(self) -> tuple[Data, ...]:
        return tuple(
            {"code": "unread", "rule": None, "message": f"{card}: {text}", "card": card}
            for card, text in unread_in(Board(self.state))
        )

    def ways(self, wanted: Expectation) -> list[Play]:
        """Every way to play the expectation's card, selected or not."""
        if wanted.subject not in self._ways:
            try:
                self._ways[wanted.subject] = ways_of(inquire(self.state), wanted.subject)
            except ChoiceError:  # in the position, but only as an effect
                self._ways[wanted.subject] = []
        return self._ways[wanted.subject]

    def refusals(self, wanted: Expectation) -> list[Play]:
        return [p for p in self.ways(wanted) if p.verdict == "illegal" and wanted.selects(p)]

    def plan(self, cast: tuple[str, ...]) -> Data:
        from castable.api.planning import plan_answer

        return plan_answer(self.position, cast=list(cast))


def grade(case: Case, answers: Answers | None = None) -> CaseOutcome:
    """Grades a case. Raises ChoiceError if an expectation names something that is not there."""
    answers = answers or Answers(case)
    checked = len(case.expect) + case.exhaustive + bool(case.cast)
    misses = [miss for wanted in case.expect if (miss := check(wanted, answers))]
    if case.exhaustive:
        misses += _others(case, answers)
    if case.cast:
        misses += _plan(case, answers.plan(case.cast))
    slips = [slip for wanted in case.expect if (slip := _slip(wanted, answers))]
    worst = GRADES[max((GRADES.index(miss.grade) for miss in misses), default=0)]
    return CaseOutcome(
        worst if checked or case.has_expect else None,
        tuple(misses),
        checked=checked,
        warnings=tuple(slips),
    )


def _slip(wanted: Expectation, answers: Answers) -> str | None:
    if wanted.legal or any(map(wanted.selects, answers.plays)):
        return None
    return slip_in(wanted, answers.ways(wanted))


def check(wanted: Expectation, answers: Answers) -> Miss | None:
    selected = [play for play in answers.plays if wanted.selects(play)]
    legal = [play for play in selected if play.verdict == "legal"]
    unsure = [play for play in selected if play.verdict == "unsure"]
    if wanted.text and not selected:
        _require_text(wanted, answers)
    if wanted.chooses and (ways := list(filter(wanted.selects, answers.ways(wanted)))):
        return _check_chosen(wanted, as_chosen(wanted, ways))
    if not wanted.legal and legal:
        return Miss("wrong", wanted.written, f"legal: {described(legal[0], legal[0].payment)}")
    if unsure and not legal:
        return Miss("declined", wanted.written, f"unsure: {unsure[0].key}", reasons_of(unsure))
    miss = None
    if wanted.legal:
        miss = _unmet(wanted, legal, unsure) if legal else _not_listed(wanted, answers)
    return miss or (_wrong_reason(wanted, answers.refusals(wanted)) if wanted.reason else None)


def _check_chosen(wanted: Expectation, chosen: list[ChosenPlay]) -> Miss | None:
    legal, unsure, refused = (
        [each for each in chosen if each.verdict == verdict]
        for verdict in ("legal", "unsure", "illegal")
    )
    if not wanted.legal and legal:
        return Miss("wrong", wanted.written, f"legal: {legal[0].play.key}")
    if unsure and not legal:
        return Miss("declined", wanted.written, f"unsure: {unsure[0].play.key}", reasons_of(unsure))
    if not wanted.legal:
        return _wrong_reason(wanted, refused) if wanted.reason else None
    if not legal:
        found = refused[0].judgement
        step = f", at step {found.step}" if found and found.step else ""
        actual = f"{'this payment is illegal' if found else 'illegal with these choices'}{step}"
        return Miss(
            "wrong", wanted.written, f"{actual}: {refused[0].play.key}", reasons_of(refused)
        )
    if wanted.payment is not None:
        return _unmet_by_own(wanted, legal[0])
    return _unmet(wanted, [each.play for each in legal], [each.play for each in unsure])


def _unmet_by_own(wanted: Expectation, chosen: ChosenPlay) -> Miss | None:
    """What else the expectation asks of its own payment, which is legal."""
    assert chosen.judgement
    play = chosen.play
    if differing := _differing(wanted, play, chosen.payment):
        return _other_facts(wanted, play, differing)
    if not wanted.best or (standing := standing_of(chosen.judgement, wanted.objective)).optimal:
        return None
    level = standing.shortfall()
    if standing.optimal is None or level is None:
        return Miss("declined", wanted.written, "could not tell if it is among the best")
    gap = f"{level['level']} {level['best']} and not {level['payment']}"
    return Miss("wrong", wanted.written, f"better, with {gap}: {described(play, standing.best)}")


def _require_text(wanted: Expectation, answers: Answers) -> None:
    words = wanted.text or ""
    in_a_play = any(has_words(play.text, words) for play in answers.ways(wanted))
    if not in_a_play and not Roster(answers.state).mentions(words):
        raise ChoiceError(f"no ability in the position has the text {words!r}")


def _not_listed(wanted: Expectation, answers: Answers) -> Miss:
    refusals = answers.refusals(wanted)
    if refusals:
        actual = f"illegal: {refusals[0].key}"
    else:
        known = " | ".join(dict.fromkeys(play.key for play in answers.ways(wanted)))
        actual = f"no such play; the card has: {known}" if known else "no such play"
    reasons = reasons_of(refusals) + answers.unread
    return Miss("declined" if answers.unread else "wrong", wanted.written, actual, reasons)


def _unmet(wanted: Expectation, legal: list[Play], unsure: list[Play]) -> Miss | None:
    if wanted.plays not in (None, len(legal)):
        actual = f"{len(legal)} legal: {' | '.join(play.key for play in legal)}"
        return Miss("declined" if unsure else "wrong", wanted.written, actual, reasons_of(unsure))
    try:
        play, differing = closest(wanted, legal)
        if not differing or any(_ties(wanted, each) for each in legal):
            return None
    except UnsureError as error:
        reason = {"code": "limit", "rule": None, "message": str(error)}
        return Miss("declined", wanted.written, "could not tell if it is among the best", (reason,))
    if "max_x" in differing:  # The play that seems furthest off may be the one in doubt.
        play = next((each for each in legal if each.x and _doubts(each)), play)
    return _other_facts(wanted, play, differing)


def _other_facts(wanted: Expectation, play: Play, differing: Data) -> Miss:
    """Declined if the play is legal, but a doubt hangs over the figures that differ."""
    told = "; ".join(dict.fromkeys(_told(key, value) for key, value in differing.items()))
    is_certain = "goes_to" in differing or ("max_x" in differing and play.x is None)
    doubts = () if is_certain else _doubts(play)
    found: Grade = "declined" if doubts or is_late() else "wrong"
    return Miss(found, wanted.written, f"{told} ({play.key})", doubts)


def _doubts(play: Play) -> tuple[Data, ...]:
    return tuple(reason for reason in reasons_of([play]) if reason["code"] in DOUBTS)


def _ties(wanted: Expectation, play: Play) -> bool:
    """Whether the play meets the facts with any payment that is best under the objective."""
    from castable.checking.ties import describes_a_best  # Most cases never need it.

    def fits(payment: Payment) -> bool:
        return all(_meets(wanted, key, fact(play, key, payment)) for key in wanted.facts)

    request = Request(**wanted.choices, objective=wanted.objective or "plain")
    of_play = [key for key in wanted.facts if key not in PAYMENT_FACTS]
    return (
        play.action != "land"
        and all(_meets(wanted, key, fact(play, key, _payment(wanted, play))) for key in of_play)
        and describes_a_best(play, request, wanted.facts, fits)
    )


def _payment(wanted: Expectation, play: Play) -> Payment | None:
    if wanted.choices:
        return play.pay(**wanted.choices, objective=wanted.objective)
    if wanted.facts.keys().isdisjoint(PAYMENT_FACTS):
        return None
    is_default = wanted.objective in (None, "default", "sensible")
    return play.payment if is_default else play.pay(objective=wanted.objective)


def closest(wanted: Expectation, legal: list[Play]) -> tuple[Play, Data]:
    """The play that meets most of the facts, with its own values for the others."""
    found = []
    for play in legal:
        found.append((play, _differing(wanted, play, _payment(wanted, play))))
        if not found[-1][1]:
            break
    return min(found, key=lambda pair: len(pair[1]))


def _differing(wanted: Expectation, play: Play, payment: Payment | None) -> Data:
    actual = {key: fact(play, key, payment) for key in wanted.facts}
    return {key: value for key, value in actual.items() if not _meets(wanted, key, value)}


def fact(play: Play, key: str, payment: Payment | None) -> Any:
    """The play's value for an expectation's key; for `keeps`, the cards that it pays with."""
    if key == "mana_value":
        return play._mana_value(payment.x if payment else None)
    if key == "max_x":
        return play.x and play.x.max
    if key in ("goes_to", "counters"):
        return {"goes_to": None, "counters": {}, **(play.after or {})}[key]
    if payment is None:
        return _NO_PAYMENT
    if key == "keeps":
        return [name for heading in NAME_LISTS for name in getattr(payment, heading)]
    return None if key == "total_cost" and play.action == "land" else getattr(payment, key)


def is_known(value: object) -> bool:
    return value is not _NO_PAYMENT


def _meets(wanted: Expectation, key: str, value: Any) -> bool:
    if not is_known(value):
        return False
    if key == "keeps":
        return {face for name in value for face in name.split(" // ")}.isdisjoint(wanted.facts[key])
    return bool(comparable(key, value) == wanted.facts[key])


def counted(names: Any) -> list[str]:
    return [f"{count} {name}" if count > 1 else name for name, count in Counter(names).items()]


def _told(key: str, value: Any) -> str:
    if not is_known(value):
        return _NO_PAYMENT
    if key == "keeps" or key in NAME_LISTS:
        return f"{'uses' if key == 'keeps' else key} [{', '.join(counted(value))}]"
    return f"{key} is {'none' if value in (None, '', {}) else value}"


def focused_codes(refusals: Sequence[Play | ChosenPlay]) -> list[str]:
    """The codes that `reason` may name, in the order in which `why` gives them."""
    given = [list(dict.fromkeys(reason.code for reason in play.reasons)) for play in refusals]
    return [code for codes in given if len(codes) <= MOST_CODES for code in codes]


def _wrong_reason(wanted: Expectation, refusals: Sequence[Play | ChosenPlay]) -> Miss | None:
    if wanted.reason in focused_codes(refusals):
        return None
    reasons = reasons_of(refusals)
    codes = ", ".join(dict.fromkeys(reason["code"] for reason in reasons))
    actual = f"illegal for: {codes}" if codes else "`why` gives no such illegal play"
    return Miss("declined" if is_late() else "wrong", wanted.written, actual, reasons)


def unexpected(case: Case, answers: Answers) -> list[Play]:
    """The plays that no expectation speaks of."""
    whole = [wanted for wanted in case.expect if wanted.legal or not wanted.chooses]
    return [play for play in answers.plays if not any(w.selects(play) for w in whole)]


def _others(case: Case, answers: Answers) -> Iterator[Miss]:
    expected = {"exhaustive": True}
    for play in unexpected(case, answers):
        if play.verdict == "legal":
            yield Miss("wrong", expected, f"also legal: {play.key}")
        else:
            yield Miss("declined", expected, f"unsure: {play.key}", reasons_of([play]))
    if answers.unread:
        yield Miss("declined", expected, "unread text may allow other plays", answers.unread)


def _plan(case: Case, answer: Data) -> Iterator[Miss]:
    expected = {"cast": counted(case.cast), "found": case.found}
    reasons, line = tuple(answer.get("reasons") or ()), answer.get("line") or []
    played = ", ".join(f"{step.get('action')} {step.get('card')}" for step in line)
    cast = Counter(front(step["card"]) for step in line if step.get("action") == "cast")
    names = Roster(case.state).names
    missing = Counter(front(names[name].name) for name in case.cast) - cast
    if answer["found"] is None:
        yield Miss("declined", expected, "could not tell", reasons)
    elif answer["found"] != case.found:
        yield Miss("wrong", expected, f"found: {played}" if line else "no line exists", reasons)
    elif case.found and missing:
        yield Miss("wrong", expected, f"the line never casts {', '.join(missing)}: {played}")


def reasons_of(plays: Sequence[Play | ChosenPlay]) -> tuple[Data, ...]:
    found: list[Data] = []
    for play in plays:
        found += [each for each in msgspec.to_builtins(list(play.reasons)) if each not in found]
    return tuple(found)


def described(play: Play, payment: Payment | None) -> str:
    if payment is None or play.action == "land":
        return play.key
    used = [_told(key, getattr(payment, key)) for key in NAME_LISTS if getattr(payment, key)]
    return ", ".join([f"{play.key} for {payment.total_cost}", *used])
