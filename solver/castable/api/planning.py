"""`plan`, and the answers to `castable plan` and `castable apply` as JSON data."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any

from castable.api.answers import base_reply
from castable.api.asking import ways_of
from castable.api.goals import Asked, goal_of, why_no_line
from castable.api.inquiry import certain, inquire
from castable.api.lazy_outcomes import WORK_OF_OUTCOMES, Outcome, reason_for
from castable.api.lines import Plan, PlanReply, steps_of
from castable.api.outcomes import outcomes, resolve
from castable.api.payment import Payment
from castable.api.play import Play
from castable.api.position import Position, state_with_priority
from castable.api.repaying import repaid
from castable.api.replies import Answer, BaseReply, as_json
from castable.api.settings import QuestionSettings
from castable.api.wishes import as_list
from castable.board.board import Board
from castable.board.reasons import Reason
from castable.budget import GRACE, WORK, Budget, OutOfWorkError, is_late, spend
from castable.legality.candidate import LIMIT
from castable.payment.solve import Engine
from castable.planning.goal import Goal
from castable.planning.line import FoundLine, find
from castable.planning.search import UNSEEN
from castable_models.errors import ChoiceError, IllegalPlayError
from castable_models.position.state import Id

DEFAULT_LIMIT = 3_000
"""Units of work, each about half a millisecond."""
_UNSEEN = Reason("hidden", None, "A card that the position does not name might help.")

_OUT_OF_TIME = Reason("limit", None, "Not every line was tried within the time limit.")


class LineReply(BaseReply, PlanReply):
    """The answer to `plan`. Its `position`, if asked for, is the one at the end of the line."""


class OutcomesReply(BaseReply):
    """The answer to `apply`. `play` is the key of the play that was made."""

    play: str | None
    outcomes: list[Outcome]


def plan(
    position: Position,
    cast: Asked | Iterable[Asked] = (),
    *,
    keep: Id | Iterable[Id] = (),
    maximize: str | None = None,
    values: Mapping[Id, int] | None = None,
    limit: int | None = None,
    engine: Engine = "auto",
    time_limit: float | None = None,
) -> Plan:
    """The shortest line that casts these cards, or the best by `maximize` or `values`.

    It ends with the cards and costs to `keep` still affordable.
    """
    if limit is not None and (type(limit) is not int or limit < 1):
        raise ChoiceError(f"the limit must be a whole number from 1 up, not {limit!r}")
    with QuestionSettings(engine, time_limit):
        board = Board(state_with_priority(position))
        asked, kept = [cast] if isinstance(cast, Mapping) else as_list(cast), as_list(keep)
        goal = goal_of(board, asked, kept, maximize, values)
        return _plan(board, goal, kept, limit or DEFAULT_LIMIT)


def _plan(board: Board, goal: Goal, keep: list[Id], limit: int) -> Plan:
    with certain():
        try:
            with Budget(inf):
                finding = find(board, goal, limit)
        except OutOfWorkError:
            return Plan(None, reasons=(_OUT_OF_TIME if is_late() else LIMIT,))
    reasons = _reasons(finding, limit)
    if finding.line is None and reasons:
        return Plan(None, reasons=reasons, work=finding.work)
    if finding.line is None:
        return Plan(False, reasons=why_no_line(board, goal, keep), work=finding.work)
    line = tuple(step for each in repaid(finding, goal, keep) for step in steps_of(each))
    score = finding.score if goal.maximize else None
    return Plan(True, line, not reasons, score, reasons, finding.work)


def _reasons(finding: FoundLine, limit: int) -> tuple[Reason, ...]:
    """Why a line, or a better one, may exist although none was found."""
    reasons = [_UNSEEN if gap is UNSEEN else reason_for(gap) for gap in finding.gaps]
    if not finding.exhausted:
        message = f"Not every line was tried within the work limit of {limit}."
        if finding.work < limit and finding.line is None:
            message = "A choice had too many options for every line to be tried."
        reasons.insert(0, _OUT_OF_TIME if is_late() else Reason("limit", None, message))
    return tuple(dict.fromkeys([*reasons, *finding.doubts]))


def plan_answer(
    position: Position,
    cast: Iterable[Asked] = (),
    maximize: str | None = None,
    values: Mapping[Id, int] | None = None,
    limit: int | None = None,
    positions: bool = False,
    keep: Iterable[Id] = (),
) -> Answer:
    """With `positions`, each step has the position before it, and the answer the one at the end."""
    found = plan(position, cast, keep=keep, maximize=maximize, values=values, limit=limit)
    reply: LineReply = {**base_reply(Board(position._state)), **found._reply()}
    if positions:
        stops = [position, *(step.position for step in found.line)]
        for step, before in zip(reply["line"], stops, strict=False):
            step["position"] = before
        reply["position"] = stops[-1]
    return as_json(reply)


def apply_answer(
    position: Position,
    card: Id | None,
    via: str | None = None,
    play: int | None = None,
    resolve: bool = False,
    payment: object = None,
    **choices: Any,
) -> Answer:
    """The outcomes of playing the card, and with `resolve` of all that it puts on the stack.

    With no card, those of the top of the stack. `play` picks among several ways, counting from 1.
    `payment` is the caller's own, in any form that `verify` takes.
    """
    depth = len(position._state.stack)
    chosen = None
    if card is None:
        if payment is not None:
            raise ChoiceError("a payment is for a card: name one")
        found = _resolved([Outcome(position)], depth - 1 if depth else _empty_stack())
    else:
        if payment is not None:
            chosen, payment = _as_paid(position, card, via, play, payment, choices)
        else:
            chosen = _the_play(position, card, via, play)
            payment = chosen.pay(**choices) if choices else None
            if choices and payment is None:
                raise IllegalPlayError(f"{chosen.key!r} cannot be paid for with those choices")
        found = list(outcomes(position, chosen, payment))
        found = _resolved(found, depth) if resolve else found
    key = chosen.key if chosen else None
    reply: OutcomesReply = {**base_reply(Board(position._state)), "play": key, "outcomes": found}
    return as_json(reply)


def _empty_stack() -> int:
    raise ChoiceError("the stack is empty, so there is nothing to resolve")


def _as_paid(
    position: Position,
    card: Id,
    via: str | None,
    number: int | None,
    payment: object,
    choices: dict[str, Any],
) -> tuple[Play, Payment]:
    """The way to play that the caller's own payment is for, and that payment."""
    from castable.verifying.judging import accepted

    stated = {"spliced" if key == "splice" else key: value for key, value in choices.items()}
    if wishes := sorted(stated.keys() - {"x", "repeats", "modes", "targets", "spliced"}):
        raise ChoiceError(f"`{wishes[0]}` picks a payment, so it cannot go with your own")
    ways = [_the_play(position, card, via, number)] if number else _open_ways(position, card, via)
    return accepted(ways, payment, card, **stated)


