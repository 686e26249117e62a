"""The JSON Schema of each reply. Later versions may add keys, so none forbids others."""

from typing import Any, get_args

from castable.board.reasons import Code
from castable.service.wire import Kind

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_NUMBER: Schema = {"type": "integer"}
_FLAG: Schema = {"type": "boolean"}
_ID: Schema = {"type": ["string", "integer"]}
_VERDICT: Schema = {"enum": ["legal", "illegal", "unsure"]}


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _by_name(item: Schema) -> Schema:
    return {"type": "object", "additionalProperties": item}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def _each(keys: str, schema: Schema) -> Schema:
    return dict.fromkeys(keys.split(), schema)


def _object(always: Schema, sometimes: Schema | None = None) -> Schema:
    return {"type": "object", "required": list(always), "properties": always | (sometimes or {})}


_REASONS = _list(ref("Reason"))
_STEPS = _list(ref("Step"))
_RECEIPT = {
    **_each("tapped sacrificed discarded exiled returned", _list(_TEXT)),
    "life": _NUMBER,
    "lethal": _FLAG,
    "floating": _TEXT,
}
_CONSEQUENCES = {"choices": _list(ref("Decision")), "not_modelled": _REASONS}
_ACTIONS = ["cast", "land", "activate", "special"]
_WHICH_PLAY = {
    "action": {"enum": _ACTIONS},
    "id": _ID,
    **_each("card face key zone via", _TEXT),
    **_each("granted_by text", _or_null(_TEXT)),
    "options": _list(_TEXT),
}
_ECHO: Schema = {"id": {"description": "The request's `id`, or null."}}
_ANSWER = {
    **_ECHO,
    "format": _NUMBER,
    "name": _or_null(_TEXT),
    "unread": _list(_object(_each("card text", _TEXT))),
    "warnings": _list(_TEXT),
    "read_as": _list(_object({**_each("name lang card", _TEXT), "instead_of": _or_null(_TEXT)})),
    **_each("solver rules cards", _TEXT),
}

PARTS = {
    "Error": _object({**_ECHO, "error": _TEXT, "kind": {"enum": list(get_args(Kind))}}),
    "Range": _object(
        {"min": _NUMBER, "max": _or_null(_NUMBER), "value": _NUMBER}, {"except": _list(_NUMBER)}
    ),
    "Reason": _object(
        {"code": {"enum": list(get_args(Code))}, "rule": _or_null(_TEXT), "message": _TEXT},
        {
            **_each("card text", _TEXT),
            **_each("need have", _NUMBER),
            "conflict": _list(_TEXT),
            "objects": _list(_ID),
            "unusable": _list(_object({"ids": _list(_ID), **_each("cause message", _TEXT)})),
            "fix": _list(_object({**_each("kind message", _TEXT), "amount": _NUMBER})),
        },
    ),
    "Step": _object(
        {"do": _TEXT},
        {
            "id": _ID,
            **_each("card mana ability counter", _TEXT),
            "costs": _STEPS,
            "spent": _list(_object({"mana": _TEXT}, {"id": _ID})),
            "amount": _NUMBER,
            "before": _FLAG,
        },
    ),
    "Payment": _object(
        {
            **_RECEIPT,
            "optimal": _FLAG,
            "total_cost": _TEXT,
            "x": _or_null(_NUMBER),
            "repeats": _by_name(_NUMBER),
            "modes": _list(_NUMBER),
            **_each("targets spliced", _list(_ID)),
            "steps": _STEPS,
        }
    ),
    "Play": _object(
        {
            **_WHICH_PLAY,
            **_each("permission alternative_cost total_cost", _or_null(_TEXT)),
            **_each("same_as splice", _list(_ID)),
            "verdict": _VERDICT,
            "reasons": _REASONS,
            "x": _or_null(ref("Range")),
            "repeats": _by_name(ref("Range")),
            "mana_value": _or_null(_NUMBER),
            "after": _or_null(_object({"goes_to": _TEXT, "counters": _by_name(_NUMBER)})),
            "targets": _list(
                _object(
                    {"least": _NUMBER, **_each("mode most", _or_null(_NUMBER))},
                    _each("ids unsure", _list(_ID)),
                )
            ),
            "payment": _or_null(ref("Payment")),
        },
        {
            "cost_breakdown": _list(
                _object({"kind": _TEXT, **_each("mana text card", _or_null(_TEXT))})
            ),
            "payments": _list(ref("Payment")),
            "more_payments": _FLAG,
        },
    ),
    "Plays": _object({**_ANSWER, "plays": _list(ref("Play"))}),
    "Decision": _object(
        _each("card choice", _TEXT), {"ids": _list(_ID), "cards": _list(_TEXT), "answer": _TEXT}
    ),
    "LineStep": _object(
        {
            "action": {"enum": [*_ACTIONS, "mana", "resolve"]},
            "id": _ID,
            **_each("card text", _TEXT),
            **_each("key via", _or_null(_TEXT)),
            "payment": _or_null(ref("Payment")),
            **_CONSEQUENCES,
        },
        {"position": ref("Position")},
    ),
    "Line": _object(
        {
            **_ANSWER,
            "found": _or_null(_FLAG),
            "line": _list(ref("LineStep")),
            "optimal": _FLAG,
            "score": _or_null(_NUMBER),
            "reasons": _REASONS,
            "work": _NUMBER,
        },
        {"position": ref("Position")},
    ),
    "Outcome": _object({**_CONSEQUENCES, "lost": _FLAG, "position": ref("Position")}),
    "Outcomes": _object({**_ANSWER, "play": _or_null(_TEXT), "outcomes": _list(ref("Outcome"))}),
    "Judgement": _object(
        {
            **_ANSWER,
            "play": _object(_WHICH_PLAY),
            "verdict": _VERDICT,
            "step": _or_null(_NUMBER),
            "reasons": _REASONS,
            "total_cost": _or_null(_TEXT),
            "steps": _STEPS,
            "payment": _or_null(_object(_RECEIPT)),
            "best": _or_null(ref("Payment")),
            "optimal": _or_null(_FLAG),
            "levels": _list(_object({"level": _TEXT, **_each("payment best", _NUMBER)})),
        }
    ),
}

REPLIES = {
    **_each("legal why pay", ref("Plays")),
    "plan": ref("Line"),
    "apply": ref("Outcomes"),
    "verify": ref("Judgement"),
}
