"""JSON Schemas of requests and replies, generated from their types."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import inspect

from castable.api.position import Position
from castable_models.position.schema import position_schema

Schema = dict[str, Any]


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def name_of(kind: type) -> str:
    """The name of a type's schema: `PlayReply` has `Play`, and `PlanRequest` has `Plan`."""
    return _published(kind.__name__)


def _published(name: str) -> str:
    return name.removesuffix("Reply").removesuffix("Request")


def components(requests: Sequence[type], replies: Sequence[type]) -> dict[str, Schema]:
    """The schemas of these types and of all their parts, by name.

    Later versions may add keys to a reply, so no reply's schema forbids others.
    """
    _, schemas = msgspec.json.schema_components(
        [*requests, *replies], schema_hook=_custom, ref_template=ref("{name}")["$ref"]
    )
    # A default makes a field optional to read, but it is still written.
    for struct in _structs(inspect.multi_type_info(replies), set()):
        if not struct.cls.__struct_config__.omit_defaults:
            schemas[struct.cls.__name__]["required"] = [f.encode_name for f in struct.fields]
    named = _position_schemas()
    for name, schema in schemas.items():
        title = _published(name)
        if title in named:
            raise TypeError(f"two types would have the schema name {title}")
        named[title] = _with_published_names(schema) | {"title": title}
    return named


def _custom(kind: type) -> Schema:
    if kind is not Position:
        raise NotImplementedError
    return ref("Position")


def _structs(parts: Iterable[object], seen: set[int]) -> Iterator[inspect.StructType]:
    """Every Struct in these descriptions of types, at any depth."""
    for part in parts:
        if isinstance(part, tuple):
            yield from _structs(part, seen)
        elif isinstance(part, inspect.Type | inspect.Field) and id(part) not in seen:
            seen.add(id(part))
            if isinstance(part, inspect.StructType):
                yield part
            yield from _structs(msgspec.structs.astuple(part), seen)


def _with_published_names(schema: Any) -> Any:
    if isinstance(schema, dict):
        return {
            key: _published(value) if key == "$ref" else _with_published_names(value)
            for key, value in schema.items()
        }
    return list(map(_with_published_names, schema)) if isinstance(schema, list) else schema


def _position_schemas() -> dict[str, Schema]:
    """What `castable schema` prints, with its definitions as components."""
    text = json.dumps(position_schema())
    schema = json.loads(text.replace("#/$defs/", ref("position_")["$ref"]))
    del schema["$schema"]
    parts = {f"position_{name}": part for name, part in schema.pop("$defs").items()}
    return {"Position": schema, **parts}
