"""Choosing objects that must fit together, such as cards with different names."""

from collections.abc import Iterator, Sequence

from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.budget import spend
from castable.resolving.game import Game
from castable_models.vocabulary.effects import Tie
from castable_models.vocabulary.type_words import CARD_TYPES, LAND_TYPES


def choose_tied(
    game: Game,
    objects: Sequence[GameObject],
    least: int,
    most: int | None,
    tie: Tie,
    bound: int,
    player: int,
) -> list[GameObject]:
    """The default takes each in turn that still fits. `bound` is the tie's `most` as a number."""
    if any(obj.entry.card is None for obj in objects):
        raise Undecided("hidden")
    limit = len(objects) if most is None else most

    def lots(groups: list[list[GameObject]], taken: list[GameObject]) -> Iterator[list[GameObject]]:
        # No tie that fails is mended by one more object, so a lot that fails is not added to.
        for at, group in enumerate(groups if len(taken) < limit else ()):
            spend(5)
            more = [*taken, group[0]]
            if _fits(more, tie, bound):
                yield from lots([each for each in (group[1:], *groups[at + 1 :]) if each], more)
        yield taken

    groups = game.groups(objects)
    fewest = min(least, max(map(len, lots(groups, [])))) if least else 0
    return game.choose((lot for lot in lots(groups, []) if len(lot) >= fewest), player)


def _fits(lot: list[GameObject], tie: Tie, bound: int) -> bool:
    if tie.how == "different names":
        return len({obj.name for obj in lot}) == len(lot)
    if tie.how == "total mana value":
        return sum(obj.traits.mana_value for obj in lot) <= bound
    if tie.how == "share a land type":
        return len(lot) < 2 or any(all(t in o.traits.types for o in lot) for t in LAND_TYPES)
    return _each_has_a_type(lot, frozenset(CARD_TYPES))


def _each_has_a_type(lot: list[GameObject], left: frozenset[str]) -> bool:
    """Whether each can stand for a different one of these card types."""
    return not lot or any(_each_has_a_type(lot[1:], left - {t}) for t in left & lot[0].traits.types)
