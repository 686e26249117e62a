"""The positions that benchmarks run on: dealt from decklists, or read from position files."""

import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from castable_models.cards.card import Card
from castable_models.cards.catalog import current
from castable_models.cards.decklist import cards_in
from castable_models.position.files import read_documents

Data = dict[str, Any]

OWN_DECK = Path(__file__).with_name("deck.txt")
_PERMANENTS = ("Creature", "Artifact", "Enchantment", "Planeswalker")


def read_deck(path: Path) -> list[Card]:
    deck = []
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        count = re.match(r"\s*(\d{1,2})x? ", line)
        deck += list(cards_in(line, str(path), current())) * (int(count[1]) if count else 1)
    return deck


def _side(deck: list[Card], rng: random.Random, scale: int) -> Data:
    turn = rng.randint(2, 8)
    cards = rng.sample(deck * scale, len(deck) * scale)

    def take(count: int, *types: str) -> list[str]:
        lines = ((card, card.faces[0].type_line) for card in cards)
        fitting = [c for c, line in lines if not types or any(word in line for word in types)]
        taken = [c for c in fitting if not types or "Aura" not in c.faces[0].type_line]
        for card in taken[: count * scale]:
            cards.remove(card)
        return [card.name for card in taken[: count * scale]]

    permanents = take(turn, "Land") + take(rng.randint(0, turn // 2 + 1), *_PERMANENTS)
    return {
        "life": rng.randint(3, 20),
        "lands_played": rng.randint(0, 1),
        "battlefield": [{"card": name, "tapped": rng.random() < 0.15} for name in permanents],
        "hand": take(rng.randint(3, 7)),
        "graveyard": take(rng.randint(0, turn + 2)),
    }


def dealt(decks: list[list[Card]], seed: int, scale: int = 1) -> Iterator[Data]:
    """Mid-game positions without end. `scale` multiplies the number of objects."""
    rng = random.Random(seed)
    while True:
        you, opponent = (_side(rng.choice(decks), rng, scale) for _ in range(2))
        yield {"you": you, "opponent": opponent}


def decks_in(paths: list[Path]) -> list[list[Card]]:
    files = [f for p in paths for f in (sorted(p.rglob("*.txt")) if p.is_dir() else [p])]
    return [read_deck(file) for file in files if file.suffix == ".txt"]


def gather(paths: list[Path], count: int, seed: int) -> list[Data]:
    """Every position in the position files, and `count` dealt from the decklists, if any."""
    paths = paths or [OWN_DECK]
    files = [path for path in paths if path.is_file() and path.suffix != ".txt"]
    found = [d.data for path in files for d in read_documents(path) if isinstance(d.data, dict)]
    decks = decks_in(paths)
    return found + list(islice(dealt(decks, seed), count if decks else 0))
