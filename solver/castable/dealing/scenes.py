"""A small position in which one card may be played, and the cards to build it from."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from castable.api.asking import legal_plays
from castable.api.play import Play
from castable.api.position import Position
from castable.board.printed import at_rest, printed
from castable.dealing.permanents import permanent
from castable.dealing.sides import Data, is_land, stays
from castable_models.cards.card import Card
from castable_models.cards.starter import starter_cards
from castable_models.mana import ManaCost
from castable_models.oracle.facts import has_rules_text
from castable_models.vocabulary.mana_abilities import Adds, ManaAbility
from castable_models.vocabulary.terms import Zone

SUBJECT_ID = "subject"
_SPARE_LANDS = 7
"""How many more than its mana value a card is given, for kickers, taxes and its abilities."""
_MOST_LANDS = 20
_SOURCE_TYPES = frozenset({"artifact", "creature", "land", "basic"})


class Situation(NamedTuple):
    """Where the card is, and what is going on."""

    zone: Zone = Zone.HAND
    in_response: bool = False
    """It is the opponent's turn, and a spell of theirs is on the stack."""
    is_second: bool = False
    """You have cast a spell and played a land this turn."""


class Neighbour(NamedTuple):
    card: Card
    who: str = "you"
    copies: int = 1


def _is_plain(card: Card) -> bool:
    return len(card.faces) == 1 and not has_rules_text(card.faces[0])


class Stock:
    """Basic lands, and plain cards to be targeted, sacrificed, discarded and exiled."""

    def __init__(self, cards: Sequence[Card]) -> None:
        built_in = starter_cards()
        self.spells = [card for card in cards or built_in if not is_land(card)] or list(built_in)
        self.plain = [card for card in built_in if stays(card) and _is_plain(card)]
        self.props: dict[Card, list[Neighbour]] = {}
        """For a card that needs more, such as an artifact to target: any one of these will do."""
        makers = [card for card in built_in if printed(card).of(ManaAbility)]
        self.sources = [
            next(card for card in makers if printed(card).types & _SOURCE_TYPES == {word})
            for word in sorted(_SOURCE_TYPES - {"basic"})
        ]
        """An artifact, a creature and a nonbasic land that make mana."""
        self.basics: dict[str, Card] = {}
        for card in built_in:
            if "basic" in printed(card).types:
                [ability] = printed(card).of(ManaAbility)
                assert isinstance(ability.adds[0], Adds)
                self.basics.setdefault(ability.adds[0].choices[0], card)

    def lands_for(self, card: Card, rng: random.Random) -> list[Card]:
        """More than enough, and those that its mana cost asks for first."""
        cost = at_rest(card).mana_cost or ManaCost()
        needed = [next((m for m in symbol if m in self.basics), "") for symbol in cost.symbols]
        needed = [mana for mana in needed if mana]
        needed += [mana for mana in card.color_identity if mana not in needed]
        colors = list(dict.fromkeys(needed)) or [rng.choice("WUBRG")]
        most = min(at_rest(card).mana_value + _SPARE_LANDS, _MOST_LANDS)
        more = [colors[at % len(colors)] for at in range(most - len(needed))]
        return [self.basics[mana] for mana in needed + more]


class DealtScene:
    """The lists may be cut down or added to before `position` is asked for."""

    def __init__(self, card: Card, situation: Situation, stock: Stock, rng: random.Random) -> None:
        self.card, self.situation, self._rng = card, situation, rng
        self.lands: list[Data] = [{"card": land.name} for land in stock.lands_for(card, rng)]
        self.graveyard = [each.name for each in rng.choices(stock.spells, k=8)]
        self.hand = [each.name for each in rng.choices(stock.spells, k=2)]
        self._bystander = rng.choice(stock.plain).name
        self.beside: dict[str, list[Data]] = {
            who: [{"card": rng.choice(stock.plain).name}] for who in ("you", "opponent")
        }
        self._subject = {"card": card.name}
        if situation.zone is Zone.BATTLEFIELD:
            self._subject = permanent(card, rng, ())
        if props := stock.props.get(card):
            self.place(rng.choice(props))

    def place(self, neighbour: Neighbour) -> None:
        card, who, copies = neighbour
        if any(ability.zones == (Zone.HAND,) for ability in printed(card).of(ManaAbility)):
            self.hand.insert(0, card.name)
        else:
            self.beside[who] += [permanent(card, self._rng, [self.card]) for _ in range(copies)]

    def position(self) -> Data:
        zone, in_response, is_second = self.situation
        you: Data = {
            "battlefield": self.lands + self.beside["you"],
            "hand": list(self.hand),
            "graveyard": list(self.graveyard),
        }
        you[zone.value] = [self._subject | {"id": SUBJECT_ID}, *you.get(zone.value, ())]
        position: Data = {"you": you, "opponent": {"battlefield": list(self.beside["opponent"])}}
        if zone is Zone.LIBRARY:
            you["library_size"] = 30
        if is_second:
            you |= {"lands_played": 1, "cast_this_turn": [self._bystander]}
        if in_response:
            position["opponent"]["cast_this_turn"] = [self._bystander]
            position = {"active": "opponent", "stack": [self._bystander], **position}
        return position

    def plays(self) -> list[Play]:
        """The legal plays of the card."""
        plays = legal_plays(Position.from_dict(self.position()))
        return [p for p in plays if p.verdict == "legal" and SUBJECT_ID in (p.id, *p.same_as)]
