"""`castable mana`."""

import argparse
from collections import Counter
from typing import Any

from castable.cli import questions, quick
from castable.cli.language import how_read
from castable.cli.questions import Answer
from castable.cli.terminal import one_line


def add_commands(subparsers: Any) -> None:
    mana = questions._command(subparsers, "mana", "FILE", "say what mana you can make")
    quick.add_flags(mana)
    mana.set_defaults(run=_mana)


def _mana(args: argparse.Namespace) -> int:
    from castable import Position
    from castable.api.available import mana_answer

    file = questions._file(args, args.words)
    return questions._answer_each(
        args, file, lambda state: mana_answer(Position(state)), show=_in_words
    )


def _in_words(answer: Answer, title: str | None) -> str:
    mana = answer["mana"]
    types = [f"{_amount(most)} {{{kind}}}" for kind, most in mana["types"].items() if most != 0]
    lines = [title] if title else []
    lines.append(f"Mana for any cost: {_amount(mana['total'])}.")
    lines[-1] += f" At most {', '.join(types)}." if types else ""
    for words, count in Counter(map(_source, mana["sources"])).items():
        lines.append(f"  {count} {words}" if count > 1 else f"  {words}")
    lines += [f"  {each['message']} (CR {each['rule']})" for each in mana["unusable"]]
    if not mana["exact"]:
        lines.append("Unread text, a hidden card or a work limit could change these numbers.")
    lines += [f"Not read: {each['card']}: {each['text']}" for each in answer["unread"]]
    lines += [f"Warning: {warning}" for warning in answer["warnings"]]
    return "\n".join(map(one_line, lines + how_read(answer)))


def _amount(most: int | None) -> str:
    return "unlimited" if most is None else str(most)


def _source(source: Answer) -> str:
    makes = " or ".join(source["makes"]) or source["text"]
    return f"{source['card']}: {makes}" + (" (restricted)" if source["restricted"] else "")
