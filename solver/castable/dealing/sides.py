"""Deals one player's cards. The benchmarks' figures rest on its draws, so they must not change."""

import random
from typing import Any

from castable_models.cards.card import Card

Data = dict[str, Any]

PERMANENT_TYPES = ("Creature", "Artifact", "Enchantment", "Planeswalker")


def side(deck: list[Card], rng: random.Random, scale: int = 1) -> Data:
    """A player some turns into a game. `scale` multiplies the number of objects."""
    turn = rng.randint(2, 8)
    cards = rng.sample(deck * scale, len(deck) * scale)

    def take(count: int, *types: str) -> list[str]:
        lines = ((card, card.faces[0].type_line) for card in cards)
        fitting = [c for c, line in lines if not types or any(word in line for word in types)]
        taken = [c for c in fitting if not types or "Aura" not in c.faces[0].type_line]
        for card in taken[: count * scale]:
            cards.remove(card)
        return [card.name for card in taken[: count * scale]]

    permanents = take(turn, "Land") + take(rng.randint(0, turn // 2 + 1), *PERMANENT_TYPES)
    return {
        "life": rng.randint(3, 20),
        "lands_played": rng.randint(0, 1),
        "battlefield": [{"card": name, "tapped": rng.random() < 0.15} for name in permanents],
        "hand": take(rng.randint(3, 7)),
        "graveyard": take(rng.randint(0, turn + 2)),
    }


def stays(card: Card) -> bool:
    """Whether it is a nonland permanent that needs nothing to be attached to."""
    line = card.faces[0].type_line
    return any(word in line for word in PERMANENT_TYPES) and not ("Aura" in line or "Land" in line)


def is_land(card: Card) -> bool:
    return "Land" in card.faces[0].type_line
