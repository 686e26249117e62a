"""`castable model`."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from castable.cli import questions, quick
from castable.cli.language import how_read
from castable.cli.questions import Answer
from castable.cli.terminal import one_line
from castable_models.errors import ChoiceError
from castable_models.position.state import GameState


def add_commands(subparsers: Any) -> None:
    about = "print the constraint model of a play's payment"
    parser = questions._command(subparsers, "model", "FILE CARD", about)
    questions.add_choice_flags(parser)
    parser.add_argument(
        "--play",
        type=partial(questions._count, least=1),
        metavar="N",
        help="which way, if there are still several; by default 1",
    )
    parser.add_argument(
        "--out",
        metavar="FILE",
        help="also save it for CP-SAT: as text if the name ends in txt, else in binary",
    )
    quick.add_flags(parser)
    parser.set_defaults(run=_model)


def _model(args: argparse.Namespace) -> int:
    from castable import Position
    from castable.api.model import model, model_answer

    file, card = questions._file_and_card(args)
    saved = False

    def ask(state: GameState) -> Answer:
        nonlocal saved
        if saved:
            raise ChoiceError("--out holds one model, and has that of an earlier position")
        position, named = Position(state), questions._ids(state).get(card, card)
        found = model(position, named, play=args.play, **questions.chosen(args, state))
        if args.out is not None:
            try:
                found.save(args.out)
            except OSError as error:
                raise ChoiceError(f"--out {args.out}: {error.strerror or error}") from None
            saved = True
        return model_answer(position, found)

    return questions._answer_each(args, file, ask, show=_in_words)


def _in_words(answer: Answer, title: str | None) -> str:
    model = answer["model"]
    lines = [*([title] if title else []), f"The model of: {model['play']}", *_sections(model)]
    lines += [f"  {reason['message']}" for reason in model["reasons"]]
    lines += model["notes"]
    lines += [f"Not read: {each['card']}: {each['text']}" for each in answer["unread"]]
    lines += [f"Warning: {warning}" for warning in answer["warnings"]]
    return "\n".join(map(one_line, lines + how_read(answer)))


def _sections(model: Answer) -> Iterator[str]:
    if not model["objective"]:
        yield "There is none, since the play does not get as far as paying."
        return
    solved = model["optimum"] is not None
    yield from ("", "Variables, with one best solution" if solved else "Variables")
    for each in model["variables"]:
        yield f"  [{each['name']}] in {each['min']}..{each['max']}{_is(each['value'])}"
    yield from ("", "Constraints")
    for rule, constraints in groupby(model["constraints"], key=lambda each: each["rule"]):
        yield f"  {rule}"
        yield from (f"    {each['text']}" for each in constraints)
    yield from ("", "Minimise, in this order")
    for number, rank in enumerate(model["objective"], 1):
        yield f"  {number}. {rank['name']}{_is(rank['value'])}"
        if "[" in rank["text"]:
            yield f"    {rank['text']}"
    yield ""
    yield f"As one weighted sum, the optimum is {model['optimum']}." if solved else "Infeasible."


def _is(value: int | None) -> str:
    return "" if value is None else f" is {value}"
