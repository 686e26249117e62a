"""Positions from the middle of games between decks."""

import random
from collections.abc import Iterator, Sequence

from castable.dealing.permanents import briefly, permanent, without_the_dead
from castable.dealing.sides import Data, is_land, side, stays
from castable_models.cards.card import Card
from castable_models.cards.catalog import find_card
from castable_models.decks.deck import Deck

_MOMENTS = {
    ("you", "main1"): 12,
    ("you", "main2"): 2,
    ("you", "upkeep"): 1,
    ("you", "begin_combat"): 1,
    ("opponent", "main1"): 3,
    ("opponent", "end"): 1,
}
"""Whose turn and which step, with how often each is dealt."""


def cards_named(names: Sequence[str]) -> list[Card]:
    return [find_card(name)[0] for name in names]


def games(decks: Sequence[Deck], rng: random.Random) -> Iterator[Data]:
    """Positions without end, each between two of the decks, or one and itself."""
    libraries = [(deck, cards_named(deck.main or deck.sideboard)) for deck in decks]
    while True:
        [(active, step)] = rng.choices(list(_MOMENTS), list(_MOMENTS.values()))
        position: Data = {"active": active, "step": step}
        for who in ("you", "opponent"):
            position[who] = _player(*rng.choice(libraries), rng, is_active=who == active)
        if step == "upkeep":
            position["you"]["lands_played"] = 0
        if (active, step) == ("opponent", "main1"):
            _cast_a_spell(position)
        yield briefly(without_the_dead(position))


def _player(deck: Deck, library: list[Card], rng: random.Random, is_active: bool) -> Data:
    player = side(library, rng)
    spells = [card for card in cards_named(player["hand"]) if not is_land(card)]
    for entry in player["battlefield"]:
        card = find_card(entry["card"])[0]
        entry |= permanent(card, rng, spells)
        if not entry["tapped"]:
            del entry["tapped"]
            if is_active and "Creature" in card.faces[0].type_line and rng.random() < 0.2:
                entry["summoning_sick"] = True
    player["lands_played"] *= is_active
    player["command"] = [{"card": name, "casts": rng.choice((0, 0, 1))} for name in deck.commanders]
    player["companion"] = next(iter(deck.companion), None)
    return player


def _cast_a_spell(position: Data) -> None:
    """The opponent casts a permanent spell, which needs no target, if there is one in hand."""
    opponent = position["opponent"]
    if spell := next(filter(stays, cards_named(opponent["hand"])), None):
        opponent["hand"].remove(spell.name)
        opponent["cast_this_turn"] = [spell.name]
        position["stack"] = [spell.name]
