"""Which sources feed which: what can be started at all, and in what order."""

import networkx as nx

from castable.payment.capacity import capacity, hall_sets
from castable.payment.problem import SLOT, UNTAPPED, Source, Supply


def needs_no_order(source: Source, supply: Supply) -> bool:
    """Whether it loses nothing by going before all others: it taps itself, for nothing."""
    if not source.is_plain or source.home & SLOT != UNTAPPED or source.life:
        return False
    layout = capacity(supply).layout
    stays = source.demands[0].moves[0].to == source.home + 1
    pays_life = source.damage and any([each.life for each in layout.sources])
    return stays and not (layout.cyclic or layout.doubles or pays_life)


def feeding_order(sources: list[Source]) -> list[Source]:
    """Feeders first, where the graph of what feeds what allows."""
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(range(len(sources)))
    graph.add_edges_from(
        (first, second)
        for second, fed in enumerate(sources)
        for first, feeder in enumerate(sources)
        if first != second and _feeds(feeder, fed)
    )
    parts = nx.condensation(graph)
    members = {part: sorted(parts.nodes[part]["members"]) for part in parts}
    order = nx.lexicographical_topological_sort(parts, key=lambda part: members[part][0])
    return [sources[at] for part in order for at in members[part]]


def _feeds(first: Source, second: Source) -> bool:
    if second.doubles or any(a & b for a, _ in first.makes for b, _ in second.pips):
        return True
    arrivals = {move.to for demand in first.demands for move in demand.moves}
    return any(move.place in arrivals for demand in second.demands for move in demand.moves)


def startable(supply: Supply) -> list[Source]:
    """Two Signets cannot start each other: grows the set whose costs the others could pay."""
    whole = capacity(supply)
    usable = [s for s in supply.sources if whole.layout.cyclic or whole.most_activations(s)]
    started = [source for source in usable if not source.pips]
    waiting = [source for source in usable if source.pips]
    while waiting:
        have = capacity(supply.with_only(tuple(started)))
        ready = [s for s in waiting if all(have.most(w) >= n for w, n in hall_sets(s.pips))]
        if not ready:
            break
        started += ready
        waiting = [source for source in waiting if source not in ready]
    return [source for source in usable if source not in waiting]
