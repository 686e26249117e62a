"""A document as a case: its position, and what is expected of it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from castable.api.roster import Roster
from castable.checking.expectations import Expectation, read_expectation
from castable.checking.results import Heading
from castable_models.position import fields
from castable_models.position.documents import Document
from castable_models.position.fields import FieldError
from castable_models.position.keys import POSITION
from castable_models.position.state import GameState


class Case(msgspec.Struct, frozen=True):
    """A position with its expectations. It holds its cards, so grading needs no card store."""

    state: GameState
    expect: tuple[Expectation, ...] = ()
    has_expect: bool = False
    """False for a bare position; an empty list is met, as the contract has it."""
    exhaustive: bool = False
    cast: tuple[str, ...] = ()
    found: bool | None = None


def heading_of(document: Document) -> Heading:
    """The case's name, place and tags. Never raises: `read_case` says what is wrong."""
    data: Mapping[str, Any] = {}
    tags: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    xfail = None
    if isinstance(document.data, Mapping):
        data = {fields.as_key(k): v for k, v in document.data.items() if isinstance(k, str)}
    with suppress(FieldError):
        tags = _tags(data.get("tags"))
        xfail = _xfail(data.get("xfail"))
        warnings = fields.lines(data.get("warnings"), ("warnings",))
    return Heading(document.source, document.line, document.name, tags, xfail, warnings)


def _tags(value: object) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else fields.listed(value, ("tags",))
    return tuple(
        fields.shown(tag) if isinstance(tag, int | float) else fields.text(tag, ("tags",)).strip()
        for tag in items
    )


def _xfail(value: object) -> str | None:
    if value is None:
        return None
    try:
        return "" if fields.flag(value, ("xfail",)) else None
    except FieldError:
        return fields.text(value, ("xfail",))


def read_case(document: Document, recording: bool = False) -> Case:
    """The case in a document. Raises PositionError, naming the file, line, key and cause."""
    state = document.parse()
    try:
        return _case(state, fields.mapping(document.data, (), POSITION.names), recording)
    except FieldError as error:
        line = document._line_of(error.place)
        where = f"{document.source}, line {line}" if line else document.source
        raise FieldError((), f"{where}: {error}") from None


def _case(state: GameState, data: dict[str, Any], recording: bool) -> Case:
    _tags(data.get("tags"))
    _xfail(data.get("xfail"))
    roster = Roster(state)
    expect = tuple(
        read_expectation(item, ("expect", index), roster)
        for index, item in enumerate(fields.listed(data.get("expect"), ("expect",)))
    )
    exhaustive, found = (
        None if data.get(key) is None else fields.flag(data[key], (key,))
        for key in ("exhaustive", "found")
    )
    cast = tuple(roster.counted(data.get("cast"), ("cast",)).elements())
    if found is not None and not cast:
        raise FieldError(("found",), "it goes with `cast`, the cards that a line of plays casts")
    if cast and found is None and not recording:
        raise FieldError(("cast",), "say with `found` whether some line of plays casts these")
    return Case(state, expect, data.get("expect") is not None, bool(exhaustive), cast, found)
