"""Turns what a caller asks of a line into its goal, and says why no line meets it."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from castable.api.asking import can_pay, ways_of
from castable.api.inquiry import inquire
from castable.api.naming import face_named, objects_named
from castable.api.play import Play
from castable.api.position import Position
from castable.api.wishes import cost_named, count_of, ways_to_keep
from castable.board.board import Board
from castable.board.objects import GameObject
from castable.board.printed import of_face
from castable.board.reasons import DOUBTS, Reason
from castable.planning.goal import Goal
from castable.planning.wanted import Wanted
from castable.structs import replace
from castable_models.cards.card import Card
from castable_models.errors import ChoiceError, UnsureError
from castable_models.position.state import GameState, Id

Asked = Id | Mapping[str, Any]
"""A card's name or id, or that as `card` with any of `via`, `options` and `x`."""
MAX_CARDS_TO_CAST = 200
_KEYS = ("card", "via", "options", "x")


def goal_of(
    board: Board,
    cast: list[Asked],
    keep: list[Id],
    maximize: str | None,
    values: Mapping[Id, int] | None,
) -> Goal:
    if maximize not in (None, "mana", "spells", "values"):
        raise ChoiceError(f"cannot maximize {maximize!r}: choose mana, spells or values")
    if bool(values) != (maximize == "values") and maximize:
        raise ChoiceError("give either values to maximize, or mana or spells")
    if not isinstance(values, Mapping | None):
        raise ChoiceError(f"values must map cards to whole numbers, not be {values!r}")
    if max(len(cast), len(keep)) > MAX_CARDS_TO_CAST:
        raise ChoiceError(f"a line can be asked to cast at most {MAX_CARDS_TO_CAST} spells")
    worth: dict[Card, int] = {}
    for name, number in (values or {}).items():
        if type(number) is not int:
            raise ChoiceError(f"the value of {name!r} must be a whole number, not {number!r}")
        worth[_named(board, name)[1]] = number
    casts = tuple(_wanted(board, each) for each in cast)
    aim = "values" if worth else maximize or (None if casts else "mana")
    kept = frozenset(_named(board, each)[1] for each in keep if not cost_named(board, each))
    for each in keep:
        ways_to_keep(inquire(board.state), each)  # It refuses a permanent that has no play.
    return Goal(casts, aim, worth, partial(_keeps, keep) if keep else None, kept)


def _keeps(keep: list[Id], state: GameState) -> bool | Reason:
    try:
        return can_pay(Position(state), keep)
    except ChoiceError:  # The line has used the card up.
        return False
    except UnsureError as error:
        return Reason("unread", None, str(error))


def _wanted(board: Board, asked: Asked) -> Wanted:
    fields: Mapping[str, Any] = asked if isinstance(asked, Mapping) else {"card": asked}
    if "card" not in fields or not all(key in _KEYS for key in fields):
        raise ChoiceError(f"a play to make has `card`, and may have via, options and x: {asked!r}")
    name, via, options, x = map(fields.get, _KEYS)
    obj, card = _named(board, name)
    if not isinstance(via, str | None):
        raise ChoiceError(f"`via` of {card.name} must be a word such as flashback, not {via!r}")
    if options is not None and not (
        isinstance(options, list | tuple) and all(isinstance(each, str) for each in options)
    ):
        raise ChoiceError(f"`options` of {card.name} must be a list of words, not {options!r}")
    face = face_named(obj, fields["card"])
    meant = [at for at, each in enumerate(card.faces) if face in (None, each.name)]
    is_land = "land" in of_face(card, meant[0] if meant else 0).types
    chosen = None if options is None else frozenset(options)
    x = None if x is None else count_of("x", fields["x"])
    return Wanted(card, face, "land" if is_land else "cast", via, chosen, x)


def _named(board: Board, name: object) -> tuple[GameObject, Card]:
    if not isinstance(name, str | int):
        raise ChoiceError(f"name a card by its name or id, not by {name!r}")
    obj = objects_named(_with_whole_library(board), name)[0]
    if obj.entry.card is None:
        raise ChoiceError(f"{name!r} is an unknown card")
    return obj, obj.entry.card


def _with_whole_library(board: Board) -> Board:
    """For naming a card that is somewhere in it."""
    you, *opponents = board.state.players
    if not you.shuffled:
        return board
    you = replace(you, library=you.library + you.shuffled, shuffled=())
    return Board(replace(board.state, players=(you, *opponents)))


def why_no_line(board: Board, goal: Goal, keep: list[Id]) -> tuple[Reason, ...]:
    """What stands against each play now, or else that they cannot all be had."""
    found = [each for wanted in dict.fromkeys(goal.casts) for each in _against(board, wanted)]
    kept = " and ".join(map(str, keep))
    if not found and keep and _keeps(keep, board.state) is False:
        found.append(Reason("mana", "601.2h", f"No line leaves enough to pay for {kept}."))
    if not found:
        names = " and ".join(_in_words(each) for each in goal.casts) or "its plays"
        rest = f" and still leaves enough for {kept}" if keep else ""
        found.append(Reason("cost", "601.2h", f"No line that you survive pays for {names}{rest}."))
    return tuple(dict.fromkeys(found))


def _against(board: Board, wanted: Wanted) -> Iterable[Reason]:
    name = wanted.card.name
    if not any(obj.entry.card == wanted.card for obj in board.seen):
        return [Reason("permission", "601.3", f"No line gets {name} where it can be played.", name)]
    every = ways_of(inquire(board.state), wanted.face or name)
    ways = [way for way in every if wanted.fits(way._ruling.candidate.proposal)]
    if not ways:
        return [Reason("permission", "601.3", f"There is no such play: {_in_words(wanted)}.", name)]
    if any(way.verdict != "illegal" for way in ways):
        return []
    nearest: Play = min(ways, key=lambda way: (way.zone != "hand", len(way.reasons)))
    return [reason for reason in nearest.reasons if reason.code not in DOUBTS]


def _in_words(wanted: Wanted) -> str:
    details = [*sorted(wanted.options or ()), *([] if wanted.x is None else [f"X={wanted.x}"])]
    via = f" via {wanted.via}" if wanted.via else ""
    return f"{wanted.face or wanted.card.name}{via}{' with ' * bool(details)}{', '.join(details)}"
