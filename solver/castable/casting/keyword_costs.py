"""Effects that change a keyword's own cost, before the total cost is worked out."""

from castable.board.board import Board
from castable_models.mana import ManaCost
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import KeywordCostChange
from castable_models.vocabulary.costs import Costs, PayMana, PutCounters, RemoveCounters
from castable_models.vocabulary.terms import Extreme, Scaled, Sum


def changed_cost(board: Board, keyword: str | None, costs: Costs) -> Costs:
    """The cost of a loyalty ability or of buyback, as the effects on this board leave it."""
    amount = 0
    for source, change in board.statics(KeywordCostChange):
        if change.keyword == keyword and (keyword != "loyalty" or source.controller == YOU):
            amount += change.amount
    if not amount:
        return costs
    if keyword == "loyalty":
        return _combined(costs, amount)
    return tuple([_cheaper(c, amount) if isinstance(c, PayMana) else c for c in costs])


def _cheaper(cost: PayMana, less: int) -> PayMana:
    return PayMana(ManaCost(max(0, cost.mana.generic - less), cost.mana.symbols, cost.mana.xs))


def _combined(costs: Costs, more: int) -> Costs:
    """CR 606.5: counters to put on and to remove make a single cost."""
    own = costs[0] if costs else PutCounters("loyalty", 0)
    assert isinstance(own, PutCounters | RemoveCounters)
    assert not isinstance(own.amount, str)
    sign = 1 if isinstance(own, PutCounters) else -1
    if isinstance(own.amount, int):
        net = sign * own.amount + more
        part = PutCounters("loyalty", net) if net > 0 else RemoveCounters("loyalty", -net)
        return (part,) if net else ()
    by_x = Sum((Scaled(own.amount, sign), more))
    put, removed = Extreme("greatest", (by_x, 0)), Extreme("greatest", (Scaled(by_x, -1), 0))
    return PutCounters("loyalty", put), RemoveCounters("loyalty", removed)
