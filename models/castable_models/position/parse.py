"""Plain data to a `GameState`. docs/positions.md describes the format."""

import re
from collections.abc import Mapping
from typing import Any

from castable_models.position import fields, limits
from castable_models.position.entries import EntryReader
from castable_models.position.fields import FieldError, Place
from castable_models.position.keys import FORMAT, OPPONENT_KEYS, PLAYER, POSITION, ZONES
from castable_models.position.naming import CardFinder
from castable_models.position.prompts import with_card_found
from castable_models.position.state import YOU, Entry, GameState, Id, Player, Spelling

Seat = tuple[Place, dict[str, Any]]


def parse_position(data: object, lang: str = "en") -> GameState:
    """The position that `data` describes. Raises PositionError, naming the place and the cause.

    `lang` is the language of a position that does not give its own.
    """
    if not isinstance(data, Mapping):
        raise FieldError((), f"a position is a mapping of keys to values, got {fields.shown(data)}")
    # Before the keys: a later format may have new ones.
    _check_format(data.get("format"))
    top = fields.mapping(data, (), POSITION.names)
    _check_format(top.get("format"))
    seats = _seats(top)
    names = CardFinder(
        top.get("cards"), lang if top.get("lang") is None else _language(top["lang"])
    )
    reader = EntryReader(names, _player_ids(seats), None)
    state = _read(top, seats, reader)
    if reader.needs_second_reading():
        state = _read(top, seats, EntryReader(reader.names, reader.players, reader.given))
    return with_card_found(state, names) if state.prompt else state


def _check_format(value: object) -> None:
    if value is not None and (version := fields.number(value, ("format",))) != FORMAT:
        advice = "; upgrade castable" if version > FORMAT else ""
        raise FieldError(("format",), f"this version reads format {FORMAT}, not {version}{advice}")


def _seats(top: dict[str, Any]) -> list[Seat]:
    you: Seat = ("you",), fields.mapping(top.get("you"), ("you",), PLAYER.names)
    if top.get("opponents") is None:
        place = ("opponent",)
        return [you, (place, fields.mapping(top.get("opponent"), place, OPPONENT_KEYS))]
    if top.get("opponent") is not None:
        raise FieldError(("opponents",), "give `opponent` or `opponents`, not both")
    opponents = fields.listed(top["opponents"], ("opponents",))
    if not opponents:
        raise FieldError(("opponents",), "a game has at least one opponent")
    if len(opponents) > limits.MAX_OPPONENTS:
        raise FieldError(("opponents",), f"past the limit of {limits.MAX_OPPONENTS} opponents")
    return [you] + [
        (("opponents", index), fields.mapping(seat, ("opponents", index), OPPONENT_KEYS))
        for index, seat in enumerate(opponents)
    ]


def _default_id(number: int) -> str:
    return ("you", "opponent")[number] if number < 2 else f"opponent{number}"


def _player_ids(seats: list[Seat]) -> list[Id]:
    given: dict[int, Id] = {}
    taken = {"you"}
    for number, (place, seat) in enumerate(seats):
        if seat.get("id") is not None:
            given[number] = label = fields.label(seat["id"], (*place, "id"))
            if str(label) in taken:
                raise FieldError((*place, "id"), f"the id {fields.shown(label)} is used twice")
            taken.add(str(label))
    ids: list[Id] = ["you"]
    for number in range(1, len(seats)):
        default = _default_id(number)
        while default in taken:
            default += "'"
        ids.append(given.get(number, default))
    return ids


def _read(top: dict[str, Any], seats: list[Seat], reader: EntryReader) -> GameState:
    players = tuple([_player(seat, number, reader) for number, seat in enumerate(seats)])
    state = POSITION.read(top, (), reader)
    if reader.warnings:
        state["warnings"] = tuple(dict.fromkeys((*state.get("warnings", ()), *reader.warnings)))
    if reader.names.read_as:
        state["spelling"] = Spelling(tuple(reader.names.read_as.values()))
    return GameState(players, lang=reader.names.lang, **state)


def _language(value: object) -> str:
    code = fields.name(value, ("lang",)).lower()
    if not re.fullmatch(r"[a-z]{2,3}", code):
        raise FieldError(("lang",), f"expected a code such as en or fr, got {fields.shown(value)}")
    return code


def _player(seat: Seat, number: int, reader: EntryReader) -> Player:
    place, data = seat
    prefix = "" if number == YOU else f"{_default_id(number)}-"
    state: dict[str, Any] = {}
    for zone in ZONES:
        if (value := data.get(zone)) is not None:
            state[zone] = reader.zone(value, (*place, zone), number, prefix + zone)
    state |= PLAYER.read(data, place, reader)
    if (value := data.get("companion")) is not None:
        here = (*place, "companion")
        state["companion"] = _companion(
            reader.zone(value, here, number, prefix + "companion"), here
        )
    if "library" in state or "shuffled" in state:
        known = len(state.get("library", ())) + len(state.get("shuffled", ()))
        if "library_size" not in data or "shuffled" not in state:
            state.setdefault("library_size", known)
        if state.get("library_size", known) < known:
            cause = f"{state['library_size']} is fewer than the {known} cards listed in `library`"
            raise FieldError((*place, "library_size"), cause)
    return Player(reader.players[number], **state)


def _companion(entries: tuple[Entry, ...], place: Place) -> Entry | None:
    if len(entries) > 1:
        raise FieldError(place, "a player has at most one companion (CR 103.2b)")
    return entries[0] if entries else None
