"""The best payment as a min-cost flow, for large costs paid by sources of one mana each."""

from castable.payment.fast.bounds import aid
from castable.payment.fast.capacity import capacity
from castable.payment.fast.options import POOL, Options
from castable.payment.fast.ordering import arrange
from castable.payment.fast.scores import Scale
from castable.payment.fast.stranding import StrandingBound
from castable.payment.problem import (
    ANY_KIND,
    GONE,
    Activation,
    Move,
    Problem,
    Solution,
    Until,
    size,
)

FROM_NEED = 13
"""Below this the search is quicker than importing the flow solver."""


def applies(problem: Problem, watch: StrandingBound) -> bool:
    """Whether every mana is independent of every other, and no rival's fate is still open."""
    supply, bill = problem.supply, problem.bills[0]
    need = size(bill.pips)
    if need < FROM_NEED or len(problem.bills) > 1 or problem.avoid:
        return False
    have = capacity(supply)
    demands = [*bill.demands, *(demand for source in supply.sources for demand in source.demands)]
    moves = [move for demand in demands for move in demand.moves]
    spent = max(need - aid(bill, supply.stock, ANY_KIND), 0)
    return (
        have.layout.exact
        and all(size(source.makes) == 1 and not source.gain for source in supply.sources)
        and all(not move.damage and supply.stock.get(move.place) for move in moves)
        and supply.life > have.sure_loss + bill.life
        and all(demand.until is Until.AID for demand in bill.demands)
        and (bill.card is None or len(bill.card.moves) == 1)
        and len(watch.stranded(watch.after_spending(spent))) == len(problem.other_plays)
    )


def solve(problem: Problem, watch: StrandingBound) -> Solution | None:
    from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

    supply, bill, scale = problem.supply, problem.bills[0], Scale(problem)
    options = Options(problem, bill, scale, watch, 0).all
    stock = dict(supply.stock) | {POOL - at: count for at, (_, count) in enumerate(supply.pool)}
    if bill.card:
        stock[bill.card.moves[0].place] -= 1
    network = SimpleMinCostFlow()
    source, sink, first_pip = 0, 1, 2
    for at, (_, count) in enumerate(bill.pips):
        network.add_arc_with_capacity_and_unit_cost(first_pip + at, sink, count, 0)
    nodes: dict[int, int] = {}
    arcs = []
    # Payable sets of single mana form a matroid, so only the order of the costs matters.
    for rank, option in enumerate(options):
        move = option.moves[0]
        if move.place not in nodes:
            nodes[move.place] = first_pip + len(bill.pips) + len(nodes)
            network.add_arc_with_capacity_and_unit_cost(
                source, nodes[move.place], stock[move.place], 0
            )
        if option.activation:
            mask = supply.sources[option.activation.source].makes[0][0]
        else:
            mask = move.weight if option.aids != GONE else supply.pool[POOL - move.place][0]
        for at, (wanted, count) in enumerate(bill.pips):
            if mask & wanted:
                arc = network.add_arc_with_capacity_and_unit_cost(
                    nodes[move.place], first_pip + at, count, rank
                )
                arcs.append((arc, option))
    network.set_node_supply(source, size(bill.pips))
    network.set_node_supply(sink, -size(bill.pips))
    if network.solve() != network.OPTIMAL:
        return None
    used = [option for arc, option in arcs for _ in range(network.flow(arc))]
    activations: list[Activation] = [option.activation for option in used if option.activation]
    picks: list[tuple[Move, ...]] = [
        tuple(option.moves[0] for option in used if option.aids == at)
        for at in range(len(bill.demands))
    ]
    order = arrange(
        supply, activations, bill.pips, [move.weight for moves in picks for move in moves]
    )
    if order is None:
        return None
    floating = size(supply.pool) - sum(option.moves[0].place <= POOL for option in used)
    cost = sum(option.cost for option in used) + bill.life * scale.life
    cost += floating * scale.floating + len(problem.other_plays) * scale.stranded
    return Solution(0, order.activations, tuple(picks), order.spent, order.aids, scale.split(cost))
