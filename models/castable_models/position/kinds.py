"""The kinds of value that a position's keys take: how each is read, written and described."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from castable_models.position import fields, limits, tallies
from castable_models.position.fields import Place
from castable_models.position.state import Tally

if TYPE_CHECKING:
    from castable_models.position.entries import EntryReader
    from castable_models.position.write import PositionWriter

Schema = dict[str, Any]
Read = Callable[[Any, Place, "EntryReader"], Any]
Write = Callable[[Any, "PositionWriter"], Any]
_NO_DEFAULT = object()


class Kind(NamedTuple):
    """A kind of value. Without `read` or `write`, the code for the key's mapping does that,
    because the value depends on other keys."""

    schema: Schema
    read: Read | None = None
    write: Write | None = None


class Key(NamedTuple):
    """One key of a mapping. Its value is kept in the state's field of the same name."""

    name: str
    kind: Kind
    about: str = ""
    always_written: bool = False
    """Otherwise it is left out when the field has its default."""


class KeyTable:
    """The keys of one kind of mapping, in the order in which they are written."""

    def __init__(self, struct: type[msgspec.Struct], *rows: Key) -> None:
        self.rows = rows
        self.names = frozenset(key.name for key in rows)
        self._readers = {key.name: key.kind.read for key in rows if key.kind.read}
        names, values = struct.__struct_fields__, struct.__struct_defaults__
        defaults = dict(zip(reversed(names), reversed(values), strict=False))
        self._writers = [
            (
                key.name,
                key.kind.write,
                _NO_DEFAULT if key.always_written else defaults.get(key.name),
            )
            for key in rows
        ]

    def read(self, data: dict[str, Any], place: Place, reader: "EntryReader") -> dict[str, Any]:
        """The fields that `data` gives values for. A null stands for an absent key."""
        found = {}
        for name, value in data.items():
            if value is not None and (read := self._readers.get(name)):
                found[name] = read(value, (*place, name), reader)
        return found

    def write(self, struct: object, writer: "PositionWriter", **given: Any) -> dict[str, Any]:
        """`struct` as plain data. `given` has values that are already written; None is absent."""
        data = {}
        for name, write, default in self._writers:
            if name in given:
                if given[name] is not None:
                    data[name] = given[name]
            elif write and (value := getattr(struct, name)) is not default:
                # Where the default is empty, so is any empty value: `used=()` is `used=False`.
                is_default = value == default if default or default is None else not value
                if not is_default:
                    data[name] = write(value, writer)
        return data

    def properties(self) -> Schema:
        """The JSON Schema of each key."""
        return {key.name: described(key.about, key.kind.schema) for key in self.rows}


def described(about: str, schema: Schema) -> Schema:
    return {"description": about, **schema} if about else schema


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


DEFINITIONS: dict[str, Schema] = {}
"""The parts of the JSON Schema that several keys refer to."""


def define(name: str, schema: Schema, about: str = "") -> Schema:
    """Adds `schema` to the definitions, and returns a reference to it."""
    DEFINITIONS[name] = described(about, schema)
    return ref(name)


