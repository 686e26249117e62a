"""The position in which a game with a deck begins."""

import os
from random import Random

from castable.api.decks import load_deck
from castable.api.settings import checked_seed
from castable.structs import replace
from castable_models.decks.deck import Deck
from castable_models.errors import ChoiceError
from castable_models.position.limits import MAX_OBJECTS
from castable_models.position.parse import parse_position
from castable_models.position.state import Entry, GameState

OPENING_HAND = 7
_COMMANDER_LIFE = 40


def before_dealing(deck: Deck, on_the_draw: bool) -> GameState:
    """Your first upkeep, with the whole main deck still in `shuffled` (CR 103)."""
    if not OPENING_HAND <= len(deck.main) <= MAX_OBJECTS // 2:
        raise ChoiceError(
            f"a game needs from {OPENING_HAND} to {MAX_OBJECTS // 2:,} cards in the main deck, "
            f"and this has {len(deck.main):,}"
        )
    life = _COMMANDER_LIFE if deck.commanders else 20
    you = {
        "life": life,
        "shuffled": [{"card": name, "id": f"card-{n}"} for n, name in enumerate(deck.main, 1)],
        "command": [{"card": name} for name in deck.commanders],
        "companion": {"card": deck.companion[0]} if deck.companion else None,
    }
    opponent = {"life": life, "hand": [f"{OPENING_HAND} unknown"]}
    turn = 2 if on_the_draw else 1
    return parse_position(
        {"name": deck.name, "turn": turn, "step": "upkeep", "you": you, "opponent": opponent}
    )


def with_hand(state: GameState, hand: list[Entry]) -> GameState:
    """With these cards of your `shuffled` library in your hand."""
    you, *opponents = state.players
    taken = {entry.id for entry in hand}
    rest = tuple(entry for entry in you.shuffled if entry.id not in taken)
    you = replace(you, hand=tuple(hand), shuffled=rest, library_size=len(rest))
    return replace(state, players=(you, *opponents))


def opening(deck: Deck | str | os.PathLike[str], seed: int | None, on_the_draw: bool) -> GameState:
    state = before_dealing(deck if isinstance(deck, Deck) else load_deck(deck), on_the_draw)
    return with_hand(
        state, Random(checked_seed(seed)).sample(state.players[0].shuffled, OPENING_HAND)
    )
