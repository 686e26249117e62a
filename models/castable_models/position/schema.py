"""The JSON Schema of a position, made from the keys of the format."""

from copy import deepcopy

from castable_models.position import keys
from castable_models.position.kinds import DEFINITIONS, KeyTable, Schema, ref


def position_schema() -> Schema:
    """What `castable schema` prints."""
    card, token = _requires("card"), ref("named_token")
    mappings = {
        "object": {"type": "object", "properties": keys.ENTRY.properties()},
        "named_token": _requires("token") | {"properties": {"token": {"type": "string"}}},
        "entry": ref("object") | {"oneOf": [card, token], "unevaluatedProperties": False},
        "stack_entry": _extends(
            "object", keys.STACK_ENTRY, oneOf=[card, token, _requires("ability")]
        ),
        "effect": keys.closed(keys.EFFECT, anyOf=[card, _requires("text")]),
        "player": {"type": ["object", "null"], "properties": keys.PLAYER.properties()},
        "opponent": _extends("player", keys.OPPONENT),
    }
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Castable position, format {keys.FORMAT}",
        "description": "One Magic: The Gathering position. Castable also checks names and ids,"
        " and forgives more spellings than this schema does.",
        **keys.closed(keys.POSITION),
        "not": _requires("opponent", "opponents"),
        "$defs": DEFINITIONS | mappings,
    }
    return deepcopy(schema)


def _requires(*names: str) -> Schema:
    return {"required": list(names)}


def _extends(base: str, added: KeyTable, **more: object) -> Schema:
    return ref(base) | {"properties": added.properties(), **more, "unevaluatedProperties": False}