def any_of(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def array(item: Schema) -> Schema:
    return {"type": "array", "maxItems": limits.MAX_OBJECTS, "items": item}


def one_or_more(item: Schema) -> Schema:
    return any_of(item, array(item))


def card_list(mapping: Schema) -> Schema:
    """The schema of a list of cards, each of which is a name or such a mapping."""
    return any_of(NULL, _CARD_LINES, mapping, array(any_of(_CARD_LINES, mapping)))


def plain(
    schema: Schema,
    read: Callable[[object, Place], object],
    write: Callable[[Any], object] = lambda value: value,
) -> Kind:
    """A kind whose values mean the same in any position."""
    return Kind(schema, lambda value, place, _: read(value, place), lambda value, _: write(value))


def one_of(choices: tuple[str, ...], name: str = "") -> Kind:
    """A kind whose values are these words. With `name`, its schema is a definition."""
    schema = {"enum": list(choices)}
    return plain(
        define(name, schema) if name else schema,
        lambda value, place: fields.choice(value, place, choices),
    )


def nullable(kind: Kind) -> Kind:
    return kind._replace(schema=any_of(kind.schema, NULL))


def _counts(read: Callable[[object, Place], Tally]) -> Kind:
    return plain(_TALLY, lambda value, place: tallies.without_zeros(read(value, place)), dict)


def _list_of(schema: Schema, read: Callable[[object, Place], object]) -> Kind:
    def items(value: object, place: Place) -> tuple[object, ...]:
        return tuple(read(item, place) for item in fields.listed(value, place))

    return plain(schema, items, list)


NULL: Schema = {"type": "null"}
_TEXT: Schema = {"type": "string", "maxLength": limits.MAX_TEXT}
_SHORT: Schema = {"minLength": 1, "maxLength": limits.MAX_NAME}
_NAME = define("name", {"type": "string", **_SHORT})
_ID = define("id", {"type": ["string", "integer"], **_SHORT})
_INTEGER: Schema = {"type": "integer", "minimum": -limits.MAX_NUMBER, "maximum": limits.MAX_NUMBER}
_FACE: Schema = {"type": ["string", "integer"], "minimum": 0}
_COLOR: Schema = {"type": "string", "pattern": "^([WUBRGC]*|white|blue|black|red|green|colorless)$"}
_CARD_LINES = define(
    "lines",
    {"type": "string", "not": {"pattern": r"^\s*-[0-9]"}},
    "A name with an optional count, as `4x Swamp`, or several such lines.",
)
_TALLY = define(
    "tally",
    {"type": ["object", "null"], "additionalProperties": ref("count")},
    "Counts by name; absent means 0.",
)

FLAG = plain({"type": "boolean"}, fields.flag, bool)
NUMBER = plain(define("number", _INTEGER), fields.number)
COUNT = plain(define("count", _INTEGER | {"minimum": 0}), fields.count)
MODES = _list_of({"type": ["integer", "array"], "items": COUNT.schema}, fields.count)
TITLE = plain(_TEXT | {"type": ["string", "number", "null"]}, fields.title)
TEXT = plain(_TEXT, lambda value, place: fields.text(value, place).strip() or None)
TEXTS = _list_of({"type": "array", "items": _TEXT}, fields.text)
LINES = plain(one_or_more(_TEXT), fields.lines, list)
WORDS = LINES._replace(schema={"type": ["string", "array"], "items": {"type": "string"}})
TYPE_LINE = plain(_NAME, fields.type_line)
COLORS = plain(one_or_more(_COLOR), fields.colors, list)
TALLY = _counts(fields.tally)
TURN_FACTS = _counts(tallies.turn_facts)
PLAYER_COUNTERS = _counts(tallies.counters)
OBJECT_COUNTERS = plain(_TALLY, tallies.counters, dict)
"""Zeros are kept for now: `loyalty: 0` is not the printed loyalty."""
USED = plain(
    define(
        "used",
        any_of(FLAG.schema, _TEXT, array(_TEXT)),
        "Its once-a-turn abilities and permissions are spent, or which of them are."
        " A list may also have `trigger`, `mode 1`, and `resolved` for each resolution.",
    ),
    fields.used,
    lambda used: list(used) if isinstance(used, tuple) else used,
)
CHOSEN = plain(
    define("chosen", one_or_more(any_of(_NAME, NUMBER.schema)), "What was chosen as it entered."),
    fields.chosen,
    list,
)

PLAYER_ID = Kind(
    _ID,
    lambda value, place, reader: reader.player(value, place),
    lambda number, writer: writer.state.players[number].id,
)
TARGET = Kind(_ID, lambda value, place, reader: reader.reference(value, place), lambda id, _: id)
"""The id of an object or a player."""
TARGETS = Kind(
    one_or_more(_ID),
    lambda ids, place, reader: tuple(reader.reference(i, place) for i in fields.listed(ids, place)),
    lambda ids, _: list(ids),
)
OBJECT_ID = TARGET._replace(
    read=lambda value, place, reader: reader.reference(value, place, players=False)
)

NAME = Kind(_NAME)
NEW_ID = Kind(_ID)
TOKEN = Kind(any_of(_NAME, FLAG.schema))
COPIES = Kind(COUNT.schema)
FACE = Kind(_FACE)
DOORS = Kind(any_of(FLAG.schema, _FACE, array(_FACE)), write=lambda doors, _: list(doors))
MANA = Kind(define("mana", {"type": "string", "pattern": "^[WUBRGCwubrgc{}, ]*$"}))
