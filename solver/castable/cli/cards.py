"""`castable cards`: fill the card store, and see how a card is read."""

from __future__ import annotations

import argparse
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, TYPE_CHECKING, Any

from castable.cli import coverage, language
from castable.cli.progress import progress
from castable.cli.terminal import say, warn
from castable_models.cards.languages import ENGLISH, language_name
from castable_models.errors import CardDataError

# Every command imports this module as it starts, so the rest is imported when it is run.
if TYPE_CHECKING:
    from castable_models.cards.card import Card
    from castable_models.cards.writer import Report


def add_commands(subparsers: argparse._SubParsersAction[Any]) -> None:
    cards = subparsers.add_parser("cards", help="get all cards, and see how they are read")
    commands = cards.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[argparse.Namespace], int], about: str) -> Any:
        parser = commands.add_parser(name, help=about, description=about)
        parser.add_argument("--json", action="store_true", help="answer in JSON")
        parser.set_defaults(run=run)
        return parser

    sync = command("sync", _sync, "download the current cards from Scryfall")
    sync.add_argument("--force", action="store_true", help="download even if nothing is new")
    language.add_flag(sync, "download the card names in this language from MTGJSON instead, as fr")
    sync.add_argument(
        "--url",
        help="a mirror of Scryfall's /bulk-data/oracle-cards; with --lang, of AtomicCards.json.xz",
    )
    load = command("import", _import, "load cards, or a table of translated names or Arena's ids")
    language.add_flag(load, "take the names in this language, as fr; a table's name may show it")
    load.add_argument(
        "file", metavar="FILE", help="JSON, JSON Lines, TSV or CSV, or gzipped; - is stdin"
    )
    show = command("show", _show, "print each line of a card as enforced, irrelevant or unread")
    show.add_argument("name", metavar="NAME", nargs="+", help="a name, or a unique part of one")
    language.add_flag(show)
    coverage.add_command(commands)


def _import(args: argparse.Namespace) -> int:
    from castable_models.cards.importer import import_cards

    label = "standard input" if args.file == "-" else args.file
    with _opened(args.file) as (file, size), progress() as stage:
        advance = stage("Importing", size)
        on_wait = partial(warn, "Waiting for another import into this store to end.")
        report = import_cards(file, label, advance, lang=_foreign(args), on_wait=on_wait)
    _tell(report, {}, args.json)
    return 0


def _foreign(args: argparse.Namespace) -> str | None:
    return None if args.lang == ENGLISH else args.lang


def _sync_names(args: argparse.Namespace) -> int:
    from castable_models.cards.sync import ATOMIC_CARDS, sync_names

    with progress() as stage:
        checksum, report = sync_names(args.lang, args.url or ATOMIC_CARDS, args.force, stage, _wait)
    facts = {"sha256": checksum, "downloaded": report is not None}
    if report:
        _tell(report, facts, args.json)
    else:
        current = f"The {language_name(args.lang)} names are up to date."
        say(json.dumps(facts) if args.json else current)
    return 0


def _sync(args: argparse.Namespace) -> int:
    from castable_models.cards.sync import ORACLE_CARDS, sync_cards

    if _foreign(args):
        return _sync_names(args)
    with progress() as stage:
        synced = sync_cards(args.url or ORACLE_CARDS, args.force, stage, _wait)
    facts = {"updated_at": synced.updated_at, "downloaded": synced.report is not None}
    if synced.report:
        _tell(synced.report, facts, args.json)
    elif args.json:
        say(json.dumps(facts))
    else:
        say(f"The cards are up to date (as of {synced.updated_at}).")
    return 0


def _wait(seconds: float) -> None:
    warn(f"The server is busy; trying again in {seconds:.0f} s.")
    time.sleep(seconds)


@contextmanager
def _opened(name: str) -> Iterator[tuple[IO[bytes], int | None]]:
    if name == "-":
        yield sys.stdin.buffer, None
        return
    try:
        file = open(name, "rb")  # noqa: SIM115
    except OSError as error:
        raise CardDataError(f"{name}: cannot be read ({error.strerror})") from None
    with file:
        yield file, os.fstat(file.fileno()).st_size or None


def _tell(report: Report, facts: dict[str, Any], as_json: bool) -> None:
    if as_json:
        say(json.dumps(facts | vars(report)))
        return
    say(f"Imported {_imported(report)} into {report.store}.")
    if report.unknown_names:
        unknown = _count(report.unknown_names, "name")
        if report.version.startswith("starter"):
            say(f"Kept {unknown} of cards beyond the starter pool, which `cards sync` gets.")
        else:
            say(f"Kept {unknown} of cards that are not in the store.")
    if report.duplicates:
        say(f"Merged {_count(report.duplicates, 'duplicate')}.")
    for layout, number in report.skipped_layouts.most_common():
        say(f"Skipped {_count(number, 'record')} with the unknown layout {layout!r}.")
    if report.malformed:
        say(f"Skipped {_count(report.malformed, 'malformed record')}.")
    for problem in report.problems:
        warn(problem)


def _imported(report: Report) -> str:
    parts = []
    if report.cards or report.tokens:
        parts += [_count(report.cards, "card"), _count(report.tokens, "token")]
    if report.arena_ids:
        parts.append(_count(report.arena_ids, "Arena id"))
    if report.translations:
        kind = language_name(report.lang) if report.lang else "translated"
        parts.append(_count(report.translations, f"{kind} name"))
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _show(args: argparse.Namespace) -> int:
    from castable_models.cards import catalog

    cards, name, lang = catalog.current(), " ".join(args.name), args.lang or ENGLISH
    found, read_as = cards.read(name, lang)
    card, _ = found or cards.lookup_part(name, lang) or cards.find_card(name, lang)
    reading = {"read_as": [read_as._asdict()] if read_as else []}
    faces = [_read(card, index) for index in range(len(card.faces))]
    if args.json:
        answer = {"card": card.name, "layout": card.layout, "faces": faces}
        say(json.dumps(answer | reading | {"card_data": cards.version}))
        return 0
    for index, face in enumerate(faces):
        if index:
            say("")
        if translated := cards.translations.translate(face["name"], lang):
            face["name"] = f"{translated} ({face['name']})"
        _print_face(face)
    for line in language.how_read(reading):
        say(f"\n{line}")
    if cards.is_trimmed(card):
        say("")
        say("From the starter pool, which leaves out lines that the solver has no use for.")
    return 0


def _read(card: Card, index: int) -> dict[str, Any]:
    import msgspec

    from castable_models.oracle.reader import read_face

    face = card.faces[index]
    lines = [
        {"text": line.text, "status": line.status, "rule": line.rule or None}
        for line in read_face(card, index).lines
    ]
    return msgspec.structs.asdict(face) | {"colors": list(face.colors), "lines": lines}


def _print_face(face: dict[str, Any]) -> None:
    size = f"{face['power']}/{face['toughness']}" if face["power"] is not None else ""
    counters = [f"{kind} {face[kind]}" for kind in ("loyalty", "defense") if face[kind]]
    say(f"{face['name']}  {face['mana_cost']}".rstrip())
    say("  ".join(filter(None, [face["type_line"], size, *counters])))
    for line in face["lines"]:
        why = f"  [{line['rule']}]" if line["rule"] else ""
        first, *more = (line["text"] + why).split("\n")
        say(f"  {line['status']:<10}  {first}")
        for text in more:
            say(f"  {'':<10}  {text}")
