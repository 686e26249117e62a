"""Which option of a choice comes first, by what the cards are worth."""

from collections.abc import Sequence
from math import inf

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.casting.choosing import player_of
from castable.resolving.land_needs import LandNeeds
from castable.structs import replace
from castable.worth import Worth
from castable.worth.permanents import body_value
from castable.worth.profile import profile
from castable_models.cards.card import Card
from castable_models.oracle.resolution import facts_of
from castable_models.position.state import YOU
from castable_models.vocabulary.costs import Verb
from castable_models.vocabulary.effects import Place
from castable_models.vocabulary.terms import Zone

Lot = Sequence[GameObject | int]

_GIVING_UP = {
    "discard": Verb.DISCARD,
    "sacrifice": Verb.SACRIFICE,
    "exile": Verb.EXILE,
    "blight": Verb.SACRIFICE,
    "put: top": Verb.TO_LIBRARY,
    "put: bottom": Verb.TO_LIBRARY,
}
_WORTH_A_DRAW = 180
"""Just below a cheap spell that you have the colours for, and above a fifth land."""


def in_order_for(board: Board, objects: Sequence[GameObject], verb: str) -> list[GameObject]:
    """What you would miss least comes first. Of an opponent's cards, the dearest does."""
    if verb == "put: hand" and all(obj.zone is Zone.LIBRARY for obj in objects):
        return best_to_have(board, objects)
    if verb in ("keep", "leave"):  # You keep your dearest, and leave an opponent their cheapest.
        return sorted(objects, key=lambda obj: obj.traits.mana_value, reverse=verb == "keep")
    if verb == "choose" and all(obj.controller != YOU for obj in objects):
        verb = "exile"
    if verb in ("put counters on", "designate", "pair"):
        return sorted(objects, key=lambda obj: -body_value(obj))
    if verb == "copy":  # A second legend of yours would not stay.
        return sorted(objects, key=lambda obj: (_is_your_legend(obj), -body_value(obj)))
    if verb not in _GIVING_UP:
        return list(objects)
    worth = Worth(board)

    def loss(obj: GameObject) -> int:
        if obj.controller != YOU:
            return -obj.traits.mana_value
        return worth.of_use(obj, _GIVING_UP[verb]).amount

    return sorted(objects, key=loss)


def _is_your_legend(obj: GameObject) -> bool:
    return (
        obj.controller == YOU and obj.zone is Zone.BATTLEFIELD and "legendary" in obj.traits.types
    )


def best_to_have(board: Board, cards: Sequence[GameObject]) -> list[GameObject]:
    worth = Worth(board)
    return sorted(cards, key=lambda card: -_in_hand(worth, card))


def best_to_find(
    board: Board, cards: Sequence[GameObject], to: Place, most: int
) -> list[GameObject]:
    """So many of a library's cards, as a search that puts them there would take them."""
    kinds: dict[Card | None, list[GameObject]] = {}
    for card in cards:
        kinds.setdefault(card.entry.card, []).append(card)
    if len(kinds) < 2 or most >= len(cards):
        return list(cards[:most])
    worth, found = Worth(board), list[GameObject]()
    piles = list(kinds.values())
    needs = LandNeeds(board, at_once=to == "battlefield")
    only_lands = all("land" in pile[0].traits.types for pile in piles)
    worths = {pile[0].entry.card: 0 if only_lands else _found(worth, pile[0], to) for pile in piles}
    for _ in range(most):
        best = max(
            filter(None, piles), key=lambda pile: (worths[pile[0].entry.card], needs.of(pile[0]))
        )
        found.append(best.pop(0))
        needs.add(found[-1])
    return found


def _found(worth: Worth, card: GameObject, to: Place) -> int:
    if to in ("battlefield", "tapped"):
        return body_value(card)
    if to == "graveyard":  # What you would gladly discard is of use there.
        discarded = worth.of_use(replace(card, zone=Zone.HAND), Verb.DISCARD).amount
        return 100 * (_in_hand(worth, card) > discarded) + card.traits.mana_value
    return _in_hand(worth, card)


def best_targets(lots: Sequence[Lot], side: int, kind: bool) -> list[Lot]:
    """Lots of like targets: the best on the side that the effect is for, then the other's worst.

    Of that side, a player comes first.
    """

    def rank(lot: Lot) -> tuple[bool, float]:
        aim = lot[0]
        size = inf if isinstance(aim, int) else body_value(aim)
        is_meant = (player_of(aim) == side) == kind
        return not is_meant, -size if is_meant else size

    return sorted(lots, key=rank)


def types_in_order(board: Board, source: GameObject, words: list[str]) -> list[str]:
    """If the source harms creatures of the chosen type, the one that costs opponents most leads."""
    if not facts_of(source.entry.card, source.entry.face).harms_the_chosen_type:
        return words

    def loss(word: str) -> int:
        hit = [obj for obj in board.objects(Zone.BATTLEFIELD) if word.lower() in obj.traits.types]
        return sum([body_value(o) * (1 if o.controller == source.controller else -1) for o in hit])

    return sorted(words, key=loss)


def worth_giving_up(board: Board, objects: Sequence[GameObject], verb: str) -> list[GameObject]:
    """Of "any number", those that a player would pick.

    Cards in a graveyard go, and so do permanents that are sacrificed, since the effect pays for
    each. A token that is exiled would not come back.
    """
    theirs = [obj for obj in objects if obj.controller != YOU]
    if theirs or verb not in ("exile", "discard", "put: bottom"):
        return theirs if theirs and verb in _GIVING_UP else list(objects)
    if all(obj.zone in (Zone.HAND, Zone.LIBRARY) for obj in objects):
        return not_worth_drawing(board, objects)
    return [obj for obj in objects if not obj.entry.token]


def mana_in_order(board: Board, options: str) -> str:
    """The types that the cards in your hand ask for most come first."""
    wanted = "".join([profile(card).pips for card in board.zone(YOU, Zone.HAND)])
    return "".join(sorted(options, key=lambda kind: -wanted.count(kind)))


def not_worth_drawing(board: Board, cards: Sequence[GameObject]) -> list[GameObject]:
    worth = Worth(board)
    return [card for card in cards if _in_hand(worth, card) < _WORTH_A_DRAW]


def _in_hand(worth: Worth, card: GameObject) -> int:
    return worth.of_use(replace(card, zone=Zone.HAND), Verb.EXILE).amount
