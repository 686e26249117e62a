"""`castable cards coverage`: is this deck, or the whole card pool, supported?"""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING, Any

from castable.cli.terminal import say
from castable_models.errors import CardDataError

# Every command imports this module as it starts, so the rest is imported when it is run.
if TYPE_CHECKING:
    from castable_models.oracle.coverage import Coverage

_NAMES_SHOWN = 3


def add_command(commands: argparse._SubParsersAction[Any]) -> None:
    about = "report the share of cards with no unread line, and what blocks the others"
    parser = commands.add_parser("coverage", help=about, description=about)
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "decklists",
        metavar="DECKLIST",
        nargs="*",
        default=[],
        help="a deck's file, in any format; - is stdin (default: every card in the store)",
    )
    which.add_argument("--format", help="only the cards legal in this format, such as commander")
    parser.add_argument(
        "--limit", type=int, metavar="N", help="list N unread patterns (default: 20; all in JSON)"
    )
    parser.add_argument("--json", action="store_true", help="answer in JSON")
    parser.set_defaults(run=_coverage)


def _coverage(args: argparse.Namespace) -> int:
    import msgspec

    from castable_models.cards.catalog import current
    from castable_models.decks.deck import every_name
    from castable_models.decks.reading import read_deck
    from castable_models.oracle.coverage import measure

    if args.limit is not None and args.limit < 0:
        raise CardDataError(f"--limit must be 0 or more, not {args.limit}")
    catalog = current()
    if args.decklists:
        names = [name for path in args.decklists for name in every_name(read_deck(path))]
        coverage = measure(catalog.find_card(name)[0] for name in names)
    else:
        coverage = measure(catalog.all_cards(args.format and args.format.lower()))
        if not coverage.cards:
            raise CardDataError(f"no card in the store is legal in the format {args.format!r}")
    if args.json:
        answer = msgspec.to_builtins(coverage)
        answer["unread"] = answer["unread"][: args.limit]
        say(json.dumps(answer | {"share": coverage.share, "card_data": catalog.version}))
    else:
        _print(coverage, 20 if args.limit is None else args.limit)
    return 0


def _print(coverage: Coverage, limit: int) -> None:
    # Rounded down, so that 100% means every card.
    percent = coverage.covered * 1000 // coverage.cards / 10
    say(f"{coverage.covered:,} of {coverage.cards:,} cards ({percent}%) have no unread line.")
    say("Lines: " + ", ".join(f"{count:,} {kind}" for kind, count in coverage.lines.items()) + ".")
    if coverage.unread and limit:
        say("")
        say("cards  unread")
    for pattern in coverage.unread[:limit]:
        more = len(pattern.cards) - _NAMES_SHOWN
        names = "; ".join(pattern.cards[:_NAMES_SHOWN]) + (f"; {more} more" if more > 0 else "")
        say(f"{len(pattern.cards):>5}  {' '.join(pattern.example.split())}")
        say(f"{'':>5}  ({names})")
    if len(coverage.unread) > limit > 0:
        say(f"{len(coverage.unread) - limit:,} more patterns; --limit or --json lists them.")
