"""Lists the public surface of whichever Castable is imported, as lines of text by topic.

`made/surface.json` is what this prints under release 6c06456 with an empty CASTABLE_HOME.
It must therefore use nothing that the release lacks.
"""

import argparse
import contextlib
import inspect
import io
import json
import subprocess
import sys
from pathlib import Path

import yaml

import castable
from castable.cli import build_parser, main

HERE = Path(__file__).parent
POSITIONS = {each["name"]: each for each in yaml.safe_load((HERE / "positions.yaml").read_bytes())}
REQUESTS = [
    *(("legal", name, {}) for name in POSITIONS),
    ("why", "escape", {"card": "Lightning Bolt"}),
    *(("why", "refusals", {"card": card}) for card in ("Bears", "Rites", "Charger")),
    ("pay", "escape", {"card": "Uro", "via": "escape", "keep": ["Opt"], "all": True, "limit": 2}),
    ("pay", "choices", {"card": "Blaze", "x": 1, "targets": ["opponent"], "objective": "default"}),
    ("pay", "choices", {"card": "Chalice", "repeats": {"multikicker": 1}, "spare": ["Treasure"]}),
    ("plan", "escape", {"cast": ["Uro"], "positions": True}),
    ("plan", "escape", {"cast": ["Opt"], "maximize": "spells", "limit": 1}),
    ("apply", "escape", {"card": "Branchwalker", "resolve": True}),
    ("verify", "escape", {"card": "Opt", "payment": {"tapped": ["Island"]}}),
    ("verify", "escape", {"card": "Opt", "payment": {"tapped": ["Forest"]}}),
    ("why", "escape", {"card": "No Such Card"}),
]
"""Each is an op, a position's name, and the request's other keys."""
_QUICK = ["--battlefield", "2 Island", "--hand", "Opt"]
COMMANDS = {
    "legal": ["legal", *_QUICK],
    "why": ["why", "Opt", *_QUICK],
    "pay": ["pay", "Opt", "--all", *_QUICK],
    "plan": ["plan", "--cast", "Opt", *_QUICK],
    "apply": ["apply", "Opt", *_QUICK],
    "verify": ["verify", "Opt", "{tapped: [Island]}", *_QUICK],
    "bad position": ["legal", str(HERE / "failing.yaml")],
    "check": ["check", "--jobs", "1", str(HERE / "failing.yaml")],
    "cards show": ["cards", "show", "Opt"],
    "cards coverage": ["cards", "coverage"],
    "cards import": ["cards", "import", str(HERE / "cards.jsonl")],
}
_BUILT_BY_THE_LIBRARY = ("Play", "Position")
_BY_NAME = ("repeats", "counters")
"""Mappings whose keys are data."""


def names():
    """Each public name, with the attributes and public bases of each class."""
    public = {name: getattr(castable, name) for name in castable.__all__}
    yield from public
    for name, value in public.items():
        if inspect.isclass(value):
            yield from (f"{name}.{attribute}" for attribute in _attributes(value))
            bases = (base.__name__ for base in value.__mro__[1:])
            yield from (f"{name} is a {base}" for base in bases if base in public)


def _attributes(kind):
    inherited = dir(Exception) if issubclass(kind, Exception) else ()
    return [name for name in dir(kind) if not name.startswith("_") and name not in inherited]


def signatures():
    """The parameters of each public function, method and constructor, as in its `def`."""
    for name in castable.__all__:
        value = getattr(castable, name)
        found = {} if name in _BUILT_BY_THE_LIBRARY else {name: value}
        if inspect.isclass(value):
            if issubclass(value, Exception):
                continue
            found |= {f"{name}.{each}": getattr(value, each) for each in _attributes(value)}
        for label, function in found.items():
            if callable(function):
                parameters = inspect.signature(function).parameters.values()
                named = [p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
                yield (
                    label,
                    {
                        "positional": [p.name for p in named if p.kind != p.KEYWORD_ONLY],
                        "keywords": [p.name for p in named if p.kind != p.POSITIONAL_ONLY],
                        "required": [p.name for p in named if p.default is p.empty],
                    },
                )


def flags(parser=None, command="castable"):
    """Each command and flag, with whether it takes a value, and the choices that it offers."""
    yield command
    for action in (parser or build_parser())._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from flags(subparser, f"{command} {name}")
        for flag in action.option_strings:
            yield f"{command} {flag}" + ("" if action.nargs == 0 else " VALUE")
            yield from (f"{command} {flag} {choice}" for choice in action.choices or ())


def stdio_replies():
    requests = [{"op": op, "position": POSITIONS[name], **more} for op, name, more in REQUESTS]
    done = subprocess.run(
        [sys.executable, "-m", "castable", "serve", "--stdio"],
        input="".join(f"{json.dumps(request)}\n" for request in requests),
        capture_output=True,
        text=True,
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def reply_keys(replies):
    for (op, _, _), reply in zip(REQUESTS, replies, strict=True):
        yield from _keys(reply, f"{op}: ")


def play_keys(replies):
    for (op, name, _), reply in zip(REQUESTS, replies, strict=True):
        if op in ("legal", "why"):
            yield from (f"{name}: {play['id']}: {play['key']}" for play in reply.get("plays", ()))


def command_keys():
    """The last command replaces the cards in CASTABLE_HOME."""
    for label, words in COMMANDS.items():
        with contextlib.redirect_stdout(io.StringIO()) as output:
            status = main([*words, "--json"])
        yield f"{label}: exit status {status}"
        for line in output.getvalue().splitlines():
            yield from _keys(json.loads(line), f"{label}: ")


def _keys(value, path):
    """The path of each key, and again with the type of each plain value that is not null."""
    if isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{'*' if path.endswith(_BY_NAME) else key}"
            yield inner
            if key != "position":  # its keys vary with the game, and `description` has them
                yield from _keys(item, inner)
    elif isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{path}[]")
    elif value is not None:
        yield f"{path} is {type(value).__name__}"


def description(openapi):
    """Each route and status, and each named schema with its fields and their listed values."""
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield f"{route} is {operation['operationId']}"
            yield f"{route} takes {_schema_name(operation['requestBody'])}"
            for status, response in operation["responses"].items():
                yield f"{route} gives {status} {_schema_name(response)}"
    schemas = openapi["components"]["schemas"]
    for name, schema in schemas.items():
        yield name
        for field, described in schema.get("properties", {}).items():
            yield f"{name}.{field}"
            for option in (described, *described.get("anyOf", ())):
                yield from (f"{name}.{field} may be {value}" for value in option.get("enum", ()))


def _schema_name(holder):
    return holder["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]


def required_fields(openapi):
    """What each route's request must have."""
    for path, methods in openapi["paths"].items():
        schema = openapi["components"]["schemas"][_schema_name(methods["post"]["requestBody"])]
        yield path, sorted(schema["required"])


if __name__ == "__main__":
    from castable.service.openapi import describe

    replies = stdio_replies()
    lists = {
        "names": names(),
        "flags": flags(),
        "reply_keys": reply_keys(replies),
        "play_keys": play_keys(replies),
        "description": description(describe()),
        "command_keys": command_keys(),
    }
    surface = {topic: sorted(set(lines)) for topic, lines in lists.items()}
    surface["signatures"] = dict(signatures())
    surface["required_fields"] = dict(required_fields(describe()))
    print(json.dumps(surface, indent=0))
