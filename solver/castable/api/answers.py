"""The answers to `legal`, `why` and `pay`, as JSON data."""

from itertools import islice
from typing import Any

import msgspec

from castable.api.asking import ways_of
from castable.api.payment import payment_of
from castable.api.play import Play, inquire, particulars, plays_of
from castable.api.position import Position
from castable.api.request import Request, in_range
from castable.api.version import FORMAT, RULES, VERSION
from castable.api.wishes import as_list, ids_named
from castable.board.reasons import Reason, as_data
from castable.casting.doubts import unread_in
from castable.explain.words import listed
from castable.legality.analysis import Analysis
from castable.legality.paying import listed_price
from castable.legality.ruling import Ruling
from castable.payment.solve import Engine
from castable_models.cards.catalog import data_version
from castable_models.errors import ChoiceError, UnsureError
from castable_models.position.state import Id

Answer = dict[str, Any]

DEFAULT_LIMIT = 100
"""How many payments `all` lists for a play unless told."""
_X_NOT_ALLOWED = Reason("prohibited", "107.3a", "Its text does not allow that value of X.")


def _answer(analysis: Analysis, plays: list[Answer]) -> Answer:
    return {
        "format": FORMAT,
        "name": analysis.board.state.name,
        "unread": [{"card": card, "text": text} for card, text in unread_in(analysis.board)],
        "warnings": list(analysis.board.state.warnings),
        "read_as": [each._asdict() for each in analysis.board.state.spelling.read_as],
        "plays": plays,
        "solver": VERSION,
        "rules": RULES,
        "cards": data_version(),
    }


def legal_answer(position: Position, payments: bool = True, engine: Engine = "auto") -> Answer:
    analysis = inquire(position._state, engine)
    return _answer(analysis, [play.to_dict(payments) for play in plays_of(analysis)])


def why_answer(position: Position, card: Id) -> Answer:
    analysis = inquire(position._state)
    return _answer(analysis, [play.to_dict() for play in ways_of(analysis, card)])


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
    ways = ways_of(analysis, card, ids_named(analysis.board, as_list(choices.get("spare"))))
    plays = [play for play in ways if via in (None, play.via)]
    if via and ways and not plays:
        known = ", ".join(dict.fromkeys(play.via for play in ways))
        raise ChoiceError(f"{ways[0].card} cannot be played via {via!r}, only via: {known}")
    if choices.get("x"):
        plays = [play for play in plays if play._proposal.has_x] or plays
    if choices.get("repeats"):
        plays = [play for play in plays if play._proposal.repeatable] or plays
    count = (limit or DEFAULT_LIMIT) if all else None
    found = [_paid(play, Request(**choices), count) for play in plays]
    return _answer(analysis, [play for play in found if play["verdict"] != "illegal"] or found)


def _paid(play: Play, request: Request, count: int | None) -> Answer:
    data = play.to_dict(payments=False)
    try:
        deals = list(islice(play._deals(request), count + 1 if count else 1))
    except UnsureError as error:
        reasons = data["reasons"] or [msgspec.to_builtins(Reason("limit", None, str(error)))]
        return data | {"verdict": "unsure", "reasons": reasons}
    if not deals:
        return data if play.verdict != "legal" else data | _refusal(play, request)
    payments = [payment_of(deal, play._board) for deal in deals]
    first = payments[0]
    data |= play._costs(None if play.action == "land" else deals[0].price)
    data["payment"] = first.to_dict()
    if play.x and first.x is not None:
        data["x"]["value"] = first.x
        data["mana_value"] = play._mana_value(first.x)
    for name, each in data["repeats"].items():
        each["value"] = first.repeats.get(name, 0)
    if count:
        data["payments"] = [payment.to_dict() for payment in payments[:count]]
        data["more_payments"] = len(payments) > count
    return data


def _unmet(request: Request) -> Reason:
    """No rule stands against it: only the caller's own wishes do."""
    keep, spare = (listed(list(map(str, as_list(w)))) for w in (request.keep, request.spare))
    wishes = [f"keeping {keep} affordable"] * bool(keep) + [f"sparing {spare}"] * bool(spare)
    return Reason("mana", None, f"It can be paid, but not while {listed(wishes) or 'doing so'}.")


def _refusal(play: Play, request: Request) -> Answer:
    candidate, choice, _ = play._understand(request)
    reasons = particulars(Ruling(candidate, explain=True, choice=choice))
    if not in_range(candidate, choice):
        reasons = (_X_NOT_ALLOWED,)
    data: Answer = {"verdict": "illegal", "reasons": as_data(reasons or (_unmet(request),))}
    if play.x:
        data["x"] = play.x.to_dict() | {"value": choice.x}
        data["mana_value"] = play._mana_value(choice.x)
    asked = dict(choice.repeats)
    data["repeats"] = {n: r.to_dict() | {"value": asked.get(n, 0)} for n, r in play.repeats.items()}
    return data | play._costs(None if play.action == "land" else listed_price(candidate, choice))
