"""Costs that depend on which objects pay them, written out for each choice (CR 601.2b)."""

from itertools import combinations

from castable.board.objects import GameObject
from castable.budget import spend
from castable.structs import replace
from castable_models.mana import ManaCost
from castable_models.vocabulary.costs import Costs, PayMana, Use
from castable_models.vocabulary.terms import AnyOf, Named, narrowed


def picked_costs(cost: Use, fitting: list[GameObject]) -> list[Costs]:
    """Plain costs, one of which must be paid. With no choice there is one that cannot be."""
    named = {obj.traits.names[0]: obj for obj in fitting if obj.traits.names}
    uses = {name: Use(cost.verb, narrowed(cost.objects, Named(name))) for name in named}
    found: list[Costs] = []
    if cost.pays_its_cost:
        for name, obj in named.items():
            if (mana := obj.traits.mana_cost) is not None:  # CR 118.6, 107.3h
                found.append((uses[name], PayMana(ManaCost(mana.generic, mana.symbols))))
    elif isinstance(cost.count, int):
        for some in combinations(uses.values(), cost.count):
            spend(20)
            found.append(some)
    return found or [(replace(cost, objects=narrowed(cost.objects, AnyOf(()))),)]
