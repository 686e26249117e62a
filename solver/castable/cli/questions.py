"""`castable legal`, `why` and `pay`."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from castable.cli import language, quick, settings
from castable.cli.terminal import BAD_INPUT, explain, one_line, say, warn
from castable_models.errors import CastableError
from castable_models.position.state import PLAYER_ZONES, GameState, Id

Answer = dict[str, Any]
Ask = Callable[[GameState], Answer]
Pending = tuple[str | None, str | None, Callable[[], GameState]]
"""A position's name and place, and the function that reads it."""


def add_commands(subparsers: Any) -> None:
    legal = _command(subparsers, "legal", "FILE", "list every legal play, with its best payment")
    legal.add_argument("--no-payments", action="store_true", help="verdicts only, which is faster")
    legal.set_defaults(run=_legal)
    why = _command(subparsers, "why", "FILE CARD", "say why each way to play a card works or not")
    why.set_defaults(run=_why)
    pay = _command(subparsers, "pay", "FILE CARD", "find the best payment for a card or a cost")
    _add_pay_flags(pay)
    pay.set_defaults(run=_pay)
    for parser in (legal, why, pay):
        quick.add_flags(parser)


def _command(subparsers: Any, name: str, words: str, about: str) -> argparse.ArgumentParser:
    usage = f"%(prog)s {words.replace('FILE', '[FILE]')} [options]"
    parser: argparse.ArgumentParser = subparsers.add_parser(
        name, help=about, description=about, usage=usage
    )
    what = "a YAML, JSON, JSON Lines or Forge file, an MTG Arena log, or - for standard input"
    if "CARD" in words:
        what += "; then a card's name, or a unique part of it"
    parser.add_argument("words", nargs="*", metavar=words, help=what)
    parser.add_argument("--json", action="store_true", help="one JSON object for each position")
    language.add_flag(parser)
    settings.add_flags(parser)
    parser.set_defaults(parser=parser)
    return parser


def _add_pay_flags(pay: argparse.ArgumentParser) -> None:
    once = pay.add_argument
    many = partial(pay.add_argument, action="append", default=[])
    once("--cost", metavar="COST", help='in place of CARD, a cost: "{2}{U}, Discard a card"')
    for flag, other in (("attack", "DEFENDER"), ("block", "ATTACKER")):
        about = f"in place of CARD, a creature to pay to {flag} with (repeatable)"
        many(f"--{flag}", type=_declared, metavar=f"CREATURE[={other}]", help=about)
    add_choice_flags(pay)
    once("--all", action="store_true", help="every distinct payment, best first")
    once("--limit", type=partial(_count, least=1), metavar="N", help="with --all, at most so many")


def add_choice_flags(parser: argparse.ArgumentParser) -> None:
    once = parser.add_argument
    many = partial(parser.add_argument, action="append", default=[])
    positive = partial(_count, least=1)
    once("--via", metavar="V", help="only this way to play it: escape, flashback, normal...")
    once("--x", type=_count, metavar="N", help="the value of X")
    many("--mode", type=positive, metavar="N", help="a mode, counting from 1 (repeatable)")
    many("--target", metavar="ID", help="an object or player to target (repeatable)")
    many(
        "--repeat",
        type=_repeat,
        metavar="COST=N",
        help="how often to pay a repeatable cost, as multikicker=2 (repeatable)",
    )
    many("--splice", metavar="NAME_OR_ID", help="a card to splice onto it (repeatable)")
    many("--keep", metavar="CARD", help="a card or cost that must stay affordable (repeatable)")
    many("--spare", metavar="NAME_OR_ID", help="an object not to use (repeatable)")
    add_objective_flags(parser)
    many(
        "--value",
        type=_value,
        metavar="NAME_OR_ID=N",
        help="what it costs you to use an object (repeatable)",
    )


def add_objective_flags(parser: argparse.ArgumentParser) -> None:
    about = "sensible (the default), plain, value, life, sources, flexible or colors"
    parser.add_argument("--objective", metavar="O", help=about)
    parser.add_argument(
        "--weight",
        action="append",
        default=[],
        type=partial(_value, form="LEVEL=N, as life=25"),
        metavar="LEVEL=N",
        help="a weight of the objective `value`, where tapping a land is 10 (repeatable)",
    )


def _count(text: str, least: int = 0) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) >= least):
        raise argparse.ArgumentTypeError(
            f"expected a whole number from {least} to 999999999, got {text[:40]!r}"
        )
    return int(text)


def _value(text: str, form: str = "NAME_OR_ID=N, as Treasure=3") -> tuple[str, int]:
    name, _, worth = text.rpartition("=")
    if not name.strip():
        raise argparse.ArgumentTypeError(f"expected {form}, got {text[:40]!r}")
    return name.strip(), _count(worth.strip())


def _declared(text: str) -> str | tuple[str, str]:
    creature, sign, other = text.partition("=")
    return (creature.strip(), other.strip()) if sign else text


def _repeat(text: str) -> tuple[str, int]:
    name, _, times = text.rpartition("=")
    if not name.strip():
        raise argparse.ArgumentTypeError(f"expected COST=N, as multikicker=2, got {text[:40]!r}")
    return name.strip().lower(), _count(times.strip())


