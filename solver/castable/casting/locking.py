"""The arithmetic of a total cost (CR 601.2f), once all that the board decides is a number."""

from functools import lru_cache

from castable.casting.symbols import Adjustment, adjusted, decisions, paid_with_life
from castable.structs import ValueStruct
from castable_models.mana import ManaCost
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    Gesture,
    PayLife,
    PayMana,
    Waterbend,
    verb_of,
)

Adjustments = tuple[Adjustment, ...]
LifePrices = tuple[tuple[str, int], ...]
"""The colours whose symbols an effect lets you pay with life, and how much life each takes."""


class LockedCost(ValueStruct):
    """The parts of a `Price` and its `TotalCost` that do not depend on whose cost it is."""

    mana: ManaCost
    others: Costs
    x_mana: int
    waterbend: int
    had_x: bool
    has_mana: bool
    shown: ManaCost
    base: ManaCost
    for_life: int
    takes_life: bool
    unknown: Costs
    """The parts that no payment can meet."""


def is_known(cost: Cost) -> bool:
    """Whether it is of a kind that a payment can meet."""
    return bool(verb_of(cost)) or isinstance(cost, PayMana | PayLife | Gesture)


@lru_cache(maxsize=8192)
def locked_in(
    costs: Costs, x: int, x_types: str, adjustments: Adjustments, life_prices: LifePrices
) -> tuple[LockedCost, ...]:
    """Each way to lock the costs in. `x_types` are those that alone may pay for X, if any."""
    base, waterbend, life = ManaCost(), 0, 0
    rest_of_it: list[Cost] = []
    for cost in costs:
        if isinstance(cost, PayMana):
            base += cost.mana
        elif isinstance(cost, Waterbend) and isinstance(cost.amount, int):
            base, waterbend = base + ManaCost(cost.amount), waterbend + cost.amount
        elif isinstance(cost, PayLife) and isinstance(cost.amount, int):
            life += cost.amount
        else:
            rest_of_it.append(cost)
    others = tuple(rest_of_it)
    unknown = tuple([cost for cost in others if not is_known(cost)])
    names_mana = any([isinstance(cost, PayMana | Waterbend) for cost in costs])
    had_x, x_mana = base.xs > 0, base.xs * x
    base = raised = ManaCost(base.generic + x_mana, base.symbols)
    changes = list(adjustments)
    for each in changes:
        if each.change == "more":
            raised += each.mana
    colored = any([each.change == "less" and each.mana.symbols for each in changes])
    as_printed = adjusted(raised, changes)
    ways = [(way, adjusted(way.mana, changes)) for way in decisions(raised, colored)]
    printed_ways = {(way.mana, way.life) for way in decisions(as_printed, colored)}
    unchanged = all([(mana, way.life) in printed_ways for way, mana in ways])
    found = []
    for decision, mana in ways:
        # A reduction may be taken off the X, which is the hardest part to pay.
        fussy = x_mana - _saving(decision.mana, changes) if x_types else 0
        for rest in paid_with_life(mana, dict(life_prices)):
            all_life = life + decision.life + rest.life
            locked = LockedCost(
                mana=rest.mana if rest.life else mana,
                others=(*others, PayLife(all_life)) if all_life else others,
                x_mana=max(0, fussy),
                waterbend=min(waterbend, mana.generic),
                had_x=had_x,
                has_mana=names_mana or mana != ManaCost(),
                shown=as_printed if unchanged else mana,
                base=base,
                for_life=decision.for_life,
                takes_life=all_life != 0,
                unknown=unknown,
            )
            found.append(locked)
    return tuple(found)


def _saving(cost: ManaCost, adjustments: list[Adjustment]) -> int:
    """The generic mana that reductions take off, before any minimum puts some back."""
    reductions = [each for each in adjustments if each.change == "less"]
    return cost.generic - adjusted(cost, reductions).generic
