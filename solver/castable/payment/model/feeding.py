"""Which sources feed which: what can be started at all, in what order, and what loops."""

import networkx as nx

from castable.payment.fast.capacity import ENDLESS, capacity, hall_sets, most_activations, net
from castable.payment.problem import ANY_KIND, GONE, Source, Supply, size


def feeding_order(supply: Supply) -> list[int]:
    """The sources that might ever be activated, feeders first where the graph allows."""
    sources = supply.sources
    started = _startable(supply)
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(started)
    hungry = [at for at in started if sources[at].home == GONE or _is_costly(sources[at])]
    graph.add_edges_from(
        (first, second)
        for second in hungry
        for first in started
        if first != second and _feeds(sources[first], sources[second])
    )
    parts = nx.condensation(graph)
    members = {part: sorted(parts.nodes[part]["members"]) for part in parts}
    order = nx.lexicographical_topological_sort(parts, key=lambda part: members[part][0])
    return [at for part in order for at in members[part]]


def _is_costly(source: Source) -> bool:
    return bool(source.pips) or len(source.demands) > 1 or source.doubles


def _feeds(first: Source, second: Source) -> bool:
    if second.doubles or any(a & b for a, _ in first.makes for b, _ in second.pips):
        return True
    arrivals = {move.to for demand in first.demands for move in demand.moves}
    return any(move.place in arrivals for demand in second.demands for move in demand.moves)


def _startable(supply: Supply) -> list[int]:
    """Two Signets cannot start each other: grow the set whose costs the others could pay."""
    cyclic = capacity(supply).layout.cyclic
    started: list[int] = []
    waiting = list(range(len(supply.sources)))
    while True:
        ours = tuple(supply.sources[at] for at in started)
        have = capacity(Supply(ours, supply.stock, supply.pool, supply.life))
        ready = [
            at
            for at in waiting
            if (cyclic or most_activations(supply.sources[at], supply.stock))
            and all(have.most(kinds) >= need for kinds, need in hall_sets(supply.sources[at].pips))
        ]
        if not ready:
            return sorted(started)
        started += ready
        waiting = [at for at in waiting if at not in ready]


def one_round(supply: Supply) -> int:
    """The mana made if each object uses each of its abilities once."""
    stock = supply.stock
    everything = sum(stock.values())
    total = size(supply.pool)
    for source in supply.sources:
        times = most_activations(source, stock)
        total += size(source.makes) * (1 if times >= ENDLESS else max(min(times, everything), 1))
    doublers = sum(most_activations(s, stock) for s in supply.sources if s.doubles)
    return total << min(doublers, 16)


def may_loop(supply: Supply) -> bool:
    have = capacity(supply)
    return have.layout.cyclic or any(n >= ENDLESS and net(s, ANY_KIND) > 0 for s, n in have.loose)
