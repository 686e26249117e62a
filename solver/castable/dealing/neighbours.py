"""Finds the permanents that bear on playing a card.

Footprints say which could. Each of those is put beside the card, and kept if an answer changes.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Literal, NamedTuple

from castable.api.available import available_mana
from castable.api.position import Position
from castable.board.printed import printed
from castable.dealing.scenes import DealtScene, Neighbour, Situation, Stock
from castable.dealing.sides import is_land, stays
from castable_models.cards.card import Card
from castable_models.vocabulary import footprint as prints
from castable_models.vocabulary.abilities import Keyword, Unread
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone

Bearing = Literal["cost", "ban", "permission", "mana", "source"]

_RULES = prints.PLAY_RULES | prints.MANA_RULES
_PLAYERS = ("you", "opponent")
_MOST_PROPS = 4
_CROWD = 3
"""Plain creatures, for a cost that taps or sacrifices several."""
_USUAL = (Situation(), Situation(in_response=True), Situation(is_second=True))
_ELSEWHERE = (Situation(Zone.GRAVEYARD), Situation(Zone.LIBRARY))


class Meeting(NamedTuple):
    """A neighbour, and a situation in which it matters."""

    neighbour: Neighbour
    situation: Situation


def situations_for(card: Card) -> tuple[Situation, ...]:
    has_abilities = (stays(card) or is_land(card)) and printed(card).of(Activated)
    return (*_USUAL, *_ELSEWHERE, *[Situation(Zone.BATTLEFIELD)] * bool(has_abilities))


def changes_rules(card: Card) -> bool:
    """Whether, on the battlefield, it may change what can be played or paid."""
    return _can_be_placed(card) and any(
        Zone.BATTLEFIELD in ability.zones
        and not isinstance(ability, Keyword)
        and prints.footprint(ability).changes & _RULES
        for ability in printed(card).abilities
    )


def is_odd_source(card: Card) -> bool:
    """Whether it makes mana, and is anything but a land that just taps for it."""
    return _can_be_placed(card) and any(
        not is_land(card)
        or ability.restriction
        or len(ability.cost) > 1
        or not prints.footprint(ability).is_fixed
        or prints.footprint(ability).changes != prints.TAPS | prints.POOL
        for ability in printed(card).of(ManaAbility)
    )


def _can_be_placed(card: Card) -> bool:
    """Unread text would only make the answers unsure."""
    return (stays(card) or is_land(card)) and not printed(card).of(Unread)


class NeighbourSearch:
    """Tries permanents beside one card, in scenes with mana to spare."""

    def __init__(self, card: Card, stock: Stock) -> None:
        self._card, self._stock = card, stock
        self.costs_alone = cache(self._costs)
        self._mana_alone = cache(self._mana)

    def props(self, cards: Sequence[Card]) -> list[Neighbour]:
        """If the card has no legal play at all, a few permanents that each give it one."""
        if any(map(self._costs, situations_for(self._card))):
            return []
        tried = chain(
            (Neighbour(card, copies=_CROWD) for card in self._stock.plain),
            (Neighbour(card, who) for card in filter(_can_be_placed, cards) for who in _PLAYERS),
        )
        return list(islice((each for each in tried if self._costs(Situation(), each)), _MOST_PROPS))

    def among(self, cards: Sequence[Card]) -> dict[Bearing, list[Meeting]]:
        found: dict[Bearing, list[Meeting]] = {}
        for card in cards:
            for bearing, meeting in self.meetings(card):
                found.setdefault(bearing, []).append(meeting)
        return found

    def meetings(self, card: Card) -> Iterator[tuple[Bearing, Meeting]]:
        situations = situations_for(self._card)
        playable = [situation for situation in situations if self.costs_alone(situation)] or [
            Situation()
        ]
        if is_odd_source(card):
            yield "source", Meeting(Neighbour(card), playable[0])
        if not changes_rules(card):
            return
        for neighbour in (Neighbour(card, who) for who in _PLAYERS):
            for situation in situations:
                before, after = self.costs_alone(situation), self._costs(situation, neighbour)
                if before != after:
                    yield _bearing(before, after), Meeting(neighbour, situation)
            if not is_odd_source(card) and self._mana(neighbour) != self._mana_alone():
                yield "mana", Meeting(neighbour, playable[0])

    def _scene(self, situation: Situation, neighbour: Neighbour | None) -> DealtScene:
        scene = DealtScene(self._card, situation, self._stock, random.Random(0))
        scene.graveyard, scene.hand = [
            [each.name for each in self._stock.plain] * n for n in (2, 1)
        ]
        if neighbour:
            scene.place(neighbour)
        return scene

    def _costs(self, situation: Situation, neighbour: Neighbour | None = None) -> dict[str, object]:
        """Each legal play, with its total cost and its largest X."""
        plays = self._scene(situation, neighbour).plays()
        prices = [play._price(as_paid=False) for play in plays]
        return {
            play.key: (price and price.shown, play.x and play.x.max)
            for play, price in zip(plays, prices, strict=True)
        }

    def _mana(self, neighbour: Neighbour | None = None) -> object:
        """What you can make, with a source of each kind that an effect might single out."""
        scene = self._scene(Situation(), neighbour)
        scene.beside["you"] += [{"card": card.name} for card in self._stock.sources]
        mana = available_mana(Position.from_dict(scene.position()))
        return mana.total, mana.types


def _bearing(before: dict[str, object], after: dict[str, object]) -> Bearing:
    if after.keys() - before.keys():
        return "permission"
    return "ban" if before.keys() - after.keys() else "cost"