def _open_ways(position: Position, card: Id, via: str | None) -> list[Play]:
    ways = [each for each in ways_of(inquire(position._state), card) if via in (None, each.via)]
    open_ = [each for each in ways if each.verdict != "illegal"]
    if not open_:
        why = " ".join(dict.fromkeys(reason.message for each in ways for reason in each.reasons))
        raise IllegalPlayError(
            f"{card!r} cannot be played{f' via {via}' if via else ''}. {why}".strip()
        )
    return open_


def _the_play(position: Position, card: Id, via: str | None, number: int | None) -> Play:
    open_ = _open_ways(position, card, via)
    if number is None and len(open_) == 1:
        return open_[0]
    if number is None or not 1 <= number <= len(open_):
        listed = "; ".join(f"{at}: {each.key}" for at, each in enumerate(open_, 1))
        how = "by its number (`--play N`, or the key `play`)"
        raise ChoiceError(f"pick a way to play {open_[0].card} {how}: {listed}")
    return open_[number - 1]


def _resolved(found: list[Outcome], depth: int) -> list[Outcome]:
    """Resolve until the stack is this deep."""
    done: dict[Position, Outcome] = {}
    waiting = found[::-1]
    with certain(), Budget(WORK_OF_OUTCOMES, grace=GRACE) as budget:
        while waiting:
            first = waiting.pop()
            if len(first.position._state.stack) <= depth or first.lost:
                done.setdefault(first.position, first)
                continue
            spend(1000 + len(first.choices) + len(first.not_modelled))
            if budget.work < WORK:  # Each resolution is to have a question's worth.
                raise ChoiceError(
                    "there are too many outcomes to resolve at once: resolve one step at a time"
                )
            waiting += [
                Outcome(
                    each.position,
                    first.choices + each.choices,
                    first.not_modelled + each.not_modelled,
                    each.lost,
                )
                for each in reversed(resolve(first.position))
            ]
    return list(done.values())
