"""`castable verify`."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle
from typing import TYPE_CHECKING, Any, NamedTuple

from castable.cli import language, quick, settings
from castable.cli.terminal import BAD_INPUT, explain, one_line, say, warn
from castable_models.errors import CastableError, ChoiceError

if TYPE_CHECKING:
    from castable_models.position.documents import Document

Data = dict[str, Any]

NOT_LEGAL = 1
_ASKING = ("card", "payment", "via", "objective")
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
        "verify", help=about, description=about, usage="%(prog)s [FILE] [CARD PAYMENT] [options]"
    )
    parser.add_argument(
        "words",
        nargs="*",
        metavar="FILE CARD PAYMENT",
        help="a file of positions; a card's name or id; and the payment: a YAML or JSON "
        "file, - for standard input, or the text itself, as '{tapped: [2 Swamp]}'. "
        "A FILE alone has a `position`, a `card` and a `payment` in each of its items",
    )
    parser.add_argument("--via", metavar="V", help="the way it is played: escape, normal...")
    parser.add_argument("--objective", metavar="O", help="what to compare it with the best under")
    parser.add_argument("--json", action="store_true", help="the answer as a JSON object")
    language.add_flag(parser)
    settings.add_flags(parser)
    quick.add_flags(parser)
    parser.set_defaults(run=_verify, parser=parser)


class _Asked(NamedTuple):
    """One payment to judge."""

    position: "Document | None"
    """None if flags describe it."""
    card: Any
    payment: object
    via: Any = None
    objective: Any = None


def _verify(args: argparse.Namespace) -> int:
    statuses = [0]
    try:
        for number, asked in enumerate(_questions(args)):
            statuses.append(_answer(args, asked, number))
    except CastableError as error:
        return _refuse(args, None, str(error))
    return max(statuses)


def _questions(args: argparse.Namespace) -> Iterator[_Asked]:
    from castable_models.position.files import read_documents

    if len(args.words) not in ((2,) if quick.flags_given(args) else (1, 3)):
        args.parser.error("give a FILE, or flags such as --battlefield; a CARD; and a PAYMENT")
    if len(args.words) == 1:
        return map(_request, read_documents(args.words[0]))
    *file, card, word = args.words
    if file == [word] == ["-"]:
        args.parser.error("only one of FILE and PAYMENT can be standard input")
    payments = read_payments(word)
    documents: Iterable[Document | None] = read_documents(file[0]) if file else [None]
    if len(payments) == 1:
        return (_Asked(document, card, payments[0]) for document in documents)
    positions = list(documents)
    if len(positions) not in (1, len(payments)):
        raise ChoiceError(
            f"there are {len(positions)} positions and {len(payments)} payments: "
            "give one payment for all, or one for each"
        )
    return (_Asked(each, card, payment) for each, payment in zip(cycle(positions), payments))


def _request(document: "Document") -> _Asked:
    """A request as the service takes it, or a position with those keys among its own."""
    data = document.data
    if not isinstance(data, dict):
        return _Asked(document, None, None)
    if data.get("card") is None or "payment" not in data:
        problem = "with no CARD and PAYMENT in the command, it needs a `card` and a `payment`"
        return _Asked(replace(document, problem=problem), None, None)
    rest = {key: value for key, value in data.items() if key not in (*_ASKING, "id", "op")}
    position = rest["position"] if list(rest) == ["position"] else rest
    return _Asked(replace(document, data=position), *map(data.get, _ASKING))


def _answer(args: argparse.Namespace, asked: _Asked, number: int) -> int:
    """Prints the judgement of one payment, and returns its exit status."""
    from castable import Position
    from castable.api.settings import QuestionSettings
    from castable.cli.questions import _ids
    from castable.verifying.judgement import verify_answer

    document, state = asked.position, None
    try:
        if document:
            state = replace(document, lang=args.lang or "en").parse()
        else:
            state = quick.position_from_flags(args)
        card = _ids(state).get(str(asked.card), asked.card)
        via, objective = asked.via or args.via, asked.objective or args.objective
        with QuestionSettings(args.engine, args.time_limit):
            answer = verify_answer(Position(state), card, asked.payment, via, objective)
    except Exception as error:  # One payment's fault must not cost the others their answers.
        where = f"{document.where}: " if document and state else ""
        return _refuse(args, document.name if document else None, where + explain(error))
    lines = _lines(language.Translator(None if args.json else args.lang).translated(answer, state))
    lines += [f"Warning: {warning}" for warning in answer["warnings"]] + language.how_read(answer)
    if document and (number or len(args.words) == 1):
        lines = [*[""] * bool(number), document.name or document.where, *lines]
    say(json.dumps(answer) if args.json else "\n".join(map(one_line, lines)))
    sys.stdout.flush()
    return 0 if answer["verdict"] == "legal" else NOT_LEGAL


def _refuse(args: argparse.Namespace, name: str | None, message: str) -> int:
    warn(f"castable: {one_line(message)}")
    if args.json:
        say(json.dumps({"name": name, "error": message}))
    return BAD_INPUT


def read_payments(word: str) -> list[object]:
    """The payments in a file, or in the word itself."""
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
    are_steps = [isinstance(item, dict) and "do" in item for item in items]
    if any(are_steps) and not all(are_steps):
        raise ChoiceError("expected payments, or a list of steps that each have `do`")
    return [items] if all(are_steps) else items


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
