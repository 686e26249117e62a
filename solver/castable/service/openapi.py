"""The OpenAPI description, generated from the types of the requests and replies."""

from castable.api.version import VERSION
from castable.service.operations import OPERATIONS
from castable.service.schemas import Schema, components, name_of, ref
from castable.service.wire import ErrorReply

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
    "model": {"position": _POSITION, "card": "Opt"},
    "mana": {"position": _POSITION},
    "plan": {"position": _POSITION, "cast": ["Opt"]},
    "apply": {"position": _POSITION, "card": "Opt"},
    "advance": {"position": _POSITION, "step": "upkeep"},
    "verify": {"position": _POSITION, "card": "Opt", "payment": {"tapped": ["Island"]}},
}


def describe() -> Schema:
    requests = list(OPERATIONS.values())
    replies = list(dict.fromkeys([ErrorReply, *(request.reply_type for request in requests)]))
    schemas = components(requests, replies)
    for request in requests:
        properties = schemas[name_of(request)]["properties"]
        properties["position"] = ref("Position")
        properties["id"] = {"description": "Any value. The reply repeats it."}
    for reply in replies:
        schema = schemas[name_of(reply)]
        schema["properties"]["id"] = {"description": "The request's `id`, or null."}
        schema["required"].append("id")
    paths = {f"/{op}": {"post": _post(op)} for op in OPERATIONS}
    about = "Which Magic: The Gathering plays are legal, how to pay, and why the others are not."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Castable", "version": VERSION, "description": about},
        "paths": paths,
        "components": {"schemas": schemas},
    }


def _post(op: str) -> Schema:
    def json_of(schema: Schema, **more: object) -> Schema:
        return {"content": {"application/json": {"schema": schema, **more}}}

    body, answer = ref(name_of(OPERATIONS[op])), ref(name_of(OPERATIONS[op].reply_type))
    failures = {
        str(status): {"description": about, **json_of(ref("Error"))}
        for status, about in _FAILURES.items()
    }
    return {
        "operationId": op,
        "summary": OPERATIONS[op].__doc__,
        "requestBody": {"required": True, **json_of(body, example=EXAMPLES[op])},
        "responses": {"200": {"description": "The answer.", **json_of(answer)}, **failures},
    }
