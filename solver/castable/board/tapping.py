"""Tapping a permanent for mana (CR 106.12), and the effects that replace what it makes."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, permutations, product
from math import comb, prod
from typing import TYPE_CHECKING, TypeVar

from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches
from castable.board.objects import GameObject
from castable_models.vocabulary.costs import TapSymbol
from castable_models.vocabulary.mana_abilities import ManaAbility, ManaReplacement, TapTrigger

if TYPE_CHECKING:
    from castable.board.board import Board

OnTap = TypeVar("OnTap", TapTrigger, ManaReplacement)
Outcome = tuple[str, ...]
"""For each mana made, the types that it may have."""

MOST_OUTCOMES = 5000
"""Doubling "in any combination of colors" needs each combination spelled out."""
MOST_ORDERED = 5
"""How many different replacement effects are tried in every order."""


@lru_cache(maxsize=4096)
def taps(ability: ManaAbility) -> bool:
    """CR 106.12: only an ability with {T} in its cost taps its source "for mana"."""
    return any(isinstance(part, TapSymbol) for part in ability.cost)


def applying(board: "Board", kind: type[OnTap], obj: GameObject) -> list[tuple[GameObject, OnTap]]:
    """The triggers or replacement effects that watch this permanent, with their sources."""
    found = []
    for source, effect in board.statics(kind):
        context = Context(board, source, subject=obj)
        if matches(effect.tapped, obj, context) and holds(effect.condition, context):
            found.append((source, effect))
    return found


def replaced(made: list[Outcome], effects: list[ManaReplacement], obj: GameObject) -> list[Outcome]:
    """CR 616.1: the permanent's controller picks the order, and each effect applies once."""
    if all(not effect.types and effect.amount is None for effect in effects):
        orders = [tuple(effects)]
    elif len(effects) > MOST_ORDERED:
        raise Undecided("unread", obj.name, "too many effects replace its mana")
    else:
        orders = list(dict.fromkeys(permutations(effects)))
    found = (
        tuple(sorted(result))
        for outcome in made
        for order in orders
        for result in _in_turn(outcome, order, obj)
    )
    return list(dict.fromkeys(found))


def _in_turn(
    outcome: Outcome, effects: tuple[ManaReplacement, ...], obj: GameObject
) -> Iterator[Outcome]:
    """CR 616.1f: an effect that did not apply at first may do so after another has."""
    index = next((i for i, e in enumerate(effects) if len(outcome) >= e.at_least), None)
    if index is None:
        yield outcome
        return
    effect = effects[index]
    count = (len(outcome) if effect.amount is None else effect.amount) * effect.factor
    if count > MOST_OUTCOMES:
        raise Undecided("unread", obj.name, f"adds more than {MOST_OUTCOMES} mana")
    if effect.types:
        results = [(effect.types,)] if count == 1 else [(t,) * count for t in effect.types]
    else:
        results = [each * effect.factor for each in _spelled_out(outcome, obj)]
    for result in results:
        yield from _in_turn(result, effects[:index] + effects[index + 1 :], obj)


def _spelled_out(outcome: Outcome, obj: GameObject) -> list[Outcome]:
    groups = Counter(outcome).items()
    if prod(comb(n + len(types) - 1, n) for types, n in groups) > MOST_OUTCOMES:
        raise Undecided("unread", obj.name, "too many combinations of colors are multiplied")
    picks = [combinations_with_replacement(types, n) for types, n in groups]
    return [sum(pick, ()) for pick in product(*picks)]
