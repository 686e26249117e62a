"""`castable verify`."""

import argparse
import json
from dataclasses import replace
from typing import Any

from castable.cli import language, quick, settings
from castable.cli.terminal import BAD_INPUT, one_line, say, warn
from castable_models.errors import CastableError, ChoiceError, PositionError
from castable_models.position.state import GameState

Data = dict[str, Any]

NOT_LEGAL = 1
_LEVELS = {
    "dying": "dying",
    "given_up": "cards and permanents given up",
    "life": "life",
    "plays_lost": "other plays no longer affordable",
    "useful_exiled": "exiled cards of use in the graveyard",
    "floating": "floating mana",
    "steps": "steps",
    "worth": "worth",
    "values": "objects used, by their values",
    "colors_missed": "colours not spent",
}


def add_commands(subparsers: Any) -> None:
    about = "put another engine's payment before the referee"
    parser = subparsers.add_parser(
        "verify", help=about, description=about, usage="%(prog)s [FILE] CARD PAYMENT [options]"
    )
    parser.add_argument(
        "words",
        nargs="*",
        metavar="FILE CARD PAYMENT",
        help="a file with one position; a card's name or id; and the payment: a YAML or JSON "
        "file, - for standard input, or the text itself, as '{tapped: [2 Swamp]}'",
    )
    parser.add_argument("--via", metavar="V", help="the way it is played: escape, normal...")
    parser.add_argument("--objective", metavar="O", help="what to compare it with the best under")
    parser.add_argument("--json", action="store_true", help="the answer as a JSON object")
    language.add_flag(parser)
    settings.add_flags(parser)
    quick.add_flags(parser)
    parser.set_defaults(run=_verify, parser=parser)


def _verify(args: argparse.Namespace) -> int:
    from castable import Position
    from castable.api.settings import QuestionSettings
    from castable.cli.questions import _ids
    from castable.verifying import verify_answer

    if len(args.words) != (2 if quick.flags_given(args) else 3):
        args.parser.error("give a FILE, or flags such as --battlefield; a CARD; and a PAYMENT")
    *file, card, payment = args.words
    if file == [payment] == ["-"]:
        args.parser.error("only one of FILE and PAYMENT can be standard input")
    state = None
    try:
        state = _position(file[0], args.lang) if file else quick.position_from_flags(args)
        card = _ids(state).get(card, card)
        claimed = _payment(payment)
        with QuestionSettings(args.engine, args.time_limit):
            answer = verify_answer(Position(state), card, claimed, args.via, args.objective)
    except CastableError as error:
        warn(f"castable: {one_line(error)}")
        if args.json:
            say(json.dumps({"name": state and state.name, "error": str(error)}))
        return BAD_INPUT
    lines = _lines(language.Translator(None if args.json else args.lang).translated(answer, state))
    lines += [f"Warning: {warning}" for warning in answer["warnings"]] + language.how_read(answer)
    say(json.dumps(answer) if args.json else "\n".join(map(one_line, lines)))
    return 0 if answer["verdict"] == "legal" else NOT_LEGAL


def _position(path: str, lang: str | None) -> GameState:
    from castable_models.position.files import read_documents

    documents = read_documents(path)
    state = replace(next(documents), lang=lang or "en").parse()
    if next(documents, None) is not None:
        raise PositionError(f"{path} holds several positions, and a payment is for one")
    return state


def _payment(word: str) -> object:
    from castable_models.position.files import read_documents
    from castable_models.position.yaml_text import read_yaml

    inline = word.lstrip().startswith(("{", "["))
    documents = list(read_yaml(word, "the payment") if inline else read_documents(word))
    for document in documents:
        if document.problem:
            raise ChoiceError(
                f"{document.where}: {document.problem}".replace("position", "payment")
            )
    items = [document.data for document in documents]
    if all(isinstance(item, dict) and "do" in item for item in items):
        return items
    if len(items) > 1:
        raise ChoiceError("expected one payment, or a list of steps that each have `do`")
    return items[0]


def _lines(answer: Data) -> list[str]:
    lines = [f"{answer['verdict'].capitalize()}: {answer['play']['key']}"]
    lines[0] += f" for {answer['total_cost']}" if answer["total_cost"] else ""
    for number, step in enumerate(answer["steps"], 1):
        lines.append(f"{'>' if number == answer['step'] else ' '} {number:2}. {_step(step)}")
    for reason in answer["reasons"]:
        where = f"Step {answer['step']}: " if answer["step"] else ""
        rule = f" (CR {reason['rule']})" if reason["rule"] else ""
        lines.append(f"{where}{reason['message']}{rule}")
    if answer["optimal"]:
        return [*lines, "No payment is better."]
    if answer["optimal"] is False:
        lines += [
            "A better payment exists. On each level, less is better:",
            *_levels(answer),
        ]
    elif answer["levels"]:
        return [*lines, "No better payment was found, though none is ruled out."]
    if answer["best"] and answer["best"]["steps"]:
        lines.append("The best payment:")
        lines += [f"  {n:2}. {_step(step)}" for n, step in enumerate(answer["best"]["steps"], 1)]
    return lines


def _levels(answer: Data) -> list[str]:
    width = max(map(len, _LEVELS.values()))
    rows = [("", "this", "best")]
    rows += [(_LEVELS[row["level"]], row["payment"], row["best"]) for row in answer["levels"]]
    return [f"  {label:{width}} {ours:>5} {best:>5}" for label, ours, best in rows]


def _step(step: Data) -> str:
    words = [step["do"].replace("_", " "), step.get("amount"), step.get("counter")]
    words += [step.get("card"), "id" in step and f"[{step['id']}]", step.get("mana")]
    costs = [
        _step(c) for c in step.get("costs", ()) if (c["do"], c.get("id")) != ("tap", step.get("id"))
    ]
    words += [costs and f"({'; '.join(costs)})", step.get("before") and "beforehand"]
    return " ".join(str(word) for word in words if word)