def _legal(args: argparse.Namespace) -> int:
    from castable import Position
    from castable.api.answers import legal_answer

    def ask(state: GameState) -> Answer:
        return legal_answer(Position(state), payments=not args.no_payments)

    return _answer_each(args, _file(args, args.words), ask, "No legal play.")


def _why(args: argparse.Namespace) -> int:
    from castable import Position
    from castable.api.answers import why_answer

    file, card = _file_and_card(args)
    return _answer_each(
        args, file, lambda state: why_answer(Position(state), card), "There is no way to play it."
    )


def _pay(args: argparse.Namespace) -> int:
    from castable import Position
    from castable.api.answers import cost_answer, pay_answer

    in_place = (args.cost is not None) + bool(args.attack) + bool(args.block)
    if in_place > 1:
        args.parser.error("give only one of --cost, --attack and --block")
    file, card = (_file(args, args.words), "") if in_place else _file_and_card(args)
    if args.limit and not args.all:
        args.parser.error("--limit goes with --all")

    def ask(state: GameState) -> Answer:
        given = chosen(args, state) | {"all": args.all, "limit": args.limit}
        if args.attack or args.block:
            from castable.api.combat import combat_answer

            return combat_answer(Position(state), args.attack or None, args.block or None, **given)
        if args.cost is not None:
            return cost_answer(Position(state), args.cost, **given)
        return pay_answer(Position(state), card, **given)

    return _answer_each(args, file, ask, "There is no way to pay for it.")


def chosen(args: argparse.Namespace, state: GameState) -> dict[str, Any]:
    """The choices that were given in flags, as the library takes them."""
    ids = _ids(state)
    choices = {
        "via": args.via and args.via.lower(),
        "x": args.x,
        "keep": args.keep,
        "spare": [ids.get(word, word) for word in args.spare],
        "objective": args.objective,
        "weights": dict(args.weight),
        "values": {ids.get(word, word): worth for word, worth in args.value},
        "modes": args.mode,
        "targets": [ids.get(word, word) for word in args.target],
        "repeats": dict(args.repeat),
        "splice": [ids.get(word, word) for word in args.splice],
    }
    return {key: value for key, value in choices.items() if value not in (None, [], {})}


def _ids(state: GameState) -> dict[str, Id]:
    """The position's ids by how they are typed: `7` on a command line may be the integer."""
    ids = [item.entry.id for item in state.stack]
    for player in state.players:
        ids += [player.id, *(entry.id for zone in PLAYER_ZONES for entry in getattr(player, zone))]
    return {str(label): label for label in ids}


def _file_and_card(args: argparse.Namespace) -> tuple[str | None, str]:
    if len(args.words) < (1 if quick.flags_given(args) else 2):
        args.parser.error("give a FILE, or flags such as --battlefield, and a CARD")
    return _file(args, args.words[:-1]), args.words[-1]


def _file(args: argparse.Namespace, words: list[str]) -> str | None:
    flags = quick.flags_given(args)
    if flags and words:
        args.parser.error(
            f"{flags[0]} describes a position, so it cannot go with the file {words[0]!r}; "
            "put a list or name of several words in quotes"
        )
    if not flags and not words:
        args.parser.error("give a FILE, - for standard input, or flags such as --battlefield")
    if len(words) > 1:
        args.parser.error("too many arguments: give one file, and put a card's name in quotes")
    return words[0] if words else None


def _positions(args: argparse.Namespace, file: str | None) -> Iterator[Pending]:
    if file is None:
        yield None, None, partial(quick.position_from_flags, args)
        return
    from castable_models.position.files import read_documents

    for document in read_documents(file):
        yield document.name, document.where, replace(document, lang=args.lang or "en").parse


def _answer_each(
    args: argparse.Namespace,
    file: str | None,
    ask: Ask,
    if_none: str = "",
    show: Callable[[Answer, str | None], str] | None = None,
) -> int:
    """Prints an answer for each position, and returns the exit status. `show` words one."""
    from castable.api.settings import QuestionSettings

    status, translator = 0, language.Translator(args.lang)
    for number, (name, where, read) in enumerate(_positions(args, file)):
        state = None
        try:
            with QuestionSettings(args.engine, args.time_limit):
                state = read()
                answer = ask(state)
            answer = answer if args.json else translator.translated(answer, state)
            if args.json:
                output = json.dumps(answer)
            elif show:
                output = "\n" * bool(number) + show(answer, name or (where if number else None))
            else:
                from castable.cli.table import render

                title = name or (where if number else None)
                output = "\n" * bool(number) + render(answer, title, if_none, sums=args.run is _why)
        except Exception as error:  # one position's fault must not cost the others their answers
            status = BAD_INPUT
            placed = where is None or (state is None and isinstance(error, CastableError))
            message = explain(error) if placed else f"{where}: {explain(error)}"
            warn(f"castable: {one_line(message)}")
            if not args.json:
                continue
            output = json.dumps({"name": name, "error": message})
        say(output)
        sys.stdout.flush()
    return status
