"""`castable advance`."""

import argparse
from typing import Any

from castable.cli import questions, quick
from castable.cli.apply import as_yaml
from castable.cli.language import how_read
from castable.cli.questions import Answer
from castable_models.position.state import STEPS, GameState


def add_commands(subparsers: Any) -> None:
    about = "go on to a later step of your turn, and write that position"
    advance = questions._command(subparsers, "advance", "FILE STEP", about)
    advance.epilog = f"STEP is one of {', '.join(STEPS)}."
    about = "deal the cards that are drawn from a `shuffled` library, by this seed"
    advance.add_argument("--seed", type=questions._count, metavar="N", help=about)
    quick.add_flags(advance)
    advance.set_defaults(run=_advance)


def _advance(args: argparse.Namespace) -> int:
    from castable import Position
    from castable.api.advancing import advance_answer

    if not args.words or args.words[-1] not in STEPS:
        args.parser.error(f"end with a STEP, one of {', '.join(STEPS)}")

    def ask(state: GameState) -> Answer:
        return advance_answer(Position(state), args.words[-1], args.seed)

    return questions._answer_each(
        args, questions._file(args, args.words[:-1]), ask, show=_as_a_file
    )


def _as_a_file(answer: Answer, title: str | None) -> str:
    """A YAML position under the choices that were made. Its warnings say what is missing."""
    from castable import Decision

    outcome = answer["outcome"]
    notes = [f"{choice['card']}: {Decision(**choice)}" for choice in outcome["choices"]]
    return as_yaml(outcome["position"], [*notes, *how_read(answer)])
