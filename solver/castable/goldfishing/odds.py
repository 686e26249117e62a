"""Dealing games, and counting by which turn each card could be cast."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from castable.api.naming import objects_named
from castable.api.opening import OPENING_HAND, before_dealing, with_hand
from castable.api.version import FORMAT, RULES, VERSION
from castable.board.board import Board
from castable.board.printed import at_rest, of_face
from castable.game.edits import with_player
from castable.goldfishing.dealt import DealtGame
from castable.goldfishing.playing import Goldfish
from castable.goldfishing.roles import ManaRoles
from castable_models.cards.card import Card
from castable_models.cards.catalog import data_version
from castable_models.decks.deck import Deck
from castable_models.errors import ChoiceError
from castable_models.position.state import YOU, Effect, Entry

MULLIGANS = {
    "lands": "Keeps seven cards with 2 to 5 lands. Otherwise takes up to two London mulligans by "
    "the same test, and puts back surplus lands or the dearest spells.",
    "none": "Keeps every hand.",
}
_KEPT_LANDS = range(2, 6)
_MOST_MULLIGANS = 2
_Z = 1.959964
"""The standard deviations that hold 95% of a normal distribution."""
_NO_DISCARDING = Effect(text="Players have no maximum hand size.")
"""The hand overflows only because nothing but ramp is cast."""


class OddsQuestion(NamedTuple):
    deck: Deck
    cards: tuple[str, ...]
    """Full names."""
    turns: int = 6
    on_the_draw: bool = False
    mulligan: str = "lands"
    seed: int = 0


@dataclass
class GameCounts:
    """`drawn` and `castable` count games by a card's name and the turn on which it first was so."""

    games: int = 0
    mulligans: int = 0
    drawn: Counter[tuple[str, int]] = field(default_factory=Counter)
    castable: Counter[tuple[str, int]] = field(default_factory=Counter)
    gaps: Counter[str] = field(default_factory=Counter)

    def add(self, other: "GameCounts") -> None:
        self.games += other.games
        self.mulligans += other.mulligans
        self.drawn += other.drawn
        self.castable += other.castable
        self.gaps += other.gaps


@lru_cache(maxsize=4)
def _table(deck: Deck, on_the_draw: bool) -> tuple[Board, ManaRoles]:
    board = Board(with_player(before_dealing(deck, on_the_draw), YOU, effects=(_NO_DISCARDING,)))
    return board, ManaRoles(board)


def spells_in(deck: Deck) -> list[Card]:
    """The cards of the main deck and the command zone that can be cast, cheapest first."""
    spells = _table(deck, False)[1].spells
    return sorted(spells, key=lambda card: (at_rest(card).mana_value, card.name))


def spell_named(deck: Deck, word: str) -> str:
    """The full name of the deck's card that has this name, or this unique part of one."""
    board, roles = _table(deck, False)
    state = board.state
    shown = Board(with_hand(state, list(state.players[YOU].shuffled)))
    try:
        card = objects_named(shown, word)[0].entry.card
    except ChoiceError as error:
        words = str(error).replace("card or id in the position", "card of the main deck")
        raise ChoiceError(words) from None
    if card is None or card not in roles.spells:
        raise ChoiceError(f"{card.name if card else word} is not a card that can be cast")
    return card.name


def count_games(question: OddsQuestion, numbers: Iterable[int]) -> GameCounts:
    """Play the games with these numbers. Each depends on its number and the seed alone."""
    table, roles = _table(question.deck, question.on_the_draw)
    wanted = [card for card in roles.spells if card.name in question.cards]
    counts = GameCounts()
    for number in numbers:
        chance = Random(f"{question.seed} {number}")
        hand, library = _deal(list(table.state.players[YOU].shuffled), question.mulligan, chance)
        board = table.after(with_hand(table.state, hand))
        dealt = DealtGame(board, {entry.id: rank for rank, entry in enumerate(library)})
        # Its own choices must not depend on which cards are asked about.
        line = Goldfish(dealt, roles, roles.spells).play(question.turns)
        drawn, castable, gaps = line.drawn, line.castable, line.gaps
        for cost in {at_rest(card).mana_cost for card in wanted if card in line.missed} - {None}:
            cards = [card for card in line.missed if at_rest(card).mana_cost == cost]
            again = Goldfish(dealt, roles, cards, cost).play(
                max(map(line.missed.__getitem__, cards))
            )
            for card, turn in again.castable.items():
                castable[card] = min(turn, castable.get(card, turn))
                drawn[card] = min(drawn[card], turn)
        counts.games += 1
        counts.mulligans += len(hand) < OPENING_HAND
        counts.drawn.update((card.name, drawn[card]) for card in wanted if card in drawn)
        counts.castable.update((card.name, castable[card]) for card in wanted if card in castable)
        counts.gaps.update(gaps)
    return counts


def _deal(deck: list[Entry], rule: str, chance: Random) -> tuple[list[Entry], list[Entry]]:
    """The hand that is kept, and the library from its top (CR 103.5)."""
    for taken in range(_MOST_MULLIGANS + 1):  # noqa: B007
        chance.shuffle(deck)
        hand, library = deck[:OPENING_HAND], deck[OPENING_HAND:]
        if rule == "none" or sum(map(_is_land, hand)) in _KEPT_LANDS:
            break
    for _ in range(taken):
        lands = list(filter(_is_land, hand))
        dearest = max(hand, key=lambda entry: (not _is_land(entry), at_rest(entry.card).mana_value))
        back = lands[-1] if 2 * len(lands) > len(hand) else dearest
        hand.remove(back)
        library.append(back)
    return hand, library


def _is_land(entry: Entry) -> bool:
    """Whether it can be played as one."""
    card = entry.card
    faces = range(len(card.faces) if card.layout == "modal_dfc" else 1) if card else ()
    return any("land" in of_face(card, face).types for face in faces if card)


def share(count: int, games: int) -> dict[str, float] | None:
    """The share with its 95% Wilson interval, or None if there are no games to go by."""
    if not games:
        return None
    part, spread = count / games, _Z * _Z / games
    middle = (part + spread / 2) / (1 + spread)
    half = sqrt(spread * (part * (1 - part) + spread / 4)) / (1 + spread)
    ends = {"share": part, "low": max(0.0, middle - half), "high": min(1.0, middle + half)}
    return {key: round(value, 4) for key, value in ends.items()}


def odds_answer(question: OddsQuestion, counts: GameCounts) -> dict[str, Any]:
    deck, cards = question.deck, []
    for name in question.cards:
        turns, drawn, castable = [], 0, 0
        for turn in range(1, question.turns + 1):
            drawn += counts.drawn[name, turn]
            castable += counts.castable[name, turn]
            figures = {
                "drawn": share(drawn, counts.games),
                "castable": share(castable, counts.games),
            }
            turns.append({"turn": turn, **figures, "if_drawn": share(castable, drawn)})
        copies = (deck.main + deck.commanders).count(name)
        cards.append({"card": name, "copies": copies, "turns": turns})
    gaps = sorted(counts.gaps.items(), key=lambda pair: (-pair[1], pair[0]))
    return {
        "format": FORMAT,
        "name": deck.name,
        "games": counts.games,
        "seed": question.seed,
        "on_the_draw": question.on_the_draw,
        "mulligan": {
            "rule": question.mulligan,
            "text": MULLIGANS[question.mulligan],
            "games": counts.mulligans,
        },
        "odds": cards,
        "not_modelled": [{"card": card, "games": games} for card, games in gaps],
        "solver": VERSION,
        "rules": RULES,
        "cards": data_version(),
    }
