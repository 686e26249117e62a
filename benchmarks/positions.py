"""The positions that benchmarks run on: dealt from decklists, or read from position files."""

import random
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

from castable import load_deck
from castable.dealing.sides import is_land, side, stays
from castable_models.cards.card import Card
from castable_models.cards.catalog import current
from castable_models.position.files import read_documents

Data = dict[str, Any]

OWN_DECK = Path(__file__).with_name("deck.txt")
_SOLDIER = {
    "token": "Soldier", "type_line": "Creature — Soldier", "colors": ["W"],
    "power": 1, "toughness": 1,
}  # fmt: skip


def read_deck(path: Path) -> list[Card]:
    deck = load_deck(path)
    names = deck.main + deck.sideboard + deck.companion + deck.commanders
    return [current().find_card(name)[0] for name in names]


def dealt(decks: list[list[Card]], seed: int, scale: int = 1) -> Iterator[Data]:
    """Mid-game positions without end. `scale` multiplies the number of objects."""
    rng = random.Random(seed)
    while True:
        you, opponent = (side(rng.choice(decks), rng, scale) for _ in range(2))
        yield {"you": you, "opponent": opponent}


def late_games(decks: list[list[Card]], seed: int) -> Iterator[Data]:
    """Late Commander games without end: 40 to 120 permanents of one deck, tokens among them."""
    rng, decks = random.Random(seed), [deck for deck in decks if len(deck) >= 99]
    for number in count(1):
        deck, size = rng.choice(decks), rng.randint(40, 120)
        commander = next((card for card in deck if _may_lead(card)), deck[0])
        cards = rng.sample(
            [card for card in deck if card is not commander], len(deck) - deck.count(commander)
        )
        lands = [card for card in cards if is_land(card)][: rng.randint(8, 16)]
        others = [card for card in cards if stays(card)][: rng.randint(15, 32)]
        for card in lands + others:
            cards.remove(card)
        battlefield: list[Data] = [{"card": card.name} for card in lands + others]
        tokens = max(size - len(battlefield), 0)
        treasures = min(rng.randint(0, 10), tokens)
        battlefield += [{"token": "Treasure", "count": treasures}] * bool(treasures)
        battlefield += [_SOLDIER | {"count": tokens - treasures}] * (tokens > treasures)
        you = {
            "life": rng.randint(5, 40),
            "battlefield": battlefield,
            "hand": [card.name for card in cards[:7]],
            "graveyard": [card.name for card in cards[7 : rng.randint(12, 27)]],
            "command": [commander.name],
        }
        opponent = {"battlefield": ["Grizzly Bears", "Mind Stone", "Forest", "Island"]}
        yield {"name": f"late game {number}: {commander.name}", "you": you, "opponent": opponent}


def _may_lead(card: Card) -> bool:
    line = card.faces[0].type_line
    return "Legendary" in line and "Creature" in line


def decks_in(paths: list[Path]) -> list[list[Card]]:
    files = [f for p in paths for f in (sorted(p.rglob("*.txt")) if p.is_dir() else [p])]
    return [read_deck(file) for file in files if file.suffix == ".txt"]


def gather(paths: list[Path], how_many: int, seed: int) -> list[Data]:
    """Every position in the position files, and so many dealt from the decklists, if any."""
    paths = paths or [OWN_DECK]
    files = [path for path in paths if path.is_file() and path.suffix != ".txt"]
    found = [d.data for path in files for d in read_documents(path) if isinstance(d.data, dict)]
    decks = decks_in(paths)
    return found + list(islice(dealt(decks, seed), how_many if decks else 0))
