"""`castable odds`."""

import argparse
import json
from functools import partial
from typing import TYPE_CHECKING, Any

from castable.cli import questions, runs
from castable.cli.progress import progress
from castable.cli.terminal import say
from castable_models.errors import ChoiceError

if TYPE_CHECKING:
    from castable_models.decks.deck import Deck

MOST_TURNS = 30


def add_commands(subparsers: Any) -> None:
    about = "play a deck's first turns, and say how often each card can be cast by each"
    parser = subparsers.add_parser("odds", help=about, description=about)
    add, positive = parser.add_argument, partial(questions._count, least=1)
    add("deck", metavar="DECK", help="a deck's file, or - for standard input")
    add("--card", action="append", default=[], metavar="NAME", help="only this card (repeatable)")
    add("--turn", type=positive, default=6, metavar="N", help="the last turn (default: 6)")
    add("--games", type=positive, default=2000, metavar="N", help="how many (default: 2000)")
    add("--draw", action="store_true", help="go second, and so draw on the first turn")
    add(
        "--mulligan",
        choices=("lands", "none"),
        default="lands",
        help="lands keeps 2 to 5 lands, down to five cards; none keeps every hand",
    )
    add("--seed", type=questions._count, default=0, metavar="S", help="for other games")
    add("--jobs", "-j", type=runs.jobs, metavar="N", help="processes (default: one a core)")
    add("--json", action="store_true", help="one JSON object")
    parser.set_defaults(run=_odds, parser=parser)


def _odds(args: argparse.Namespace) -> int:
    from castable.goldfishing.odds import OddsQuestion, odds_answer
    from castable.goldfishing.running import run
    from castable.workers.pool import cores
    from castable_models.decks.reading import read_deck

    if args.turn > MOST_TURNS:
        args.parser.error(f"--turn is at most {MOST_TURNS}")
    deck = read_deck(args.deck)
    try:
        cards = _cards(deck, args.card)
    except ChoiceError as error:
        raise ChoiceError(f"{args.deck}: {error}") from None
    question = OddsQuestion(deck, cards, args.turn, args.draw, args.mulligan, args.seed)
    with progress(redraws_itself=False) as stage:
        counts = run(question, args.games, args.jobs or cores(), stage("Playing", args.games))
    answer = odds_answer(question, counts)
    if args.json:
        say(json.dumps(answer))
    else:
        from castable.cli.odds_chart import show

        show(answer, in_detail=bool(args.card))
    return 0


def _cards(deck: "Deck", words: list[str]) -> tuple[str, ...]:
    """The full names of the cards asked about, or else of all the deck's spells."""
    from castable.goldfishing.odds import spell_named, spells_in

    names = [spell_named(deck, word) for word in words] or [c.name for c in spells_in(deck)]
    if not names:
        raise ChoiceError("the deck has no card to cast")
    return tuple(dict.fromkeys(names))
