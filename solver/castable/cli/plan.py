"""`castable plan`."""

import argparse
from functools import partial
from typing import Any

from castable.cli import questions, quick
from castable.cli.language import how_read
from castable.cli.questions import Answer
from castable.cli.terminal import one_line
from castable_models.position.state import GameState

_MOST_REASONS = 5


class _OfLastCast(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        args: argparse.Namespace,
        value: Any,
        flag: Any = None,
    ) -> None:
        if not args.cast:
            parser.error(f"{flag} says how to cast a card, so it must come after a --cast")
        if self.dest == "option":
            args.cast[-1].setdefault("options", []).append(value)
        else:
            args.cast[-1][self.dest] = value


def add_commands(subparsers: Any) -> None:
    plan = questions._command(subparsers, "plan", "FILE", "find a line of plays for this step")
    many = partial(plan.add_argument, action="append", default=[])
    many(
        "--cast",
        type=lambda word: {"card": word},
        metavar="CARD",
        help="a card that the line must cast, or a land that it must play (repeatable)",
    )
    detail = partial(plan.add_argument, action=_OfLastCast)
    detail("--via", metavar="V", help="the way to cast the --cast before it: escape, flashback...")
    detail("--option", metavar="O", help="an option of that cast, such as kicker (repeatable)")
    detail("--x", type=questions._count, metavar="N", help="the value of X for that cast")
    many("--keep", metavar="CARD", help="a card or cost that must stay affordable (repeatable)")
    plan.add_argument(
        "--maximize",
        choices=("mana", "spells"),
        help="mana spent, which is the default without --cast, or spells cast",
    )
    many(
        "--value",
        type=questions._value,
        metavar="CARD=N",
        help="what playing a card is worth; the line maximises the sum (repeatable)",
    )
    plan.add_argument(
        "--limit",
        type=partial(questions._count, least=1),
        metavar="N",
        help="the work limit, in positions looked at",
    )
    quick.add_flags(plan)
    plan.set_defaults(run=_plan)


def _plan(args: argparse.Namespace) -> int:
    from castable import Position
    from castable.api.planning import plan_answer

    if args.value and args.maximize:
        args.parser.error("--value says what to maximise, so it cannot go with --maximize")

    def ask(state: GameState) -> Answer:
        ids = questions._ids(state)
        cast = [each | {"card": ids.get(each["card"], each["card"])} for each in args.cast]
        keep = [ids.get(word, word) for word in args.keep]
        values = {ids.get(word, word): worth for word, worth in args.value}
        return plan_answer(Position(state), cast, args.maximize, values, args.limit, keep=keep)

    return questions._answer_each(args, questions._file(args, args.words), ask, show=_in_words)


def _in_words(answer: Answer, title: str | None) -> str:
    lines = [title] if title else []
    plays = 0
    for step in answer["line"]:
        plays += step["key"] is not None
        lines.append(f"{f'{plays}.' if step['key'] else '':>4} {step['text']}")
        lines += [f"       ! {reason['message']}" for reason in step["not_modelled"]]
    lines.append(_verdict(answer, plays))
    reasons = [reason["message"] for reason in answer["reasons"]]
    lines += [f"  {message}" for message in reasons[:_MOST_REASONS]]
    if len(reasons) > _MOST_REASONS:
        lines.append(f"  And {len(reasons) - _MOST_REASONS} more, which --json lists.")
    lines += [f"Warning: {warning}" for warning in answer["warnings"]]
    return "\n".join(map(one_line, lines + how_read(answer)))


def _verdict(answer: Answer, plays: int) -> str:
    if not answer["found"]:
        return "There is no such line." if answer["found"] is False else "Cannot tell:"
    words = f"{plays} play{'s' * (plays != 1)}"
    if answer["score"] is not None:
        words += f", scoring {answer['score']}"
    better = "shorter" if answer["score"] is None else "better"
    return (
        f"{words}. No line is {better}."
        if answer["optimal"]
        else f"{words}. A {better} line may exist:"
    )
