import json
import sys

COMMAND = [sys.executable, "-m", "castable"]
OPT = {"you": {"battlefield": ["Island"], "hand": ["Opt", "Shock"]}}
ODD_CARD = {
    "name": "Riddle",
    "mana_cost": "{U}",
    "type_line": "Instant",
    "oracle_text": "As an additional cost to cast this spell, whistle a tune.",
}


def right(name="right", **more):
    return {"name": name, **OPT, "expect": [{"card": "Opt", "tapped": ["Island"]}], **more}


def wrong(name="wrong", **more):
    return {"name": name, **OPT, "expect": [{"card": "Shock"}], **more}


def declined(name="declined", **more):
    you = {"battlefield": ["Island"], "hand": ["Riddle"]}
    return {"name": name, "you": you, "cards": [ODD_CARD], "expect": [{"card": "Riddle"}], **more}


def lines(out):
    return [json.loads(line) for line in out.splitlines()]


def statuses(out):
    return [(result["name"], result["status"]) for result in lines(out)]
