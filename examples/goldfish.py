"""An opponent that plays out a deck's first turns, and says what it does.

    python examples/goldfish.py examples/uro.txt --turns 6 --seed 1

It never mulligans, attacks or acts outside its first main phase.
"""

import argparse
import sys
from collections.abc import Callable
from random import Random

import castable
from castable import LineStep, Position

LIMIT = 100
"""A small work limit: a good line now is worth more to an opponent than the best one later."""
Watcher = Callable[[Position, LineStep], object]


def turns_up_a_card(step: LineStep) -> bool:
    you = step.position.you
    seen = (*you.hand, *you.battlefield, *you.graveyard, *you.exile, *you.library)
    return any(each.card == "unknown" for each in seen)


def main_phase(position: Position, chance: Random, watch: Watcher) -> Position:
    """Follow the best line until it turns up a card. Then see the card, and plan again."""
    for _ in range(20):
        for step in castable.plan(position, limit=LIMIT).line:
            watch(position, step)
            if step.action == "resolve" and turns_up_a_card(step):
                break
            position = step.position
        if not position.stack:
            break
        position = castable.resolve(position, seed=chance.getrandbits(32))[0].position
    return position


def play_game(deck: castable.Deck, turns: int, chance: Random, watch: Watcher) -> Position:
    position = Position.opening(deck, seed=chance.getrandbits(32))
    for _ in range(turns):
        outcome = castable.advance(position, "main1", seed=chance.getrandbits(32))
        if outcome.lost or outcome.position.opponents[0].life <= 0:
            return outcome.position
        position = main_phase(outcome.position, chance, watch)
    return position


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("deck")
    parser.add_argument("--turns", type=int, default=6)
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    try:
        deck, chance = castable.load_deck(args.deck), Random(args.seed)
        print(play_game(deck, args.turns, chance, lambda at, step: print(at.turn, step.text)))
    except castable.CastableError as error:
        sys.exit(f"goldfish: {error}")
