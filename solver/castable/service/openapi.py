"""The OpenAPI description, made from the same classes that check the requests."""

import json

import msgspec

from castable.api.version import VERSION
from castable.service.operations import OPERATIONS
from castable.service.shapes import PARTS, REPLIES, Schema, ref
from castable_models.position.schema import position_schema

STATUS = {
    "answer": 200,
    "request": 400,
    "forbidden": 403,
    "size": 413,
    "input": 422,
    "time": 422,
    "busy": 429,
    "internal": 500,
}
"""The HTTP status of each outcome."""

_FAILURES = {
    400: "The request is not JSON of the right shape.",
    403: "The Host or Origin header names another site.",
    413: "The request is too large.",
    422: "The position or a choice cannot be used (`input`), or the work took too long (`time`).",
    429: "Every worker is busy.",
    500: "A fault in Castable or its card store.",
}
_POSITION = {"you": {"battlefield": ["2 Island"], "hand": ["Opt", "Lightning Bolt"]}}
EXAMPLES: dict[str, Schema] = {
    "legal": {"position": _POSITION},
    "why": {"position": _POSITION, "card": "Lightning Bolt"},
    "pay": {"position": _POSITION, "card": "Opt", "all": True},
    "plan": {"position": _POSITION, "cast": ["Opt"]},
    "apply": {"position": _POSITION, "card": "Opt"},
    "verify": {"position": _POSITION, "card": "Opt", "payment": {"tapped": ["Island"]}},
}


def describe() -> Schema:
    bodies, requests = msgspec.json.schema_components(
        OPERATIONS.values(), ref_template=ref("{name}")["$ref"]
    )
    for request in requests.values():
        request["properties"]["position"] = ref("Position")
        request["properties"]["id"] = {"description": "Any value. The reply repeats it."}
    paths = {
        f"/{op}": {"post": _post(op, body)} for op, body in zip(OPERATIONS, bodies, strict=True)
    }
    about = "Which Magic: The Gathering plays are legal, how to pay, and why the others are not."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Castable", "version": VERSION, "description": about},
        "paths": paths,
        "components": {"schemas": requests | PARTS | _position_schemas()},
    }


def _post(op: str, body: Schema) -> Schema:
    def json_of(schema: Schema, **more: object) -> Schema:
        return {"content": {"application/json": {"schema": schema, **more}}}

    failures = {
        str(status): {"description": about, **json_of(ref("Error"))}
        for status, about in _FAILURES.items()
    }
    return {
        "operationId": op,
        "summary": OPERATIONS[op].__doc__,
        "requestBody": {"required": True, **json_of(body, example=EXAMPLES[op])},
        "responses": {"200": {"description": "The answer.", **json_of(REPLIES[op])}, **failures},
    }


def _position_schemas() -> Schema:
    """What `castable schema` prints, with its definitions as components."""
    text = json.dumps(position_schema())
    schema = json.loads(text.replace("#/$defs/", ref("position_")["$ref"]))
    del schema["$schema"]
    parts = {f"position_{name}": part for name, part in schema.pop("$defs").items()}
    return {"Position": schema, **parts}
