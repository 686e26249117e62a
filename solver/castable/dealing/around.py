"""Positions around one card: beside what bears on it, and on the edge of affordable."""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from castable.dealing.games import cards_named
from castable.dealing.neighbours import (
    Bearing,
    Meeting,
    NeighbourSearch,
    changes_rules,
    is_odd_source,
    situations_for,
)
from castable.dealing.permanents import briefly, without_the_dead
from castable.dealing.scenes import DealtScene, Neighbour, Situation, Stock
from castable.dealing.sides import Data
from castable_models.cards.card import Card
from castable_models.cards.catalog import current
from castable_models.cards.starter import starter_cards
from castable_models.decks.deck import Deck, every_name

SAMPLED = 600
"""How many of the store's cards are looked through. To read them all would take a minute."""
_SPELLS_TRIED = 30


def around(card: Card, decks: Sequence[Deck], rng: random.Random) -> Iterator[Data]:
    """Positions without end. Other cards come from the decks, as far as they have any that fit."""
    own = cards_named(list(dict.fromkeys(name for deck in decks for name in every_name(deck))))
    stock = Stock(own)
    search = NeighbourSearch(card, stock)
    built_in = cards_named([each.name for each in starter_cards()])
    others = built_in if own else list(dict.fromkeys(built_in + _sample_of_store(rng)))
    stock.props[card] = search.props(own + others)
    meetings = search.among(others) | search.among(own)
    situations = [each for each in situations_for(card) if search.costs_alone(each)] or [
        Situation()
    ]
    affected = _affected_by(card, stock, rng)
    sources = [meeting.neighbour for meeting in meetings.get("source", ())]
    while True:
        if affected and rng.random() < 0.4:
            played, (neighbour, situation) = rng.choice(affected)
            scene, neighbours = DealtScene(played, situation, stock, rng), [neighbour]
        else:
            met = _some(meetings, rng)
            situation = met[0].situation if met and rng.random() < 0.7 else rng.choice(situations)
            scene, neighbours = DealtScene(card, situation, stock, rng), [m.neighbour for m in met]
        extra = rng.sample(sources, min(len(sources), rng.choice((0, 0, 1, 2))))
        _to_the_edge(scene, neighbours + extra, stock, rng)
        yield briefly(without_the_dead(scene.position()))


def _sample_of_store(rng: random.Random) -> list[Card]:
    cards = list(current().all_cards("vintage"))
    return rng.sample(cards, min(SAMPLED, len(cards)))


def _affected_by(card: Card, stock: Stock, rng: random.Random) -> list[tuple[Card, Meeting]]:
    """Spells on which the card itself bears, once it is on the battlefield."""
    if not (changes_rules(card) or is_odd_source(card)):
        return []
    return [
        (spell, meeting)
        for spell in rng.sample(stock.spells, min(_SPELLS_TRIED, len(stock.spells)))
        for _, meeting in NeighbourSearch(spell, stock).meetings(card)
    ]


def _some(meetings: dict[Bearing, list[Meeting]], rng: random.Random) -> list[Meeting]:
    """Up to two. The bearing is drawn first, so that a rare one is met as often as any."""
    count = rng.choice((0, 1, 1, 1, 1, 2, 2)) if meetings else 0
    return [rng.choice(meetings[rng.choice(sorted(meetings))]) for _ in range(count)]


def _to_the_edge(
    scene: DealtScene, neighbours: list[Neighbour], stock: Stock, rng: random.Random
) -> None:
    """Leaves just enough for one of the card's plays and then, half the time, a little less."""
    unhindered, alone = scene.plays(), {who: list(on) for who, on in scene.beside.items()}
    for neighbour in neighbours:
        scene.place(neighbour)
    if not (plays := scene.plays()):
        # It is banned, so make the ban all that stands in its way.
        placed, scene.beside = scene.beside, alone
        _trim(scene, rng.choice(unhindered).key if unhindered else None)
        scene.beside = placed
        return
    _trim(scene, rng.choice(plays).key)
    if rng.random() < 0.5:
        _spoil(scene, stock, rng)


def _trim(scene: DealtScene, key: str | None) -> None:
    def is_legal() -> bool:
        return key is None or any(play.key == key for play in scene.plays())

    for items in (scene.hand, scene.lands, scene.graveyard):
        _cut(items, is_legal)


def _cut(items: list[Any], is_enough: Callable[[], bool]) -> None:
    """Cuts the list down to its shortest start that is enough."""
    whole = list(items)

    def will_do(count: int) -> bool:
        items[:] = whole[:count]
        return is_enough()

    items[:] = [] if will_do(0) else whole[: bisect_left(range(len(whole)), True, 1, key=will_do)]


def _spoil(scene: DealtScene, stock: Stock, rng: random.Random) -> None:
    """Takes away one card, or taps a land, or gives one another colour."""
    needed: list[list[Any]] = [each for each in (scene.lands, scene.graveyard, scene.hand) if each]
    if not needed:
        return
    items, how = rng.choice(needed), rng.random()
    if items is not scene.lands or how < 0.5:
        items.pop()
    elif how < 0.7:
        items[-1] = items[-1] | {"tapped": True}
    else:
        items[0] = {"card": rng.choice(list(stock.basics.values())).name}
