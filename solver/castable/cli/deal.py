"""`castable deal`."""

import argparse
import json
import os
from functools import partial
from typing import Any

from castable.cli import questions
from castable_models.errors import CardDataError


def add_commands(subparsers: Any) -> None:
    about = "deal seeded positions from decks, or around one card, as JSON Lines"
    parser = subparsers.add_parser("deal", help=about, description=about)
    add = parser.add_argument
    add("words", nargs="*", metavar="DECK", help="a deck file, a folder of them, or - for stdin")
    positive = partial(questions._count, least=1)
    add("--count", type=positive, default=100, metavar="N", help="how many (default: %(default)s)")
    add("--seed", type=questions._count, default=1, metavar="S", help="default: %(default)s")
    add("--card", metavar="NAME", help="deal around this card; a DECK is then optional")
    parser.set_defaults(run=_deal, parser=parser)


def _deal(args: argparse.Namespace) -> int:
    import random

    from castable.dealing.around import around
    from castable.dealing.games import games
    from castable_models.cards.catalog import find_card
    from castable_models.decks.reading import read_deck

    if not args.words and args.card is None:
        args.parser.error("give a DECK, or --card")
    decks = [read_deck(file) for word in args.words for file in _files(word)]
    rng, title = random.Random(args.seed), f"seed {args.seed}"
    if args.card is None:
        positions = games(decks, rng)
    else:
        card = find_card(args.card)[0]
        positions, title = around(card, decks, rng), f"{card.name}, {title}"
    for number in range(1, args.count + 1):
        print(json.dumps({"name": f"{title}, deal {number}", **next(positions)}))
    return 0


def _files(path: str) -> list[str]:
    """The path itself, or the files under a folder in a fixed order, hidden ones aside."""
    if not os.path.isdir(path):
        return [path]
    files = []
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [os.path.join(parent, name) for name in sorted(names) if not name.startswith(".")]
    if not files:
        raise CardDataError(f"{path}: holds no deck")
    return files
