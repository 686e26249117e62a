"""Tapping a permanent for mana (CR 106.12), and the effects that replace what it makes."""

from collections import Counter
from itertools import combinations_with_replacement, product
from math import comb, prod
from typing import TYPE_CHECKING, TypeVar

from castable.board.context import Context
from castable.board.evaluate import holds, matches
from castable.board.objects import GameObject
from castable.budget import spend
from castable_models.caching import cached
from castable_models.vocabulary.costs import TapSymbol
from castable_models.vocabulary.mana_abilities import ManaAbility, ManaReplacement, TapTrigger

if TYPE_CHECKING:
    from castable.board.board import Board

OnTap = TypeVar("OnTap", TapTrigger, ManaReplacement)
Outcome = tuple[tuple[str, int], ...]
"""Lots of mana: the types that each mana of the lot may have, and how many there are."""

_WORK = 20


def amount_of(outcome: Outcome) -> int:
    return sum([count for _, count in outcome])


@cached(4096)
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


def replaced(made: list[Outcome], effects: list[ManaReplacement]) -> list[Outcome]:
    """CR 616.1: the permanent's controller picks the order, and each effect applies once."""
    commute = all(not effect.types and effect.amount is None for effect in effects)
    found: dict[Outcome, None] = {}
    stages = dict.fromkeys([(_merged(outcome), tuple(effects)) for outcome in made])
    while stages:
        earlier, stages = stages, {}
        for outcome, left in earlier:
            spend(_WORK)
            # CR 616.1f: an effect that did not apply at first may do so after another has.
            ready = [each for each in dict.fromkeys(left) if amount_of(outcome) >= each.at_least]
            if not ready:
                found[outcome] = None
            for effect in ready[:1] if commute else ready:
                at = left.index(effect)
                for result in _applied(effect, outcome):
                    stages[_merged(result), left[:at] + left[at + 1 :]] = None
    return list(found)


def _merged(outcome: Outcome) -> Outcome:
    counts: Counter[str] = Counter()
    for types, count in outcome:
        counts[types] += count
    return tuple(sorted(counts.items()))


def _applied(effect: ManaReplacement, outcome: Outcome) -> list[Outcome]:
    count = (amount_of(outcome) if effect.amount is None else effect.amount) * effect.factor
    if effect.colored_only:
        return [tuple([(_recolored(t, effect.types), n) for t, n in outcome])]
    if effect.types:
        return [((types, count),) for types in ([effect.types] if count == 1 else effect.types)]
    return [tuple([(t, n * effect.factor) for t, n in each]) for each in _settled(outcome)]


def _recolored(types: str, color: str) -> str:
    return (color if types != "C" else "") + ("C" if "C" in types else "")


def _settled(outcome: Outcome) -> list[Outcome]:
    """Each way to pick the types of mana "in any combination"."""
    spend(_WORK * prod([comb(n + len(types) - 1, len(types) - 1) for types, n in outcome]))
    ways = [
        [tuple(Counter(pick).items()) for pick in combinations_with_replacement(types, n)]
        if len(types) > 1
        else [((types, n),)]
        for types, n in outcome
    ]
    return [sum(pick, ()) for pick in product(*ways)]
