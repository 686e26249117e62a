"""The answers to `legal`, `why` and `pay`, as JSON data."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from castable.api.asking import all_ways_of, play_of_cost, ways_of
from castable.api.caveats import particulars
from castable.api.inquiry import certain, inquire
from castable.api.play import Play, plays_of
from castable.api.position import Position
from castable.api.replies import Answer, BaseReply, PlayReply, PlaysReply, as_json
from castable.api.request import Request, in_range
from castable.api.version import FORMAT, RULES, VERSION
from castable.api.wishes import as_list, cost_asked, ids_named
from castable.board.board import Board
from castable.board.reasons import Reason
from castable.budget import GRACE
from castable.casting.doubts import unread_in
from castable.explain.words import listed
from castable.legality.analysis import Analysis
from castable.legality.paying import listed_price
from castable.legality.ruling import Ruling
from castable.legality.scored import ScoredPayment
from castable.structs import replace
from castable_models.cards.catalog import data_version
from castable_models.errors import ChoiceError, UnsureError
from castable_models.position.state import Id

DEFAULT_LIMIT = 100
"""How many payments `all` lists for a play unless told."""
_X_NOT_ALLOWED = Reason("prohibited", "107.3a", "Its text does not allow that value of X.")


def base_reply(board: Board) -> BaseReply:
    state = board.state
    return {
        "format": FORMAT,
        "name": state.name,
        "unread": [{"card": card, "text": text} for card, text in unread_in(board)],
        "warnings": state.warnings,
        "read_as": [
            {"name": name, "lang": lang, "card": card, "instead_of": instead_of}
            for name, lang, card, instead_of in state.spelling.read_as
        ],
        "solver": VERSION,
        "rules": RULES,
        "cards": data_version(),
    }


def _answer(analysis: Analysis, plays: list[PlayReply]) -> Answer:
    reply: PlaysReply = {**base_reply(analysis.board), "plays": plays}
    return as_json(reply)


def legal_answer(position: Position, payments: bool = True) -> Answer:
    return as_json(legal_reply(position, payments))


def legal_reply(position: Position, payments: bool = True) -> PlaysReply:
    """The answer to `legal` with its Structs still in it, for a caller that only encodes it."""
    analysis = inquire(position._state)
    plays = [play._reply(payments) for play in plays_of(analysis)]
    return {**base_reply(analysis.board), "plays": plays}


def why_answer(position: Position, card: Id) -> Answer:
    analysis = inquire(position._state)
    return _answer(analysis, [play._reply() for play in all_ways_of(analysis, card)])


def pay_answer(
    position: Position,
    card: Id,
    via: str | None = None,
    all: bool = False,
    limit: int | None = None,
    **choices: Any,
) -> Answer:
    """The ways to play the card that can be paid with these choices, or if none, why not."""
    analysis = inquire(position._state)
    plays = ways_to_pay(analysis, card, via, choices)
    count = (limit or DEFAULT_LIMIT) if all else None
    found = [paid_reply(play, Request(**choices), count) for play in plays]
    return _answer(analysis, [play for play in found if play["verdict"] != "illegal"] or found)


def ways_to_pay(
    analysis: Analysis, card: Id, via: str | None, choices: Mapping[str, Any]
) -> list[Play]:
    """The ways to play the card that these choices can be meant for."""
    ways = ways_of(analysis, card, ids_named(analysis.board, as_list(choices.get("spare"))))
    plays = [play for play in ways if via in (None, play.via)]
    if via and ways and not plays:
        known = ", ".join(dict.fromkeys(play.via for play in ways))
        raise ChoiceError(f"{ways[0].card} cannot be played via {via!r}, only via: {known}")
    if choices.get("x"):
        plays = [play for play in plays if play._proposal.has_x] or plays
    if choices.get("repeats"):
        plays = [play for play in plays if play._proposal.repeatable] or plays
    return plays


def cost_answer(
    position: Position, cost: str, all: bool = False, limit: int | None = None, **choices: Any
) -> Answer:
    """How to pay a cost that belongs to no play, or why it cannot be paid."""
    return paying_answer(play_of_cost(position._state, cost_asked(cost)), all, limit, **choices)


def paying_answer(
    play: Play, all: bool = False, limit: int | None = None, **choices: Any
) -> Answer:
    """The answer to `pay` for a play whose action is `pay`."""
    if choices.pop("via", None):
        raise ChoiceError("`via` is a way to play a card, so it cannot go with a cost")
    count = (limit or DEFAULT_LIMIT) if all else None
    return _answer(play._ruling.candidate.analysis, [paid_reply(play, Request(**choices), count)])


def paid_reply(play: Play, request: Request, count: int | None) -> PlayReply:
    """The play with its verdict and best payment for these choices; with `count`, so many."""
    data = play._reply(payments=False)
    scored_payments: list[ScoredPayment] = []
    cut_short = False
    try:
        for scored in islice(play._scored_payments(request), count + 1 if count else 1):
            scored_payments.append(scored)
        if not scored_payments:
            return data if play.verdict != "legal" else _refused(data, play, request)
    except UnsureError as error:
        if play.verdict == "illegal":
            return data
        if not scored_payments:
            reasons = data["reasons"] or (Reason("limit", None, str(error)),)
            return {**data, "verdict": "unsure", "reasons": reasons}
        cut_short = True
    payments = [play._payment_of(scored)._reply() for scored in scored_payments]
    first = payments[0]
    price = None if play.action == "land" else scored_payments[0].price
    data = {**data, **play._costs(price), "payment": first}
    data["countered_by"] = play._countered_by(scored_payments[0])
    data["after"] = play._after(scored_payments[0])
    _show_values(data, play, first.x, first.repeats)
    if count:
        data["payments"] = payments[:count]
        data["more_payments"] = cut_short or len(payments) > count
    return data


def _show_values(data: PlayReply, play: Play, x: int | None, repeats: Mapping[str, int]) -> None:
    """Makes these the `value` of the play's ranges."""
    if play.x and x is not None:
        data["x"], data["mana_value"] = replace(play.x, value=x), play._mana_value(x)
    data["repeats"] = {
        name: replace(each, value=repeats.get(name, 0)) for name, each in play.repeats.items()
    }


def _unmet(request: Request) -> Reason:
    """The reason when only the caller's `keep` or `spare` rules out every payment."""
    keep, spare = (listed(list(map(str, as_list(w)))) for w in (request.keep, request.spare))
    wishes = [f"keeping {keep} affordable"] * bool(keep) + [f"sparing {spare}"] * bool(spare)
    return Reason("mana", None, f"It can be paid, but not while {listed(wishes) or 'doing so'}.")


def _refused(data: PlayReply, play: Play, request: Request) -> PlayReply:
    with play._ruling.candidate.analysis.question(), certain():
        candidate, choice, _ = play._understand(request)
    ruling = Ruling(candidate, explain=True, choice=choice)
    if ruling.verdict == "unsure" and in_range(candidate, choice):
        raise UnsureError(ruling.reasons[0].message)
    reasons = particulars(ruling)
    if not in_range(candidate, choice):
        reasons = (_X_NOT_ALLOWED,)
    _show_values(data, play, choice.x, dict(choice.repeats))
    with candidate.analysis.question(GRACE):
        costs = play._costs(None if play.action == "land" else listed_price(candidate, choice))
    return {**data, **costs, "verdict": "illegal", "reasons": reasons or (_unmet(request),)}
