"""Which option of a choice comes first, by what the cards are worth."""

from collections.abc import Sequence

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.structs import replace
from castable.worth import Worth
from castable_models.position.state import YOU
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.terms import Zone

_GIVING_UP = {
    "discard": Verb.DISCARD,
    "sacrifice": Verb.SACRIFICE,
    "exile": Verb.EXILE,
    "put: top": Verb.TO_LIBRARY,
    "put: bottom": Verb.TO_LIBRARY,
}
_WORTH_A_DRAW = 180
"""Just below a cheap spell that you have the colours for, and above a fifth land."""


def in_order_for(board: Board, objects: Sequence[GameObject], verb: str) -> list[GameObject]:
    """What you would miss least comes first. Of an opponent's cards, the dearest does."""
    if verb == "put: hand" and all(obj.zone is Zone.LIBRARY for obj in objects):
        return best_to_have(board, objects)
    if verb == "choose" and all(obj.controller != YOU for obj in objects):
        verb = "exile"
    if verb not in _GIVING_UP:
        return list(objects)
    worth = Worth(board)

    def loss(obj: GameObject) -> int:
        if obj.controller != YOU:
            return -obj.traits.mana_value
        return worth.of_use(obj, _GIVING_UP[verb]).amount

    return sorted(objects, key=loss)


def best_to_have(board: Board, cards: Sequence[GameObject]) -> list[GameObject]:
    worth = Worth(board)
    return sorted(cards, key=lambda card: -_in_hand(worth, card))


def not_worth_drawing(board: Board, cards: Sequence[GameObject]) -> list[GameObject]:
    worth = Worth(board)
    return [card for card in cards if _in_hand(worth, card) < _WORTH_A_DRAW]


def _in_hand(worth: Worth, card: GameObject) -> int:
    return worth.of_use(replace(card, zone=Zone.HAND), Verb.EXILE).amount
