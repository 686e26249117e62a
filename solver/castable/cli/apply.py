"""`castable apply`."""

import argparse
from functools import partial
from typing import Any

from castable.cli import questions, quick
from castable.cli.language import how_read
from castable.cli.questions import Answer
from castable.cli.terminal import one_line
from castable.cli.verify import read_payments
from castable_models.errors import ChoiceError
from castable_models.position.state import GameState

_MOST_LISTED = 20


def add_commands(subparsers: Any) -> None:
    about = "make a play, or resolve the top of the stack, and write the next position"
    apply = questions._command(subparsers, "apply", "FILE CARD", about)
    once = apply.add_argument
    many = partial(apply.add_argument, action="append", default=[])
    positive = partial(questions._count, least=1)
    once("--via", metavar="V", help="only this way to play it: escape, flashback, normal...")
    once("--play", type=positive, metavar="N", help="which way, if there are still several")
    once("--x", type=questions._count, metavar="N", help="the value of X")
    many("--mode", type=positive, metavar="N", help="a mode, counting from 1 (repeatable)")
    many("--target", metavar="ID", help="an object or player to target (repeatable)")
    many("--keep", metavar="CARD", help="a card that must stay affordable afterwards (repeatable)")
    many("--spare", metavar="NAME_OR_ID", help="an object not to use (repeatable)")
    questions.add_objective_flags(apply)
    once("--payment", help="pay in this way: a file, - or the text itself, as `verify` takes it")
    once(
        "--resolve",
        action="store_true",
        help="also resolve it, and what it sets off; with no CARD, resolve the top of the stack",
    )
    once("--outcome", type=positive, metavar="N", help="which outcome to write; by default 1")
    quick.add_flags(apply)
    apply.set_defaults(run=_apply)


def _apply(args: argparse.Namespace) -> int:
    from castable import Position
    from castable.api.planning import apply_answer

    if args.json and args.outcome:
        args.parser.error("--json gives every outcome, so it cannot go with --outcome")
    card: str | None = None
    if args.resolve and len(args.words) == (0 if quick.flags_given(args) else 1):
        file = questions._file(args, args.words)
    else:
        file, card = questions._file_and_card(args)

    if file == args.payment == "-":
        args.parser.error("only one of FILE and --payment can be standard input")
    payments = [None] if args.payment is None else read_payments(args.payment)
    if len(payments) > 1:
        raise ChoiceError(f"--payment takes one payment, and {args.payment} has {len(payments)}")

    def ask(state: GameState) -> Answer:
        ids = questions._ids(state)
        targets = [ids.get(word, word) for word in args.target]
        choices = {"x": args.x, "modes": args.mode, "targets": targets, "keep": args.keep}
        choices |= {"spare": [ids.get(w, w) for w in args.spare], "objective": args.objective}
        choices["weights"] = dict(args.weight) or None
        given = {key: value for key, value in choices.items() if value not in (None, [])}
        named = None if card is None else ids.get(card, card)
        via = args.via and args.via.lower()
        return apply_answer(
            Position(state), named, via, args.play, args.resolve, *payments, **given
        )

    return questions._answer_each(args, file, ask, show=partial(_as_a_file, args.outcome or 1))


def _as_a_file(number: int, answer: Answer, title: str | None) -> str:
    """A YAML position, under comments that say how it came about."""
    outcomes = answer["outcomes"]
    if number > len(outcomes):
        raise ChoiceError(f"there is no outcome {number}: the last is {len(outcomes)}")
    outcome = outcomes[number - 1]
    notes = [answer["play"] or "the top of the stack resolves"]
    for at, each in enumerate(outcomes, 1):
        if each["choices"] and (at <= _MOST_LISTED or at == number):
            mark = " (this one)" if at == number else ""
            notes.append(f"outcome {at} of {len(outcomes)}{mark}: {_choices(each)}")
    notes += [reason["message"] for reason in outcome["not_modelled"]]
    notes += ["You lose the game."] if outcome["lost"] else []
    notes += ["You win the game."] if outcome["won"] else []
    notes += how_read(answer)
    return as_yaml(outcome["position"], notes)


def as_yaml(position: Answer, notes: list[str]) -> str:
    import yaml

    text = yaml.safe_dump(position, sort_keys=False, default_flow_style=None, width=100)
    return "\n".join(["---", *(f"# {one_line(note)}" for note in notes), text.rstrip()])


def _choices(outcome: Answer) -> str:
    from castable import Decision

    return "; ".join(str(Decision(**choice)) for choice in outcome["choices"])
