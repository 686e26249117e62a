"""Plays the first turns of decklists against no opponent, and reports how often a card is cast.

    python examples/goldfish.py examples/uro.txt --card "Uro, Titan of Nature's Wrath" --games 100

It uses only the public API. It never mulligans, attacks or acts outside its first main phase.
"""

import argparse
import random
import sys
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import castable

Entry = dict[str, Any]
ZONES = ("hand", "battlefield", "graveyard", "exile", "command")
THIS_TURN_ONLY = (
    "tapped",
    "summoning_sick",
    "entered_this_turn",
    "discarded_this_turn",
    "used",
    "damage",
)
LIMIT = 120
"""A small work limit: a good line now is worth more to an opponent than the best one later."""


def read_deck(path: Path) -> castable.Position:
    """Lines such as `4 Opt`. After a blank line come one or two commanders, or a sideboard."""
    main, _, rest = path.read_text(encoding="utf-8").strip().partition("\n\n")
    commanders = rest.splitlines() if len(rest.splitlines()) <= 2 and rest.startswith("1 ") else []
    you = {"library": main.splitlines(), "command": commanders, "life": 40 if commanders else 20}
    return castable.Position.from_dict({"you": you})


def take(position: castable.Position, step: castable.LineStep) -> castable.Position:
    """The position after the step. The rules are asked again, so an illegal play raises."""
    if step.key is not None:
        plays = castable.legal_plays(position)
        play = next(p for p in plays if p.key == step.key and step.id in (p.id, *p.same_as))
        position.apply(play, step.payment)
    return step.position


def worth_casting(position: castable.Position) -> dict[str | int, int]:
    """Each card's mana value plus one. With no opponent, a spell that targets is worth nothing."""
    hand = position.to_dict()["you"].get("hand", [])
    ways = [
        way
        for entry in hand
        if entry["card"] != "unknown"
        for way in castable.why(position, entry["id"])
    ]
    return {
        way.id: 0 if way.targets else 1 + (way.mana_value or 0) for way in ways if way.text is None
    }


def main_phase(
    position: castable.Position, card: str | None
) -> tuple[castable.Position, list[str]]:
    """Cast the card if that can be done, then what is worth most. With no card, spend all mana."""
    cast = []
    for wanted in ([card], []) if card else ([],):
        values = None if wanted or not card else worth_casting(position)
        for step in castable.plan(position, wanted, values=values, limit=LIMIT).line:
            position = take(position, step)
            cast += [step.card] if step.action == "cast" else []
        while "stack" in position.to_dict():
            position = castable.resolve(position)[0].position
    return position, cast


def next_turn(you: dict[str, Any], library: list[Entry]) -> dict[str, Any]:
    """Untap, forget the turn, and learn which cards the unknown ones were."""
    seen = {entry["id"] for zone in ZONES for entry in you.get(zone, ())}
    library[:] = [entry for entry in library if entry["id"] not in seen]
    for zone in ZONES:
        for entry in you.get(zone, ()):
            if entry.get("card") == "unknown" and library:
                entry.update(library.pop())
            for key in THIS_TURN_ONLY:
                entry.pop(key, None)
            if entry.get("exiled_by") == "impulse":
                del entry["exiled_by"]
    return {key: you[key] for key in (*ZONES, "life", "counters") if key in you}


def play_game(
    deck: castable.Position, card: str | None, turns: int, rng: random.Random
) -> int | None:
    """The turn on which the card was first cast."""
    you, first = deck.to_dict()["you"], None
    library = you.pop("library")
    for turn in range(1, turns + 1):
        rng.shuffle(library)
        you.setdefault("hand", []).extend(
            library.pop() for _ in range(min(len(library), 7 if turn == 1 else 1))
        )
        # The planner is told what is in the library, and not in which order.
        position = castable.Position.from_dict(
            {"turn": 2 * turn - 1, "you": you | {"shuffled": library}}
        )
        position, cast = main_phase(position, None if first else card)
        first = first or (turn if card in cast else None)
        you = next_turn(position.to_dict()["you"], library)
    return first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("decks", nargs="+", type=Path, help="decklists, played in turn")
    parser.add_argument("--card", help="the full name of a card in every deck")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--turns", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng, firsts = random.Random(args.seed), Counter[int | None]()
    try:
        for deck in islice(cycle([read_deck(path) for path in args.decks]), args.games):
            firsts[play_game(deck, args.card, args.turns, rng)] += 1
    except (OSError, castable.PositionError, castable.ChoiceError) as error:
        sys.exit(f"goldfish: {error}")
    print(f"{args.games} games of {args.turns} turns, with every play checked")
    for turn in range(1, args.turns + 1) if args.card and args.games > 0 else ():
        share = sum(firsts[earlier] for earlier in range(1, turn + 1)) / args.games
        print(f"cast by turn {turn}: {share:.0%}")


if __name__ == "__main__":
    main()
